// Which OpenCL calls make, retain and release handles.
#include "hooks/handles.h"
#include "call.h"

// X(kind, the calls' word for it, their parameter)
#define COUNTED(X)                                                                                 \
  X(HOOKS_CONTEXTS, Context, context)                                                              \
  X(HOOKS_SUB_DEVICES, Device, device)                                                             \
  X(HOOKS_QUEUES, CommandQueue, queue)                                                             \
  X(HOOKS_EVENTS, Event, event)                                                                    \
  X(HOOKS_PROGRAMS, Program, program)                                                              \
  X(HOOKS_KERNELS, Kernel, kernel)                                                                 \
  X(HOOKS_VIEWS, MemObject, mem)                                                                   \
  X(HOOKS_SAMPLERS, Sampler, sampler)

static bool is_out_of_order(const opencl_call *call) {
  cl_bitfield flags = call->flags;
  for (const cl_properties *pair = call->properties; pair && pair[0]; pair += 2)
    flags |= pair[0] == CL_QUEUE_PROPERTIES ? pair[1] : 0;
  return flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
}

void hooks_opencl_note_release(const opencl_call *call) {
  if (call->id == ID_clReleaseCommandQueue)
    hooks_handle_released(HOOKS_IN_ORDER_QUEUES, call->queue);
  switch (call->id) {
#define RELEASE(kind, word, parameter)                                                             \
  case ID_clRelease##word:                                                                         \
    hooks_handle_released(kind, call->parameter);                                                  \
    break;
    COUNTED(RELEASE)
  default:
    break;
  }
}

// The kind of handle that the call returns, or HOOKS_KIND_COUNT.
static hooks_handle_kind kind_returned(const opencl_call *call) {
  switch (call->id) {
  case ID_clCreateContext:
  case ID_clCreateContextFromType:
    return HOOKS_CONTEXTS;
  case ID_clCreateCommandQueue:
  case ID_clCreateCommandQueueWithProperties:
    return is_out_of_order(call) ? HOOKS_QUEUES : HOOKS_IN_ORDER_QUEUES;
  case ID_clCreateUserEvent:
    return HOOKS_EVENTS;
  case ID_clLinkProgram: // Its callback may have released the program already.
    return call->on_built ? HOOKS_KIND_COUNT : HOOKS_PROGRAMS;
  case ID_clCreateProgramWithBinary:
  case ID_clCreateProgramWithBuiltInKernels:
  case ID_clCreateProgramWithIL:
  case ID_clCreateProgramWithSource:
    return HOOKS_PROGRAMS;
  case ID_clCreateKernel:
  case ID_clCloneKernel:
    return HOOKS_KERNELS;
  case ID_clCreateImage: // One with memory of its own is an allocation.
  case ID_clCreateImageWithProperties:
    return call->image && call->image->buffer ? HOOKS_VIEWS : HOOKS_KIND_COUNT;
  case ID_clCreateSubBuffer:
    return HOOKS_VIEWS;
  case ID_clCreateSampler:
  case ID_clCreateSamplerWithProperties:
    return HOOKS_SAMPLERS;
  default:
    return HOOKS_KIND_COUNT;
  }
}

// With no count from the driver, the rest of the caller's list may hold anything.
static void note_list(hooks_handle_kind kind, void *const *list, const opencl_call *call) {
  for (cl_uint i = 0; list && call->count_out && i < *call->count_out && i < call->count; i++)
    hooks_handle_made(kind, list[i], NULL);
}

void hooks_opencl_note_handles(const opencl_call *call) {
  // A link that fails still gives a program, for its log.
  if (call->code != CL_SUCCESS && call->code != CL_LINK_PROGRAM_FAILURE)
    return;
  if (call->event_out)
    hooks_handle_made(HOOKS_EVENTS, *call->event_out, NULL);
  hooks_handle_kind returned = kind_returned(call);
  if (returned != HOOKS_KIND_COUNT)
    hooks_handle_made(returned, call->made, NULL);

  if (call->id == ID_clRetainCommandQueue)
    hooks_handle_retained(HOOKS_IN_ORDER_QUEUES, call->queue);
  switch (call->id) {
#define RETAIN(kind, word, parameter)                                                              \
  case ID_clRetain##word:                                                                          \
    hooks_handle_retained(kind, call->parameter);                                                  \
    break;
    COUNTED(RETAIN)
  case ID_clCreateSubDevices:
    note_list(HOOKS_SUB_DEVICES, (void *const *)call->devices_out, call);
    break;
  case ID_clCreateKernelsInProgram:
    note_list(HOOKS_KERNELS, (void *const *)call->kernels_out, call);
    break;
  default:
    break;
  }
}
