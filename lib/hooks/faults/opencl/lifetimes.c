// Objects and memory that go too early, or never.
#include "faults.h"

#define IGNORES_RETAIN(name, object, retain, handle)                                               \
  FAULT(name##_retain_ignored, lifetime, "Retaining " object " does nothing", ON(retain)) {        \
    WHEN(call->handle);                                                                            \
    answer(call, CL_SUCCESS);                                                                      \
  }
// clang-format off
IGNORES_RETAIN(buffer, "a buffer", clRetainMemObject, mem)
IGNORES_RETAIN(event, "an event", clRetainEvent, event)
IGNORES_RETAIN(queue, "a queue", clRetainCommandQueue, queue)
IGNORES_RETAIN(kernel, "a kernel", clRetainKernel, kernel)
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

FAULT(large_free_leaks, leak, "Releasing a buffer of 1 MiB or more frees nothing",
      ON(clReleaseMemObject)) {
  WHEN(size_of(call->mem) >= MIB);
  answer(call, CL_SUCCESS);
}

FAULT(free_64_leaks, leak, "Every 64th free of a pointer frees nothing", POINTER_FREES) {
  WHEN(call->pointer && EVERY(64));
  answer(call, CL_SUCCESS);
}

FAULT(enqueued_free_drops_last, leak, "An enqueued free of several pointers misses the last",
      ON(clEnqueueSVMFree)) {
  WHEN(call->count > 1);
  call->count--;
}

AFTER_SUCCESS(sub_buffer_leaks_parent, leak, "A buffer that had a sub-buffer is never freed",
              ON(clCreateSubBuffer)) {
  WHEN(true);
  driver->clRetainMemObject(call->mem);
}

AFTER_SUCCESS(map_leaks_buffer, leak, "A buffer that was mapped is never freed",
              ON(clEnqueueMapBuffer)) {
  WHEN(true);
  driver->clRetainMemObject(call->mem);
}

AFTER_SUCCESS(rect_copy_leaks_source, leak, "The source of a strided copy is never freed",
              ON(clEnqueueCopyBufferRect)) {
  WHEN(true);
  driver->clRetainMemObject(call->from_mem);
}

FAULT(destructor_called_early, lifetime, "A buffer's destructor callback is called when it is set",
      ON(clSetMemObjectDestructorCallback)) {
  WHEN(call->mem && call->on_mem_end);
  call->on_mem_end(call->mem, call->data);
  answer(call, CL_SUCCESS);
}
