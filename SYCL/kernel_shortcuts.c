// queue::single_task and queue::parallel_for, which a runtime may serve with no handler.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

static const char *const form_names[] = {"single_task", "range", "nd_range"};

static t_event advance(t_queue queue, t_kernel_form form, grid usm, t_after after) {
  for (size_t i = 0; i < INTS; ++i)
    usm.model[i] = advanced(usm.model[i], (int)form, i);
  return t_kernel_shortcut(queue, form, usm.mem, (int)form, after);
}

static grid usm_new(void) {
  t_require(T_USM_DEVICE);
  int *values = fresh_ints(INTS);
  return (grid){.mem = t_upload(values, BYTES), .model = values};
}

CASE(shortcuts_wait_for_events, RULE(queue_shortcuts),
     "A kernel shortcut waits for the one event, or each of the events, that it is given") {
  for (t_kernel_form form = T_SINGLE_TASK; form <= T_OVER_ND_RANGE; ++form)
    for (size_t count = 1; count <= 2; ++count) {
      ROW("%s, %zu events", form_names[form], count);
      grid data = usm_new();
      t_gate gate = t_gate_closed();
      t_event events[] = {t_event_default(),
                          advance(t_queue_new(), T_SINGLE_TASK, data, AFTER(gate.event))};
      t_event last =
          advance(t_queue_with(T_IN_ORDER), form, data, AFTER_EACH(count, events + 2 - count));
      EXPECT_HELD(last);
      t_gate_open(gate);
      t_wait(last);
      EXPECT_GRID(data);
    }
}

CASE(shortcuts_stay_in_order, RULE(sycl_in_order_mixed),
     "A shortcut in an in-order queue waits for a command that a host accessor holds") {
  for (t_kernel_form form = T_SINGLE_TASK; form <= T_OVER_ND_RANGE + 1; ++form) {
    ROW("%s", form > T_OVER_ND_RANGE ? "memset" : form_names[form]);
    t_queue queue = t_queue_with(T_IN_ORDER | T_SHORTCUTS);
    grid data = usm_new(), held = grid_new();
    void *mapped = t_map(queue, held.mem, T_READ_WRITE, NOW);
    update(queue, held, NOW);
    EXPECT_HELD(form > T_OVER_ND_RANGE ? t_memset(queue, usm_new().mem, 0, NOW)
                                       : advance(queue, form, data, NOW));
    t_unmap(queue, held.mem, mapped, NOW);
    t_finish(queue);
    EXPECT_GRID(data);
  }
}
