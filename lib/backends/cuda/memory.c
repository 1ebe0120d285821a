// Allocations.
#include "driver.h"

#include <syclit/notes.h>

enum { PROMISED_ALIGNMENT = 256, LARGE_BYTES = 1 << 24 };

// Managed memory is promised without limit, and touching more than fits can hang the GPU.
static t_error allocate_managed(size_t size, CUdeviceptr *address) {
  size_t available = size, total = 0;
  if (size >= LARGE_BYTES)
    CUDA_DO(cuMemGetInfo, &available, &total);
  if (size > available)
    return T_LACKS("asking for more managed memory than is free could hang the GPU");
  return CUDA(cuMemAllocManaged, address, size, CU_MEM_ATTACH_GLOBAL);
}

static t_error allocate(const t_memory_request *request, void **pointer) {
  if (request->kind == T_HOST)
    return CUDA(cuMemHostAlloc, pointer, request->size, CU_MEMHOSTALLOC_DEVICEMAP);
  CUdeviceptr address = 0;
  if (request->kind == T_SHARED)
    PROPAGATE(allocate_managed(request->size, &address));
  else
    CUDA_DO(cuMemAlloc, &address, request->size);
  *pointer = t_cuda_pointer(address);
  return T_OK;
}

static t_error upload(cuda_context *context, t_mem to, void *from) {
  t_note_emulated("a buffer's first contents, by a blocking copy");
  t_command copy = {.kind = T_CMD_COPY, .to = to, .from = {.base = from}, .blocking = true};
  void *queue = NULL;
  PROPAGATE(cuda_queue_new(context, 0, &queue));
  t_error error = cuda_submit(queue, &copy, (t_handles){0}, NULL);
  t_error ending = cuda_release_object(T_OBJECT_QUEUE, queue);
  return ending ? ending : error;
}

t_error cuda_memory_new(void *context, const t_memory_request *request, t_mem *memory) {
  if (request->parent)
    return T_LACKS("CUDA has no sub-buffers");
  if (request->use == T_USE_HOST_DATA)
    return T_LACKS("CUDA has no buffers that are backed by host memory");
  if (request->alignment && PROMISED_ALIGNMENT % request->alignment != 0)
    return T_LACKS("CUDA takes no alignment, and promises 256 bytes");
  CUDA_ENTER((cuda_context *)context);
  void *pointer = NULL;
  PROPAGATE(allocate(request, &pointer));
  if (!pointer)
    return t_backend_error(T_ERR_MEMORY, 0, "CUDA gave a null pointer");

  cuda_memory *made = cuda_object_new(sizeof *made, context, pointer);
  made->kind = request->kind;
  t_error error = T_OK;
  if (request->use == T_COPY_HOST_DATA)
    error = upload(context, (t_mem){.kind = T_BUFFER, .handle = made, .size = request->size},
                   request->host_data);
  if (error) {
    cuda_release_object(T_OBJECT_MEMORY, made);
    return error;
  }
  memory->handle = made;
  memory->base = pointer;
  return T_OK;
}

t_error cuda_pointer_kind(void *handle, const void *pointer, t_memory_kind *kind) {
  const cuda_context *context = handle;
  CUDA_ENTER(context);
  CUcontext owner = NULL;
  unsigned type = 0, managed = 0;
  unsigned names[] = {CU_POINTER_ATTRIBUTE_CONTEXT, CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                      CU_POINTER_ATTRIBUTE_IS_MANAGED};
  void *values[] = {(void *)&owner, &type, &managed};
  CUDA_DO(cuPointerGetAttributes, 3, names, values, t_cuda_address(pointer));
  if (owner != context->native)
    *kind = T_PLAIN;
  else
    *kind = managed ? T_SHARED : type == CU_MEMORYTYPE_HOST ? T_HOST : T_DEVICE;
  return T_OK;
}
