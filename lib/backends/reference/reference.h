// What a SYCL runtime adds to a driver, written once for all of them. Devices, events and memory
// keep the driver's handles; contexts, queues, modules and kernels are wrapped.
#ifndef SYCLIT_REFERENCE_H
#define SYCLIT_REFERENCE_H

#include "core/clock.h"
#include "core/errors.h"
#include "public.h"

#include <pthread.h>
#include <stdatomic.h>

struct reference_context {
  const t_backend *driver;
  void *device, *native;
  t_device_info info;
  t_limits limits; // In the driver's order.
  struct pool *pool;
  atomic_int owners;    // The handle and each queue.
  pthread_mutex_t lock; // Guards `queues` and their `side`.
  struct reference_queue *queues;
};

struct reference_queue {
  struct reference_context *context;
  void *native;
  unsigned flags;
  void *side; // The driver's queue that native tasks get, since this one waits for them.
  atomic_bool unflushed;
  atomic_int owners;         // The handle and each host task.
  pthread_mutex_t task_lock; // Held from a host task's first marker to its second.
  pthread_mutex_t barrier_lock;
  void **barriers; // The events of an out-of-order queue's barriers that may be pending.
  size_t barrier_count;
  struct reference_queue *next;
};

struct reference_kernel {
  struct reference_context *context;
  void *native;
  size_t max_group_size; // 0 where the driver picks groups itself.
};

// context.c
// The driver's gates, of which the scratch pool must know.
t_error reference_gate_new(void *context, void **event);
t_error reference_gate_open(const t_backend *driver, void *event);

t_error reference_context_wrap(const t_backend *driver, void *device, void *native, void **context);
t_error reference_context_drop(struct reference_context *context);
struct reference_queue *reference_queue_wrap(struct reference_context *context, void *native,
                                             unsigned flags);
t_error reference_queue_flush(void *queue);
// OpenCL lets a command wait for another queue's event only once that queue is flushed.
t_error reference_flush_others(const struct reference_queue *queue);
t_error reference_queue_drop(struct reference_queue *queue);

static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

// launch.c
// Reverses the first `dims` of three sizes: SYCL's order to a driver's, or back.
void reference_flip(size_t sizes[3], int dims);
t_error reference_launch(struct reference_queue *queue, const t_command *command, t_handles after,
                         void **event);

// marker.c
t_error reference_barrier(struct reference_queue *queue, const t_command *command, t_handles after,
                          void **event);
void reference_forget_barriers(struct reference_queue *queue, bool pending_too);
// Submits a command that does nothing, but waits and is waited for like a kernel.
t_error reference_nothing(struct reference_queue *queue, t_handles after, void **event);

// host_task.c
t_error reference_host_task(struct reference_queue *queue, const t_command *command,
                            t_handles after, void **event);
// Joins the threads of the tasks that have returned, and releases what they held.
t_error reference_reap_tasks(void);

#endif
