// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Sub-groups partition their group, as the host was told they would.
#include <syclit.h>

#include "sub_group_view.h"

#ifdef SYCLIT_DEVICE
#if HAS_SUB_GROUPS
ND_KERNEL(1, line, GLOBAL sub_group_view *views) { RECORD_SUB_GROUP(views); }
ND_KERNEL(3, box, GLOBAL sub_group_view *views) { RECORD_SUB_GROUP(views); }
#endif
#else
CASE(whole_sub_groups, RULE(sub_group_ids), "Each item is in one sub-group and has its own id",
     NEEDS(T_SUB_GROUPS)) {
  expect_partition("line", RANGE(64));
}

CASE(partial_sub_groups, RULE(sub_group_ids), "A sub-group that is not full knows its own size",
     NEEDS(T_SUB_GROUPS)) {
  expect_partition("line", RANGE(3));
  expect_partition("line", RANGE(67));
}

CASE(three_dimensions, RULE(sub_group_ids), "Sub-groups partition a group of three dimensions",
     NEEDS(T_SUB_GROUPS)) {
  expect_partition("box", RANGE(2, 3, 7));
}

static void expect_agreement(const char *kernel, t_shape group) {
  sub_group_view seen = expect_partition(kernel, group);
  t_kernel_info told = t_kernel_query(kernel, group);
  EXPECT_LE(seen.size, told.max_sub_group_size);
  if (told.sub_group_count) { // Only then are the answers about this very group.
    EXPECT_EQ(told.sub_group_count, seen.count);
    EXPECT_EQ(told.max_sub_group_size, seen.max_size);
  }
}

CASE(host_and_kernel_agree, RULE(sub_group_query),
     "A kernel has the sub-groups that the host was told of", NEEDS(T_SUB_GROUPS)) {
  expect_agreement("line", RANGE(64));
  expect_agreement("line", RANGE(67));
  expect_agreement("line", RANGE(3));
  expect_agreement("box", RANGE(2, 3, 7));
}

CASE(no_size_is_required, RULE(required_sub_group),
     "A kernel that requires no sub-group size reports none", NEEDS(T_REQUIRED_SUB_GROUPS)) {
  t_kernel_info told = t_kernel_query("line", RANGE(64));
  EXPECT_EQ(told.required_sub_group, 0);
}
#endif
