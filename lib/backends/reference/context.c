// Contexts and queues, which last as long as anything needs them, as SYCL's do.
#include "pool.h"
#include "reference.h"

#include <stdlib.h>

t_error reference_context_wrap(const t_backend *driver, void *device, void *native,
                               void **context) {
  size_t idle_bytes = 0;
  PROPAGATE(pool_configured_bytes(&idle_bytes));
  struct reference_context *made = t_backend_calloc(1, sizeof *made);
  *made = (struct reference_context){driver, device, native, .owners = 1,
                                     .lock = PTHREAD_MUTEX_INITIALIZER};
  made->pool = pool_new(driver, native, idle_bytes);
  *context = made;
  PROPAGATE(driver->device_info(device, &made->info));
  return driver->device_limits(device, 3, &made->limits);
}

t_error reference_gate_new(void *handle, void **event) {
  const struct reference_context *context = handle;
  pool_gate_closing();
  t_error error = CALL_ENTRY(context->driver, gate_new, context->native, event);
  if (error != T_OK)
    pool_gate_opened();
  return error;
}

t_error reference_gate_open(const t_backend *driver, void *event) {
  PROPAGATE(driver->gate_open(event));
  pool_gate_opened();
  return T_OK;
}

t_error reference_context_drop(struct reference_context *context) {
  if (--context->owners > 0)
    return T_OK;
  pool_free(context->pool);
  t_error error = context->driver->release(T_OBJECT_CONTEXT, context->native);
  free(context);
  return error;
}

struct reference_queue *reference_queue_wrap(struct reference_context *context, void *native,
                                             unsigned flags) {
  struct reference_queue *made = t_backend_calloc(1, sizeof *made);
  ++context->owners;
  pthread_mutex_lock(&context->lock);
  *made = (struct reference_queue){context,
                                   native,
                                   flags,
                                   .owners = 1,
                                   .task_lock = PTHREAD_MUTEX_INITIALIZER,
                                   .barrier_lock = PTHREAD_MUTEX_INITIALIZER,
                                   .next = context->queues};
  context->queues = made;
  pthread_mutex_unlock(&context->lock);
  return made;
}

t_error reference_queue_flush(void *handle) {
  struct reference_queue *queue = handle;
  queue->unflushed = false;
  return CALL_ENTRY(queue->context->driver, queue_flush, queue->native);
}

t_error reference_flush_others(const struct reference_queue *queue) {
  t_error error = T_OK;
  pthread_mutex_lock(&queue->context->lock);
  for (struct reference_queue *other = queue->context->queues; other && !error; other = other->next)
    if (other != queue && other->unflushed)
      error = reference_queue_flush(other);
  pthread_mutex_unlock(&queue->context->lock);
  return error;
}

t_error reference_queue_drop(struct reference_queue *queue) {
  if (--queue->owners > 0)
    return T_OK;
  struct reference_context *context = queue->context;
  pthread_mutex_lock(&context->lock);
  struct reference_queue **link = &context->queues;
  while (*link != queue)
    link = &(*link)->next;
  *link = queue->next;
  pthread_mutex_unlock(&context->lock);

  void *native = queue->native, *side = queue->side;
  reference_forget_barriers(queue, true);
  free(queue->barriers);
  free(queue);
  if (side)
    PROPAGATE(context->driver->release(T_OBJECT_QUEUE, side));
  PROPAGATE(context->driver->release(T_OBJECT_QUEUE, native));
  return reference_context_drop(context);
}
