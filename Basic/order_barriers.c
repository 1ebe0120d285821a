// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Barriers and markers order every kind of command in an out-of-order queue.
#include <syclit/ordering.h>

CASE(bare_barrier, RULE(queue_barrier),
     "A barrier separates what comes before it from what follows") {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_BARRIER);
}

CASE(barrier_before_wait_list, RULE(queue_barrier),
     "A barrier also holds back a command that has a wait list of its own") {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_BARRIER, .before = 1, .usual_gate = true);
}

CASE(barrier_without_events, RULE(queue_barrier), "A barrier orders commands that have no events") {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_BARRIER, .flags = T_NO_EVENTS, .usual_gate = true);
}

CASE(listed_barrier, RULE(queue_barrier),
     "A barrier holds its queue back until an event of another queue completes") {
  t_specimen *commands = t_specimens(T_COMMANDS);
  EXPECT_ORDERED(commands, T_BY_LISTED_BARRIER, .across = true);
  EXPECT_ORDERED(commands, T_BY_LISTED_BARRIER, .flags = T_IN_ORDER, .across = true,
                 .usual_gate = true);
}

CASE(bare_marker, RULE(queue_marker), "A marker with no wait list stands for all before it") {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_MARKER, .across = true);
}

CASE(listed_marker, RULE(queue_marker), "A marker passes its dependencies on") {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_LISTED_MARKER, .across = true);
}
