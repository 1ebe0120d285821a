// A marker as the stand-in for a command that has nothing to do on the device. In an out-of-order
// queue it is a poor one: with no wait list it waits for the whole queue, and with one it need not
// wait for the queue's barriers. So its list is completed here.
#include "reference.h"

#include <stdlib.h>
#include <syclit/hooks.h>

static bool is_out_of_order(const struct reference_queue *queue) {
  return !(queue->flags & T_IN_ORDER) && queue->context->info.features[T_OUT_OF_ORDER];
}

void reference_forget_barriers(struct reference_queue *queue, bool pending_too) {
  const t_backend *driver = queue->context->driver;
  size_t kept = 0;
  for (size_t i = 0; i < queue->barrier_count; ++i) {
    t_status status = T_SUBMITTED;
    if (pending_too ||
        (driver->event_status(queue->barriers[i], &status) == T_OK && status == T_COMPLETE))
      driver->release(T_OBJECT_EVENT, queue->barriers[i]);
    else
      queue->barriers[kept++] = queue->barriers[i];
  }
  queue->barrier_count = kept;
}

static t_error remember(struct reference_queue *queue, void *event) {
  const struct reference_context *context = queue->context;
  reference_forget_barriers(queue, false);
  void **grown = realloc(queue->barriers, (queue->barrier_count + 1) * sizeof(void *));
  if (!grown)
    hooks_out_of_memory();
  queue->barriers = grown;
  // The caller may release the event, so adopt it as one more owner.
  void *native = NULL;
  PROPAGATE(context->driver->native_of(T_OBJECT_EVENT, event, &native));
  PROPAGATE(context->driver->adopt(T_OBJECT_EVENT, context->native, native,
                                   &grown[queue->barrier_count]));
  ++queue->barrier_count;
  return T_OK;
}

t_error reference_barrier(struct reference_queue *queue, const t_command *command, t_handles after,
                          void **event) {
  const t_backend *driver = queue->context->driver;
  if (!is_out_of_order(queue))
    return driver->submit(queue->native, command, after, event);
  void *made = NULL;
  PROPAGATE(driver->submit(queue->native, command, after, &made));
  pthread_mutex_lock(&queue->barrier_lock);
  t_error error = remember(queue, made);
  pthread_mutex_unlock(&queue->barrier_lock);
  if (event)
    *event = made;
  else
    driver->release(T_OBJECT_EVENT, made);
  return error;
}

static t_error submit_marker(const struct reference_queue *queue, t_handles after, void **event) {
  return queue->context->driver->submit(queue->native, &(t_command){.kind = T_CMD_MARKER}, after,
                                        event);
}

static t_error submit_free_marker(const struct reference_queue *queue, void **event) {
  const t_backend *driver = queue->context->driver;
  void *done = NULL;
  PROPAGATE(driver->gate_new(queue->context->native, &done));
  t_error error = driver->gate_open(done);
  if (error == T_OK)
    error = submit_marker(queue, (t_handles){1, &done}, event);
  driver->release(T_OBJECT_EVENT, done);
  return error;
}

t_error reference_nothing(struct reference_queue *queue, t_handles after, void **event) {
  if (!is_out_of_order(queue))
    return submit_marker(queue, after, event);
  pthread_mutex_lock(&queue->barrier_lock);
  size_t count = after.count + queue->barrier_count;
  void **all = t_backend_calloc(count, sizeof(void *));
  for (size_t i = 0; i < count; ++i)
    all[i] = i < after.count ? after.items[i] : queue->barriers[i - after.count];
  t_error error = count ? submit_marker(queue, (t_handles){count, all}, event)
                        : submit_free_marker(queue, event);
  pthread_mutex_unlock(&queue->barrier_lock);
  free(all);
  return error;
}
