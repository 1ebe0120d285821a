// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Each sorter of sycl_ext_oneapi_group_sort, on keys with repeats and both signs.
#include "sorts.h"

#include <stdlib.h>

static int key_at(size_t i) { return (int)((i + 1) * 37 % 23) * 1001 - 11011; }
static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static void expect_sorted(t_queue queue, sorter how, size_t count) {
  static const char *const names[] = {"joint, descending", "joint, radix", "over the group",
                                      "keys and values"};
  ROW_OR(return, "%s, %zu keys", names[how], count);
  int *keys = t_pointer(t_array(T_SHARED, int, count + 1)),
      *values = t_pointer(t_array(T_SHARED, int, count + 1));
  int *sorted = T_SCRATCH(int, count + 1);
  for (size_t i = 0; i <= count; ++i) {
    keys[i] = sorted[i] = key_at(i);
    values[i] = i < count ? (int)i : 0;
  }
  qsort(sorted, count, sizeof *sorted, ascending);
  CALL(sort_keys, queue, how, keys, values, count);
  EXPECT_THAT(values[count] == 0, "the sort wrote past the scratch memory that it asked for");
  EXPECT_EQ(keys[count], key_at(count));
  for (size_t i = 0; i < count; ++i) {
    ASSERT(EXPECT_EQ(keys[i], sorted[how == JOINT_DESCENDING ? count - 1 - i : i]));
    if (how == KEYS_AND_VALUES)
      ASSERT(EXPECT_EQ(key_at(values[i]), keys[i]));
  }
}

CASE(sorts, RULE(sycl_group_sort), "Each sorter sorts, within the scratch memory that it asks for",
     NEEDS(T_USM_SHARED)) {
  static const size_t counts[] = {1, 2, SORTING_ITEMS - 1, SORTING_ITEMS, SORTING_ITEMS + 1, 97};
  t_queue queue = t_queue_new();
  for (size_t i = 0; i < 2 * T_COUNT(counts); ++i)
    expect_sorted(queue, i % 2 ? JOINT_RADIX : JOINT_DESCENDING, counts[i / 2]);
  expect_sorted(queue, OVER_GROUP, SORTING_ITEMS);
  expect_sorted(queue, KEYS_AND_VALUES, SORTING_ITEMS);
}
