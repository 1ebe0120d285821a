// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A launch by nd_range has the groups that were asked for. Many ranges share a few group sizes,
// since some drivers compile a kernel again for each size.
#include "launch_items.h"

CASE(one_dimension, RULE(nd_range_items), "Each item of a 1D nd_range sees its group and ids") {
  static const size_t groups[] = {1, 2, 3, 4, 17, 64, 257};
  for (size_t i = 0; i < T_COUNT(groups); ++i) {
    expect_items(ND_RANGE(RANGE(groups[i] * 7), RANGE(7)));
    expect_items(ND_RANGE(RANGE(groups[i] * 16), RANGE(16)));
  }
}

CASE(two_dimensions, RULE(nd_range_items), "A 2D nd_range keeps its groups and ids in order") {
  // The last two could also be split with the group's sizes swapped.
  static const size_t groups[][2] = {{1, 1}, {1, 5}, {7, 1}, {2, 9}, {33, 2}, {4, 3}, {8, 9}};
  for (size_t i = 0; i < T_COUNT(groups); ++i)
    expect_items(ND_RANGE(RANGE(groups[i][0] * 3, groups[i][1] * 4), RANGE(3, 4)));
}

CASE(three_dimensions, RULE(nd_range_items), "A 3D nd_range keeps its groups and ids in order") {
  static const size_t groups[][3] = {{1, 1, 1}, {7, 1, 1}, {1, 7, 1},
                                     {1, 1, 7}, {5, 2, 3}, {6, 4, 3}};
  for (size_t i = 0; i < T_COUNT(groups); ++i)
    expect_items(
        ND_RANGE(RANGE(groups[i][0] * 2, groups[i][1] * 3, groups[i][2] * 4), RANGE(2, 3, 4)));
}

CASE(groups_of_one, RULE(nd_range_items), "Groups of one item are not merged into larger ones") {
  expect_items(ND_RANGE(RANGE(1), RANGE(1)));
  expect_items(ND_RANGE(RANGE(128), RANGE(1)));
  expect_items(ND_RANGE(RANGE(4, 6, 8), RANGE(1, 1, 1)));
  expect_items(ND_RANGE(RANGE(6, 1, 4), RANGE(1, 1, 1)));
}

CASE(held_launches_keep_their_shapes, RULE(nd_range_items),
     "Waiting launches of one kernel each keep the shape they were given") {
  watched launches[] = {watch(ND_RANGE(RANGE(112), RANGE(7))),
                        watch(ND_RANGE(RANGE(112), RANGE(16))),
                        watch(ND_RANGE(RANGE(48), RANGE(16))), watch(ND_RANGE(RANGE(7), RANGE(1)))};
  expect_seen_after_waiting(launches, T_COUNT(launches));
}
