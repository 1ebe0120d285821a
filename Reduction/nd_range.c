// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Reductions over an nd_range, whose groups are the user's.
#include "forms.h"

static void sweep(size_t group, const size_t *group_counts, size_t count, unsigned options) {
  if (group > t_device()->max_group_size)
    t_skip("the device has no groups of %zu items", group);
  t_queue queue = t_queue_new();
  words input = words_new(group * group_counts[count - 1], 1);
  FOR_FORMS(each) {
    if (!each->grouped || (options && !has_identity(each)))
      continue;
    for (size_t i = 0; i < count; ++i)
      form_run(each, queue, ND_RANGE(RANGE(group * group_counts[i]), RANGE(group)), input, options);
    // A driver may compile anew for each group size, and there all reductions share one algorithm.
    if (!t_is_sycl() && group != GROUP)
      break;
  }
}

CASE(one_group, RULE(reduction_value), "A lone group adds its items to the old value") {
  sweep(GROUP, (size_t[]){1}, 1, 0);
}

CASE(group_counts, RULE(reduction_value),
     "Every group counts, also when there are more groups than items in one") {
  const size_t counts[] = {2, 3, 5, 48, 49, 50, 257, 1031};
  sweep(GROUP, counts, T_COUNT(counts), 0);
}

// https://github.com/AdaptiveCpp/AdaptiveCpp/issues/1789
CASE(group_sizes, RULE(reduction_value), "A group's size need not be a power of two, or even") {
  const size_t sizes[] = {3, 6, 33, 64};
  for (size_t i = 0; i < T_COUNT(sizes); ++i)
    sweep(sizes[i], (size_t[]){1, 7}, 2, 0);
}

// https://github.com/intel/llvm/pull/2022
CASE(groups_of_one, RULE(reduction_value), "A reduction in groups of one item ends, and is right") {
  sweep(1, (size_t[]){1, 2, 1025}, 3, 0);
}

// https://github.com/intel/llvm/pull/2859
CASE(large_groups, RULE(reduction_value), "Groups of 256 items, many sub-groups each, are right") {
  sweep(256, (size_t[]){1, 3}, 2, 0);
}

CASE(very_many_groups, RULE(reduction_value),
     "More partial results than the largest group can merge at once all count") {
  sweep(3, (size_t[]){16411}, 1, 0);
}

CASE(initialize_to_identity, RULE(reduction_initialize),
     "The old value is dropped, whether there is one group or many") {
  sweep(GROUP, (size_t[]){1, 2, 257}, 3, T_INITIALIZE_TO_IDENTITY);
}
