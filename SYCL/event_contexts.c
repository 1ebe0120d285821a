// An event of one context orders commands in another, which no driver offers.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

// A held write in a context of its own.
typedef struct foreign {
  t_gate gate;
  t_event event;
} foreign;

static foreign held_elsewhere(void) {
  t_context own = t_context_current();
  t_context_new();
  t_mem data = t_device_array(int, 64);
  t_gate gate = t_gate_closed();
  t_event event = t_memset(t_queue_new(), data, 1, AFTER(gate.event));
  t_context_use(own);
  return (foreign){gate, event};
}

static void expect_waits_for(t_event waiting, foreign other) {
  EXPECT_HELD(waiting);
  t_gate_open(other.gate);
  t_wait(waiting);
  EXPECT_EQ(t_event_status(other.event), T_COMPLETE);
}

CASE(buffer_commands, RULE(sycl_event_across_contexts),
     "Each command on a buffer waits for an event of another context") {
  EACH_WRITER(writer) {
    ROW("%s", use_names[writer]);
    grid data = grid_new();
    foreign other = held_elsewhere();
    expect_waits_for(write_by(writer, t_queue_new(), data, AFTER(other.event)), other);
    EXPECT_GRID(data);
  }
}

// https://github.com/intel/llvm/pull/11758
CASE(usm_commands, RULE(sycl_event_across_contexts),
     "Commands on USM wait for an event of another context, by shortcut or not, in order or not") {
  t_mem data = t_array(T_DEVICE, int, 64);
  for (unsigned row = 0; row < 8; ++row) {
    ROW("%s, %s, %s", row & 4 ? "kernel" : "memset", row & 2 ? "shortcut" : "group",
        row & 1 ? "in order" : "out of order");
    t_queue queue = t_queue_with((row & 1 ? T_IN_ORDER : 0) | (row & 2 ? T_SHORTCUTS : 0));
    foreign other = held_elsewhere();
    t_after after = AFTER(other.event);
    expect_waits_for(row < 4   ? t_memset(queue, data, 2, after)
                     : row & 2 ? t_kernel_shortcut(queue, T_SINGLE_TASK, data, 2, after)
                               : t_launch(queue, "core.set", RANGE(64), ARGS(data, 2), after),
                     other);
  }
}

// https://github.com/intel/llvm/pull/18711
CASE(several_contexts, RULE(sycl_event_across_contexts),
     "A command, and event::wait, take events of several contexts in one list") {
  EACH_WRITER(writer) {
    ROW("%s", use_names[writer]);
    foreign first = held_elsewhere(), second = held_elsewhere();
    t_event waiting = write_by(writer, t_queue_new(), grid_new(), AFTER(first.event, second.event));
    t_gate_open(first.gate);
    expect_waits_for(waiting, second);
    t_wait_only(AFTER(first.event, second.event, waiting));
  }
}

// https://github.com/intel/llvm/pull/23227
CASE(barrier, RULE(sycl_barrier_across_contexts),
     "A barrier's wait list may hold an event of another context") {
  foreign other = held_elsewhere();
  expect_waits_for(t_barrier(t_queue_new(), AFTER(other.event)), other);
}
