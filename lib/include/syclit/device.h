// The device under test, and contexts on it.
#ifndef SYCLIT_DEVICE_H
#define SYCLIT_DEVICE_H

#include <syclit/types.h>

T_BEGIN_C

const t_device_info *t_device(void);
// Whether calls go through a SYCL runtime, not straight to the driver.
bool t_is_sycl(void);
bool t_has(t_feature feature);
// Skips the case, with the reason, on a device that lacks the feature.
void t_require(t_feature feature);

// The subject's limits for launches of `dims` dimensions, last index fastest.
t_limits t_device_limits(int dims);
// The limits that the driver beneath reports for three dimensions, in its own order.
t_limits t_driver_limits(void);

// Queues, memory, kernels and gates are made in the current context. Cases share one, so that
// kernels are compiled once; a case about counts or lifetimes makes its own.
typedef struct t_context_object *t_context;
// The new context is current until the case uses another or releases it.
t_context t_context_new(void);
t_context t_context_current(void);
void t_context_use(t_context context);

T_END_C

#endif
