// Faults of the machine, which must not pass for the subject's.
#ifndef SYCLIT_MACHINE_H
#define SYCLIT_MACHINE_H

#include <stdbool.h>

// Adds an error to the case if a disk that drivers write to is full, and says whether it did.
bool machine_blame_full_disk(void);
// The same for a worker that died of a signal which no driver causes.
bool machine_blame_signal(int number);

#endif
