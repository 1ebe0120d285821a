// OpenCL buffers, SVM and Intel's USM.
#include "driver.h"

#include <stdlib.h>

struct opencl_view {
  size_t offset, size;
  cl_mem buffer;
  struct opencl_view *next;
};

static t_error sub_buffer_new(t_mem span, cl_mem *buffer) {
  const opencl_memory *parent = span.handle;
  cl_buffer_region region = {span.offset, span.size};
  cl_int code = CL_SUCCESS;
  *buffer =
      opencl.clCreateSubBuffer(parent->buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
  return opencl_result("clCreateSubBuffer", code);
}

static t_error buffer_new(cl_context context, const t_memory_request *request, cl_mem *buffer) {
  static const cl_mem_flags flags[] = {
      [T_COPY_HOST_DATA] = CL_MEM_COPY_HOST_PTR, [T_USE_HOST_DATA] = CL_MEM_USE_HOST_PTR};
  if (request->parent)
    return sub_buffer_new(*request->parent, buffer);
  cl_int code = CL_SUCCESS;
  *buffer = opencl.clCreateBuffer(context, CL_MEM_READ_WRITE | flags[request->use], request->size,
                                  request->host_data, &code);
  return opencl_result("clCreateBuffer", code);
}

static t_error pointer_new(const opencl_context *context, const t_memory_request *request,
                           void **pointer) {
  const opencl_device *device = context->device;
  cl_context native = context->native;
  size_t size = request->size;
  cl_uint alignment = (cl_uint)request->alignment;
  cl_int code = CL_SUCCESS;
  if (!device->has_intel_usm) {
    cl_svm_mem_flags grain = request->kind == T_DEVICE ? 0 : CL_MEM_SVM_FINE_GRAIN_BUFFER;
    *pointer = opencl.clSVMAlloc(native, CL_MEM_READ_WRITE | grain, size, alignment);
  } else if (request->kind == T_DEVICE) {
    *pointer = device->clDeviceMemAllocINTEL(native, device->id, NULL, size, alignment, &code);
  } else if (request->kind == T_HOST) {
    *pointer = device->clHostMemAllocINTEL(native, NULL, size, alignment, &code);
  } else {
    *pointer = device->clSharedMemAllocINTEL(native, device->id, NULL, size, alignment, &code);
  }
  if (!*pointer)
    return t_backend_error(T_ERR_MEMORY, code,
                           "an allocation of %zu bytes gave a null pointer (%d)", size, code);
  return OPENCL(clRetainContext, native);
}

t_error opencl_memory_new(void *context, const t_memory_request *request, t_mem *memory) {
  opencl_memory made = {.context = *(opencl_context *)context};
  PROPAGATE(request->kind == T_BUFFER ? buffer_new(made.context.native, request, &made.buffer)
                                      : pointer_new(context, request, &made.pointer));
  opencl_memory *handle = t_backend_calloc(1, sizeof *handle);
  *handle = made;
  memory->handle = handle;
  memory->base = made.pointer;
  return T_OK;
}

t_error opencl_memory_release(opencl_memory *memory) {
  opencl_memory gone = *memory;
  free(memory);
  while (gone.views) {
    struct opencl_view view = *gone.views;
    free(gone.views);
    gone.views = view.next;
    PROPAGATE(OPENCL(clReleaseMemObject, view.buffer));
  }
  if (gone.buffer)
    return OPENCL(clReleaseMemObject, gone.buffer);
  if (gone.context.device->has_intel_usm)
    PROPAGATE(OPENCL_USM(gone.context.device, clMemFreeINTEL, gone.context.native, gone.pointer));
  else
    opencl.clSVMFree(gone.context.native, gone.pointer);
  return OPENCL(clReleaseContext, gone.context.native);
}

// A view lasts as long as its buffer, since nothing may be released while a user event is pending.
static t_error find_view(t_mem span, cl_mem *buffer) {
  opencl_memory *memory = span.handle;
  for (const struct opencl_view *view = memory->views; view; view = view->next) {
    if (view->offset == span.offset && view->size == span.size) {
      *buffer = view->buffer;
      return T_OK;
    }
  }
  PROPAGATE(sub_buffer_new(span, buffer));
  struct opencl_view *view = t_backend_calloc(1, sizeof *view);
  *view = (struct opencl_view){span.offset, span.size, *buffer, memory->views};
  memory->views = view;
  return T_OK;
}

static t_error bind_buffer(const opencl_kernel *kernel, cl_uint index, t_mem mem) {
  static pthread_mutex_t views_lock = PTHREAD_MUTEX_INITIALIZER;
  cl_mem buffer = mem.handle ? ((opencl_memory *)mem.handle)->buffer : NULL;
  if (mem.offset % kernel->device->info.buffer_alignment != 0)
    return T_LACKS("OpenCL cannot bind a buffer at an offset that no sub-buffer may start at");
  if (buffer && mem.offset && mem.size) {
    pthread_mutex_lock(&views_lock);
    t_error error = find_view(mem, &buffer);
    pthread_mutex_unlock(&views_lock);
    PROPAGATE(error);
  }
  return OPENCL(clSetKernelArg, kernel->native, index, sizeof(cl_mem), &buffer);
}

t_error opencl_memory_bind(const opencl_kernel *kernel, cl_uint index, t_mem mem) {
  if (!mem.base)
    return bind_buffer(kernel, index, mem);
  if (kernel->device->has_intel_usm)
    return OPENCL_USM(kernel->device, clSetKernelArgMemPointerINTEL, kernel->native, index,
                      t_address(mem));
  return OPENCL(clSetKernelArgSVMPointer, kernel->native, index, t_address(mem));
}

t_error opencl_pointer_kind(void *context, const void *pointer, t_memory_kind *kind) {
  const opencl_context *owner = context;
  if (!owner->device->has_intel_usm)
    return T_LACKS("SVM has no query for a pointer's kind");
  cl_unified_shared_memory_type_intel type = 0;
  PROPAGATE(OPENCL_USM(owner->device, clGetMemAllocInfoINTEL, owner->native, pointer,
                       CL_MEM_ALLOC_TYPE_INTEL, sizeof type, &type, NULL));
  *kind = type == CL_MEM_TYPE_DEVICE_INTEL   ? T_DEVICE
          : type == CL_MEM_TYPE_HOST_INTEL   ? T_HOST
          : type == CL_MEM_TYPE_SHARED_INTEL ? T_SHARED
                                             : T_PLAIN;
  return T_OK;
}
