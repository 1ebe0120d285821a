// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A runtime that drops a wait it thinks needless, and so is left with a command that has nothing to
// do, must still keep that command in its queue's order.
#include <syclit.h>

static void expect_follows(t_gate gate, t_event event, t_mem data) {
  EXPECT_HELD(event);
  t_gate_open(gate);
  t_wait(event);
  EXPECT_EACH(data, int, 3);
}

CASE(marker_after_own_predecessor, RULE(in_order),
     "In an in-order queue, a marker that lists the command before it completes after that one") {
  t_mem data = t_device_array(int, 64);
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_gate gate = t_gate_closed();
  t_event set = t_launch(queue, "core.set", RANGE(64), ARGS(data, 3), AFTER(gate.event));
  expect_follows(gate, t_marker(queue, AFTER(set)), data);
}

static void do_nothing(void *data) { (void)data; }

CASE(barrier_after_finished_task, RULE(queue_barrier),
     "In an in-order queue, a barrier that lists only a finished host task keeps its place",
     NEEDS(T_BARRIERS)) {
  t_mem data = t_device_array(int, 64);
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_event task = t_host_task(t_queue_new(), do_nothing, NULL, NOW);
  t_wait(task);
  t_gate gate = t_gate_closed();
  t_fill(queue, data, int, 3, AFTER(gate.event));
  expect_follows(gate, t_barrier(queue, AFTER(task)), data);
}
