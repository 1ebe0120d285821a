// Waiting with a bound.
#ifndef SYCLIT_HARNESS_API_CLOCK_H
#define SYCLIT_HARNESS_API_CLOCK_H

#include "core/clock.h"

#include <stdbool.h>

// Calls `done` until it says so, or `patience_ns` pass. Gives its last answer.
bool poll_until(bool (*done)(void *data), void *data, uint64_t patience_ns);
// The same, but gives up early once the other threads have done nothing for `quiet_ns`.
bool poll_while_busy(bool (*done)(void *data), void *data, uint64_t quiet_ns, uint64_t patience_ns);

#endif
