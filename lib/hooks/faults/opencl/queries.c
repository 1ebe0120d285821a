// Wrong answers to queries.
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

AFTER_SUCCESS(answer_size_unreported, query,
              "A query about a buffer does not report its answer's size", ON(clGetMemObjectInfo)) {
  WHEN(call->answer_size && *call->answer_size);
  *call->answer_size = 0;
}

AFTER_SUCCESS(name_size_omits_terminator, query,
              "The size of a kernel's name leaves out its terminator", ON(clGetKernelInfo)) {
  WHEN(call->param == CL_KERNEL_FUNCTION_NAME && call->answer_size);
  --*call->answer_size;
}

FAULT(device_type_ignored, query, "Asking for devices of one type gives all of them",
      ON(clGetDeviceIDs)) {
  WHEN(call->flags == CL_DEVICE_TYPE_GPU || call->flags == CL_DEVICE_TYPE_ACCELERATOR);
  call->flags = CL_DEVICE_TYPE_ALL;
}
