// Selectors and device lists, over whichever devices the runtime has.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include <syclit/sycl.h>

static const t_root_devices *all_devices(void) { return t_list_devices(T_SELECT_ANY, false); }

static bool suits(const t_root_devices *all, size_t index, t_selector selector) {
  if (selector == T_SELECT_FP64 || selector == T_SELECT_NO_FP64)
    return all->items[index].fp64 == (selector == T_SELECT_FP64);
  return selector == T_SELECT_ANY || all->items[index].type == (t_device_type)selector;
}

static size_t count_suiting(const t_root_devices *all, t_selector selector) {
  size_t count = 0;
  for (size_t i = 0; i < all->count; ++i)
    count += suits(all, i, selector);
  return count;
}

static void expect_selects(t_selector selector) {
  const t_root_devices *all = all_devices();
  for (int for_queue = 0; for_queue < 2; ++for_queue) {
    ROW("selector %d, for a %s", selector, for_queue ? "queue" : "device");
    if (count_suiting(all, selector) > 0)
      EXPECT(suits(all, t_select_device(selector, NULL, for_queue), selector));
    else if (EXPECT_ERROR(T_ERR_RUNTIME, t_select_device(selector, NULL, for_queue)))
      // An exception of any other type is T_ERR_RUNTIME too, but has no code.
      EXPECT_THAT(t_error_code() != 0, "%s", t_error_text());
  }
}

CASE(lists_by_type, RULE(sycl_get_devices),
     "The runtime's and the platforms' lists hold each device of a type once, and no other") {
  const t_root_devices *all = all_devices();
  for (t_selector type = T_SELECT_CPU; type <= T_SELECT_ANY; ++type)
    for (int by_platform = 0; by_platform < 2; ++by_platform) {
      ROW("type %d, from %s", type, by_platform ? "each platform" : "device::get_devices");
      const t_root_devices *list = t_list_devices(type, by_platform);
      int *listed = T_SCRATCH(int, all->count);
      for (size_t i = 0; i < list->count; ++i)
        ++listed[list->items[i].index];
      for (size_t i = 0; i < all->count; ++i)
        EXPECT_EQ(listed[i], suits(all, i, type));
    }
}

CASE(by_type, RULE(sycl_standard_selectors),
     "A standard selector gives a device of its type, or errc::runtime if there is none") {
  for (t_selector type = T_SELECT_CPU; type <= T_SELECT_ANY; ++type)
    expect_selects(type);
}

CASE(by_aspect, RULE(sycl_aspect_selector), "aspect_selector honours both its lists") {
  expect_selects(T_SELECT_FP64);
  expect_selects(T_SELECT_NO_FP64);
}

CASE(highest_score, RULE(sycl_selector_score),
     "Every root device is scored, and the highest wins, even with a score of zero") {
  size_t count = all_devices()->count;
  for (size_t wanted = 0; wanted < count; ++wanted)
    for (int best = 0; best < 2; ++best) {
      ROW("device %zu scores %d", wanted, best);
      t_scores *scores = T_SCRATCH(t_scores, 1);
      for (size_t i = 0; i < count; ++i)
        scores->of[i] = i == wanted ? best : best - 1;
      EXPECT_EQ(t_select_device(T_SELECT_BY_SCORE, scores, false), wanted);
      for (size_t i = 0; i < count; ++i)
        EXPECT_GE(scores->asked[i], 1);
    }
}

CASE(all_negative, RULE(sycl_selector_score),
     "No device is selected when every score is negative") {
  t_scores *scores = T_SCRATCH(t_scores, 1);
  for (size_t i = 0; i < T_COUNT(scores->of); ++i)
    scores->of[i] = -1 - (int)i;
  EXPECT_REFUSED(t_select_device(T_SELECT_BY_SCORE, scores, false));
}
