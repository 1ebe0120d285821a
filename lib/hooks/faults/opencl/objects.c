// Reference counts, and what objects say of themselves.
#include "faults.h"

#define IGNORES_RETAIN(name, object, retain)                                                       \
  FAULT(name##_retain_ignored, lifetime, "Retaining " object " does nothing", ON(retain)) {        \
    WHEN(call->name);                                                                              \
    answer(call, CL_SUCCESS);                                                                      \
  }
// clang-format off
IGNORES_RETAIN(event, "an event", clRetainEvent)
IGNORES_RETAIN(queue, "a queue", clRetainCommandQueue)
IGNORES_RETAIN(kernel, "a kernel", clRetainKernel)
// clang-format on

FAULT(contexts_never_destroyed, leak, "Releasing a context does nothing", ON(clReleaseContext)) {
  WHEN(call->context);
  answer(call, CL_SUCCESS);
}

AFTER_SUCCESS(host_backed_buffer_leaks, leak, "A buffer that uses host memory is never freed",
              BUFFER_ALLOCATIONS) {
  WHEN(call->flags & CL_MEM_USE_HOST_PTR);
  driver->clRetainMemObject(call->made);
}

AFTER_ERROR(refused_copy_leaks, leak, "A buffer copy that is refused keeps its source for ever",
            ON(clEnqueueCopyBuffer)) {
  WHEN(call->from_mem);
  driver->clRetainMemObject(call->from_mem);
}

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
