// Events. CUDA's mark a point in a stream, so a profiled command has one on each side.
#include "driver.h"

#include <syclit/notes.h>

static t_error mark_epoch(cuda_context *context, CUstream idle) {
  CUDA_DO(cuEventCreate, &context->epoch, CU_EVENT_DEFAULT);
  CUDA_DO(cuEventRecord, context->epoch, idle);
  CUDA_DO(cuEventSynchronize, context->epoch);
  context->epoch_ns = now_ns();
  return T_OK;
}

t_error cuda_epoch_ensure(cuda_context *context, CUstream idle) {
  pthread_mutex_lock(&context->lock);
  t_error error = context->epoch ? T_OK : mark_epoch(context, idle);
  pthread_mutex_unlock(&context->lock);
  return error;
}

t_error cuda_event_begin(const cuda_queue *queue, t_command_kind kind, cuda_event **event) {
  unsigned flags = queue->profiled ? CU_EVENT_DEFAULT : CU_EVENT_DISABLE_TIMING;
  // Host tasks wait on markers, and their threads should sleep there and not spin.
  if (kind == T_CMD_MARKER)
    flags |= CU_EVENT_BLOCKING_SYNC;
  CUevent end = NULL;
  CUDA_DO(cuEventCreate, &end, flags);
  *event = cuda_object_new(sizeof **event, queue->object.context, end);
  if (!queue->profiled)
    return T_OK;
  (*event)->submit_ns = now_ns();
  CUDA_DO(cuEventCreate, &(*event)->start, CU_EVENT_DEFAULT);
  return CUDA(cuEventRecord, (*event)->start, queue->object.native);
}

t_error cuda_event_wait(t_handles events) {
  for (size_t index = 0; index < events.count; ++index) {
    const cuda_event *event = events.items[index];
    if (event->gate_word) {
      cuda_gate_wait(event);
      continue;
    }
    CUDA_ENTER(event->object.context);
    CUDA_DO(cuEventSynchronize, event->object.native);
  }
  return T_OK;
}

t_error cuda_event_status(void *handle, t_status *status) {
  const cuda_event *event = handle;
  if (event->gate_word) {
    *status = cuda_gate_is_open(event) ? T_COMPLETE : T_SUBMITTED;
    return T_OK;
  }
  CUDA_ENTER(event->object.context);
  CUresult code = cuda_api.cuEventQuery(event->object.native);
  *status = code == CUDA_SUCCESS           ? T_COMPLETE
            : code == CUDA_ERROR_NOT_READY ? T_SUBMITTED
                                           : T_FAILED;
  return T_OK;
}

// CUDA gives a float of milliseconds, so a time is good to about one part in 10^7 of its distance
// from the epoch. Rounding never swaps two times.
static t_error time_of(const cuda_context *context, CUevent event, uint64_t *nanoseconds) {
  float milliseconds = 0;
  CUDA_DO(cuEventElapsedTime, &milliseconds, context->epoch, event);
  *nanoseconds = context->epoch_ns + (uint64_t)(int64_t)((double)milliseconds * 1e6);
  return T_OK;
}

t_error cuda_event_times(void *handle, t_times *times) {
  const cuda_event *event = handle;
  const cuda_context *context = event->object.context;
  if (event->gate_word)
    return T_LACKS("a gate on CUDA is not an event, and has no times");
  CUDA_ENTER(context);
  if (event->object.adopted)
    return T_LACKS("an adopted CUDA event marks one moment, not an interval");
  if (!event->start) // CUDA gives its own answer for an event that has no timing.
    return CUDA(cuEventElapsedTime, &(float){0}, event->object.native, event->object.native);
  PROPAGATE(time_of(context, event->object.native, &times->end));
  PROPAGATE(time_of(context, event->start, &times->start));
  t_note_emulated("the time of submission, by reading a clock");
  // CUDA keeps no time of submission. This is the host's, whose clock may drift from the device's.
  times->submit = event->submit_ns < times->start ? event->submit_ns : times->start;
  return T_OK;
}
