// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A blocking transfer or map returns only after all that it is ordered behind.
#include <syclit/ordering.h>

CASE(behind_event, RULE(blocking_order), "A blocking command waits for its wait list") {
  t_specimen *blocking = t_specimens(T_BLOCKING);
  EXPECT_ORDERED(blocking, T_BY_EVENT);
  EXPECT_ORDERED(blocking, T_BY_EVENT, .flags = T_IN_ORDER, .across = true);
}

CASE(behind_one_of_several, RULE(blocking_order),
     "A blocking command waits for its whole wait list") {
  EXPECT_ORDERED(t_specimens(T_BLOCKING), T_BY_EVENT, .across = true, .before = 17, .behind = 1,
                 .usual_gate = true);
}

CASE(behind_queue, RULE(blocking_order),
     "A blocking command keeps its place in an in-order queue") {
  t_specimen *blocking = t_specimens(T_BLOCKING);
  EXPECT_ORDERED(blocking, T_BY_QUEUE, .flags = T_IN_ORDER);
  EXPECT_ORDERED(blocking, T_BY_QUEUE, .flags = T_IN_ORDER | T_NO_EVENTS, .usual_gate = true);
}

CASE(behind_barrier, RULE(queue_barrier), "A blocking command waits for a barrier before it") {
  EXPECT_ORDERED(t_specimens(T_BLOCKING), T_BY_BARRIER, .usual_gate = true);
}
