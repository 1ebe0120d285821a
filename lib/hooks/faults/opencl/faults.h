// What the OpenCL faults share.
#ifndef SYCLIT_HOOKS_FAULTS_OPENCL_H
#define SYCLIT_HOOKS_FAULTS_OPENCL_H

#include "hooks/faults/define.h"
#include "hooks/opencl/call.h"

#define FAULT_API "opencl"
typedef opencl_call faulty_call;

#define LAUNCHES ON(clEnqueueNDRangeKernel)
#define POINTER_COPIES ON(clEnqueueSVMMemcpy, clEnqueueMemcpyINTEL)
#define POINTER_FILLS ON(clEnqueueSVMMemFill, clEnqueueMemFillINTEL)
#define FILLS ON(clEnqueueFillBuffer), POINTER_FILLS
#define COPIES ON(clEnqueueCopyBuffer, clEnqueueReadBuffer, clEnqueueWriteBuffer), POINTER_COPIES
#define RECT_COPIES ON(clEnqueueCopyBufferRect, clEnqueueReadBufferRect, clEnqueueWriteBufferRect)
#define BUFFER_ALLOCATIONS                                                                         \
  ON(clCreateBuffer, clCreateBufferWithProperties, clCreateBufferWithPropertiesINTEL)
#define POINTER_ALLOCATIONS                                                                        \
  ON(clSVMAlloc, clDeviceMemAllocINTEL, clHostMemAllocINTEL, clSharedMemAllocINTEL)
#define POINTER_FREES ON(clSVMFree, clMemFreeINTEL, clMemBlockingFreeINTEL)
#define POINTER_ARGUMENTS ON(clSetKernelArgSVMPointer, clSetKernelArgMemPointerINTEL)

#define driver hooks_opencl_next

// Gives the call to the driver now, so that the fault can use locals or go on afterwards.
static inline void pass_on(opencl_call *call) {
  call->answered = true;
  hooks_opencl_forward(call);
}

// Passes the call on with one number of an origin or of the region replaced.
static inline void replace(opencl_call *call, const size_t **triple, int index, size_t value) {
  const size_t *given = *triple;
  size_t altered[3] = {given[0], given[1], given[2]};
  altered[index] = value;
  *triple = altered;
  pass_on(call);
  *triple = given;
}

static inline void answer(opencl_call *call, cl_int code) {
  call->answered = true;
  call->code = code;
}

static inline void keep_waits(opencl_call *call, cl_uint count) {
  call->waits = count;
  if (!count)
    call->wait_list = NULL;
}

static inline bool has_waits(const opencl_call *call, cl_uint least) {
  return call->queue && call->wait_list && call->waits >= least;
}

static inline bool asks(const opencl_call *call, cl_uint param) {
  return call->param == param && call->answer;
}
#define ANSWER(type) (*(type *)call->answer)

// Each gives zero if the driver refuses the question.
#define DEFINE_QUESTION(type, name, query, object_type, param)                                     \
  static inline type name(object_type object) {                                                    \
    type value = 0;                                                                                \
    driver->query(object, param, sizeof(type), (void *)&value, NULL);                              \
    return value;                                                                                  \
  }
DEFINE_QUESTION(cl_command_queue, queue_of, clGetEventInfo, cl_event, CL_EVENT_COMMAND_QUEUE)
DEFINE_QUESTION(cl_command_type, command_of, clGetEventInfo, cl_event, CL_EVENT_COMMAND_TYPE)
DEFINE_QUESTION(cl_int, status_of, clGetEventInfo, cl_event, CL_EVENT_COMMAND_EXECUTION_STATUS)
DEFINE_QUESTION(cl_bitfield, properties_of, clGetCommandQueueInfo, cl_command_queue,
                CL_QUEUE_PROPERTIES)
DEFINE_QUESTION(cl_context, context_of, clGetCommandQueueInfo, cl_command_queue, CL_QUEUE_CONTEXT)
DEFINE_QUESTION(cl_device_id, device_of, clGetCommandQueueInfo, cl_command_queue, CL_QUEUE_DEVICE)
DEFINE_QUESTION(cl_mem, parent_of, clGetMemObjectInfo, cl_mem, CL_MEM_ASSOCIATED_MEMOBJECT)
DEFINE_QUESTION(size_t, size_of, clGetMemObjectInfo, cl_mem, CL_MEM_SIZE)
DEFINE_QUESTION(size_t, origin_of, clGetMemObjectInfo, cl_mem, CL_MEM_OFFSET)
DEFINE_QUESTION(cl_program, program_of, clGetKernelInfo, cl_kernel, CL_KERNEL_PROGRAM)

static inline bool out_of_order(cl_command_queue queue) {
  return properties_of(queue) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
}

// The command keeps its place among the others, and does nothing.
static inline void skip_work(opencl_call *call) {
  answer(call, driver->clEnqueueMarkerWithWaitList(call->queue, call->waits, call->wait_list,
                                                   call->event_out));
  if (call->blocking && !out_of_order(call->queue))
    driver->clFinish(call->queue);
  else if (call->blocking && call->waits)
    driver->clWaitForEvents(call->waits, call->wait_list);
}

// Whether the driver has yet to finish any event of the call's wait list.
static inline bool waits_pending(const opencl_call *call) {
  for (cl_uint i = 0; call->wait_list && i < call->waits; i++)
    if (status_of(call->wait_list[i]) > CL_COMPLETE)
      return true;
  return false;
}

#endif
