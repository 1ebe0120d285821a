// An accessor is a requirement on its whole buffer, whatever the command does with it.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

// Holds an update of `data` back, and expects the group to wait for it.
static void expect_waits_for_writer(grid data, t_group group) {
  t_gate gate = t_gate_closed();
  update(t_queue_new(), data, AFTER(gate.event));
  t_event waiting = t_submit_group(t_queue_new(), group, NOW);
  EXPECT_HELD(waiting);
  t_gate_open(gate);
  t_wait(waiting);
}

static t_group update_of_another_buffer(t_action action) {
  return (t_group){.action = action, .to = all_of(grid_new(), T_READ_WRITE)};
}

CASE(unused_accessor, RULE(sycl_unused_accessor),
     "An accessor that the command never captures still makes it wait") {
  for (t_action action = T_DO_NOTHING; action <= T_DO_HOST_TASK; ++action) {
    ROW("%s", action_names[action]);
    grid data = grid_new();
    t_group group = update_of_another_buffer(action);
    group.unused = all_of(data, T_READ);
    expect_waits_for_writer(data, group);
  }
}

CASE(disjoint_ranges, RULE(sycl_range_requires_all),
     "Ranged accessors to different parts of a buffer order their commands") {
  grid data = grid_new();
  t_gate gate = t_gate_closed();
  write_through(BY_KERNEL, t_queue_new(), data, span_in(data, 0, 64, T_WRITE), AFTER(gate.event));
  EXPECT_HELD(write_through(BY_KERNEL, t_queue_new(), data, span_in(data, 256, 64, T_WRITE), NOW));
  t_gate_open(gate);
  EXPECT_GRID(data);
}

static void expect_empty_range_waits(t_action action) {
  ROW_OR(return, "%s", action_names[action]);
  grid data = grid_new();
  expect_waits_for_writer(data,
                          (t_group){action, span_in(data, 7, 0, T_WRITE), .host = fresh_ints(1)});
  EXPECT_GRID(data);
}

CASE(empty_range, RULE(sycl_range_requires_all),
     "An accessor with a range of zero orders its kernel or host task") {
  expect_empty_range_waits(T_DO_KERNEL);
  expect_empty_range_waits(T_DO_HOST_TASK);
}

CASE(empty_range_transfer, RULE(sycl_range_requires_all),
     "A fill or copy through an accessor with a range of zero is ordered, and writes nothing") {
  expect_empty_range_waits(T_DO_FILL);
  expect_empty_range_waits(T_DO_COPY);
}

CASE(modes_combine, RULE(sycl_modes_combine),
     "A group with a reading and a writing accessor to one buffer counts as a writer") {
  for (int reader_first = 0; reader_first < 2; ++reader_first) {
    ROW("the %s accessor is made first", reader_first ? "reading" : "writing");
    grid data = grid_new();
    t_group group = {T_DO_COPY, .from = all_of(data, T_READ), .unused = all_of(data, T_WRITE),
                     .host = fresh_ints(INTS)};
    t_gate gate = t_gate_closed();
    reading before = read_by(BY_KERNEL, t_queue_new(), data, AFTER(gate.event));
    if (reader_first)
      group = modelled(
          data, (t_group){T_DO_KERNEL, all_of(data, T_WRITE), .unused = all_of(data, T_READ)});
    EXPECT_HELD(t_submit_group(t_queue_new(), group, NOW));
    reading after = read_by(BY_KERNEL, t_queue_new(), data, NOW);
    t_gate_open(gate);
    EXPECT_READING(before);
    EXPECT_READING(after);
  }
}

CASE(accessor_and_event, RULE(depends_on),
     "A command with an accessor and an event waits for both, whichever is ready first") {
  for (int last = 0; last < 2; ++last) {
    ROW("the %s is ready last", last ? "event" : "buffer");
    grid data = grid_new();
    t_gate gates[] = {t_gate_closed(), t_gate_closed()};
    update(t_queue_new(), data, AFTER(gates[0].event));
    t_event both = update(t_queue_new(), data, AFTER(gates[1].event));
    t_gate_open(gates[!last]);
    EXPECT_HELD(both);
    t_gate_open(gates[last]);
    EXPECT_GRID(data);
  }
}
