// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A driver may do a tiny command on the spot, and split or stage a large one. Both keep their
// order.
#include <syclit/ordering.h>

CASE(tiny, RULE(depends_on), "A command on four bytes waits like any other") {
  t_specimen *tiny = t_specimens_sized(T_WORK, 4);
  EXPECT_ORDERED(tiny, T_BY_EVENT, .across = true, .usual_gate = true);
  EXPECT_ORDERED(tiny, T_BY_QUEUE, .flags = T_IN_ORDER, .usual_gate = true);
}

CASE(tiny_blocking, RULE(blocking_order), "A blocking command on four bytes waits like any other") {
  t_specimen *tiny = t_specimens_sized(T_BLOCKING, 4);
  EXPECT_ORDERED(tiny, T_BY_EVENT, .across = true, .usual_gate = true);
  EXPECT_ORDERED(tiny, T_BY_QUEUE, .flags = T_IN_ORDER, .usual_gate = true);
}

CASE(large, RULE(depends_on), "All of a large command waits, and all of it is waited for") {
  EXPECT_ORDERED(t_specimens_sized(T_WORK, ((size_t)1 << 20) + 4096), T_BY_EVENT, .across = true,
                 .usual_gate = true);
}
