// A case's NEEDS, held against the device.
#ifndef SYCLIT_HARNESS_RUNNER_NEEDS_H
#define SYCLIT_HARNESS_RUNNER_NEEDS_H

#include "harness/public.h"

// Ends the running case unless the device has all that it needs.
void needs_require(const t_case *definition);

#endif
