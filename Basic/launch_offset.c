// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// An offset is added to global ids, and changes nothing else.
#include "launch_items.h"

static t_shape line_from(size_t offset) {
  return OFFSET(ND_RANGE(RANGE(48), RANGE(16)), RANGE(offset));
}

CASE(range_offsets, RULE(launch_offset), "The ids of a range start at its offset",
     NEEDS(T_GLOBAL_OFFSETS)) {
  expect_items(OFFSET(RANGE(4099), RANGE(5)));
  expect_items(OFFSET(RANGE(5, 12), RANGE(100, 7)));
  expect_items(OFFSET(RANGE(3, 5, 7), RANGE(11, 2, 300)));
}

CASE(nd_range_offsets, RULE(launch_offset),
     "An offset moves no local or group id, even if it is no multiple of the group",
     NEEDS(T_GLOBAL_OFFSETS)) {
  static const size_t offsets[] = {1, 16, 21, 48, 257, 65537, (1 << 24) + 3, INT32_MAX - 64};
  for (size_t i = 0; i < T_COUNT(offsets); ++i)
    expect_items(line_from(offsets[i]));
}

CASE(each_dimension_has_its_own, RULE(launch_offset),
     "Each dimension takes its own offset, also where the others have none",
     NEEDS(T_GLOBAL_OFFSETS)) {
  for (size_t set = 1; set < 8; ++set) {
    size_t first = set & 1 ? 5 : 0, second = set & 2 ? 70001 : 0, third = set & 4 ? 13 : 0;
    expect_items(OFFSET(ND_RANGE(RANGE(4, 9, 8), RANGE(2, 3, 4)), RANGE(first, second, third)));
    if (set < 4)
      expect_items(OFFSET(ND_RANGE(RANGE(6, 12), RANGE(3, 4)), RANGE(first, second)));
  }
}

CASE(offset_belongs_to_one_launch, RULE(launch_offset),
     "An offset reaches neither an earlier launch that still waits nor a later one",
     NEEDS(T_GLOBAL_OFFSETS)) {
  watched launches[] = {watch(line_from(0)), watch(line_from(9)), watch(line_from(1000)),
                        watch(line_from(0))};
  expect_seen_after_waiting(launches, T_COUNT(launches));
}
