// The parts of the OpenCL driver. An event's handle is its cl_event.
#ifndef SYCLIT_DRIVERS_OPENCL_H
#define SYCLIT_DRIVERS_OPENCL_H

#include "core/clock.h"
#include "core/errors.h"
#include "public.h"

#include <pthread.h>

#define OPENCL(call, ...) opencl_result(#call, opencl.call(__VA_ARGS__))

// What a device is driven with. Pointers are cl_intel_unified_shared_memory where the device has
// that extension, since SYCL runtimes use it there, and SVM elsewhere.
typedef struct opencl_device {
  cl_device_id id;
  cl_platform_id platform;
  t_device_info info;
  int version;          // 12 for OpenCL 1.2, and so on.
  const char *language; // A -cl-std option, or "".
  bool has_intel_usm;
#define FIELD(name) __typeof__(name) *name;
  T_OPENCL_USM_CALLS(FIELD)
#undef FIELD
} opencl_device;
#define OPENCL_USM(device, call, ...) opencl_result(#call, (device)->call(__VA_ARGS__))

typedef struct opencl_context {
  const opencl_device *device;
  cl_context native;
} opencl_context;

typedef struct opencl_queue {
  const opencl_device *device;
  cl_command_queue native;
} opencl_queue;

typedef struct opencl_memory {
  opencl_context context; // Retained for a pointer, which cannot be freed without it.
  void *pointer;
  cl_mem buffer;
  struct opencl_view *views; // Sub-buffers that stand for offsets in kernel arguments.
} opencl_memory;

typedef struct opencl_module {
  const opencl_device *device;
  cl_program native;
} opencl_module;

typedef struct opencl_kernel {
  const opencl_device *device;
  cl_kernel native;
  pthread_mutex_t lock; // Arguments are the kernel's state until it is enqueued.
  cl_program program;
  char *name;
  bool launched;
  uint64_t pointers;          // Which arguments its launches bind as pointers...
  struct opencl_kernel *next; // ...and the same kernel for launches that bind others.
} opencl_kernel;

// The last three arguments of every clEnqueue call.
typedef struct opencl_order {
  cl_uint count;
  const cl_event *after;
  cl_event *event;
} opencl_order;
#define ORDER(order) (order).count, (order).after, (order).event

t_error opencl_device_list(t_handles *devices);
t_error opencl_device_of(cl_device_id id, const opencl_device **device);
t_error opencl_device_info(void *id, t_device_info *info);
t_error opencl_device_limits(void *id, int dims, t_limits *limits);

t_error opencl_memory_new(void *context, const t_memory_request *request, t_mem *memory);
t_error opencl_memory_release(opencl_memory *memory);
t_error opencl_memory_bind(const opencl_kernel *kernel, cl_uint index, t_mem mem);
t_error opencl_pointer_kind(void *context, const void *pointer, t_memory_kind *kind);

t_error opencl_module_new(void *context, const char *stem, void **module);
t_error opencl_kernel_new(void *module, const char *name, void **kernel);
t_error opencl_kernel_info(void *kernel, const t_shape *group, t_kernel_info *info);
t_error opencl_kernel_release(opencl_kernel *kernel);
t_error opencl_launch(const opencl_queue *queue, const t_command *command, opencl_order order);

t_error opencl_submit(void *queue, const t_command *command, t_handles after, void **event);

#endif
