// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// An in-order queue orders every kind of command, with no event between them.
#include <syclit/ordering.h>

CASE(plain, RULE(in_order), "No command overtakes another in an in-order queue") {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_QUEUE, .flags = T_IN_ORDER);
}

CASE(profiled, RULE(in_order), "A queue that is also profiled stays in order", NEEDS(T_PROFILING)) {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_QUEUE, .flags = T_IN_ORDER | T_PROFILED,
                 .usual_gate = true);
}

CASE(with_wait_list, RULE(in_order),
     "A wait list adds to the queue's order and does not replace it") {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_QUEUE, .flags = T_IN_ORDER, .before = 1);
}

CASE(without_events, RULE(in_order), "Commands that ask for no event stay in order") {
  EXPECT_ORDERED(t_specimens(T_COMMANDS), T_BY_QUEUE, .flags = T_IN_ORDER | T_NO_EVENTS);
}

// https://github.com/intel/llvm/issues/6840
// Only SYCL has shortcuts.
CASE(shortcuts, RULE(in_order), "A queue's shortcuts keep their place in it", NEEDS(T_SYCL)) {
  EXPECT_ORDERED(t_specimens(T_COMMANDS | T_TASKS), T_BY_QUEUE, .flags = T_IN_ORDER | T_SHORTCUTS);
}
