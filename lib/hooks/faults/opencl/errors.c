// Errors that are hidden or misnamed.
#include "faults.h"

// A refused command becomes one that does nothing.
#define ACCEPTS(name, sentence, refusal, ...)                                                      \
  AFTER_ERROR(name, error, sentence, __VA_ARGS__) {                                                \
    WHEN(call->code == (refusal));                                                                 \
    call->code = CL_SUCCESS;                                                                       \
    if (call->queue)                                                                               \
      skip_work(call);                                                                             \
  }
// clang-format off
ACCEPTS(bad_group_accepted, "A launch with an invalid group size succeeds and does nothing",
        CL_INVALID_WORK_GROUP_SIZE, LAUNCHES)
ACCEPTS(unset_argument_accepted, "A launch with an argument missing succeeds and does nothing",
        CL_INVALID_KERNEL_ARGS, LAUNCHES)
ACCEPTS(overlap_accepted, "A buffer copy onto itself succeeds",
        CL_MEM_COPY_OVERLAP, ON(clEnqueueCopyBuffer))
ACCEPTS(long_read_accepted, "A read past a buffer's end succeeds",
        CL_INVALID_VALUE, ON(clEnqueueReadBuffer))
ACCEPTS(long_write_accepted, "A write past a buffer's end succeeds",
        CL_INVALID_VALUE, ON(clEnqueueWriteBuffer))
ACCEPTS(bad_fill_accepted, "A buffer fill with a bad pattern or range succeeds",
        CL_INVALID_VALUE, ON(clEnqueueFillBuffer))
ACCEPTS(foreign_object_accepted, "A command takes an object of another context",
        CL_INVALID_CONTEXT, LAUNCHES, COPIES, FILLS)
ACCEPTS(bad_argument_size_accepted, "An argument of the wrong size is accepted",
        CL_INVALID_ARG_SIZE, ON(clSetKernelArg))
ACCEPTS(bad_argument_index_accepted, "An argument past the last is accepted",
        CL_INVALID_ARG_INDEX, ON(clSetKernelArg))
ACCEPTS(failed_build_succeeds, "A build that failed reports success",
        CL_BUILD_PROGRAM_FAILURE, ON(clBuildProgram))
ACCEPTS(bad_dimensions_accepted, "A launch of no dimensions, or of four, succeeds",
        CL_INVALID_WORK_DIMENSION, LAUNCHES)
ACCEPTS(long_rect_accepted, "A strided write past a buffer's end succeeds",
        CL_INVALID_VALUE, ON(clEnqueueWriteBufferRect))
ACCEPTS(short_answer_accepted, "A query with too little room for its answer succeeds",
        CL_INVALID_VALUE, ON(clGetDeviceInfo))
ACCEPTS(user_event_set_twice, "A user event's status can be set twice",
        CL_INVALID_OPERATION, ON(clSetUserEventStatus))
ACCEPTS(short_argument_answer_accepted, "A query about an argument succeeds with too little room",
        CL_INVALID_VALUE, ON(clGetKernelArgInfo))
ACCEPTS(unknown_option_accepted, "A compilation with an invalid option reports success",
        CL_INVALID_COMPILER_OPTIONS, ON(clCompileProgram))
ACCEPTS(bad_native_kernel_accepted, "A native kernel with invalid arguments succeeds",
        CL_INVALID_VALUE, ON(clEnqueueNativeKernel))
ACCEPTS(foreign_unmap_accepted, "A buffer is unmapped through a queue of another context",
        CL_INVALID_CONTEXT, ON(clEnqueueUnmapMemObject))
// clang-format on

AFTER_ERROR(oversized_buffer_misnamed, error,
            "A buffer of an invalid size is refused as an invalid value", BUFFER_ALLOCATIONS) {
  WHEN(call->code == CL_INVALID_BUFFER_SIZE);
  call->code = CL_INVALID_VALUE;
}

AFTER_ERROR(bad_group_misnamed, error, "An invalid group size is refused as a lack of resources",
            LAUNCHES) {
  WHEN(call->code == CL_INVALID_WORK_GROUP_SIZE);
  call->code = CL_OUT_OF_RESOURCES;
}

AFTER_ERROR(bad_wait_list_accepted, error, "A buffer fill takes an invalid wait list for none",
            ON(clEnqueueFillBuffer)) {
  WHEN(call->code == CL_INVALID_EVENT_WAIT_LIST);
  keep_waits(call, 0);
  pass_on(call);
}

AFTER_ERROR(wrapping_overlap_accepted, error,
            "A strided copy whose rows wrap into the next slice is not found to overlap",
            ON(clEnqueueCopyBufferRect)) {
  WHEN(call->code == CL_MEM_COPY_OVERLAP && call->region[2] > 1 && call->to_slice &&
       (call->to_origin[1] + call->region[1]) * call->to_row > call->to_slice);
  skip_work(call);
}

AFTER_ERROR(refusal_leaves_an_event, error, "A refused copy still gives an event",
            ON(clEnqueueCopyBuffer)) {
  WHEN(call->code == CL_INVALID_VALUE && call->event_out);
  driver->clEnqueueMarkerWithWaitList(call->queue, 0, NULL, call->event_out);
}

AFTER_ERROR(foreign_device_misnamed, error,
            "A queue on a device outside its context is refused as an invalid value",
            ON(clCreateCommandQueue, clCreateCommandQueueWithProperties)) {
  WHEN(call->code == CL_INVALID_DEVICE && call->device);
  call->code = CL_INVALID_VALUE;
}
