// The driver's own handles, out and in.
#include "harness/api/context.h"
#include "harness/api/kernel.h"
#include "harness/api/objects.h"
#include "harness/api/queue.h"
#include "harness/api/subject.h"
#include "harness/check/check.h"

static void *native_of(t_object_kind kind, const void *object) {
  void *native = NULL;
  if (usable(object, "object"))
    SUBJECT(native_of, kind, ((const struct t_object *)object)->handle, &native);
  return native;
}

void *t_native_device(void) {
  void *native = NULL;
  SUBJECT(native_of, T_OBJECT_DEVICE, subject.device, &native);
  return native;
}

void *t_native_context(t_context context) { return native_of(T_OBJECT_CONTEXT, context); }
void *t_native_queue(t_queue queue) { return native_of(T_OBJECT_QUEUE, queue); }
void *t_native_event(t_event event) { return native_of(T_OBJECT_EVENT, event); }
void *t_native_buffer(t_mem buffer) { return native_of(T_OBJECT_MEMORY, buffer.object); }

void *t_native_kernel(const char *name) {
  void *native = NULL, *kernel = kernel_find(t_context_current(), name);
  if (kernel)
    SUBJECT(native_of, T_OBJECT_KERNEL, kernel, &native);
  return native;
}

t_context t_adopt_context(void *native) {
  void *handle = NULL;
  return SUBJECT(adopt, T_OBJECT_CONTEXT, subject.device, native, &handle) ? context_wrap(handle)
                                                                           : NULL;
}

static void *adopt(t_object_kind kind, void *native) {
  CURRENT_CONTEXT(context, NULL);
  void *handle = NULL;
  return SUBJECT(adopt, kind, context->object.handle, native, &handle) ? handle : NULL;
}

t_queue t_adopt_queue(void *native) {
  void *handle = adopt(T_OBJECT_QUEUE, native);
  return handle ? queue_wrap(t_context_current(), handle, 0) : NULL;
}

t_event t_adopt_event(void *native) {
  void *handle = adopt(T_OBJECT_EVENT, native);
  return handle ? event_wrap(t_context_current(), handle, T_CMD_MARKER) : NULL;
}

t_mem t_adopt_buffer(void *native, size_t bytes) {
  t_mem mem = {.kind = T_BUFFER, .handle = adopt(T_OBJECT_MEMORY, native), .size = bytes};
  if (!subject.is_sycl && subject.info.api != T_OPENCL) // Such a driver's buffer is an address.
    mem.base = native;
  return mem.handle ? memory_wrap(t_context_current(), mem) : (t_mem){0};
}
