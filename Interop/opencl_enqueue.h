// A request of opencl_requests.h, given to its clEnqueue call.
#ifndef SYCLIT_INTEROP_OPENCL_ENQUEUE_H
#define SYCLIT_INTEROP_OPENCL_ENQUEUE_H

#include "opencl_requests.h"

static inline cl_int map_and_unmap(cl_command_queue queue, const request *r, cl_event *event) {
  void *mapped = CALL_STORING(clEnqueueMapBuffer, queue, r->from, CL_TRUE, r->flags, r->from_offset,
                              r->size, 0, NULL, event);
  if (code_of_refusal("clEnqueueMapBuffer", mapped) != CL_SUCCESS)
    return *stored_code();
  CL->clEnqueueUnmapMemObject(queue, r->from, mapped, UNORDERED);
  return CL_SUCCESS;
}

static inline cl_int enqueue(cl_command_queue queue, const request *r, cl_event *event) {
#define CALL(name, ...) CL->name(queue, __VA_ARGS__, 0, NULL, event)
#define EXTENSION(name, ...) ((name##_fn)extension_call(#name))(queue, __VA_ARGS__, 0, NULL, event)
  switch (r->kind) {
  case READ:
    return CALL(clEnqueueReadBuffer, r->from, CL_FALSE, r->from_offset, r->size, r->host);
  case WRITE:
    return CALL(clEnqueueWriteBuffer, r->to, CL_FALSE, r->to_offset, r->size, r->host);
  case COPY_BUFFER:
    return CALL(clEnqueueCopyBuffer, r->from, r->to, r->from_offset, r->to_offset, r->size);
  case FILL_BUFFER:
    return CALL(clEnqueueFillBuffer, r->to, r->pattern, r->pattern_size, r->to_offset, r->size);
  case MAP:
    return map_and_unmap(queue, r, event);
  case MIGRATE:
    return CALL(clEnqueueMigrateMemObjects, 2, ((cl_mem[]){r->to, r->from}), r->flags);
  case READ_RECT:
    return CALL(clEnqueueReadBufferRect, r->from, CL_FALSE, r->from_origin, r->to_origin, r->region,
                r->from_row, r->from_slice, r->to_row, r->to_slice, r->host);
  case WRITE_RECT:
    return CALL(clEnqueueWriteBufferRect, r->to, CL_FALSE, r->to_origin, r->from_origin, r->region,
                r->to_row, r->to_slice, r->from_row, r->from_slice, r->host);
  case COPY_BUFFER_RECT:
    return CALL(clEnqueueCopyBufferRect, r->from, r->to, r->from_origin, r->to_origin, r->region,
                r->from_row, r->from_slice, r->to_row, r->to_slice);
  case SVM_COPY:
    return CALL(clEnqueueSVMMemcpy, CL_FALSE, r->target, r->source, r->size);
  case SVM_FILL:
    return CALL(clEnqueueSVMMemFill, r->target, r->pattern, r->pattern_size, r->size);
  case SVM_MAP:
    return CALL(clEnqueueSVMMap, CL_FALSE, r->flags, r->source, r->size);
  case SVM_MIGRATE:
    require_version(21);
    return CALL(clEnqueueSVMMigrateMem, 1, (const void *[]){r->source}, &r->size, r->flags);
  case USM_COPY:
    return EXTENSION(clEnqueueMemcpyINTEL, CL_FALSE, r->target, r->source, r->size);
  case USM_FILL:
    return EXTENSION(clEnqueueMemFillINTEL, r->target, r->pattern, r->pattern_size, r->size);
  case FILL_IMAGE:
    return CALL(clEnqueueFillImage, r->to_image, r->pattern, r->to_origin, r->region);
  case COPY_IMAGE:
    return CALL(clEnqueueCopyImage, r->from_image, r->to_image, r->from_origin, r->to_origin,
                r->region);
  case BUFFER_TO_IMAGE:
    return CALL(clEnqueueCopyBufferToImage, r->from, r->to_image, r->from_offset, r->to_origin,
                r->region);
  case IMAGE_TO_BUFFER:
    return CALL(clEnqueueCopyImageToBuffer, r->from_image, r->to, r->from_origin, r->region,
                r->to_offset);
  case BARRIER:
    return CL->clEnqueueBarrierWithWaitList(queue, 0, NULL, event);
  default:
    return CALL(clEnqueueNDRangeKernel, r->kernel, r->dims, r->offset, r->global, r->local);
  }
#undef CALL
#undef EXTENSION
}

#endif
