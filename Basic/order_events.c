// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Every kind of command waits for an event, and is waited for through its own.
#include <syclit/ordering.h>

CASE(same_queue, RULE(depends_on), "An event orders any two commands of one queue") {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_EVENT);
}

CASE(across_queues, RULE(depends_on), "An event orders commands of different queues") {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_EVENT, .across = true);
}

CASE(across_in_order_queues, RULE(depends_on),
     "A command of an in-order queue still waits for an event of another queue") {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_EVENT, .flags = T_IN_ORDER, .across = true);
}

CASE(across_profiled_queues, RULE(depends_on), "Profiling takes no dependency away",
     NEEDS(T_PROFILING)) {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_EVENT, .flags = T_PROFILED, .across = true,
                 .usual_gate = true);
}

// Only SYCL has shortcuts.
CASE(shortcuts, RULE(queue_shortcuts), "A queue's shortcuts honour their events and return one",
     NEEDS(T_SYCL)) {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_EVENT, .flags = T_SHORTCUTS, .across = true);
}

CASE(advice, RULE(depends_on), "Advice about memory waits like any other command") {
  t_specimen *advice = t_specimens(T_ADVICE);
  EXPECT_ORDERED(advice, T_BY_EVENT, .across = true);
  EXPECT_ORDERED(advice, T_BY_QUEUE, .flags = T_IN_ORDER);
}
