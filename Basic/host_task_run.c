// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A host task runs once, by itself, and holds its dependants for as long as it runs.
#include <syclit.h>

#include <stdatomic.h>

static void count_call(void *calls) { ++*(atomic_int *)calls; }

CASE(once_each, RULE(host_task_order), "Each of many host tasks runs once, with its own data") {
  enum { COUNT = 70 };
  atomic_int *calls = T_SCRATCH(atomic_int, COUNT);
  t_queue queue = t_queue_new();
  t_mem spare = t_device_array(int, 2);
  t_event first = t_fill(queue, t_elements(spare, int, 0, 1), int, 0, NOW);
  t_event second = t_fill(queue, t_elements(spare, int, 1, 1), int, 0, NOW);
  for (int i = 0; i < COUNT; ++i)
    t_host_task(queue, count_call, &calls[i], i % 2 ? AFTER(first, second) : NOW);
  t_finish(queue);
  EXPECT_EACH(t_plain(calls, COUNT * sizeof(int)), int, 1);
}

CASE(without_a_wait, RULE(host_task_progress), "A host task runs though nobody waits for it") {
  atomic_int *calls = T_SCRATCH(atomic_int, 1);
  t_queue queue = t_queue_new();
  t_mem spare = t_device_array(int, 1);
  t_gate gate = t_gate_closed();
  t_event filled = t_fill(queue, spare, int, 0, AFTER(gate.event));
  t_event task = t_host_task(queue, count_call, calls, AFTER(filled));
  EXPECT_HELD(task);
  EXPECT_EQ(*calls, 0);
  t_gate_open(gate);
  EXPECT(t_completes(task));
  EXPECT_EQ(*calls, 1);
}

CASE(complete_on_return, RULE(host_task_order),
     "A host task's event is complete only once the task has returned") {
  t_gate running = t_gate_of(T_GATE_HOST);
  EXPECT_HELD(running.event);
  t_gate_open(running);
  t_wait(running.event);
  EXPECT_EQ(t_event_status(running.event), T_COMPLETE);
}

static void triple(void *values) {
  for (int i = 0; i < 64; ++i)
    ((uint32_t *)values)[i] *= 3;
}

CASE(alternating, RULE(host_task_order), "Host tasks and kernels take turns on the same memory",
     NEEDS(T_USM_HOST)) {
  t_mem data = t_array(T_HOST, uint32_t, 64);
  for (unsigned flags = 0; flags <= T_IN_ORDER; flags += T_IN_ORDER) {
    ROW("%s", flags ? "in order" : "by events");
    t_queue queue = t_queue_with(flags);
    uint32_t expected = 0;
    t_event last = t_fill(queue, data, uint32_t, 0, NOW);
    for (uint32_t turn = 1; turn <= 20; ++turn) {
      last = t_launch(queue, "core.affine", RANGE(64), ARGS(data, data, 1U, turn),
                      flags ? NOW : AFTER(last));
      last = t_host_task(queue, triple, t_pointer(data), flags ? NOW : AFTER(last));
      expected = (expected + turn) * 3;
    }
    t_wait(last);
    EXPECT_EACH(data, uint32_t, expected);
  }
}
