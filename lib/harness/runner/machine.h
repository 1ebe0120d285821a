// Faults of the machine, which must not pass for the subject's.
#ifndef SYCLIT_MACHINE_H
#define SYCLIT_MACHINE_H

#include <stdbool.h>

// Adds an error to the case if a disk that drivers write to is full, and says whether it did.
bool machine_blame_full_disk(void);
// The same for a worker that ended with this status for a reason that is not the driver.
bool machine_blame_ending(int status);

#endif
