// Queues are non-blocking streams. A command is its waits, its work, and then its event.
#include "driver.h"

#include <syclit/notes.h>

cuda_queue *cuda_queue_wrap(cuda_context *context, CUstream stream) {
  cuda_queue *queue = cuda_object_new(sizeof *queue, context, stream);
  pthread_mutex_init(&queue->lock, NULL);
  return queue;
}

t_error cuda_queue_new(void *context, unsigned flags, void **queue) {
  CUDA_ENTER((cuda_context *)context);
  if (cuda_any_gate_is_closed())
    t_note_emulated("a new stream behind a gate, from a stock made earlier");
  CUstream stream = NULL;
  CUDA_DO(cuStreamCreate, &stream, CU_STREAM_NON_BLOCKING);
  cuda_queue *made = cuda_queue_wrap(context, stream);
  made->profiled = flags & T_PROFILED;
  t_error error = made->profiled ? cuda_epoch_ensure(context, stream) : T_OK;
  if (error)
    cuda_release_object(T_OBJECT_QUEUE, made);
  else
    *queue = made;
  return error;
}

// CUDA has no flush. A query is what makes a driver send the work that it has batched.
t_error cuda_queue_flush(void *queue) {
  const cuda_object *object = queue;
  CUDA_ENTER(object->context);
  CUresult code = cuda_api.cuStreamQuery(object->native);
  return code == CUDA_ERROR_NOT_READY ? T_OK : cuda_result("cuStreamQuery", code);
}

t_error cuda_queue_wait(void *queue) {
  const cuda_object *object = queue;
  CUDA_ENTER(object->context);
  return CUDA(cuStreamSynchronize, object->native);
}

static t_error wait_for(CUstream stream, t_handles after) {
  for (size_t index = 0; index < after.count; ++index) {
    const cuda_event *event = after.items[index];
    if (event->gate_word)
      PROPAGATE(cuda_gate_hold(event, stream));
    else
      CUDA_DO(cuStreamWaitEvent, stream, event->object.native, 0);
  }
  return T_OK;
}

static t_error move_or_advise(const cuda_queue *queue, const t_command *command) {
  if (command->to.kind != T_SHARED)
    return T_LACKS("CUDA prefetches and takes advice on managed memory only");
  CUdeviceptr address = cuda_address_of(command->to);
  CUdevice device = queue->object.context->device;
  if (command->kind == T_CMD_PREFETCH)
    return CUDA(cuMemPrefetchAsync, address, command->to.size, device, queue->object.native);
  return CUDA(cuMemAdvise, address, command->to.size, CU_MEM_ADVISE_SET_ACCESSED_BY, device);
}

static t_error send_work(const cuda_queue *queue, const t_command *command) {
  CUstream stream = queue->object.native;
  switch (command->kind) {
  case T_CMD_COPY:
  case T_CMD_COPY_RECT:
    if (!command->blocking && cuda_copy_must_be_staged(command))
      return cuda_copy_staged(queue->object.context, stream, command);
    return cuda_copy(stream, command);
  case T_CMD_FILL:
  case T_CMD_MEMSET:
    return cuda_fill(stream, command);
  case T_CMD_PREFETCH:
  case T_CMD_ADVISE:
    return move_or_advise(queue, command);
  case T_CMD_LAUNCH:
    return cuda_launch(stream, command);
  case T_CMD_MARKER:
  case T_CMD_BARRIER:
    return T_OK; // In a stream, the waits and the event are all there is to it.
  default:
    return T_LACKS("CUDA does not map device memory");
  }
}

static t_error send_command(const cuda_queue *queue, const t_command *command, t_handles after,
                            cuda_event **event) {
  PROPAGATE(wait_for(queue->object.native, after));
  if (event)
    PROPAGATE(cuda_event_begin(queue, command->kind, event));
  PROPAGATE(send_work(queue, command));
  return event ? CUDA(cuEventRecord, (*event)->object.native, queue->object.native) : T_OK;
}

t_error cuda_submit(void *handle, const t_command *command, t_handles after, void **event) {
  cuda_queue *queue = handle;
  CUDA_ENTER(queue->object.context);
  // A blocking copy needs no staging: it can wait for its turn here.
  if (command->blocking && cuda_copy_must_be_staged(command)) {
    t_note_emulated("a blocking copy's dependencies, by a wait before the call");
    if (after.count)
      t_note_reference();
    PROPAGATE(wait_for(queue->object.native, after));
    CUDA_DO(cuStreamSynchronize, queue->object.native);
    after.count = 0;
  }

  cuda_event *made = NULL;
  pthread_mutex_lock(&queue->lock);
  submitter_note(&queue->submitter);
  t_error error = send_command(queue, command, after, event ? &made : NULL);
  pthread_mutex_unlock(&queue->lock);
  if (!error && command->blocking)
    error = CUDA(cuStreamSynchronize, queue->object.native);
  if (error && made)
    cuda_release_object(T_OBJECT_EVENT, made);
  else if (made)
    *event = made;
  return error;
}
