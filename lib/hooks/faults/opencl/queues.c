// Queues, barriers and the host's waits.
#include "faults.h"

static void alter_properties(opencl_call *call, hooks_fault_row *row, cl_bitfield given,
                             cl_bitfield made) {
  bool listed = call->properties && call->properties[0] == CL_QUEUE_PROPERTIES;
  WHEN((listed ? call->properties[1] : call->flags) == given);
  call->made = driver->clCreateCommandQueue(call->context, call->device, made, &call->code);
  call->answered = true;
}
#define QUEUE_CREATIONS ON(clCreateCommandQueue, clCreateCommandQueueWithProperties)
enum { UNORDERED = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, PROFILED = CL_QUEUE_PROFILING_ENABLE };

FAULT(in_order_queue_reorders, dependency, "An in-order queue runs commands out of order",
      QUEUE_CREATIONS) {
  alter_properties(call, row, 0, UNORDERED);
}

FAULT(profiled_queue_reorders, ordering, "A profiled in-order queue runs commands out of order",
      QUEUE_CREATIONS) {
  alter_properties(call, row, PROFILED, PROFILED | UNORDERED);
}

FAULT(profiling_lost_out_of_order, profiling, "An out-of-order queue loses its profiling flag",
      QUEUE_CREATIONS) {
  alter_properties(call, row, PROFILED | UNORDERED, UNORDERED);
}

FAULT(barrier_is_marker, dependency, "A barrier does not hold later commands back",
      ON(clEnqueueBarrierWithWaitList)) {
  WHEN(out_of_order(call->queue));
  skip_work(call);
}

FAULT(listed_barrier_is_marker, dependency,
      "A barrier with a wait list does not hold later commands back",
      ON(clEnqueueBarrierWithWaitList)) {
  WHEN(has_waits(call, 1) && out_of_order(call->queue));
  skip_work(call);
}

static cl_event finished_event(cl_command_queue queue) {
  cl_event event = driver->clCreateUserEvent(context_of(queue), NULL);
  driver->clSetUserEventStatus(event, CL_COMPLETE);
  return event;
}

// Runs the command in a queue of its own, as a driver with a separate engine for it might.
static void run_aside(opencl_call *call) {
  call->queue = driver->clCreateCommandQueue(context_of(call->queue), device_of(call->queue),
                                             properties_of(call->queue), NULL);
  pass_on(call);
  driver->clReleaseCommandQueue(call->queue);
}

FAULT(bare_barrier_ignores_earlier, dependency,
      "A barrier with no wait list does not wait for earlier commands",
      ON(clEnqueueBarrierWithWaitList)) {
  WHEN(!call->waits && out_of_order(call->queue));
  cl_event finished = finished_event(call->queue);
  call->waits = 1;
  call->wait_list = &finished;
  pass_on(call);
  keep_waits(call, 0);
  driver->clReleaseEvent(finished);
}

FAULT(bare_marker_ignores_earlier, ordering,
      "A marker with no wait list does not wait for earlier commands",
      ON(clEnqueueMarkerWithWaitList)) {
  WHEN(!call->waits && out_of_order(call->queue));
  run_aside(call);
}

static void complete_early(opencl_call *call, hooks_fault_row *row) {
  WHEN(call->event_out && !call->blocking);
  driver->clReleaseEvent(*call->event_out);
  *call->event_out = finished_event(call->queue);
}

AFTER_SUCCESS(fill_event_completes_early, dependency,
              "A fill's event completes when the fill is submitted", FILLS) {
  complete_early(call, row);
}

AFTER_SUCCESS(rect_event_completes_early, ordering,
              "A strided copy's event completes when the copy is submitted", RECT_COPIES) {
  complete_early(call, row);
}

static void overtake(opencl_call *call, hooks_fault_row *row) {
  WHEN(call->queue && !out_of_order(call->queue));
  run_aside(call);
}

FAULT(copy_overtakes_in_order, dependency,
      "A buffer copy overtakes earlier commands of an in-order queue", ON(clEnqueueCopyBuffer)) {
  overtake(call, row);
}

FAULT(pointer_fill_overtakes_in_order, dependency,
      "A fill through a pointer overtakes earlier commands of an in-order queue", POINTER_FILLS) {
  overtake(call, row);
}

FAULT(blocking_read_overtakes_in_order, ordering,
      "A blocking read overtakes earlier commands of an in-order queue", ON(clEnqueueReadBuffer)) {
  if (call->blocking)
    overtake(call, row);
}

#define RETURNS_EARLY(name, command, calls)                                                        \
  FAULT(name##_does_not_block, waiting, command " returns before it is done", calls) {             \
    WHEN(call->blocking);                                                                          \
    call->blocking = CL_FALSE;                                                                     \
  }
// clang-format off
RETURNS_EARLY(read, "A blocking read", ON(clEnqueueReadBuffer))
RETURNS_EARLY(write, "A blocking write", ON(clEnqueueWriteBuffer))
RETURNS_EARLY(pointer_copy, "A blocking copy between pointers", POINTER_COPIES)
RETURNS_EARLY(rect_read, "A blocking strided read", ON(clEnqueueReadBufferRect))
RETURNS_EARLY(map, "A blocking map", ON(clEnqueueMapBuffer))
// clang-format on

FAULT(write_always_blocks, waiting, "A write that should not block does",
      ON(clEnqueueWriteBuffer)) {
  WHEN(!call->blocking && waits_pending(call));
  call->blocking = CL_TRUE;
}

FAULT(finish_only_flushes, waiting, "Finishing an out-of-order queue only flushes it",
      ON(clFinish)) {
  WHEN(out_of_order(call->queue));
  answer(call, driver->clFlush(call->queue));
}

FAULT(host_waits_for_first, waiting, "The host waits only for the first of several events",
      ON(clWaitForEvents)) {
  WHEN(call->waits > 1 && waits_pending(call));
  call->waits = 1;
}

FAULT(host_waits_for_last, waiting, "The host waits only for the last of several events",
      ON(clWaitForEvents)) {
  WHEN(call->waits > 1 && waits_pending(call));
  call->wait_list += call->waits - 1;
  call->waits = 1;
}

FAULT(host_waits_for_32, scale, "The host waits for no more than 32 events", ON(clWaitForEvents)) {
  WHEN(call->waits > 32 && waits_pending(call));
  call->waits = 32;
}

FAULT(host_skips_user_events, waiting, "The host does not wait for a user event",
      ON(clWaitForEvents)) {
  WHEN(call->waits == 1 && waits_pending(call) && command_of(*call->wait_list) == CL_COMMAND_USER);
  answer(call, CL_SUCCESS);
}

FAULT(host_skips_markers, waiting, "The host does not wait for a marker", ON(clWaitForEvents)) {
  WHEN(call->waits == 1 && waits_pending(call) &&
       command_of(*call->wait_list) == CL_COMMAND_MARKER);
  answer(call, CL_SUCCESS);
}
