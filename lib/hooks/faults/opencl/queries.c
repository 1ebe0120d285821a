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
MISREPORTS(local_memory_has_no_type, "The type of local memory is zero",
           clGetDeviceInfo, CL_DEVICE_LOCAL_MEM_TYPE, cl_uint, value = 0)
MISREPORTS(flag_is_a_mask, "A device's flag is all ones in place of CL_TRUE",
           clGetDeviceInfo, CL_DEVICE_ENDIAN_LITTLE, cl_bool, value = -value)
MISREPORTS(printf_buffer_in_kib, "The size of the printf buffer is in KiB",
           clGetDeviceInfo, CL_DEVICE_PRINTF_BUFFER_SIZE, size_t, value = value / KIB % MIB)
MISREPORTS(maps_counted_once, "A buffer's map count stops at one",
           clGetMemObjectInfo, CL_MEM_MAP_COUNT, cl_uint, value = value > 0)
MISREPORTS(library_reads_object, "A library's binary type is that of an object",
           clGetProgramBuildInfo, CL_PROGRAM_BINARY_TYPE, cl_uint,
           value = value == CL_PROGRAM_BINARY_TYPE_LIBRARY ? value - 1 : value)
MISREPORTS(volatile_unreported, "An argument that is const and volatile is reported as const",
           clGetKernelArgInfo, CL_KERNEL_ARG_TYPE_QUALIFIER, cl_bitfield,
           value &= value & CL_KERNEL_ARG_TYPE_CONST ? ~CL_KERNEL_ARG_TYPE_VOLATILE : ~0)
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

AFTER_SUCCESS(number_is_too_wide, query, "A device's 32-bit answer is given the size of size_t",
              ON(clGetDeviceInfo)) {
  WHEN(call->param == CL_DEVICE_MAX_SAMPLERS && call->answer_size);
  *call->answer_size = sizeof(size_t);
}

AFTER_SUCCESS(size_query_needs_no_room, query,
              "A query for a size is refused if it gives room and no buffer",
              ON(clGetCommandQueueInfo)) {
  WHEN(call->room && !call->answer);
  call->code = CL_INVALID_VALUE;
}

AFTER_SUCCESS(properties_lose_terminator, query,
              "A context's property list is reported without its terminator",
              ON(clGetContextInfo)) {
  WHEN(call->param == CL_CONTEXT_PROPERTIES && call->answer_size && *call->answer_size);
  *call->answer_size -= sizeof(cl_context_properties);
}

AFTER_SUCCESS(queue_properties_unreported, query, "A queue's property list is reported as zeros",
              ON(clGetCommandQueueInfo)) {
  WHEN(asks(call, CL_QUEUE_PROPERTIES_ARRAY) && call->room >= 3 * sizeof(cl_properties) &&
       ANSWER(cl_properties) == CL_QUEUE_PROPERTIES);
  memset(call->answer, 0, 3 * sizeof(cl_properties));
}
