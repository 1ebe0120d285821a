// The Level Zero driver's table, its contexts and its native handles.
#include "driver.h"

static t_error release(t_object_kind kind, void *handle) {
  if (kind == T_OBJECT_DEVICE)
    return T_OK;
  if (kind == T_OBJECT_QUEUE)
    zero_queue_release(handle);
  else
    PROPAGATE(zero_drop(handle));
  return kind == T_OBJECT_EVENT ? T_OK : zero_collect();
}

static zero_context *wrap_context(zero_device *device, void *native) {
  zero_context *context = zero_object_new(sizeof *context, T_OBJECT_CONTEXT, NULL, native);
  context->device = device;
  pthread_mutex_init(&context->lock, NULL);
  return context;
}

static t_error context_new(void *native_device, void **context) {
  zero_device *device = NULL;
  PROPAGATE(zero_device_of(native_device, &device));
  const ze_context_desc_t description = {.stype = ZE_STRUCTURE_TYPE_CONTEXT_DESC};
  ze_context_handle_t native = NULL;
  ZERO_DO(zeContextCreate, device->driver, &description, &native);
  *context = wrap_context(device, native);
  return T_OK;
}

static t_error context_trim(void *context) {
  (void)context;
  return zero_collect();
}

// Each command has reached the device when its submission returns.
static t_error queue_flush(void *queue) {
  (void)queue;
  return T_OK;
}

static t_error gate_new(void *context, void **event) {
  PROPAGATE(zero_event_new(context, false, (zero_event **)event));
  ++((zero_context *)context)->device->closed_gates;
  return T_OK;
}

static t_error gate_open(void *event) {
  zero_device *device = zero_context_of(event)->device; // The event may go as soon as it is set.
  t_error error = ZERO(zeEventHostSignal, zero_native(event));
  --device->closed_gates;
  return error;
}

static t_error native_of(t_object_kind kind, void *handle, void **native) {
  if (kind == T_OBJECT_QUEUE && ((zero_queue *)handle)->regular)
    return T_LACKS("a native queue is an immediate command list, and this run uses regular ones");
  *native = kind == T_OBJECT_DEVICE ? handle : zero_native(handle);
  return T_OK;
}

static t_error adopt(t_object_kind kind, void *parent, void *native, void **handle) {
  zero_device *device = NULL;
  switch (kind) {
  case T_OBJECT_EVENT:
    *handle = zero_event_adopt(parent, native);
    return T_OK;
  case T_OBJECT_QUEUE:
    *handle = zero_queue_wrap(parent, native, true);
    return T_OK;
  case T_OBJECT_CONTEXT:
    PROPAGATE(zero_device_of(parent, &device));
    *handle = wrap_context(device, native);
    break;
  case T_OBJECT_MEMORY:
    *handle = zero_object_new(sizeof(zero_object), kind, parent, native);
    break;
  default:
    return T_LACKS("such an object cannot be adopted");
  }
  ((zero_object *)*handle)->adopted = true;
  return T_OK;
}

const t_backend level_zero_driver = {
    .device_list = zero_device_list,
    .device_info = zero_device_info,
    .device_limits = zero_device_limits,
    .context_new = context_new,
    .context_trim = context_trim,
    .queue_new = zero_queue_new,
    .queue_flush = queue_flush,
    .queue_wait = zero_queue_wait,
    .memory_new = zero_memory_new,
    .pointer_kind = zero_pointer_kind,
    .module_new = zero_module_new,
    .kernel_new = zero_kernel_new,
    .kernel_info = zero_kernel_info,
    .submit = zero_submit,
    .event_wait = zero_event_wait,
    .event_status = zero_event_status,
    .event_times = zero_event_times,
    .gate_new = gate_new,
    .gate_open = gate_open,
    .native_of = native_of,
    .adopt = adopt,
    .release = release,
};
