// What the files of the Level Zero driver share.
#ifndef SYCLIT_DRIVERS_LEVEL_ZERO_H
#define SYCLIT_DRIVERS_LEVEL_ZERO_H

#include "core/clock.h"
#include "core/errors.h"
#include "core/submitter.h"
#include "public.h"

#include <pthread.h>
#include <stdatomic.h>

#define ZERO_DO(...) PROPAGATE(ZERO(__VA_ARGS__))
#define ZERO_FOREVER UINT64_MAX

// loader.c: the handle that the driver gave, where the loader has wrapped it.
ze_driver_handle_t zero_drivers_own(ze_driver_handle_t handle);

// device.c
typedef struct zero_device {
  ze_driver_handle_t driver;
  ze_device_handle_t native;
  t_device_info info;
  uint32_t ordinal, engines; // Of the first queue group that runs kernels.
  size_t max_pattern_bytes;
  bool has_in_order_lists;
  bool regular_lists; // What SYCLIT_LEVEL_ZERO_LISTS asks for.
  double tick_ns;
  uint32_t clock_bits, kernel_clock_bits;
  atomic_int closed_gates;
  uint64_t ticks; // The clock as last read, with its roll-overs counted. event.c guards it.
} zero_device;
t_error zero_device_list(t_handles *devices);
t_error zero_device_of(ze_device_handle_t native, zero_device **device);
t_error zero_device_info(void *native, t_device_info *info);
t_error zero_device_limits(void *native, int dims, t_limits *limits);

// Level Zero counts no references, and lets nothing be destroyed before its children or
// while the device uses it. So an object is owned by its handle, its children and its commands.
typedef struct zero_object {
  t_object_kind kind;
  struct zero_object *parent;
  void *native;
  atomic_int owners;
  bool adopted;
} zero_object;

static inline void *zero_object_new(size_t size, t_object_kind kind, void *parent, void *native) {
  zero_object *object = t_backend_calloc(1, size);
  *object = (zero_object){kind, parent, native, .owners = 1};
  if (parent)
    ++object->parent->owners;
  return object;
}

// release.c
t_error zero_drop(void *object);

typedef struct zero_context {
  zero_object object;
  zero_device *device;
  pthread_mutex_t lock; // Guards the pools.
  struct zero_pool *pools;
} zero_context;

static inline void *zero_native(const void *object) {
  return ((const zero_object *)object)->native;
}
static inline zero_context *zero_context_of(const void *child) {
  return (zero_context *)((const zero_object *)child)->parent;
}

// event.c
typedef struct zero_event {
  zero_object object;
  struct zero_pool *pool; // NULL if adopted.
  uint32_t index;
  bool timed;
  uint64_t submit_ticks;
} zero_event;
t_error zero_event_new(zero_context *context, bool timed, zero_event **event);
zero_event *zero_event_adopt(zero_context *context, ze_event_handle_t native);
t_error zero_event_destroy(zero_event *event);
t_error zero_pools_destroy(zero_context *context);
t_error zero_event_status(void *event, t_status *status);
t_error zero_event_times(void *event, t_times *times);

// queue.c
typedef struct zero_queue {
  zero_object object; // An immediate command list or, if `regular`, a command queue.
  bool regular, timed;
  bool chained;         // In order because each command waits for the event of the one before.
  pthread_mutex_t lock; // Guards the native handle and the unfinished commands.
  submitter submitter;
  struct zero_submission *oldest, *newest;
  size_t unfinished;
  bool released;
  struct zero_queue *next;
} zero_queue;
t_error zero_queue_new(void *context, unsigned flags, void **queue);
zero_queue *zero_queue_wrap(zero_context *context, void *native, bool adopted);
t_error zero_event_wait(t_handles events);
t_error zero_queue_wait(void *queue);
t_error zero_submit(void *queue, const t_command *command, t_handles after, void **event);
// Lets go of what finished commands held, and of released queues that have no other commands.
t_error zero_collect(void);
void zero_queue_release(zero_queue *queue);

// command.c
typedef struct zero_order {
  ze_event_handle_t signal;
  uint32_t count;
  ze_event_handle_t *waits;
} zero_order;
#define ZERO_ORDER(order) (order).signal, (order).count, (order).waits
t_error zero_append(const zero_device *device, ze_command_list_handle_t list,
                    const t_command *command, zero_order order);

// memory.c
t_error zero_memory_new(void *context, const t_memory_request *request, t_mem *memory);
t_error zero_pointer_kind(void *context, const void *pointer, t_memory_kind *kind);

// kernel.c
typedef struct zero_kernel {
  zero_object object;
  pthread_mutex_t lock; // Arguments and sizes are the kernel's state until a launch is appended.
} zero_kernel;
t_error zero_module_new(void *context, const char *stem, void **module);
t_error zero_kernel_new(void *module, const char *name, void **kernel);
t_error zero_kernel_info(void *kernel, const t_shape *group, t_kernel_info *info);
t_error zero_launch(const zero_device *device, ze_command_list_handle_t list,
                    const t_command *command, zero_order order);

#endif
