// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Every kind of command straight after every other. A driver may send two kinds to different
// engines, and join only some pairs of them.
#include <syclit/ordering.h>

CASE(by_event, RULE(depends_on), "An event orders each pair of commands") {
  EXPECT_PAIRS_ORDERED(t_specimens(T_COMMANDS), t_specimens(T_COMMANDS), T_BY_EVENT, .across = true,
                       .usual_gate = true);
}

CASE(by_queue, RULE(in_order), "An in-order queue orders each pair of commands") {
  EXPECT_PAIRS_ORDERED(t_specimens(T_COMMANDS), t_specimens(T_COMMANDS), T_BY_QUEUE,
                       .flags = T_IN_ORDER, .usual_gate = true);
}

CASE(after_host_task, RULE(host_task_order), "Each command waits for a host task before it") {
  t_specimen *tasks = t_specimens(T_TASKS), *commands = t_specimens(T_WORK | T_MARKERS | T_TASKS);
  EXPECT_PAIRS_ORDERED(tasks, commands, T_BY_EVENT, .usual_gate = true);
  EXPECT_PAIRS_ORDERED(tasks, commands, T_BY_QUEUE, .flags = T_IN_ORDER, .usual_gate = true);
}

CASE(before_host_task, RULE(host_task_order), "A host task waits for each command before it") {
  t_specimen *tasks = t_specimens(T_TASKS), *commands = t_specimens(T_COMMANDS);
  EXPECT_PAIRS_ORDERED(commands, tasks, T_BY_EVENT, .usual_gate = true);
  EXPECT_PAIRS_ORDERED(commands, tasks, T_BY_QUEUE, .flags = T_IN_ORDER, .usual_gate = true);
}
