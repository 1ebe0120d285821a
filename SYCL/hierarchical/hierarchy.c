// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// parallel_for_work_group, with loops over fewer, as many and more items than the group has.
#include "hierarchy.h"

#include <string.h>

static void expect_group(const hierarchy *shape, const group_record *record, size_t group) {
  const size_t *logical = shape->logical[0] ? shape->logical : shape->physical;
  const int count = (int)(logical[0] * logical[1]), base = 100 * (int)group + 1;
  const size_t group_id[] = {group / shape->groups[1], group % shape->groups[1]};
  EXPECT_EQ(record->runs, 1);
  EXPECT_EQ(record->sum, count * base + count * (count - 1) / 2.0);
  if (shape->physical[0])
    EXPECT(memcmp(record->physical, shape->physical, sizeof record->physical) == 0);
  for (int i = 0; i < MOST_ITEMS; ++i) {
    ASSERT(EXPECT_EQ(record->items[i].visits, i < count));
    if (i >= count)
      continue;
    ASSERT(EXPECT_EQ(record->items[i].neighbour, base + (i + 1) % count) &&
           EXPECT(record->items[i].kept));
    for (int d = 0; d < 2; ++d) {
      size_t physical = (d ? i % logical[1] : i / logical[1]) % record->physical[d];
      ASSERT(EXPECT_EQ(record->items[i].logical_range[d], logical[d]) &&
             EXPECT_EQ(record->items[i].physical[d], physical) &&
             EXPECT_EQ(record->items[i].global[d], group_id[d] * record->physical[d] + physical));
    }
  }
}

CASE(
    scopes, RULE(sycl_hierarchical),
    "Group code runs once and shares its variables, and each loop visits each item before the next",
    NEEDS(T_USM_SHARED)) {
  static const hierarchy shapes[] = {{{2, 3}, {2, 4}, {0, 0}}, {{2, 3}, {2, 4}, {2, 4}},
                                     {{3, 2}, {2, 4}, {1, 3}}, {{1, 2}, {2, 4}, {5, 9}},
                                     {{2, 1}, {2, 4}, {7, 2}}, {{2, 2}, {1, 1}, {3, 3}},
                                     {{2, 3}, {0, 0}, {3, 5}}, {{0, 3}, {2, 4}, {0, 0}}};
  t_queue queue = t_queue_new();
  group_record *records = t_pointer(t_array(T_SHARED, group_record, MOST_GROUPS));
  for (const hierarchy *shape = shapes; shape < shapes + T_COUNT(shapes); ++shape) {
    ROW("%zux%zu groups of %zux%zu, over %zux%zu", shape->groups[0], shape->groups[1],
        shape->physical[0], shape->physical[1], shape->logical[0], shape->logical[1]);
    memset(records, 0, sizeof *records * MOST_GROUPS);
    CALL(run_hierarchy, queue, *shape, records);
    for (size_t group = 0; group < MOST_GROUPS; ++group)
      if (group < shape->groups[0] * shape->groups[1])
        expect_group(shape, &records[group], group);
      else
        EXPECT_EQ(records[group].runs, 0);
  }
}
