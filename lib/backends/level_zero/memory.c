// Allocations. A buffer is device memory.
#include "driver.h"

#include <syclit/notes.h>

static t_error allocate(const zero_context *context, const t_memory_request *request,
                        void **pointer) {
  const ze_device_mem_alloc_desc_t on_device = {.stype = ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
  const ze_host_mem_alloc_desc_t on_host = {.stype = ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
  ze_context_handle_t native = context->object.native;
  size_t size = request->size, alignment = request->alignment;
  if (request->kind == T_HOST)
    return ZERO(zeMemAllocHost, native, &on_host, size, alignment, pointer);
  if (request->kind == T_SHARED)
    return ZERO(zeMemAllocShared, native, &on_device, &on_host, size, alignment,
                context->device->native, pointer);
  return ZERO(zeMemAllocDevice, native, &on_device, size, alignment, context->device->native,
              pointer);
}

static t_error upload(void *context, void *to, const t_memory_request *request) {
  t_note_emulated("a buffer's first contents, by a blocking copy");
  const t_command copy = {.kind = T_CMD_COPY,
                          .to = {.kind = T_DEVICE, .base = to, .size = request->size},
                          .from = {.base = request->host_data},
                          .blocking = true};
  void *queue = NULL;
  PROPAGATE(zero_queue_new(context, 0, &queue));
  t_error error = zero_submit(queue, &copy, (t_handles){0}, NULL);
  zero_queue_release(queue);
  return error;
}

t_error zero_memory_new(void *context, const t_memory_request *request, t_mem *memory) {
  if (request->parent)
    return T_LACKS("Level Zero has no sub-buffers");
  if (request->use == T_USE_HOST_DATA)
    return T_LACKS("Level Zero has no buffers that are backed by host memory");
  if (request->alignment & (request->alignment - 1)) // The driver need not check this.
    return T_LACKS("Level Zero takes only an alignment that is a power of two");
  void *pointer = NULL;
  PROPAGATE(allocate(context, request, &pointer));
  if (!pointer)
    return t_backend_error(T_ERR_MEMORY, 0, "Level Zero gave a null pointer");
  zero_object *made = zero_object_new(sizeof *made, T_OBJECT_MEMORY, context, pointer);
  t_error error = request->use == T_COPY_HOST_DATA ? upload(context, pointer, request) : T_OK;
  if (error != T_OK) {
    zero_drop(made);
    return error;
  }
  memory->handle = made;
  memory->base = pointer;
  return T_OK;
}

t_error zero_pointer_kind(void *context, const void *pointer, t_memory_kind *kind) {
  if (!pointer)
    return T_LACKS("Level Zero refuses a query about a null pointer");
  ze_memory_allocation_properties_t found = {.stype =
                                                 ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES};
  ZERO_DO(zeMemGetAllocProperties, zero_native(context), pointer, &found, NULL);
  *kind = found.type == ZE_MEMORY_TYPE_DEVICE   ? T_DEVICE
          : found.type == ZE_MEMORY_TYPE_HOST   ? T_HOST
          : found.type == ZE_MEMORY_TYPE_SHARED ? T_SHARED
                                                : T_PLAIN;
  return T_OK;
}
