// Every kind of command that can use a buffer, as one that writes it or as one that reads it.
#ifndef SYCL_USES_H
#define SYCL_USES_H

#include "grid.h"

typedef enum use { BY_KERNEL, BY_HOST_TASK, BY_HOST_COPY, BY_BUFFER_COPY, BY_FILL } use;
static const char *const use_names[] = {"kernel", "host task", "host copy", "buffer copy", "fill"};
#define EACH_WRITER(name) for (use name = BY_KERNEL; (name) <= BY_FILL; ++(name))
#define EACH_READER(name) for (use name = BY_KERNEL; (name) < BY_FILL; ++(name))

// A queue in a new context. Run no kernel there: each context would compile it again.
static inline t_queue queue_elsewhere(void) {
  t_context own = t_context_current();
  t_context_new();
  t_queue queue = t_queue_new();
  t_context_use(own);
  return queue;
}

// Changes every element through a host accessor, as `update` does through a kernel.
static inline void update_on_host(grid data) {
  t_visit_on_host(modelled(data, (t_group){.to = all_of(data, T_READ_WRITE)}));
}

// Writes through `to`, an accessor to `data`, and brings the model up to date.
static inline t_event write_through(use writer, t_queue queue, grid data, t_accessor to,
                                    t_after after) {
  static const t_action actions[] = {T_DO_KERNEL, T_DO_HOST_TASK, T_DO_COPY, T_DO_COPY, T_DO_FILL};
  size_t count = elements_of(to);
  t_group group = {actions[writer], to, .value = *fresh_ints(1)};
  if (group.action != T_DO_COPY)
    return t_submit_group(queue, modelled(data, group), after);
  group.host = fresh_ints(count);
  model_write(data, to, group.host, count);
  if (writer == BY_BUFFER_COPY)
    group.from = (t_accessor){t_buffer_from(T_FROM_POINTER, group.host, count * sizeof(int)),
                              .extent = to.range};
  return t_submit_group(queue, group, after);
}

static inline t_event write_by(use writer, t_queue queue, grid data, t_after after) {
  return write_through(writer, queue, data, all_of(data, T_READ_WRITE), after);
}

// What a reader must have seen, once its event has completed.
typedef struct reading {
  t_event event;
  t_mem seen;
  const int *expected;
} reading;

static inline reading read_by(use reader, t_queue queue, grid data, t_after after) {
  size_t count = ints_in(data);
  bool to_host = reader == BY_HOST_TASK || reader == BY_HOST_COPY;
  reading result = {.expected = copy_of(data.model, count)};
  result.seen = t_array(to_host ? T_PLAIN : T_BUFFER, int, count);
  t_group task = {T_DO_HOST_TASK, all_of(data, T_READ), .host = t_pointer(result.seen)};
  if (reader == BY_KERNEL)
    result.event =
        t_launch(queue, "core.affine", RANGE(count), ARGS(result.seen, data.mem, 1, 0), after);
  else if (reader == BY_HOST_TASK)
    result.event = t_submit_group(queue, task, after);
  else
    result.event = t_copy(queue, result.seen, data.mem, after);
  return result;
}

#define EXPECT_READING(read) (t_wait((read).event), EXPECT_ARRAY((read).seen, int, (read).expected))

#endif
