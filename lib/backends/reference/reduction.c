#include "reduction.h"

#include "pool.h"

#include <device/reduction_plan.h>
#include <syclit/hooks.h>
#include <syclit/reduction.h>

enum {
  MAX_ARGUMENTS = 12, // As many as lib/device/reduction_syntax.h takes.
  RANGE_GROUP = 64,   // One size for every range, since some drivers compile for each.
  RANGE_MAX_GROUPS = 256,
};

// The kernel's parameters after the user's own.
enum { SCRATCH, SLOTS, PLAN, EXTRA_ARGUMENTS };

struct reduction {
  t_command launch; // The first pass, whose arguments are the ones below.
  t_arg args[MAX_ARGUMENTS + EXTRA_ARGUMENTS];
  t_arg *extra;
  syclit_plan plan;
  size_t state_bytes; // No less than the size of the kernel's state.
  size_t groups;
};

static size_t divide_up(size_t a, size_t b) { return a / b + (a % b != 0); }

static t_handles unless_fault(const char *fault, t_handles after) {
  return after.count > 0 && hooks_fault(fault) ? (t_handles){0} : after;
}

bool reference_is_reduction(const t_command *launch) {
  for (size_t i = 0; i < launch->args.count; ++i)
    if (launch->args.items[i].kind == T_ARG_REDUCTION)
      return true;
  return false;
}

static void plan_arguments(struct reduction *reduction, t_args args) {
  for (size_t i = 0; i < args.count; ++i) {
    t_arg arg = args.items[i];
    if (arg.kind == T_ARG_REDUCTION) {
      reduction->state_bytes += divide_up(2 * arg.mem.size, 8) * 8;
      if ((arg.options & T_INITIALIZE_TO_IDENTITY) && !hooks_fault("reduction_keeps_old_value"))
        reduction->plan.fresh |= 1U << i;
      arg = (t_arg){.kind = T_ARG_MEMORY, .mem = arg.mem};
    }
    reduction->args[i] = arg;
  }
  reduction->launch.args = (t_args){args.count + EXTRA_ARGUMENTS, reduction->args};
  reduction->extra = reduction->args + args.count;
  reduction->extra[SCRATCH] = (t_arg){.kind = T_ARG_MEMORY};
  reduction->extra[PLAN] =
      (t_arg){.kind = T_ARG_VALUE, .size = sizeof reduction->plan, .large = &reduction->plan};
}

// An nd_range reaches the driver as written. A range becomes a bounded number of groups.
static t_error plan_shape(struct reduction *reduction, const t_device_info *device) {
  t_shape *shape = &reduction->launch.shape;
  size_t items = 1;
  for (int d = 0; d < shape->dims; ++d) {
    if (shape->offset[d] != 0)
      return T_LACKS("a reduction with a global offset");
    if (__builtin_mul_overflow(items, shape->global[d], &items))
      return t_backend_error(T_ERR_ND_RANGE, 0, "the number of items does not fit in size_t");
    reduction->plan.range[d] = shape->global[d];
  }
  reduction->plan.items = items;

  if (!shape->grouped) {
    size_t group = RANGE_GROUP;
    while (group > 1 &&
           (group > device->max_group_size || group * reduction->state_bytes > device->local_bytes))
      group /= 2;
    size_t groups = smaller(divide_up(items, group), RANGE_MAX_GROUPS);
    *shape = (t_shape){.dims = 1, .global = {groups * group}, .grouped = true, .local = {group}};
  }

  size_t lanes = 1;
  reduction->groups = 1;
  for (int d = 0; d < shape->dims; ++d) {
    if (items == 0 && (shape->local[d] == 0 || shape->local[d] * lanes > RANGE_GROUP))
      shape->local[d] = 1; // SYCL ignores the group of an empty launch, so any must do.
    // Some drivers take uneven groups, which SYCL forbids.
    if (shape->local[d] == 0 || (items > 0 && shape->global[d] % shape->local[d] != 0))
      return t_backend_error(T_ERR_ND_RANGE, 0, "groups of %zu do not divide a range of %zu",
                             shape->local[d], shape->global[d]);
    lanes *= shape->local[d];
    reduction->groups *= divide_up(shape->global[d], shape->local[d]);
  }
  // A group past the device's limit is the driver's to refuse.
  if (lanes <= device->max_group_size && lanes * reduction->state_bytes > device->local_bytes)
    return T_LACKS("local memory for reduction variables this large in a group this large");
  reduction->extra[SLOTS] = (t_arg){.kind = T_ARG_LOCAL, .size = lanes * reduction->state_bytes};
  return T_OK;
}

// Launches one group, which runs no item, merges `groups` partial results and sets the variables.
static t_error merge(struct reference_queue *queue, struct reduction *reduction, t_handles after,
                     void **event) {
  t_shape *shape = &reduction->launch.shape;
  for (int d = 0; d < shape->dims; ++d)
    shape->global[d] = shape->local[d];
  reduction->plan.items = 0;
  reduction->plan.partials = reduction->groups;
  if (reduction->groups > 64 && hooks_fault("reduction_drops_last_group"))
    --reduction->plan.partials;
  reduction->plan.finishes = true;
  return reference_launch(queue, &reduction->launch, after, event);
}

static t_error reduce_through_scratch(struct reference_queue *queue, struct reduction *reduction,
                                      t_handles after, void **event) {
  const struct reference_context *context = queue->context;
  size_t bytes = 0;
  if (__builtin_mul_overflow(reduction->groups, reduction->state_bytes, &bytes))
    return t_backend_error(T_ERR_MEMORY, 0, "the scratch memory's size does not fit in size_t");
  t_mem *scratch = &reduction->extra[SCRATCH].mem;
  PROPAGATE(pool_take(context->pool, bytes, scratch));

  void *last_use = NULL;
  void *merged = NULL;
  const t_handles first_pass = {1, &last_use};
  t_error error = reference_launch(queue, &reduction->launch,
                                   unless_fault("reduction_ignores_waits", after), &last_use);
  if (error == T_OK)
    error = merge(queue, reduction,
                  context->info.features[T_OUT_OF_ORDER]
                      ? unless_fault("reduction_merges_early", first_pass)
                      : first_pass,
                  &merged);
  if (error == T_OK) {
    context->driver->release(T_OBJECT_EVENT, last_use);
    last_use = merged;
  }
  // An event has one owner. The pool's comes first, so that a caller who has waited for theirs
  // finds the block idle.
  if (error == T_OK && event)
    error = reference_nothing(queue, (t_handles){1, &last_use}, event);
  pool_give(context->pool, *scratch, last_use);
  return error;
}

t_error reference_reduce(struct reference_queue *queue, const t_command *launch, t_handles after,
                         void **event) {
  if (launch->args.count > MAX_ARGUMENTS)
    return t_backend_error(T_ERR_KERNEL_ARGUMENT, 0,
                           "a reduction takes at most %d arguments, not %zu", MAX_ARGUMENTS,
                           launch->args.count);
  for (size_t i = 0; i < launch->args.count; ++i)
    if (launch->args.items[i].kind == T_ARG_REDUCTION && launch->args.items[i].mem.size == 0)
      return t_backend_error(T_ERR_INVALID, 0, "argument %zu reduces into no bytes", i + 1);
  struct reduction reduction = {.launch = *launch};
  plan_arguments(&reduction, launch->args);
  PROPAGATE(plan_shape(&reduction, &queue->context->info));
  if (reduction.groups == 0)
    return merge(queue, &reduction, unless_fault("empty_reduction_ignores_waits", after), event);
  if (reduction.groups > 1)
    return reduce_through_scratch(queue, &reduction, after, event);
  reduction.plan.finishes = true;
  return reference_launch(queue, &reduction.launch, after, event);
}
