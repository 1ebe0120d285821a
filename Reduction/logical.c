// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Reductions of bool with logical_and and logical_or.
#include <syclit.h>

enum { ITEMS = 21 * 49, NOBODY = ITEMS };

// Gives the variable's byte, which must be exactly 0 or 1.
static int reduce(bool with_and, bool old, unsigned options, uint32_t odd_one) {
  t_row("%s, item %u differs", with_and ? "logical_and" : "logical_or", odd_one);
  t_mem flag = t_guarded(t_device_kind(), sizeof old);
  t_write(flag, &old);
  bool row[ITEMS];
  for (size_t i = 0; i < ITEMS; ++i)
    row[i] = (i == odd_one) != with_and;
  t_wait(t_launch(t_queue_new(), with_and ? "reduce_types.all_true" : "reduce_types.any_true",
                  with_and ? RANGE(ITEMS) : ND_RANGE(RANGE(ITEMS), RANGE(49)),
                  ARGS(INTO_WITH(flag, options), t_upload(row, sizeof row), (uint32_t)ITEMS), NOW));
  return t_element(flag, uint8_t, 0);
}

CASE(one_item_decides, RULE(reduction_value), "One item anywhere decides a logical reduction") {
  const uint32_t places[] = {0, 1, 48, 49, 511, 1024, ITEMS - 1};
  for (size_t i = 0; i < T_COUNT(places); ++i) {
    EXPECT_EQ(reduce(true, true, 0, places[i]), false);
    EXPECT_EQ(reduce(false, false, 0, places[i]), true);
  }
}

CASE(old_value_decides, RULE(reduction_value), "If no item objects, the old value stands") {
  for (int old = 0; old < 2; ++old) {
    EXPECT_EQ(reduce(true, old, 0, NOBODY), old);
    EXPECT_EQ(reduce(false, old, 0, NOBODY), old);
  }
}

CASE(identities, RULE(reduction_identity), "logical_and starts as true and logical_or as false") {
  EXPECT_EQ(reduce(true, false, T_INITIALIZE_TO_IDENTITY, NOBODY), true);
  EXPECT_EQ(reduce(false, true, T_INITIALIZE_TO_IDENTITY, NOBODY), false);
}
