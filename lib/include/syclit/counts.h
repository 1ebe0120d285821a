// What reached the driver, from anyone in the process.
#ifndef SYCLIT_COUNTS_H
#define SYCLIT_COUNTS_H

#include <syclit/hooks.h>

T_BEGIN_C

typedef hooks_counts t_counts;

// Starts counting, after allocating through the subject to prove that the hooks see it. If they do
// not, the case is an error.
t_counts t_count_begin(void);
t_counts t_count_since(t_counts begin);
// The same once all that was allocated since `begin` is freed, or after two seconds.
t_counts t_count_settled(t_counts begin);

T_END_C

#endif
