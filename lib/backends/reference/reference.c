// The reference layer's table: the driver's own, with the entries that add something replaced.
#include "reference.h"

#include "pool.h"
#include "reduction.h"

#include <stdlib.h>
#include <syclit/notes.h>

struct reference_module {
  struct reference_context *context;
  void *native;
};

static const t_backend *driver;

static void *native_context(void *context) { return ((struct reference_context *)context)->native; }

// Launch sizes are flipped on the way down, so limits are flipped here, on the way up.
static t_error device_limits(void *device, int dims, t_limits *limits) {
  PROPAGATE(driver->device_limits(device, 3, limits));
  reference_flip(limits->item_sizes, dims);
  reference_flip(limits->group_counts, dims);
  for (int d = dims; d < 3; ++d)
    limits->item_sizes[d] = limits->group_counts[d] = 0;
  return T_OK;
}

static t_error context_new(void *device, void **context) {
  void *native = NULL;
  PROPAGATE(driver->context_new(device, &native));
  return reference_context_wrap(driver, device, native, context);
}

static t_error context_trim(void *handle) {
  struct reference_context *context = handle;
  PROPAGATE(reference_reap_tasks());
  pool_trim(context->pool);
  return driver->context_trim ? driver->context_trim(context->native) : T_OK;
}

static t_error queue_new(void *context, unsigned flags, void **queue) {
  void *native = NULL;
  PROPAGATE(driver->queue_new(native_context(context), flags, &native));
  *queue = reference_queue_wrap(context, native, flags);
  return T_OK;
}

static t_error queue_wait(void *queue) {
  PROPAGATE(driver->queue_wait(((struct reference_queue *)queue)->native));
  return reference_reap_tasks();
}

static t_error memory_new(void *context, const t_memory_request *request, t_mem *memory) {
  return driver->memory_new(native_context(context), request, memory);
}

static t_error pointer_kind(void *context, const void *pointer, t_memory_kind *kind) {
  return CALL_ENTRY(driver, pointer_kind, native_context(context), pointer, kind);
}

static t_error module_new(void *context, const char *stem, void **module) {
  void *native = NULL;
  PROPAGATE(driver->module_new(native_context(context), stem, &native));
  struct reference_module *made = t_backend_calloc(1, sizeof *made);
  *made = (struct reference_module){context, native};
  *module = made;
  return T_OK;
}

static t_error kernel_new(void *module, const char *name, void **kernel) {
  const struct reference_module *owner = module;
  void *native = NULL;
  PROPAGATE(driver->kernel_new(owner->native, name, &native));
  t_kernel_info info = {0};
  if (!owner->context->info.features[T_PICKS_GROUPS])
    PROPAGATE(driver->kernel_info(native, &(t_shape){.dims = 1, .global = {1}}, &info));
  struct reference_kernel *made = t_backend_calloc(1, sizeof *made);
  *made = (struct reference_kernel){owner->context, native, info.max_group_size};
  *kernel = made;
  return T_OK;
}

static t_error kernel_info(void *kernel, const t_shape *group, t_kernel_info *info) {
  t_shape flipped = *group;
  reference_flip(flipped.global, group->dims);
  PROPAGATE(driver->kernel_info(((struct reference_kernel *)kernel)->native, &flipped, info));
  reference_flip(info->required_group, group->dims);
  for (int d = group->dims; d < 3; ++d)
    info->required_group[d] = 0;
  return T_OK;
}

static t_error dispatch(struct reference_queue *queue, const t_command *command, t_handles after,
                        void **event) {
  switch (command->kind) {
  case T_CMD_HOST_TASK:
    t_note_emulated("a host task, by a thread between two markers");
    return reference_host_task(queue, command, after, event);
  case T_CMD_BARRIER:
    return reference_barrier(queue, command, after, event);
  case T_CMD_LAUNCH:
    if (!reference_is_reduction(command))
      return reference_launch(queue, command, after, event);
    t_note_emulated("a reduction, by our kernels and scratch memory");
    return reference_reduce(queue, command, after, event);
  default:
    return driver->submit(queue->native, command, after, event);
  }
}

static t_error submit(void *handle, const t_command *command, t_handles after, void **event) {
  struct reference_queue *queue = handle;
  if (after.count)
    PROPAGATE(reference_flush_others(queue));
  t_error error = dispatch(queue, command, after, event);
  atomic_store_explicit(&queue->unflushed, true, memory_order_release);
  return error;
}

static t_error gate_open(void *event) { return reference_gate_open(driver, event); }

static void *unwrap(t_object_kind kind, void *handle) {
  switch (kind) {
  case T_OBJECT_CONTEXT:
    return native_context(handle);
  case T_OBJECT_QUEUE:
    return ((struct reference_queue *)handle)->native;
  case T_OBJECT_MODULE:
    return ((struct reference_module *)handle)->native;
  case T_OBJECT_KERNEL:
    return ((struct reference_kernel *)handle)->native;
  default:
    return handle;
  }
}

static t_error native_of(t_object_kind kind, void *handle, void **native) {
  return CALL_ENTRY(driver, native_of, kind, unwrap(kind, handle), native);
}

static t_error adopt(t_object_kind kind, void *parent, void *native, void **handle) {
  void *owner = kind == T_OBJECT_CONTEXT ? parent : native_context(parent);
  PROPAGATE(CALL_ENTRY(driver, adopt, kind, owner, native, handle));
  if (kind == T_OBJECT_QUEUE)
    *handle = reference_queue_wrap(parent, *handle, 0);
  return kind == T_OBJECT_CONTEXT ? reference_context_wrap(driver, parent, *handle, handle) : T_OK;
}

static t_error release(t_object_kind kind, void *handle) {
  if (kind == T_OBJECT_CONTEXT || kind == T_OBJECT_QUEUE) {
    PROPAGATE(reference_reap_tasks());
    return kind == T_OBJECT_QUEUE ? reference_queue_drop(handle) : reference_context_drop(handle);
  }
  void *native = unwrap(kind, handle);
  if (native != handle)
    free(handle);
  return driver->release(kind, native);
}

const t_backend *reference_over(const t_backend *wrapped) {
  static t_backend table;
  driver = wrapped;
  table = *wrapped;
  table.device_limits = device_limits;
  table.context_new = context_new;
  table.context_trim = context_trim;
  table.queue_new = queue_new;
  table.queue_flush = reference_queue_flush;
  table.queue_wait = queue_wait;
  table.memory_new = memory_new;
  table.pointer_kind = pointer_kind;
  table.module_new = module_new;
  table.kernel_new = kernel_new;
  table.kernel_info = kernel_info;
  table.submit = submit;
  table.gate_new = reference_gate_new;
  table.gate_open = gate_open;
  table.native_of = native_of;
  table.adopt = adopt;
  table.release = release;
  return &table;
}
