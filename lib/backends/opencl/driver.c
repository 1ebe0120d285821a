// The OpenCL driver's table, with its contexts, queues and events.
#include "driver.h"

#include <stdlib.h>

static t_error wrap_context(cl_device_id id, cl_context native, void **context) {
  const opencl_device *device = NULL;
  PROPAGATE(opencl_device_of(id, &device));
  opencl_context *made = t_backend_calloc(1, sizeof *made);
  *made = (opencl_context){device, native};
  *context = made;
  return T_OK;
}

static opencl_queue *wrap_queue(const opencl_context *context, cl_command_queue native) {
  opencl_queue *made = t_backend_calloc(1, sizeof *made);
  *made = (opencl_queue){context->device, native};
  return made;
}

static t_error context_new(void *device, void **context) {
  cl_device_id id = device;
  cl_int code = CL_SUCCESS;
  cl_context native = opencl.clCreateContext(NULL, 1, &id, NULL, NULL, &code);
  PROPAGATE(opencl_result("clCreateContext", code));
  return wrap_context(id, native, context);
}

static t_error queue_new(void *context, unsigned flags, void **queue) {
  const opencl_context *owner = context;
  cl_command_queue_properties properties = (flags & T_PROFILED) ? CL_QUEUE_PROFILING_ENABLE : 0;
  if (!(flags & T_IN_ORDER) && owner->device->info.features[T_OUT_OF_ORDER])
    properties |= CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  cl_int code = CL_SUCCESS;
  // The one form that every version of OpenCL has.
  cl_command_queue native =
      opencl.clCreateCommandQueue(owner->native, owner->device->id, properties, &code);
  PROPAGATE(opencl_result("clCreateCommandQueue", code));
  *queue = wrap_queue(owner, native);
  return T_OK;
}

static t_error queue_flush(void *queue) { return OPENCL(clFlush, ((opencl_queue *)queue)->native); }
static t_error queue_wait(void *queue) { return OPENCL(clFinish, ((opencl_queue *)queue)->native); }

static t_error event_wait(t_handles events) {
  return OPENCL(clWaitForEvents, (cl_uint)events.count, (const cl_event *)events.items);
}

static t_error event_status(void *event, t_status *status) {
  cl_int native = 0;
  PROPAGATE(OPENCL(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof native, &native,
                   NULL));
  *status = native < 0              ? T_FAILED
            : native == CL_COMPLETE ? T_COMPLETE
            : native == CL_RUNNING  ? T_RUNNING
                                    : T_SUBMITTED;
  return T_OK;
}

static t_error event_time(cl_event event, cl_profiling_info name, uint64_t *time) {
  return OPENCL(clGetEventProfilingInfo, event, name, sizeof *time, time, NULL);
}

static t_error event_times(void *event, t_times *times) {
  PROPAGATE(event_time(event, CL_PROFILING_COMMAND_SUBMIT, &times->submit));
  PROPAGATE(event_time(event, CL_PROFILING_COMMAND_START, &times->start));
  return event_time(event, CL_PROFILING_COMMAND_END, &times->end);
}

static t_error gate_new(void *context, void **event) {
  cl_int code = CL_SUCCESS;
  *event = opencl.clCreateUserEvent(((opencl_context *)context)->native, &code);
  return opencl_result("clCreateUserEvent", code);
}

static t_error gate_open(void *event) { return OPENCL(clSetUserEventStatus, event, CL_COMPLETE); }

static t_error native_of(t_object_kind kind, void *handle, void **native) {
  switch (kind) {
  case T_OBJECT_CONTEXT:
    *native = ((opencl_context *)handle)->native;
    break;
  case T_OBJECT_QUEUE:
    *native = ((opencl_queue *)handle)->native;
    break;
  case T_OBJECT_MEMORY:
    *native = ((opencl_memory *)handle)->buffer;
    break;
  case T_OBJECT_MODULE:
    *native = ((opencl_module *)handle)->native;
    break;
  case T_OBJECT_KERNEL:
    *native = ((opencl_kernel *)handle)->native;
    break;
  default:
    *native = handle;
  }
  return T_OK;
}

static t_error adopt(t_object_kind kind, void *parent, void *native, void **handle) {
  switch (kind) {
  case T_OBJECT_CONTEXT:
    PROPAGATE(OPENCL(clRetainContext, native));
    return wrap_context(parent, native, handle);
  case T_OBJECT_QUEUE:
    PROPAGATE(OPENCL(clRetainCommandQueue, native));
    *handle = wrap_queue(parent, native);
    return T_OK;
  case T_OBJECT_EVENT:
    *handle = native;
    return OPENCL(clRetainEvent, native);
  case T_OBJECT_MEMORY:
    PROPAGATE(OPENCL(clRetainMemObject, native));
    *handle = t_backend_calloc(1, sizeof(opencl_memory));
    *(opencl_memory *)*handle = (opencl_memory){*(opencl_context *)parent, .buffer = native};
    return T_OK;
  default:
    return T_LACKS("such an object cannot be adopted");
  }
}

static t_error release(t_object_kind kind, void *handle) {
  if (kind == T_OBJECT_EVENT)
    return OPENCL(clReleaseEvent, handle);
  if (kind == T_OBJECT_MEMORY)
    return opencl_memory_release(handle);
  if (kind == T_OBJECT_KERNEL)
    return opencl_kernel_release(handle);
  void *native = NULL;
  native_of(kind, handle, &native);
  free(handle);
  switch (kind) {
  case T_OBJECT_CONTEXT:
    return OPENCL(clReleaseContext, native);
  case T_OBJECT_QUEUE:
    return OPENCL(clReleaseCommandQueue, native);
  default:
    return OPENCL(clReleaseProgram, native);
  }
}

const t_backend opencl_driver = {
    .device_list = opencl_device_list,
    .device_info = opencl_device_info,
    .device_limits = opencl_device_limits,
    .context_new = context_new,
    .queue_new = queue_new,
    .queue_flush = queue_flush,
    .queue_wait = queue_wait,
    .memory_new = opencl_memory_new,
    .pointer_kind = opencl_pointer_kind,
    .module_new = opencl_module_new,
    .kernel_new = opencl_kernel_new,
    .kernel_info = opencl_kernel_info,
    .submit = opencl_submit,
    .event_wait = event_wait,
    .event_status = event_status,
    .event_times = event_times,
    .gate_new = gate_new,
    .gate_open = gate_open,
    .native_of = native_of,
    .adopt = adopt,
    .release = release,
};
