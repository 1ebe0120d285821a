// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// What a barrier or a marker waits for.
#include <syclit.h>

typedef t_event submitter(t_queue queue, t_after after);

// Only one of many earlier commands is held.
static void expect_covers_all(submitter *submit) {
  enum { COUNT = 70 };
  static const size_t positions[] = {0, COUNT / 2, COUNT - 1};
  t_queue queue = t_queue_new();
  t_mem held_data = t_device_array(int, 1), data = t_device_array(int, COUNT);
  for (size_t row = 0; row < T_COUNT(positions); ++row) {
    ROW("command %zu of %d is held", positions[row], COUNT);
    t_gate gate = t_gate_closed();
    for (size_t i = 0; i < COUNT; ++i) {
      if (i == positions[row])
        t_release(t_fill(queue, held_data, int, (int)row, AFTER(gate.event)));
      else
        t_fill(queue, t_elements(data, int, i, 1), int, 0, NOW);
    }
    t_event all = submit(queue, NOW);
    EXPECT_HELD(all);
    t_gate_open(gate);
    t_wait(all);
    EXPECT_EACH(held_data, int, row);
  }
}

CASE(barrier_covers_all, RULE(queue_barrier), "A bare barrier waits for every earlier command",
     NEEDS(T_BARRIERS)) {
  expect_covers_all(t_barrier);
}

CASE(marker_covers_all, RULE(queue_marker), "A bare marker waits for every earlier command") {
  expect_covers_all(t_marker);
}

CASE(holds_all_later, RULE(queue_barrier), "A barrier holds every later command, not only the next",
     NEEDS(T_BARRIERS)) {
  enum { COUNT = 70 };
  t_queue queue = t_queue_new();
  t_mem value = t_upload(&(int){0}, sizeof(int)), copies = t_device_array(int, COUNT);
  t_gate gate = t_gate_closed();
  t_fill(queue, value, int, 5, AFTER(gate.event));
  t_barrier(queue, NOW);
  t_event copied = NULL;
  for (size_t i = 0; i < COUNT; ++i)
    copied = t_copy(queue, t_elements(copies, int, i, 1), value, NOW);
  EXPECT_HELD(copied);
  t_gate_open(gate);
  t_finish(queue);
  EXPECT_EACH(copies, int, 5);
}

CASE(empty_queue, RULE(queue_barrier), "A barrier completes in a queue that is new or drained",
     NEEDS(T_BARRIERS)) {
  for (unsigned flags = 0; flags <= T_IN_ORDER; flags += T_IN_ORDER) {
    t_queue queue = t_queue_with(flags);
    for (int round = 0; round < 2; ++round) {
      t_event barrier = t_barrier(queue, NOW);
      t_wait(barrier);
      EXPECT_EQ(t_event_status(barrier), T_COMPLETE);
    }
  }
}

// https://github.com/intel/llvm/pull/23231
CASE(status_after_wait, RULE(queue_barrier),
     "A barrier that lists a host task is complete once its queue has been waited for",
     NEEDS(T_BARRIERS)) {
  for (unsigned flags = 0; flags <= T_IN_ORDER; flags += T_IN_ORDER) {
    ROW("queue flags %u", flags);
    t_queue queue = t_queue_with(flags);
    t_gate gate = t_gate_of(T_GATE_HOST);
    t_gate_open_later(gate);
    t_event barrier = t_barrier(queue, AFTER(gate.event));
    t_finish(queue);
    EXPECT(t_gate_is_open(gate));
    EXPECT_EQ(t_event_status(barrier), T_COMPLETE);
  }
}
