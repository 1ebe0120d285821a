// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Dependencies that a scheduler may wrongly take to be implied by others, or to be as good as met.
#include <syclit.h>

enum { COUNT = 64 };

CASE(two_of_one_queue, RULE(depends_on),
     "Of two events from one out-of-order queue, the later does not stand for the earlier",
     NEEDS(T_OUT_OF_ORDER)) {
  t_queue source = t_queue_new(), sink = t_queue_new();
  t_mem slow = t_device_array(int, COUNT), fast = t_device_array(int, COUNT);
  t_gate gate = t_gate_closed();
  t_event earlier = t_fill(source, slow, int, 1, AFTER(gate.event));
  t_event later = t_fill(source, fast, int, 2, NOW);
  t_event copied = t_copy(sink, fast, slow, AFTER(earlier, later));
  EXPECT_HELD(copied);
  t_gate_open(gate);
  t_wait(copied);
  EXPECT_EACH(fast, int, 1);
}

CASE(one_event_twice, RULE(depends_on), "Each command that names an event waits for it") {
  t_queue source = t_queue_new(), sink = t_queue_new();
  t_mem data = t_device_array(int, COUNT);
  t_mem copies[] = {t_device_array(int, COUNT), t_device_array(int, COUNT)};
  t_gate gate = t_gate_closed();
  t_event filled = t_fill(source, data, int, 5, AFTER(gate.event));
  t_event first = t_copy(sink, copies[0], data, AFTER(filled));
  t_event second = t_copy(sink, copies[1], data, AFTER(filled));
  EXPECT_HELD(second);
  t_gate_open(gate);
  t_wait_all(AFTER(first, second));
  EXPECT_EACH(copies[0], int, 5);
  EXPECT_EACH(copies[1], int, 5);
}

CASE(barrier_after_barrier, RULE(queue_barrier),
     "A barrier that directly follows another keeps its own wait list", NEEDS(T_BARRIERS)) {
  t_queue source = t_queue_new(), sink = t_queue_with(T_IN_ORDER);
  t_mem data = t_device_array(int, COUNT), copy = t_device_array(int, COUNT);
  t_gate gate = t_gate_closed();
  t_event filled = t_fill(source, data, int, 5, AFTER(gate.event));
  t_barrier(sink, NOW);
  t_barrier(sink, AFTER(filled));
  t_event copied = t_copy(sink, copy, data, NOW);
  EXPECT_HELD(copied);
  t_gate_open(gate);
  t_wait(copied);
  EXPECT_EACH(copy, int, 5);
}

CASE(already_running, RULE(depends_on), "A command waits for a kernel that has already started") {
  t_queue source = t_queue_new(), sink = t_queue_new();
  t_mem seen = t_device_array(uint32_t, 1);
  // Longer each time, until the kernel is seen to run both before and after the submission.
  for (uint32_t rounds = 1 << 16; rounds <= 1 << 24; rounds *= 4) {
    t_mem data = t_upload((uint32_t[]){0, 1}, 2 * sizeof(uint32_t));
    t_event kernel = t_launch(source, "core.slow", RANGE(1), ARGS(data, rounds), NOW);
    t_flush(source);
    // Bounded, since SYCL need not start a command until a thread waits.
    for (int polls = 0; polls < 500 && t_event_status(kernel) == T_SUBMITTED; ++polls)
      t_sleep_ms(1);
    bool running = t_event_status(kernel) == T_RUNNING;
    t_event copied = t_copy(sink, seen, t_elements(data, uint32_t, 0, 1), AFTER(kernel));
    t_flush(sink);
    t_sleep_ms(5);
    running &= t_event_status(kernel) == T_RUNNING;
    t_wait_all(AFTER(kernel, copied));
    EXPECT_EACH(seen, uint32_t, 1);
    if (running || t_device()->type != T_CPU)
      break;
  }
}
