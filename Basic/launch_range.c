// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A launch by range runs each item once, whatever groups the subject picks.
#include "launch_items.h"

CASE(one_dimension, RULE(range_items), "Each item of a 1D range runs once, with its id and range") {
  // Runtimes round ranges of a thousand items or more up, and must hide the extra items.
  static const size_t sizes[] = {1, 3, 64, 257, 4099};
  for (size_t i = 0; i < T_COUNT(sizes); ++i)
    expect_items(RANGE(sizes[i]));
}

CASE(two_dimensions, RULE(range_items), "A 2D range keeps its sizes and ids in order") {
  expect_items(RANGE(5, 12));
  expect_items(RANGE(1031, 3));
  expect_items(RANGE(256, 5)); // https://github.com/intel/llvm/issues/10051
}

CASE(three_dimensions, RULE(range_items), "A 3D range keeps its sizes and ids in order") {
  expect_items(RANGE(3, 5, 7));
  expect_items(RANGE(17, 4, 2));
}

CASE(flat_dimensions, RULE(range_items), "A dimension of size one keeps its place") {
  expect_items(RANGE(1, 1));
  expect_items(RANGE(7, 1));
  expect_items(RANGE(1, 7, 1));
  expect_items(RANGE(5, 1, 3));
}

CASE(single_task_runs_once, RULE(single_task), "A single task runs exactly once") {
  t_mem count = t_upload(T_SCRATCH(uint32_t, 1), sizeof(uint32_t));
  t_queue queue = t_queue_new();
  for (uint32_t launches = 1; launches <= 3; ++launches) {
    t_wait(t_launch(queue, "items.single", RANGE(1), ARGS(count), NOW));
    EXPECT_EACH(count, uint32_t, launches);
  }
}
