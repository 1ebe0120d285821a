// Command groups and waits that only SYCL can express.
#include "sycl_only.h"

// A list's handles, which last until the scope ends.
static t_handles handles_in(t_after events) {
  void **items = events.count ? T_SCRATCH(void *, events.count) : NULL;
  for (size_t i = 0; i < events.count; ++i)
    items[i] = handle_of(events.events[i], "event");
  return (t_handles){events.count, items};
}

// The kind of probe that EXPECT_HELD runs for a group.
static t_command_kind kind_of(t_action action) {
  static const t_command_kind kinds[] = {
      [T_DO_NOTHING] = T_CMD_MARKER,      [T_DO_KERNEL] = T_CMD_LAUNCH,
      [T_DO_HOST_TASK] = T_CMD_HOST_TASK, [T_DO_COPY] = T_CMD_COPY,
      [T_DO_FILL] = T_CMD_FILL,           [T_DO_UPDATE_HOST] = T_CMD_COPY,
      [T_DO_THROW] = T_CMD_HOST_TASK,     [T_DO_THROW_INT] = T_CMD_HOST_TASK};
  return kinds[action];
}

t_event t_submit_with_fallback(t_queue queue, t_queue secondary, t_group group, t_after after) {
  void *fallback = secondary ? handle_of(secondary, "queue") : NULL, *event = NULL;
  if (kind_of(group.action) == T_CMD_HOST_TASK)
    shared->threaded = true;
  if (!SYCL_ONLY(submit_group, handle_of(queue, "queue"), fallback, &group, handles_in(after),
                 &event))
    return NULL;
  return event_wrap(queue->context, event, kind_of(group.action));
}

t_event t_submit_group(t_queue queue, t_group group, t_after after) {
  return t_submit_with_fallback(queue, NULL, group, after);
}

void t_visit_on_host(t_group group) { (void)SYCL_ONLY(visit_on_host, &group); }

t_event t_barrier_group(t_queue queue, const t_after *list, t_after after) {
  t_handles own = handles_in(list ? *list : NOW);
  void *event = NULL;
  if (!SYCL_ONLY(submit_barrier, handle_of(queue, "queue"), list ? &own : NULL, handles_in(after),
                 &event))
    return NULL;
  return event_wrap(queue->context, event, T_CMD_BARRIER);
}

t_event t_kernel_shortcut(t_queue queue, t_kernel_form form, t_mem data, int value, t_after after) {
  void *event = NULL;
  if (!SYCL_ONLY(submit_shortcut, handle_of(queue, "queue"), form, &data, value, handles_in(after),
                 &event))
    return NULL;
  return event_wrap(queue->context, event, T_CMD_LAUNCH);
}

t_event t_launch_constants(t_queue queue, t_constants_launch launch, t_mem to, t_after after) {
  void *event = NULL;
  if (!SYCL_ONLY(submit_constants, handle_of(queue, "queue"), &launch, t_address(to),
                 handles_in(after), &event))
    return NULL;
  return event_wrap(queue->context, event, T_CMD_LAUNCH);
}

void t_wait_only(t_after events) { (void)SYCL_ONLY(event_wait_only, handles_in(events)); }
