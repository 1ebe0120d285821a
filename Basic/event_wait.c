// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A dependency, and waits on one event, on several and on a queue, each shown with a gate.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
RANGE_KERNEL(1, add, GLOBAL int *data, int amount) { data[global_id(0)] += amount; }
#else
CASE(kernel_waits_for_other_queue, RULE(depends_on),
     "A kernel starts after the event it depends on") {
  t_mem data = t_device_array(int, 64);
  t_queue first = t_queue_new(), second = t_queue_new();
  t_wait(t_launch(second, "add", RANGE(64), ARGS(data, 0), NOW)); // Compiled now, so it could run.
  t_gate gate = t_gate_closed();
  t_event filled = t_fill(first, data, int, 5, AFTER(gate.event));
  t_event added = t_launch(second, "add", RANGE(64), ARGS(data, 2), AFTER(filled));
  EXPECT_HELD(added);
  t_gate_open(gate);
  t_wait(added);
  EXPECT_EACH(data, int, 7);
}

CASE(wait_on_one, RULE(event_wait), "A wait on an event returns once its command is complete") {
  t_mem data = t_device_array(int, 64);
  t_queue queue = t_queue_new();
  t_gate gate = t_gate_closed();
  t_event filled = t_fill(queue, data, int, 5, AFTER(gate.event));
  EXPECT_HELD(filled);
  t_gate_open_later(gate);
  t_wait(filled);
  EXPECT(t_gate_is_open(gate));
  EXPECT_EQ(t_event_status(filled), T_COMPLETE);
  EXPECT_EACH(data, int, 5);
}

CASE(wait_on_several, RULE(event_wait), "A wait on several events waits for the slowest") {
  t_mem data[3];
  t_queue queues[3];
  for (int i = 0; i < 3; ++i) {
    data[i] = t_device_array(int, 64);
    queues[i] = t_queue_new();
  }
  for (int held = 0; held < 3; ++held) {
    ROW("event %d of 3 is held", held);
    t_gate gate = t_gate_closed();
    t_event filled[3];
    for (int i = 0; i < 3; ++i)
      filled[i] = t_fill(queues[i], data[i], int, held + 1, i == held ? AFTER(gate.event) : NOW);
    EXPECT_HELD(filled[held]);
    t_gate_open_later(gate);
    t_wait_all(AFTER_EACH(3, filled));
    EXPECT(t_gate_is_open(gate));
    for (int i = 0; i < 3; ++i)
      EXPECT_EACH(data[i], int, held + 1);
  }
}

CASE(wait_on_queue, RULE(queue_wait),
     "A wait on a queue covers all its commands, not only the last") {
  t_mem early = t_device_array(int, 64), late = t_device_array(int, 64);
  t_queue queue = t_queue_new();
  t_gate gate = t_gate_closed();
  t_event held = t_fill(queue, early, int, 5, AFTER(gate.event));
  t_fill(queue, late, int, 6, NOW);
  EXPECT_HELD(held);
  t_gate_open_later(gate);
  t_finish(queue);
  EXPECT(t_gate_is_open(gate));
  EXPECT_EACH(early, int, 5);
  EXPECT_EACH(late, int, 6);
}
#endif
