// Barriers whose group also calls depends_on: https://github.com/intel/llvm/pull/23231
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include <syclit/sycl.h>

static void store_one(void *flag) { *(int *)flag = 1; }

// A held command in another queue, which stores 1 in `flag`.
static t_event held_store(bool by_task, t_mem flag, t_gate gate) {
  t_write(flag, &(int){0});
  if (by_task)
    return t_host_task(t_queue_new(), store_one, t_pointer(flag), AFTER(gate.event));
  return t_launch(t_queue_new(), "core.set", RANGE(1), ARGS(flag, 1), AFTER(gate.event));
}

static void expect_waits_for_dependency(const t_after *list) {
  for (unsigned flags = 0; flags <= T_IN_ORDER; ++flags)
    for (int by_task = 0; by_task < 2; ++by_task) {
      ROW("after a %s, %s", by_task ? "host task" : "kernel", flags ? "in order" : "out of order");
      t_mem flag = t_array(T_HOST, int, 1);
      t_gate gate = t_gate_closed();
      t_event store = held_store(by_task, flag, gate);
      t_gate_open_later(gate);
      t_wait_only(AFTER(t_barrier_group(t_queue_with(flags), list, AFTER(store))));
      if (EXPECT(t_gate_is_open(gate)))
        EXPECT_EACH(flag, int, 1);
      t_wait(store);
    }
}

CASE(empty_list, RULE(sycl_barrier_depends_on),
     "A barrier with an empty wait list still waits for what it depends on") {
  expect_waits_for_dependency(&NOW);
}

// https://github.com/intel/llvm/pull/18139
CASE(no_list, RULE(sycl_barrier_depends_on),
     "A barrier with no wait list waits for what it depends on in another queue") {
  expect_waits_for_dependency(NULL);
}

CASE(other_list, RULE(sycl_barrier_depends_on),
     "A barrier with a wait list also waits for what it depends on") {
  t_event done = t_memset(t_queue_new(), t_device_array(int, 1), 0, NOW);
  expect_waits_for_dependency(&AFTER(done));
}

CASE(complete_after_queue_wait, RULE(sycl_barrier_status),
     "A barrier with an empty wait list is complete once its queue has been waited for") {
  t_mem flag = t_array(T_HOST, int, 1);
  bool complete = true;
  t_row("after a host task");
  // The fault is a race, so give it many chances.
  for (int round = 0; round < 100 && complete; ++round) {
    t_queue queue = t_queue_with(round % 2 ? T_IN_ORDER : 0);
    t_gate gate = t_gate_closed();
    t_event barrier = t_barrier_group(queue, &NOW, AFTER(held_store(true, flag, gate)));
    t_gate_open_later(gate);
    t_finish_only(queue);
    complete = EXPECT_EQ(t_event_status(barrier), T_COMPLETE);
  }
}

// https://github.com/intel/llvm/pull/12951
CASE(list_of_default_events, RULE(sycl_barrier_status),
     "A barrier on default-constructed events completes, and others can depend on it") {
  for (unsigned row = 0; row < 4; ++row) {
    ROW("%s, %s", row & 1 ? "in order" : "out of order", row & 2 ? "shortcut" : "group");
    t_queue queue = t_queue_with((row & 1 ? T_IN_ORDER : 0) | (row & 2 ? T_SHORTCUTS : 0));
    t_mem data = t_device_array(int, 64);
    t_event barrier = t_barrier(queue, AFTER(t_event_default(), t_event_default()));
    t_event second = t_barrier(t_queue_new(), AFTER(barrier));
    t_wait(t_fill(t_queue_new(), data, int, 5, AFTER(barrier, second)));
    EXPECT_EACH(data, int, 5);
    t_finish(queue);
    EXPECT_EQ(t_event_status(barrier), T_COMPLETE);
  }
}

// https://github.com/intel/llvm/pull/13094
CASE(waits_behind_host_accessor, RULE(queue_barrier),
     "A barrier waits for a command that a host accessor holds in the runtime") {
  t_queue queue = t_queue_new();
  t_mem buffer = t_array(T_BUFFER, int, 64), data = t_device_array(int, 64);
  void *mapped = t_map(queue, buffer, T_WRITE, NOW);
  t_fill(queue, buffer, int, 5, NOW);
  t_event barrier = t_barrier(queue, NOW);
  t_event later = t_fill(queue, data, int, 6, NOW);
  EXPECT_HELD(barrier);
  EXPECT_HELD(later);
  t_unmap(queue, buffer, mapped, NOW);
  t_wait(later);
  EXPECT_EACH(buffer, int, 5);
}

static void do_nothing(void *data) { (void)data; }

CASE(outlasts_earlier_host_task, RULE(host_task_barrier),
     "A barrier still holds later host tasks once an earlier one of its queue has ended",
     NEEDS(T_BARRIERS, T_NATIVE_GATES)) {
  t_queue queue = t_queue_new();
  t_mem data = t_device_array(int, 64);
  t_gate for_task = t_gate_closed(), for_barrier = t_gate_closed();
  t_event earlier = t_host_task(queue, do_nothing, NULL, AFTER(for_task.event));
  t_barrier(queue, AFTER(t_fill(t_queue_new(), data, int, 5, AFTER(for_barrier.event))));
  t_gate_open(for_task);
  t_wait(earlier);
  t_let_others_block(); // A runtime may tidy its queue after the task's event has completed.
  t_event later = t_host_task(queue, do_nothing, NULL, NOW);
  EXPECT_HELD(later);
}
