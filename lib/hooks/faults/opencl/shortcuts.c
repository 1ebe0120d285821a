// Optimisations that are wrong: work that is taken to be needless, and waits taken to be over.
#include "faults.h"

#include <unistd.h>

// Whether this thread's last call of this kind had the same operands. `seen` is the fault's own.
static bool repeats(opencl_call *seen, const opencl_call *call) {
  bool same = seen->queue == call->queue && seen->to == call->to && seen->to_mem == call->to_mem &&
              seen->from == call->from && seen->from_mem == call->from_mem &&
              seen->to_offset == call->to_offset && seen->from_offset == call->from_offset &&
              seen->size == call->size;
  *seen = *call;
  return same;
}

#define SKIPS_REPEATS(name, command, calls)                                                        \
  FAULT(repeated_##name##_skipped, shortcut,                                                       \
        command " with the same operands as the last is skipped", calls) {                         \
    static _Thread_local opencl_call seen;                                                         \
    WHEN(repeats(&seen, call));                                                                    \
    skip_work(call);                                                                               \
  }
// clang-format off
SKIPS_REPEATS(write, "A buffer write", ON(clEnqueueWriteBuffer))
SKIPS_REPEATS(read, "A buffer read", ON(clEnqueueReadBuffer))
SKIPS_REPEATS(copy, "A buffer copy", ON(clEnqueueCopyBuffer))
SKIPS_REPEATS(fill, "A buffer fill", ON(clEnqueueFillBuffer))
// clang-format on

static bool finished(const opencl_call *call, cl_uint index) {
  return status_of(call->wait_list[index]) == CL_COMPLETE;
}

FAULT(finished_first_ends_waits, ordering, "A wait list is ignored if its first event is complete",
      ANY_CALL) {
  WHEN(has_waits(call, 2) && finished(call, 0) && waits_pending(call));
  keep_waits(call, 0);
}

FAULT(finished_last_ends_host_wait, waiting, "The host does not wait if the last event is complete",
      ON(clWaitForEvents)) {
  WHEN(call->waits > 1 && waits_pending(call) && finished(call, call->waits - 1));
  answer(call, CL_SUCCESS);
}

FAULT(one_wait_for_each_queue, ordering,
      "Of two events of one out-of-order queue, only the later is waited for", ANY_CALL) {
  WHEN(has_waits(call, 2) && status_of(call->wait_list[0]) > CL_COMPLETE &&
       call->wait_list[0] != call->wait_list[1] &&
       queue_of(call->wait_list[0]) == queue_of(call->wait_list[1]) &&
       out_of_order(queue_of(call->wait_list[0])));
  call->wait_list++;
  call->waits--;
}

FAULT(repeated_wait_skipped, ordering,
      "An out-of-order queue waits for an event only in the first command that names it",
      ANY_CALL) {
  static _Thread_local struct {
    cl_command_queue queue;
    cl_event event;
  } last;
  if (!has_waits(call, 1))
    return;
  bool again = last.queue == call->queue && last.event == call->wait_list[0];
  last.queue = call->queue;
  last.event = call->wait_list[0];
  WHEN(again && call->waits == 1 && out_of_order(call->queue) && waits_pending(call));
  keep_waits(call, 0);
}

FAULT(running_event_not_awaited, ordering,
      "A command does not wait for an event that is already running", ANY_CALL) {
  WHEN(has_waits(call, 1) && call->waits == 1 && status_of(call->wait_list[0]) == CL_RUNNING);
  keep_waits(call, 0);
}

FAULT(other_threads_ignore_waits, ordering,
      "Commands from other threads than the first ignore their wait lists", ANY_CALL) {
  WHEN(has_waits(call, 1) && gettid() != getpid() && waits_pending(call));
  keep_waits(call, 0);
}

FAULT(other_threads_do_not_finish, waiting, "Only the first thread waits for a queue",
      ON(clFinish)) {
  WHEN(gettid() != getpid());
  answer(call, driver->clFlush(call->queue));
}

FAULT(second_barrier_merged, ordering, "A barrier that follows a barrier loses its wait list",
      ANY_CALL) {
  static _Thread_local cl_command_queue after_barrier;
  if (strncmp(call->entry_name, "clEnqueue", strlen("clEnqueue")) != 0)
    return;
  bool second = after_barrier == call->queue;
  after_barrier = call->id == ID_clEnqueueBarrierWithWaitList ? call->queue : NULL;
  WHEN(second && after_barrier && waits_pending(call));
  keep_waits(call, 0);
}

FAULT(second_callback_lost, event, "An event keeps only its first callback",
      ON(clSetEventCallback)) {
  static _Thread_local cl_event last;
  bool again = last == call->event;
  last = call->event;
  WHEN(again && call->on_status && call->status == CL_COMPLETE);
  answer(call, CL_SUCCESS);
}

FAULT(one_pattern_fill_skipped, fill, "A buffer fill of a single wide pattern is lost",
      ON(clEnqueueFillBuffer)) {
  WHEN(call->size == call->pattern_size && call->size >= 16);
  skip_work(call);
}

FAULT(whole_buffer_copy_assumed, copy, "A copy of a whole buffer ignores the target's offset",
      ON(clEnqueueCopyBuffer)) {
  WHEN(call->to_offset && call->size == size_of(call->from_mem));
  call->to_offset = 0;
}

FAULT(invalidating_map_spreads, map,
      "A map that invalidates a region discards the byte before it too", ON(clEnqueueMapBuffer)) {
  WHEN(call->flags == CL_MAP_WRITE_INVALIDATE_REGION && call->offset && call->blocking);
  pass_on(call);
  if (call->made)
    ((char *)call->made)[-1] ^= 1;
}
