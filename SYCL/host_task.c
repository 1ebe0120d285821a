// Host tasks among buffers, threads and the clock.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

#include <stdatomic.h>

CASE(runs_without_a_wait, RULE(host_task_progress),
     "A host task behind a kernel runs although the host never waits for it") {
  grid data = grid_new();
  t_queue queue = t_queue_new();
  update(queue, data, NOW);
  t_event task = write_by(BY_HOST_TASK, queue, data, NOW);
  t_event kernel = update(queue, data, NOW);
  EXPECT(t_completes(task));
  EXPECT(t_completes(kernel));
  EXPECT_GRID(data);
}

CASE(in_order_with_accessors, RULE(sycl_in_order_mixed),
     "An in-order queue orders a host task and a command that share no buffer") {
  EACH_WRITER(writer) for (int task_first = 0; task_first < 2; ++task_first) {
    ROW("a host task %s a %s", task_first ? "before" : "after", use_names[writer]);
    t_queue queue = t_queue_with(T_IN_ORDER);
    grid first = grid_new(), second = grid_new();
    t_gate gate = t_gate_closed();
    write_by(task_first ? BY_HOST_TASK : writer, queue, first, AFTER(gate.event));
    EXPECT_HELD(write_by(task_first ? writer : BY_HOST_TASK, queue, second, NOW));
    t_gate_open(gate);
    EXPECT_GRID(second);
  }
}

static void count_run(void *runs) { ++*(atomic_int *)runs; }

CASE(outlives_its_handles, RULE(queue_destructor),
     "A held host task runs once after its queue and its event are gone") {
  atomic_int *runs = T_SCRATCH(atomic_int, 1);
  t_queue queue = t_queue_new(), other = t_queue_new();
  t_gate gate = t_gate_closed();
  t_event task = t_host_task(queue, count_run, runs, AFTER(gate.event));
  t_event next = t_host_task(other, count_run, runs, AFTER(task));
  t_release(task);
  t_release(queue);
  t_gate_open(gate);
  t_wait(next);
  EXPECT_EQ(*runs, 2);
}

static void pause_briefly(void *elapsed) {
  uint64_t start = t_now_ns();
  t_sleep_ms(10);
  *(uint64_t *)elapsed = t_now_ns() - start;
}

// https://github.com/intel/llvm/issues/11504
CASE(shares_the_device_clock, RULE(sycl_profiling_timebase),
     "A host task's times span its run, on the clock of the commands around it",
     NEEDS(T_PROFILING)) {
  t_queue queue = t_queue_with(T_PROFILED | T_IN_ORDER);
  t_mem data = t_device_array(int, 64);
  uint64_t *elapsed = T_SCRATCH(uint64_t, 1);
  t_event first = t_memset(queue, data, 1, NOW);
  t_event task = t_host_task(queue, pause_briefly, elapsed, NOW);
  t_event last = t_memset(queue, data, 2, NOW);
  t_finish(queue);
  t_times before = t_event_times(first), during = t_event_times(task), after = t_event_times(last);
  // The specification promises one timebase and no accuracy, so allow the clocks a second.
  const uint64_t slack = 1000000000;
  EXPECT_GE(during.end - during.start, 0.5 * *elapsed);
  EXPECT_LE(before.end, during.start + slack);
  EXPECT_LE(during.end, after.start + slack);
}

// The copy reaches the driver from the task's thread while this one already waits for it.
// https://github.com/intel/llvm/issues/14623
CASE(wait_races_with_release, RULE(event_wait),
     "A wait on a copy behind a host task never returns before the copy") {
  t_queue queue = t_queue_new();
  t_mem from = t_array(T_HOST, atomic_int, 1), to = t_array(T_HOST, int, 1);
  t_write(from, &(int){0});
  bool right = true;
  for (int round = 1; round <= 500 && right; ++round) {
    t_event task = t_host_task(queue, count_run, t_pointer(from), NOW);
    t_wait_only(AFTER(t_copy(queue, to, from, AFTER(task))));
    right = EXPECT_EACH(to, int, round);
  }
}
