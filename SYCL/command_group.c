// What queue::submit does with a command group function, and the errors it must throw at once.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include <syclit.h>

#ifdef SYCLIT_DEVICE
SINGLE_TASK(task_with_local, LOCAL_PTR(int) tile) { tile[0] = 1; }
RANGE_KERNEL(1, range_with_local, LOCAL_PTR(int) tile) { tile[0] = 1; }
#else
#include "grid.h"

static t_group group_on(grid data, t_action action, t_ending ending) {
  return (t_group){action, all_of(data, T_READ_WRITE), .host = fresh_ints(INTS), .ending = ending};
}

// The group must throw, change nothing, and leave the queue and the buffer fit for use.
static void expect_abandoned(t_ending ending, t_error error) {
  t_queue queue = t_queue_with(T_IN_ORDER);
  for (t_action action = T_DO_KERNEL; action <= T_DO_FILL; ++action) {
    ROW("%s", action_names[action]);
    grid data = grid_new();
    t_group group = group_on(data, action, ending);
    EXPECT_ERROR(error, t_submit_group(queue, group, NOW));
    update(queue, data, NOW);
    t_finish(queue);
    EXPECT_GRID(data);
  }
}

CASE(two_commands, RULE(sycl_one_command), "A group with two commands is invalid") {
  for (t_action action = T_DO_KERNEL; action <= T_DO_FILL; ++action) {
    ROW("%s", action_names[action]);
    t_group group = group_on(grid_new(), action, T_THEN_SECOND_COMMAND);
    EXPECT_ERROR(T_ERR_INVALID, t_submit_group(t_queue_new(), group, NOW));
  }
}

CASE(two_commands_run_nothing, RULE(sycl_group_function_throws),
     "Neither command of a group with two runs") {
  expect_abandoned(T_THEN_SECOND_COMMAND, T_ANY_ERROR);
}

CASE(
    function_throws, RULE(sycl_group_function_throws),
    "An exception from the group's function leaves submit as it is, and the command does not run") {
  expect_abandoned(T_THEN_THROW, T_ERR_ACCESSOR);
}

CASE(function_runs_once, RULE(sycl_group_function_once),
     "The group's function has run once when submit returns, with a secondary queue too") {
  for (int fallback = 0; fallback < 2; ++fallback) {
    ROW("%s secondary queue", fallback ? "a" : "no");
    grid data = grid_new();
    int *calls = T_SCRATCH(int, 1);
    t_group group =
        modelled(data, (t_group){T_DO_KERNEL, all_of(data, T_READ_WRITE), .calls = calls});
    t_gate gate = t_gate_closed();
    t_submit_with_fallback(t_queue_new(), fallback ? t_queue_new() : NULL, group,
                           AFTER(gate.event));
    EXPECT_EQ(*calls, 1);
    t_gate_open(gate);
    EXPECT_GRID(data);
    EXPECT_EQ(*calls, 1);
  }
}

CASE(local_memory_needs_nd_range, RULE(sycl_local_accessor_form),
     "A local accessor in a single_task or a plain parallel_for is a kernel_argument error") {
  t_queue queue = t_queue_new();
  EXPECT_ERROR(T_ERR_KERNEL_ARGUMENT,
               t_launch(queue, "task_with_local", RANGE(1), ARGS(LOCAL_BYTES(4)), NOW));
  EXPECT_ERROR(T_ERR_KERNEL_ARGUMENT,
               t_launch(queue, "range_with_local", RANGE(1), ARGS(LOCAL_BYTES(4)), NOW));
}
#endif
