// Wrong answers to queries, and errors that are hidden or misnamed.
#include "faults.h"

// `change` alters the variable `value`.
#define MISREPORTS(name, sentence, asked, param, type, change)                                     \
  AFTER_SUCCESS(name, query, sentence, ON(asked)) {                                                \
    if (!asks(call, param))                                                                        \
      return;                                                                                      \
    type value = ANSWER(type);                                                                     \
    change;                                                                                        \
    row->lasts = call->id == ID_clGetDeviceInfo;                                                   \
    WHEN(value != ANSWER(type));                                                                   \
    ANSWER(type) = value;                                                                          \
  }
// clang-format off
MISREPORTS(group_limit_too_low, "The device's group size limit is half the truth",
           clGetDeviceInfo, CL_DEVICE_MAX_WORK_GROUP_SIZE, size_t, value /= 2)
MISREPORTS(item_limit_too_low, "The first item size limit is half the truth",
           clGetDeviceInfo, CL_DEVICE_MAX_WORK_ITEM_SIZES, size_t, value /= 2)
MISREPORTS(local_memory_in_kib, "The size of local memory is in KiB",
           clGetDeviceInfo, CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong, value /= KIB)
MISREPORTS(allocation_limit_too_high, "The allocation limit is 64 times the truth",
           clGetDeviceInfo, CL_DEVICE_MAX_MEM_ALLOC_SIZE, cl_ulong, value *= 64)
MISREPORTS(alignment_in_bytes, "The alignment of sub-buffers is in bytes, not bits",
           clGetDeviceInfo, CL_DEVICE_MEM_BASE_ADDR_ALIGN, cl_uint, value /= 8)
MISREPORTS(no_compute_units, "The device has no compute units",
           clGetDeviceInfo, CL_DEVICE_MAX_COMPUTE_UNITS, cl_uint, value = 0)
MISREPORTS(kernel_limit_too_high, "A kernel's group size limit is twice the truth",
           clGetKernelWorkGroupInfo, CL_KERNEL_WORK_GROUP_SIZE, size_t, value *= 2)
MISREPORTS(required_group_unreported, "A kernel's required group size is reported as zero",
           clGetKernelWorkGroupInfo, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, size_t, value = 0)
MISREPORTS(buffer_size_padded, "A buffer's size is reported with its padding",
           clGetMemObjectInfo, CL_MEM_SIZE, size_t, value = (value + 63) / 64 * 64)
MISREPORTS(sub_buffer_origin_unreported, "A sub-buffer's origin is reported as zero",
           clGetMemObjectInfo, CL_MEM_OFFSET, size_t, value = 0)
MISREPORTS(kernel_local_memory_unreported, "A kernel's use of local memory is reported as zero",
           clGetKernelWorkGroupInfo, CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong, value = 0)
MISREPORTS(failed_build_reads_none, "A failed build's status is that of no build",
           clGetProgramBuildInfo, CL_PROGRAM_BUILD_STATUS, cl_build_status,
           value = value == CL_BUILD_ERROR ? CL_BUILD_NONE : value)
MISREPORTS(event_queue_unreported, "An event has no queue",
           clGetEventInfo, CL_EVENT_COMMAND_QUEUE, uintptr_t, value = 0)
MISREPORTS(queue_order_unreported, "An out-of-order queue is reported as in order",
           clGetCommandQueueInfo, CL_QUEUE_PROPERTIES, cl_bitfield,
           value &= ~(cl_bitfield)CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
// clang-format on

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

FAULT(build_options_dropped, program, "Definitions in build options are ignored",
      ON(clBuildProgram)) {
  WHEN(call->options && strstr(call->options, "-D"));
  call->options = "";
}

FAULT(source_lengths_ignored, program, "The lengths of source strings are ignored",
      ON(clCreateProgramWithSource)) {
  WHEN(call->count && call->texts && call->texts[0] && call->sizes && call->sizes[0] &&
       call->texts[0][call->sizes[0]]);
  call->sizes = NULL;
}

AFTER_ERROR(bad_wait_list_accepted, error, "A buffer fill takes an invalid wait list for none",
            ON(clEnqueueFillBuffer)) {
  WHEN(call->code == CL_INVALID_EVENT_WAIT_LIST);
  keep_waits(call, 0);
  pass_on(call);
}
