// Asynchronous errors, made by host tasks that throw.
#ifndef SYCL_THROWING_H
#define SYCL_THROWING_H

#include <syclit/sycl.h>

static inline t_async_log *log_new(void) { return T_SCRATCH(t_async_log, 1); }

static inline t_event throw_later(t_queue queue, int value, t_after after) {
  return t_submit_group(queue, (t_group){T_DO_THROW, .value = value}, after);
}

// The handler has been given one exception, which carries `value`.
#define EXPECT_LOGGED(log, value)                                                                  \
  (EXPECT_EQ((log)->count, 1) ? EXPECT_EQ((log)->values[0], value) : false)

#endif
