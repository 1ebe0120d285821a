// The driver's own handles, out and in. opencl.h, cuda.h and level_zero.h take them.
#ifndef SYCLIT_NATIVE_H
#define SYCLIT_NATIVE_H

#include <syclit/device.h>
#include <syclit/queue.h>

T_BEGIN_C

// Each is good until our object is released. The test does not release it.
void *t_native_device(void);
void *t_native_context(t_context context);
void *t_native_queue(t_queue queue);
void *t_native_event(t_event event);
void *t_native_buffer(t_mem buffer);
// On a driver, the kernel has one more parameter than its text shows: see lib/device/language.h.
void *t_native_kernel(const char *name);

// Each wraps an object of the current context that the test made, still owns and must release. An
// adopted context becomes the current one.
t_context t_adopt_context(void *native);
t_queue t_adopt_queue(void *native);
t_event t_adopt_event(void *native);
t_mem t_adopt_buffer(void *native, size_t bytes);

T_END_C

#endif
