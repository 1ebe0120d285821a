// What the hooks count and present on OpenCL. This lies below the faults, next to the driver.
#include "call.h"

static void CL_CALLBACK mem_destroyed(cl_mem mem, void *data) {
  (void)data;
  hooks_settle(hooks_take((uintptr_t)mem), true);
}

static void allocate(opencl_call *call, cl_int out_of_memory) {
  if (hooks_allocation_fails())
    call->code = out_of_memory;
  else
    call->invoke(call);
}

static void allocate_pointer(opencl_call *call) {
  allocate(call, call->code_out ? CL_OUT_OF_RESOURCES : CL_SUCCESS);
  if (call->made)
    hooks_allocated((uintptr_t)call->made, call->size, call->entry_name);
}

// A release only drops a reference, so the driver has to tell us when the memory goes.
static void allocate_object(opencl_call *call) {
  allocate(call, CL_MEM_OBJECT_ALLOCATION_FAILURE);
  if (!call->made)
    return;
  size_t bytes = call->size;
  if (call->format)
    hooks_opencl_next->clGetMemObjectInfo(call->made, CL_MEM_SIZE, sizeof bytes, &bytes, NULL);
  hooks_allocated((uintptr_t)call->made, bytes, call->entry_name);
  hooks_opencl_next->clSetMemObjectDestructorCallback(call->made, mem_destroyed, NULL);
}

static void free_pointers(opencl_call *call, void *const *pointers, size_t count) {
  hooks_block *blocks[count];
  for (size_t i = 0; i < count; i++)
    blocks[i] = hooks_take((uintptr_t)pointers[i]);
  call->invoke(call);
  for (size_t i = 0; i < count; i++)
    hooks_settle(blocks[i], call->code == CL_SUCCESS);
}

static bool blocks_host(const opencl_call *call) {
  return call->blocking || call->id == ID_clFinish || call->id == ID_clWaitForEvents ||
         call->id == ID_clMemBlockingFreeINTEL;
}

static void name_kernels(const opencl_call *call, const cl_kernel *kernels, size_t count) {
  for (size_t i = 0; i < count && call->code == CL_SUCCESS && hooks_watched(); i++)
    hooks_opencl_name_kernel(kernels[i], call->name);
}

static void invoke_and_count(opencl_call *call) {
  if (blocks_host(call))
    hooks_count_wait();

  switch (call->id) {
  case ID_clCreateImage:
  case ID_clCreateImageWithProperties:
    if (call->image && call->image->buffer)
      break; // A view of other memory.
    // fall through
  case ID_clCreateImage2D:
  case ID_clCreateImage3D:
  case ID_clCreateBuffer:
  case ID_clCreateBufferWithProperties:
  case ID_clCreateBufferWithPropertiesINTEL:
    allocate_object(call);
    return;
  case ID_clSVMAlloc:
  case ID_clDeviceMemAllocINTEL:
  case ID_clHostMemAllocINTEL:
  case ID_clSharedMemAllocINTEL:
    allocate_pointer(call);
    return;
  case ID_clSVMFree:
  case ID_clMemFreeINTEL:
  case ID_clMemBlockingFreeINTEL:
    free_pointers(call, &call->pointer, 1);
    return;
  case ID_clEnqueueSVMFree:
    // A callback frees the memory itself, with clSVMFree.
    if (call->on_free || !call->pointers || !call->count)
      break;
    free_pointers(call, call->pointers, call->count);
    return;
  default:
    break;
  }

  call->invoke(call);
  if (call->code != CL_SUCCESS)
    return;
  switch (call->id) {
  case ID_clEnqueueNDRangeKernel:
  case ID_clEnqueueTask:
    hooks_count_launch();
    break;
  case ID_clBuildProgram:
  case ID_clCompileProgram:
    hooks_count_build();
    break;
  case ID_clCreateKernel:
  case ID_clCloneKernel:
    name_kernels(call, &(cl_kernel){call->made}, call->made != NULL);
    break;
  case ID_clCreateKernelsInProgram:
    if (call->kernels_out && call->count_out)
      name_kernels(call, call->kernels_out, *call->count_out);
    break;
  case ID_clGetPlatformIDs:
    hooks_opencl_list_added_platforms(call);
    break;
  case ID_clGetDeviceInfo:
    if (call->param == CL_DEVICE_MAX_WORK_ITEM_SIZES && call->answer &&
        call->room >= 3 * sizeof(size_t))
      hooks_presented_item_sizes(call->answer);
    break;
  case ID_clGetExtensionFunctionAddress:
  case ID_clGetExtensionFunctionAddressForPlatform:
    if (call->made)
      call->made = hooks_opencl_wrap_extension(call->name, call->made);
    break;
  default:
    break;
  }
}

void hooks_opencl_forward(opencl_call *call) {
  if (hooks_opencl_fails(call))
    return;
  hooks_opencl_note_release(call);
  invoke_and_count(call);
  hooks_opencl_note_handles(call);
}
