// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The host waits for every kind of command.
#include <syclit/ordering.h>

CASE(for_event, RULE(event_wait), "A wait on any command's event returns when its work is done") {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_EVENT_WAIT, .across = true);
}

CASE(for_out_of_order_queue, RULE(queue_wait), "A wait on a queue covers any command") {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_QUEUE_WAIT, .across = true);
}

CASE(for_in_order_queue, RULE(queue_wait), "A wait on an in-order queue covers any last command") {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_QUEUE_WAIT, .flags = T_IN_ORDER, .across = true);
}

CASE(for_queue_without_events, RULE(queue_wait),
     "A wait on a queue covers commands with no event") {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_QUEUE_WAIT, .flags = T_IN_ORDER | T_NO_EVENTS,
                 .usual_gate = true);
}
