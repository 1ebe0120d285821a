// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// What an event says about its command.
#include <syclit/specimen.h>

CASE(held_is_submitted, RULE(event_status), "A command that cannot start yet is only submitted") {
  t_specimen *commands = t_specimens(T_WORK);
  t_queue queue = t_queue_new();
  FOR_EACH_SPECIMEN (command, commands) {
    ROW("%s", t_specimen_name(command));
    t_specimen_begin(command);
    t_gate gate = t_gate_closed();
    t_event event = t_specimen_submit(command, queue, AFTER(gate.event));
    EXPECT_HELD(event);
    EXPECT_EQ(t_event_status(event), T_SUBMITTED);
    t_gate_open(gate);
    t_wait(event);
    EXPECT_EQ(t_event_status(event), T_COMPLETE);
    t_specimen_end(command);
  }
}

CASE(only_advances, RULE(event_status),
     "A status only advances, and says complete once the result is there") {
  t_queue queue = t_queue_new();
  t_mem data = t_upload((uint32_t[]){0, 1}, 2 * sizeof(uint32_t));
  t_event slow = t_launch(queue, "core.slow", RANGE(1), ARGS(data, 1000000U), NOW);
  t_flush(queue);
  int polls = 0;
  for (t_status seen = T_SUBMITTED, now; seen != T_COMPLETE; seen = now) {
    if (t_is_sycl() && ++polls == 1000) // SYCL need not start a command until a thread waits.
      t_wait(slow);
    now = t_event_status(slow);
    ASSERT(now >= seen && now != T_FAILED);
    t_sleep_ms(now != T_COMPLETE);
  }
  if (!t_is_sycl()) // On OpenCL the query is no synchronisation point.
    t_wait(slow);
  EXPECT_EQ(t_element(data, uint32_t, 0), 1);
}

// A runtime may run one host task at a time.
CASE(each_its_own, RULE(event_status), "An event speaks of its own command, not of its queue",
     NEEDS(T_NATIVE_GATES)) {
  enum { COUNT = 4 };
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem data = t_device_array(int, 1);
  t_gate gates[COUNT];
  t_event events[COUNT];
  for (int i = 0; i < COUNT; ++i) {
    gates[i] = t_gate_closed();
    events[i] = t_fill(queue, data, int, i, AFTER(gates[i].event));
  }
  for (int opened = 0; opened < COUNT; ++opened) {
    t_gate_open(gates[opened]);
    t_wait(events[opened]);
    for (int i = 0; i < COUNT; ++i) {
      t_row("event %d after gate %d", i, opened);
      if (i <= opened)
        EXPECT_EQ(t_event_status(events[i]), T_COMPLETE);
      else
        EXPECT_HELD(events[i]);
    }
  }
}

CASE(complete_after_queue_wait, RULE(queue_wait),
     "After a wait on a queue, each of its events is complete") {
  t_specimen *commands = t_specimens(T_COMMANDS | T_TASKS | T_EMPTY);
  t_queue queue = t_queue_new();
  FOR_EACH_SPECIMEN (command, commands) {
    ROW("%s", t_specimen_name(command));
    t_specimen_begin(command);
    t_event event = t_specimen_submit(command, queue, NOW);
    t_finish(queue);
    EXPECT_EQ(t_event_status(event), T_COMPLETE);
    t_specimen_end(command);
  }
}

CASE(stays_complete, RULE(event_status),
     "An old event stays complete while new commands are held") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem data = t_device_array(int, 1);
  t_event old = t_fill(queue, data, int, 0, NOW), newest = NULL;
  t_wait(old);
  t_gate gate = t_gate_closed();
  for (int i = 1; i <= 300; ++i) { // A runtime that recycles events would reuse the old one.
    newest = t_fill(queue, data, int, i, AFTER(gate.event));
    ASSERT(EXPECT_EQ(t_event_status(old), T_COMPLETE));
  }
  EXPECT_HELD(newest);
}
