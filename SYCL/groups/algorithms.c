// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The algorithms over a range in memory, and the exchanges of values of any type, in a group of two
// dimensions whose size is no power of two.
#include "algorithms.h"

#include <limits.h>
#include <string.h>

static void expect_joint(t_queue queue, joint_work *work, joint_work given) {
  ROW_OR(return, "%d elements, by the %s%s", given.count,
               given.by_sub_group ? "sub-group" : "group", given.in_place ? ", in place" : "");
  *work = given;
  for (int i = 0; i < given.count; ++i) {
    work->input[i] = i == given.count - 1 && i % 2 == 0 ? -5 : (i + 3) * 37 % 101;
    if (given.in_place)
      work->exclusive[i] = work->inclusive[i] = work->lowest_so_far[i] = work->input[i];
  }
  CALL(run_joint, queue, work);
  int sum = 0, lowest = INT_MAX, highest = 0, negatives = 0;
  for (int i = 0; i < given.count; ++i) {
    const int value = work->input[i];
    ASSERT(EXPECT_EQ(work->exclusive[i], INIT + sum) && EXPECT_EQ(work->lowest_so_far[i], lowest) &&
           EXPECT_EQ(work->inclusive[i], sum + value) &&
           EXPECT_EQ(work->wide_sums[i], INIT + sum + value));
    sum += value;
    lowest = value < lowest ? value : lowest;
    highest = value > highest ? value : highest;
    negatives += value < 0;
  }
  EXPECT(!work->exclusive[given.count] && !work->inclusive[given.count] &&
         !work->wide_sums[given.count]);
  for (int i = 0; i < (given.by_sub_group ? 1 : ITEMS); ++i)
    ASSERT(EXPECT_EQ(work->items[i].sum, INIT + sum) &&
           EXPECT_EQ(work->items[i].highest, highest) &&
           EXPECT_EQ(work->items[i].any_negative, negatives > 0) &&
           EXPECT_EQ(work->items[i].none_negative, negatives == 0) &&
           EXPECT_EQ(work->items[i].all_negative, negatives == given.count) &&
           EXPECT_EQ(work->items[i].scanned, given.count));
}

CASE(joint, RULE(sycl_joint_algorithms),
     "A joint algorithm covers a range that is empty, or shorter or longer than the group",
     NEEDS(T_USM_SHARED)) {
  static const int counts[] = {0, 1, 2, ITEMS - 1, ITEMS, ITEMS + 1, 2 * ITEMS, LONGEST - 1};
  t_queue queue = t_queue_new();
  joint_work *work = t_pointer(t_array(T_SHARED, joint_work, 1));
  for (size_t i = 0; i < 4 * T_COUNT(counts); ++i)
    expect_joint(queue, work, (joint_work){counts[i / 4], i & 1, .in_place = i & 2});
}

// The value of the item at this place in an item's sub-group, or 0 if there is none.
static int value_at(const exchange *items, const exchange *own, int place) {
  for (int i = 0; i < ITEMS; ++i)
    if (items[i].sub_group == own->sub_group && items[i].place == place)
      return 7 * i + 1;
  return 0;
}

static bool holds(parcel whole, int value) {
  return whole.tag == (int8_t)value && whole.wide == ((int64_t)value << 32 | value) &&
         whole.last == value;
}

CASE(exchanges, RULE(sycl_group_exchanges),
     "Shifts, permutes, selects and broadcasts move whole values, and scans follow linear ids",
     NEEDS(T_USM_SHARED)) {
  exchange *items = memset(t_pointer(t_array(T_SHARED, exchange, ITEMS)), 0, sizeof *items * ITEMS);
  CALL(run_exchanges, t_queue_new(), items);
  for (int i = 0; i < ITEMS; ++i) {
    const exchange *own = &items[i];
    const int left = value_at(items, own, own->place + 2),
              right = value_at(items, own, own->place - 1);
    const int permuted = value_at(items, own, own->place ^ 5);
    t_row("item %d", i);
    EXPECT(!left || own->left == ((int64_t)left << 32 | left));
    EXPECT(!right || holds(own->right, right));
    EXPECT(!permuted || (own->permuted[0] == permuted && own->permuted[2] == permuted));
    EXPECT_EQ(own->selected, (int8_t)value_at(items, own, own->size - 1 - own->place));
    EXPECT(holds(own->broadcast, 7 * (COLUMNS + 2) + 1));
    EXPECT_EQ(own->scanned, INIT + 3.5 * i * (i - 1) + i);
    EXPECT(i ? own->highest_before == 7 * (i - 1) + 1 : own->highest_before < -3e38F);
    EXPECT(own->sums[0] == 7 * ITEMS * (ITEMS - 1) / 2 + ITEMS && own->sums[1] == ITEMS);
  }
}
