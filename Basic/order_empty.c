// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A command with nothing to do still waits, and is waited for. An early return for size zero must
// not drop the dependencies.
#include <syclit/ordering.h>

CASE(by_event, RULE(empty_command_order), "An empty command passes its dependencies on") {
  EXPECT_ORDERED(t_specimens(T_EMPTY), T_BY_EVENT, .across = true);
}

CASE(by_queue, RULE(empty_command_order),
     "An empty command completes after those before it in an in-order queue") {
  EXPECT_ORDERED(t_specimens(T_EMPTY), T_BY_QUEUE, .flags = T_IN_ORDER);
}

CASE(by_barrier, RULE(queue_barrier), "An empty command completes after a barrier before it") {
  EXPECT_ORDERED(t_specimens(T_EMPTY), T_BY_BARRIER, .usual_gate = true);
}

CASE(by_wait, RULE(empty_command_order), "A wait on an empty command covers its dependencies") {
  t_specimen *empty = t_specimens(T_EMPTY);
  EXPECT_ORDERED(empty, T_BY_EVENT_WAIT, .across = true);
  EXPECT_ORDERED(empty, T_BY_QUEUE_WAIT, .across = true);
}

// Only SYCL has shortcuts.
CASE(shortcuts, RULE(queue_shortcuts), "An empty shortcut passes its dependencies on",
     NEEDS(T_SYCL)) {
  t_specimen *empty = t_specimens(T_EMPTY);
  EXPECT_ORDERED(empty, T_BY_EVENT, .flags = T_SHORTCUTS, .across = true);
  EXPECT_ORDERED(empty, T_BY_QUEUE, .flags = T_IN_ORDER | T_SHORTCUTS);
}
