// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The host waits for many events, for the same one again, and for no more than it was asked to.
#include <syclit.h>

// Events that are complete, each of its own command.
static t_event *complete_events(size_t count) {
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem spare = t_device_array(int, 1);
  t_event *events = T_SCRATCH(t_event, count);
  for (size_t i = 0; i < count; ++i)
    events[i] = t_fill(queue, spare, int, 0, NOW);
  t_finish(queue);
  return events;
}

CASE(each_position, RULE(event_wait), "A wait on a long list covers every entry") {
  static const size_t rows[][2] = {{2, 0},     {2, 1},    {5, 4},      {9, 8},
                                   {17, 16},   {33, 32},  {65, 64},    {256, 97},
                                   {257, 256}, {1100, 0}, {1100, 550}, {1100, 1099}};
  t_event *events = complete_events(1100);
  t_queue queue = t_queue_new();
  t_mem data = t_device_array(int, 64);
  for (size_t row = 0; row < T_COUNT(rows); ++row) {
    size_t count = rows[row][0], held = rows[row][1];
    ROW("event %zu of %zu is held", held, count);
    t_gate gate = t_gate_closed();
    events[held] = t_fill(queue, data, int, (int)row, AFTER(gate.event));
    t_gate_open_later(gate);
    t_wait_all(AFTER_EACH(count, events));
    EXPECT(t_gate_is_open(gate));
    EXPECT_EACH(data, int, row);
  }
}

CASE(gate_itself, RULE(event_wait), "A wait covers an event that the host completes") {
  t_event complete = complete_events(1)[0];
  for (t_gate_kind kind = T_GATE_NATIVE; kind <= T_GATE_HOST; ++kind) {
    for (size_t count = 1; count <= 2 && t_has_gate(kind); ++count) {
      ROW("gate of kind %d, in a list of %zu", kind, count);
      t_gate gate = t_gate_of(kind);
      t_gate_open_later(gate);
      t_wait_all(count == 1 ? AFTER(gate.event) : AFTER(complete, gate.event));
      EXPECT(t_gate_is_open(gate));
    }
  }
}

CASE(repeated, RULE(event_wait), "An event may be waited for twice, in one list or in two") {
  t_queue queue = t_queue_new();
  t_mem data = t_device_array(int, 64);
  t_gate gate = t_gate_closed();
  t_event filled = t_fill(queue, data, int, 5, AFTER(gate.event));
  t_gate_open_later(gate);
  t_wait_all(AFTER(filled, filled));
  EXPECT(t_gate_is_open(gate));
  t_wait(filled);
  EXPECT_EQ(t_event_status(filled), T_COMPLETE);
  EXPECT_EACH(data, int, 5);
}

CASE(not_for_later_commands, RULE(event_wait),
     "A wait on an event does not wait for later commands of its queue") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem early = t_device_array(int, 64), late = t_device_array(int, 64);
  t_gate gate = t_gate_closed();
  t_event filled = t_fill(queue, early, int, 5, NOW);
  t_event held = t_fill(queue, late, int, 6, AFTER(gate.event));
  t_wait(filled);
  EXPECT_HELD(held);
  t_gate_open(gate);
  EXPECT_EACH(early, int, 5);
}
