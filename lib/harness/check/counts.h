// What the leak audit asks of the counts.
#ifndef SYCLIT_HARNESS_CHECK_COUNTS_H
#define SYCLIT_HARNESS_CHECK_COUNTS_H

#include "harness/public.h"

// Why the hooks cannot see a driver of this API that has been started, or NULL.
const char *counts_obstacle(t_api api);
// Ends the case as an error if a driver lies beneath the device and the hooks cannot see it.
void counts_require_sight(void);
// Waits until as much has been freed since `begin` as was allocated, and says whether it was.
bool counts_settle(t_counts begin, uint64_t patience_ns);
int64_t counts_live(t_counts counts);

#endif
