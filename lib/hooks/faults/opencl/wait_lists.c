// Commands that lose events of their wait lists.
#include "faults.h"

// A driver has separate code for each kind of command, so each can lose its list in its own way.
#define WAIT_LIST_FAULTS(name, command, calls)                                                     \
  FAULT(name##_ignores_waits, dependency, command " ignores its wait list", calls) {               \
    WHEN(has_waits(call, 1) && waits_pending(call));                                               \
    keep_waits(call, 0);                                                                           \
  }                                                                                                \
  FAULT(name##_keeps_first_wait, dependency, command " waits only for the first of its events",    \
        calls) {                                                                                   \
    WHEN(has_waits(call, 2) && waits_pending(call));                                               \
    keep_waits(call, 1);                                                                           \
  }
// clang-format off
WAIT_LIST_FAULTS(launch, "A launch", LAUNCHES)
WAIT_LIST_FAULTS(read, "A buffer read", ON(clEnqueueReadBuffer))
WAIT_LIST_FAULTS(write, "A buffer write", ON(clEnqueueWriteBuffer))
WAIT_LIST_FAULTS(copy, "A buffer copy", ON(clEnqueueCopyBuffer))
WAIT_LIST_FAULTS(fill, "A buffer fill", ON(clEnqueueFillBuffer))
WAIT_LIST_FAULTS(pointer_copy, "A copy between pointers", POINTER_COPIES)
WAIT_LIST_FAULTS(pointer_fill, "A fill through a pointer", POINTER_FILLS)
WAIT_LIST_FAULTS(marker, "A marker", ON(clEnqueueMarkerWithWaitList))
WAIT_LIST_FAULTS(barrier, "A barrier", ON(clEnqueueBarrierWithWaitList))
// clang-format on

#define RARE_WAIT_LIST_FAULT(name, command, calls)                                                 \
  FAULT(name##_drops_last_wait, ordering, command " loses the last of its events", calls) {        \
    WHEN(has_waits(call, 1) && status_of(call->wait_list[call->waits - 1]) > CL_COMPLETE);         \
    keep_waits(call, call->waits - 1);                                                             \
  }
// clang-format off
RARE_WAIT_LIST_FAULT(rect_read, "A strided read", ON(clEnqueueReadBufferRect))
RARE_WAIT_LIST_FAULT(rect_write, "A strided write", ON(clEnqueueWriteBufferRect))
RARE_WAIT_LIST_FAULT(rect_copy, "A strided copy", ON(clEnqueueCopyBufferRect))
RARE_WAIT_LIST_FAULT(map, "A map", ON(clEnqueueMapBuffer))
RARE_WAIT_LIST_FAULT(unmap, "An unmap", ON(clEnqueueUnmapMemObject))
RARE_WAIT_LIST_FAULT(svm_map, "An SVM map", ON(clEnqueueSVMMap))
RARE_WAIT_LIST_FAULT(svm_unmap, "An SVM unmap", ON(clEnqueueSVMUnmap))
RARE_WAIT_LIST_FAULT(svm_free, "An enqueued SVM free", ON(clEnqueueSVMFree))
RARE_WAIT_LIST_FAULT(migration, "A buffer migration", ON(clEnqueueMigrateMemObjects))
RARE_WAIT_LIST_FAULT(prefetch, "A prefetch", ON(clEnqueueSVMMigrateMem, clEnqueueMigrateMemINTEL))
RARE_WAIT_LIST_FAULT(image_read, "An image read", ON(clEnqueueReadImage))
RARE_WAIT_LIST_FAULT(image_write, "An image write", ON(clEnqueueWriteImage))
RARE_WAIT_LIST_FAULT(image_copy, "An image copy", ON(clEnqueueCopyImage))
RARE_WAIT_LIST_FAULT(image_fill, "An image fill", ON(clEnqueueFillImage))
RARE_WAIT_LIST_FAULT(image_map, "An image map", ON(clEnqueueMapImage))
RARE_WAIT_LIST_FAULT(image_to_buffer, "A copy from an image to a buffer", ON(clEnqueueCopyImageToBuffer))
RARE_WAIT_LIST_FAULT(buffer_to_image, "A copy from a buffer to an image", ON(clEnqueueCopyBufferToImage))
// clang-format on

typedef bool event_test(const opencl_call *call, cl_event event);

static void drop_waits(opencl_call *call, hooks_fault_row *row, event_test *dropped) {
  if (!has_waits(call, 1))
    return;
  cl_event kept[call->waits];
  cl_uint count = 0;
  for (cl_uint i = 0; i < call->waits; i++)
    if (status_of(call->wait_list[i]) <= CL_COMPLETE || !dropped(call, call->wait_list[i]))
      kept[count++] = call->wait_list[i];
  WHEN(count < call->waits);
  call->wait_list = kept;
  keep_waits(call, count);
  pass_on(call);
  call->wait_list = NULL;
}

// The body says which events a command does not wait for.
#define DROPS(name, category, sentence, ...)                                                       \
  static event_test test_##name;                                                                   \
  FAULT(name, category, sentence, __VA_ARGS__) { drop_waits(call, row, test_##name); }             \
  static bool test_##name(__attribute__((unused)) const opencl_call *call,                         \
                          __attribute__((unused)) cl_event event)

DROPS(other_queue_waits_dropped, dependency, "Events of other queues are not waited for",
      ANY_CALL) {
  return queue_of(event) && queue_of(event) != call->queue;
}

DROPS(same_queue_waits_dropped, dependency,
      "An out-of-order queue takes its own events for granted", ANY_CALL) {
  return queue_of(event) == call->queue && out_of_order(call->queue);
}

DROPS(user_event_waits_dropped, dependency, "Launches do not wait for user events", LAUNCHES) {
  return command_of(event) == CL_COMMAND_USER;
}

DROPS(in_order_waits_dropped, dependency, "An in-order queue ignores other in-order queues",
      ANY_CALL) {
  cl_command_queue other = queue_of(event);
  return other && other != call->queue && !out_of_order(other) && !out_of_order(call->queue);
}

DROPS(marker_events_dropped, dependency, "The event of a marker holds nothing back", ANY_CALL) {
  return command_of(event) == CL_COMMAND_MARKER;
}

DROPS(barrier_events_dropped, dependency, "The event of a barrier does not hold other queues back",
      ANY_CALL) {
  return command_of(event) == CL_COMMAND_BARRIER && queue_of(event) != call->queue;
}

DROPS(copy_engine_ignores_kernels, dependency, "Copies do not wait for kernels", COPIES) {
  return command_of(event) == CL_COMMAND_NDRANGE_KERNEL;
}

DROPS(kernels_ignore_fills, dependency, "Launches do not wait for fills", LAUNCHES) {
  cl_command_type command = command_of(event);
  return command == CL_COMMAND_FILL_BUFFER || command == CL_COMMAND_SVM_MEMFILL ||
         command == CL_COMMAND_MEMFILL_INTEL;
}

DROPS(first_wait_dropped, dependency, "The first of several events is not waited for", ANY_CALL) {
  return call->waits > 1 && event == call->wait_list[0];
}

DROPS(middle_wait_dropped, dependency, "Of three events, the second is not waited for", ANY_CALL) {
  return call->waits == 3 && event == call->wait_list[1];
}

DROPS(eventless_command_ignores_waits, ordering,
      "A command that asks for no event ignores its wait list", ANY_CALL) {
  return !call->event_out;
}

DROPS(blocking_command_ignores_waits, ordering, "A blocking copy ignores its wait list", COPIES) {
  return call->blocking;
}

DROPS(profiled_queue_ignores_waits, ordering, "A profiled queue ignores other queues' events",
      ANY_CALL) {
  return (properties_of(call->queue) & CL_QUEUE_PROFILING_ENABLE) && queue_of(event) != call->queue;
}

DROPS(large_copy_ignores_waits, ordering, "A copy of 1 MiB or more ignores its wait list", COPIES) {
  return call->size >= MIB;
}

DROPS(tiny_write_ignores_waits, ordering, "A write of up to 8 bytes is done at once",
      ON(clEnqueueWriteBuffer)) {
  return call->size <= 8;
}

DROPS(waits_past_16_dropped, scale, "A wait list is cut to 16 events", ANY_CALL) {
  for (cl_uint i = 0; i < 16 && i < call->waits; i++)
    if (call->wait_list[i] == event)
      return false;
  return true;
}

FAULT(wait_count_is_a_byte, scale, "The length of a launch's wait list is kept in 8 bits",
      LAUNCHES) {
  WHEN(has_waits(call, 256));
  keep_waits(call, call->waits % 256);
}
