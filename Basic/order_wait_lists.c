// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Every kind of command honours each entry of its wait list, however long that is.
#include <syclit/ordering.h>

static void expect_position(t_specimen *commands, size_t before, size_t behind, bool pending) {
  EXPECT_ORDERED(commands, T_BY_EVENT, .across = true, .before = before, .behind = behind,
                 .pending = pending, .usual_gate = true);
}

CASE(among_complete, RULE(depends_on), "One pending event among complete ones holds a command") {
  t_specimen *commands = t_specimens(T_COMMANDS);
  expect_position(commands, 0, 1, false);
  expect_position(commands, 1, 0, false);
  expect_position(commands, 1, 1, false);
}

CASE(among_pending, RULE(depends_on),
     "A command waits for the last of its events to complete, wherever that is listed") {
  t_specimen *commands = t_specimens(T_COMMANDS);
  expect_position(commands, 0, 2, true);
  expect_position(commands, 1, 1, true);
  expect_position(commands, 2, 0, true);
}

// A limit of 8, 16 or 256 entries, kept from either end, loses one of these.
CASE(in_long_list, RULE(depends_on), "No end of a long wait list is cut off") {
  t_specimen *commands = t_specimens(T_COMMANDS);
  expect_position(commands, 0, 257, false);
  expect_position(commands, 257, 0, false);
}

CASE(for_host_task, RULE(host_task_order), "A host task honours each entry of its wait list") {
  t_specimen *tasks = t_specimens(T_TASKS);
  expect_position(tasks, 0, 1, false);
  expect_position(tasks, 1, 1, false);
  expect_position(tasks, 65, 0, false);
}
