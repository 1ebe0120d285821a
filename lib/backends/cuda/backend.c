// The CUDA driver's table, and its native handles.
#include "driver.h"

static t_error native_of(t_object_kind kind, void *handle, void **native) {
  if (kind == T_OBJECT_DEVICE)
    *native = handle;
  else if (kind == T_OBJECT_CONTEXT)
    *native = ((cuda_context *)handle)->native;
  else if (kind == T_OBJECT_KERNEL)
    *native = ((cuda_kernel *)handle)->native;
  else if (kind == T_OBJECT_EVENT && ((cuda_event *)handle)->gate_word)
    return T_LACKS("CUDA has no event that the host completes");
  else
    *native = ((cuda_object *)handle)->native;
  return T_OK;
}

static t_error adopt(t_object_kind kind, void *parent, void *native, void **handle) {
  if (kind == T_OBJECT_CONTEXT)
    return cuda_context_adopt(parent, native, handle);
  if (kind == T_OBJECT_QUEUE)
    *handle = cuda_queue_wrap(parent, native);
  else if (kind == T_OBJECT_EVENT)
    *handle = cuda_object_new(sizeof(cuda_event), parent, native);
  else if (kind == T_OBJECT_MEMORY)
    *handle = cuda_object_new(sizeof(cuda_memory), parent, native);
  else
    return T_LACKS("only contexts, streams, events and memory can be adopted");
  ((cuda_object *)*handle)->adopted = true;
  return T_OK;
}

const t_backend cuda_driver = {
    .device_list = cuda_device_list,
    .device_info = cuda_device_info,
    .device_limits = cuda_device_limits,
    .context_new = cuda_context_new,
    .context_trim = cuda_context_trim,
    .queue_new = cuda_queue_new,
    .queue_flush = cuda_queue_flush,
    .queue_wait = cuda_queue_wait,
    .memory_new = cuda_memory_new,
    .pointer_kind = cuda_pointer_kind,
    .module_new = cuda_module_new,
    .kernel_new = cuda_kernel_new,
    .kernel_info = cuda_kernel_info,
    .submit = cuda_submit,
    .event_wait = cuda_event_wait,
    .event_status = cuda_event_status,
    .event_times = cuda_event_times,
    .gate_new = cuda_gate_new,
    .gate_open = cuda_gate_open,
    .native_of = native_of,
    .adopt = adopt,
    .release = cuda_release_object,
};
