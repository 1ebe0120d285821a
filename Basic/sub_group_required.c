// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A kernel that requires sub-groups of 16. https://github.com/pocl/pocl/issues/2181
#include <syclit.h>

#include "sub_group_view.h"

#ifdef SYCLIT_DEVICE
#if HAS_REQUIRED_SUB_GROUPS
SUB_GROUP_KERNEL(1, sixteen, 16, GLOBAL sub_group_view *views) { RECORD_SUB_GROUP(views); }
#endif
#else
static bool has_size(size_t size) {
  const size_t *sizes = t_device()->sub_group_sizes;
  for (size_t i = 0; i < T_COUNT(t_device()->sub_group_sizes) && sizes[i]; ++i)
    if (sizes[i] == size)
      return true;
  return false;
}

static void require_sixteen(void) {
  bool has_list = t_device()->sub_group_sizes[0] != 0;
  if (has_list ? !has_size(16) : TRY(t_kernel_load("sixteen")) != T_OK)
    t_skip("the device has no sub-groups of 16");
}

CASE(sizes_are_listed, RULE(required_sub_group), "A device lists the sizes that may be required",
     NEEDS(T_REQUIRED_SUB_GROUPS)) {
  EXPECT_GT(t_device()->sub_group_sizes[0], 0);
}

CASE(kernel_has_required_size, RULE(required_sub_group), "A group of 64 has four sub-groups of 16",
     NEEDS(T_REQUIRED_SUB_GROUPS)) {
  require_sixteen();
  sub_group_view seen = expect_partition("sixteen", RANGE(64));
  EXPECT_EQ(seen.max_size, 16);
  EXPECT_EQ(seen.count, 4);
}

CASE(small_group, RULE(required_sub_group), "A group below the required size is one sub-group",
     NEEDS(T_REQUIRED_SUB_GROUPS)) {
  require_sixteen();
  sub_group_view seen = expect_partition("sixteen", RANGE(3));
  EXPECT_EQ(seen.count, 1);
}

CASE(last_is_partial, RULE(required_sub_group), "The items left over form one more sub-group",
     NEEDS(T_REQUIRED_SUB_GROUPS)) {
  require_sixteen();
  sub_group_view seen = expect_partition("sixteen", RANGE(35));
  EXPECT_EQ(seen.count, 3);
}

CASE(host_is_told_required_size, RULE(required_sub_group),
     "The host is told the required size, and how many such sub-groups a group has",
     NEEDS(T_REQUIRED_SUB_GROUPS)) {
  require_sixteen();
  t_kernel_info told = t_kernel_query("sixteen", RANGE(64));
  EXPECT_EQ(told.required_sub_group, 16);
  EXPECT_EQ(told.max_sub_group_size, 16);
  if (told.sub_group_count)
    EXPECT_EQ(told.sub_group_count, 4);
}

#endif
