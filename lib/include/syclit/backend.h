// A backend is one table. Three kinds of thing fill it:
//
//   a driver (lib/backends)  passes each call to its API as written, first index fastest
//   the reference layer      wraps a driver and adds what a SYCL runtime adds
//   the bridge (lib/sycl)    passes each call to a SYCL runtime
//
// The harness calls only the last two. Every entry may be called from any thread. An entry that
// returns T_UNSUPPORTED makes the case skip. Valid as C and as C++.
#ifndef SYCLIT_BACKEND_H
#define SYCLIT_BACKEND_H

#include <syclit/types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum t_object_kind {
  T_OBJECT_DEVICE,
  T_OBJECT_CONTEXT,
  T_OBJECT_QUEUE,
  T_OBJECT_EVENT,
  T_OBJECT_MEMORY,
  T_OBJECT_MODULE,
  T_OBJECT_KERNEL,
} t_object_kind;

typedef struct t_handles {
  size_t count;
  void *const *items;
} t_handles;

typedef struct t_backend {
  // Loads the library, if that is still to do, and lists its devices in a stable order. The list
  // lasts as long as the process. A driver's device handle is its API's own.
  t_error (*device_list)(t_handles *devices);
  t_error (*device_info)(void *device, t_device_info *info);
  // Asks anew each time. A driver is always asked about three dimensions.
  t_error (*device_limits)(void *device, int dims, t_limits *limits);

  t_error (*context_new)(void *device, void **context);
  // Optional. Frees what our own code keeps for reuse; called before a leak audit.
  t_error (*context_trim)(void *context);

  t_error (*queue_new)(void *context, unsigned flags, void **queue);
  t_error (*queue_flush)(void *queue);
  t_error (*queue_wait)(void *queue);

  // Sets the `handle` and `base` of `memory`. A null result from the subject is T_ERR_MEMORY.
  t_error (*memory_new)(void *context, const t_memory_request *request, t_mem *memory);
  t_error (*pointer_kind)(void *context, const void *pointer, t_memory_kind *kind);

  // `stem` plus the backend's suffix (.cl, .ptx, .spv, .sycl) names the file of device code.
  t_error (*module_new)(void *context, const char *stem, void **module);
  t_error (*kernel_new)(void *module, const char *name, void **kernel);
  t_error (*kernel_info)(void *kernel, const t_shape *group, t_kernel_info *info);

  // `event` is NULL when none is wanted. Nothing that `command` points to outlives the call, except
  // memory and a task's data. A driver gets no host task and no reduction argument, and each of its
  // launches ends with one more value argument, which lib/device/language.h explains.
  t_error (*submit)(void *queue, const t_command *command, t_handles after, void **event);

  t_error (*event_wait)(t_handles events);
  t_error (*event_status)(void *event, t_status *status);
  t_error (*event_times)(void *event, t_times *times);
  // An event that the host completes. Opening it must work while other threads are blocked in the
  // subject. The reference layer builds host tasks on it.
  t_error (*gate_new)(void *context, void **event);
  t_error (*gate_open)(void *event);

  // The driver's own handle, good until ours is released.
  t_error (*native_of)(t_object_kind kind, void *handle, void **native);
  // Wraps a driver's context, queue, event or buffer, of which the caller stays an owner. `parent`
  // is the device for a context, else the context.
  t_error (*adopt)(t_object_kind kind, void *parent, void *native, void **handle);

  // Adds no wait of its own: whatever the subject does with an object in use, it does.
  t_error (*release)(t_object_kind kind, void *handle);
} t_backend;

// Records, for this thread, why a call failed, and returns `error`. `native` is the API's own code.
t_error t_backend_error(t_error error, int native, const char *format, ...) T_PRINTF(3);
#define T_LACKS(what) t_backend_error(T_UNSUPPORTED, 0, "%s", what)

// Reads `stem` plus `suffix` into a block that ends with a NUL, for the caller to free.
t_error t_backend_read(const char *stem, const char *suffix, char **bytes, size_t *size);

// Allocates zeroed host memory, or ends the process.
void *t_backend_calloc(size_t count, size_t size);

// The bridge's entry point. `platform` is the middle of a selector such as sycl:opencl:0, and the
// table lists that backend's devices.
const t_backend *syclit_sycl_backend(const char *platform);
const char *const *syclit_sycl_platforms(void); // Ends with NULL.

#ifdef __cplusplus
}
#endif

#endif
