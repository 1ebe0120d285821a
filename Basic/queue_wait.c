// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Waiting for a queue, and flushing it.
#include <syclit.h>

enum { COUNT = 300 };

CASE(each_position, RULE(queue_wait),
     "A wait on an out-of-order queue covers a held command however many follow it") {
  static const size_t positions[] = {0, 1, COUNT / 2, COUNT - 1};
  t_queue queue = t_queue_new();
  t_mem held_data = t_device_array(int, 1), data = t_device_array(int, COUNT);
  for (size_t row = 0; row < T_COUNT(positions); ++row) {
    ROW("command %zu of %d is held", positions[row], COUNT);
    t_gate gate = t_gate_closed();
    t_event held = NULL;
    for (size_t i = 0; i < COUNT; ++i) {
      if (i == positions[row])
        held = t_fill(queue, held_data, int, (int)row, AFTER(gate.event));
      t_fill(queue, t_elements(data, int, i, 1), int, (int)row, NOW);
    }
    EXPECT_HELD(held);
    t_gate_open_later(gate);
    t_finish(queue);
    EXPECT(t_gate_is_open(gate));
    EXPECT_EACH(held_data, int, row);
    EXPECT_EACH(data, int, row);
  }
}

CASE(event_dropped, RULE(queue_wait), "A wait on a queue covers a command whose event is gone") {
  static const unsigned flags[] = {0, T_IN_ORDER, T_NO_EVENTS, T_SHORTCUTS};
  t_mem data = t_device_array(int, 64);
  for (size_t row = 0; row < T_COUNT(flags); ++row) {
    ROW("queue flags %u", flags[row]);
    t_queue queue = t_queue_with(flags[row]);
    t_gate gate = t_gate_closed();
    t_release(t_fill(queue, data, int, (int)row, AFTER(gate.event)));
    t_gate_open_later(gate);
    t_finish(queue);
    EXPECT(t_gate_is_open(gate));
    EXPECT_EACH(data, int, row);
  }
}

CASE(again_and_again, RULE(queue_wait),
     "A queue may be waited for when empty, and each later wait covers the new work") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem data = t_upload((uint32_t[]){0, 1}, 2 * sizeof(uint32_t));
  t_flush(queue);
  t_finish(queue);
  for (int round = 0; round < 130; ++round) {
    t_row("round %d", round);
    t_event slow = t_launch(queue, "core.slow", RANGE(1), ARGS(data, 20000U), NOW);
    t_finish(queue);
    ASSERT(EXPECT_EQ(t_event_status(slow), T_COMPLETE));
    t_finish(queue);
  }
}

CASE(flush_starts_work, RULE(queue_flush), "A flushed command completes though nobody waits") {
  t_mem data = t_device_array(int, 64);
  for (unsigned flags = 0; flags <= T_IN_ORDER; flags += T_IN_ORDER) {
    ROW("queue flags %u", flags);
    t_queue queue = t_queue_with(flags);
    t_event set = t_launch(queue, "core.set", RANGE(64), ARGS(data, 1), NOW);
    t_flush(queue);
    EXPECT(t_completes(set));
    t_gate gate = t_gate_closed();
    t_event filled = t_fill(queue, data, int, 2, AFTER(gate.event, set));
    t_flush(queue);
    EXPECT_HELD(filled);
    t_gate_open(gate);
    EXPECT(t_completes(filled));
    t_wait(filled);
  }
}
