// What <syclit/sycl_objects.h> asks of the harness. Tests use that header, not this one.
#ifndef SYCLIT_SYCL_BACKEND_H
#define SYCLIT_SYCL_BACKEND_H

#include <syclit/device.h>
#include <syclit/queue.h>

T_BEGIN_C

// The bridge's syclit::Lender. Skips the case unless the subject is a SYCL runtime.
const void *t_sycl_lender(void);

// The bridge's handles. An object's is NULL if a failed TRY did not make it.
void *t_sycl_handle(const void *object, const char *what);
void *t_sycl_device_handle(void);
void *t_sycl_kernel_handle(const char *name);
// Also checks the launch against the kernel.
void *t_sycl_launch_handle(t_queue queue, const t_command *launch);

// Each gives a new handle to the case. It belongs to the queue's context, or else the current one.
t_context t_sycl_wrap_context(void *handle);
t_queue t_sycl_wrap_queue(void *handle, unsigned flags);
t_event t_sycl_wrap_event(void *handle, t_command_kind kind, t_queue queue_or_null);
t_mem t_sycl_wrap_buffer(void *handle, size_t bytes);

// False inside a TRY that has failed, where handles may be null.
bool t_sycl_may_call(void);
// Ends the case, unless this is T_OK or stands inside TRY.
void t_sycl_outcome(const char *what, t_error error);
// Runs the body of a C++ case, which gives the error for an exception that left it.
void t_sycl_run_case(t_error (*body)(void));

T_END_C

#endif
