// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A host task is ordered like any other command.
#include <syclit/ordering.h>

CASE(by_event, RULE(host_task_order), "Events order a host task between two copies") {
  t_specimen *tasks = t_specimens(T_TASKS);
  EXPECT_ORDERED(tasks, T_BY_EVENT);
  EXPECT_ORDERED(tasks, T_BY_EVENT, .flags = T_IN_ORDER, .across = true, .usual_gate = true);
  EXPECT_ORDERED(tasks, T_BY_LISTED_MARKER, .across = true, .usual_gate = true);
}

// https://github.com/intel/llvm/issues/6840
CASE(by_queue, RULE(host_task_order), "An in-order queue orders a host task between two copies") {
  t_specimen *tasks = t_specimens(T_TASKS);
  EXPECT_ORDERED(tasks, T_BY_QUEUE, .flags = T_IN_ORDER);
  EXPECT_ORDERED(tasks, T_BY_QUEUE, .flags = T_IN_ORDER | T_NO_EVENTS, .usual_gate = true);
}

CASE(by_barrier, RULE(host_task_barrier), "A host task waits for a barrier before it") {
  EXPECT_PAIRS_ORDERED(t_specimens(T_WORK), t_specimens(T_TASKS), T_BY_BARRIER, .usual_gate = true);
}

CASE(by_wait, RULE(host_task_order), "A wait on a host task's event, or on its queue, covers it") {
  t_specimen *tasks = t_specimens(T_TASKS);
  EXPECT_ORDERED(tasks, T_BY_EVENT_WAIT, .across = true, .usual_gate = true);
  EXPECT_ORDERED(tasks, T_BY_QUEUE_WAIT, .across = true, .usual_gate = true);
  EXPECT_ORDERED(tasks, T_BY_QUEUE_WAIT, .flags = T_IN_ORDER | T_NO_EVENTS, .usual_gate = true);
}
