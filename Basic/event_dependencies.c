// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Wait lists: long, with duplicates, shared between commands, and changed after the submission.
#include <syclit.h>

enum { ITEMS = 64 };

// A runtime may run one host task at a time.
CASE(each_position, RULE(depends_on),
     "A kernel waits for the one event that is left of many that were pending",
     NEEDS(T_NATIVE_GATES)) {
  static const size_t rows[][2] = {{4, 3},     {5, 4},     {9, 8},    {16, 7},
                                   {17, 16},   {33, 32},   {65, 64},  {65, 0},
                                   {129, 128}, {256, 100}, {300, 44}, {300, 299}};
  t_queue others = t_queue_with(T_IN_ORDER), source = t_queue_new(), queue = t_queue_new();
  t_mem data = t_device_array(int, ITEMS), spare = t_device_array(int, 1);
  t_wait(t_launch(queue, "core.add", RANGE(ITEMS), ARGS(data, 0), NOW));
  t_event *events = T_SCRATCH(t_event, 300);
  for (size_t row = 0; row < T_COUNT(rows); ++row) {
    size_t count = rows[row][0], held = rows[row][1];
    ROW("event %zu of %zu is held", held, count);
    t_gate early = t_gate_closed(), late = t_gate_closed();
    t_event last = early.event;
    for (size_t i = 0; i < count; ++i)
      if (i != held)
        events[i] = last = t_fill(others, spare, int, 0, AFTER(last));
    events[held] = t_fill(source, data, int, (int)row, AFTER(late.event));
    t_event added =
        t_launch(queue, "core.add", RANGE(ITEMS), ARGS(data, 100), AFTER_EACH(count, events));
    t_gate_open(early);
    t_completes(last);
    EXPECT_HELD(added);
    t_gate_open(late);
    t_wait(added);
    EXPECT_EACH(data, int, row + 100);
  }
}

CASE(duplicates, RULE(depends_on), "An event that is listed several times counts as one") {
  t_queue first = t_queue_new(), second = t_queue_new();
  t_mem data = t_device_array(int, ITEMS);
  t_event done = t_launch(second, "core.add", RANGE(ITEMS), ARGS(data, 0), NOW);
  t_wait(done);
  t_gate gate = t_gate_closed();
  t_event filled = t_fill(first, data, int, 5, AFTER(gate.event, gate.event));
  t_event added = t_launch(second, "core.add", RANGE(ITEMS), ARGS(data, 2),
                           AFTER(done, done, filled, filled, done, filled));
  EXPECT_HELD(added);
  t_gate_open(gate);
  t_wait(added);
  EXPECT_EACH(data, int, 7);
}

CASE(many_dependants, RULE(depends_on), "An event holds each of its dependants, and frees each") {
  enum { DEPENDANTS = 300 };
  t_queue source = t_queue_new(), queues[] = {t_queue_new(), t_queue_new(), t_queue_new()};
  t_mem value = t_device_array(int, 1), copies = t_device_array(int, DEPENDANTS);
  t_write(value, &(int){0});
  t_gate gate = t_gate_closed();
  t_event filled = t_fill(source, value, int, 5, AFTER(gate.event)), copied[DEPENDANTS];
  for (size_t i = 0; i < DEPENDANTS; ++i)
    copied[i] = t_copy(queues[i % 3], t_elements(copies, int, i, 1), value, AFTER(filled));
  EXPECT_HELD(copied[DEPENDANTS - 1]);
  t_gate_open(gate);
  t_wait_all(AFTER_EACH(DEPENDANTS, copied));
  EXPECT_EACH(copies, int, 5);
}

CASE(old_event, RULE(depends_on),
     "A command that lists a complete event runs, however old that event is") {
  t_queue first = t_queue_with(T_IN_ORDER), second = t_queue_new();
  t_mem data = t_device_array(int, ITEMS), spare = t_device_array(int, 1);
  t_event old = t_fill(first, data, int, 5, NOW);
  for (int i = 0; i < 300; ++i)
    t_release(t_fill(first, spare, int, i, NOW));
  t_finish(first);
  t_wait(t_launch(second, "core.add", RANGE(ITEMS), ARGS(data, 2), AFTER(old)));
  EXPECT_EACH(data, int, 7);
}
