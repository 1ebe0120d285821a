// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Reductions over a range, whose split into groups is the runtime's own.
#include "forms.h"

static void sweep(const size_t *sizes, size_t count, unsigned options) {
  t_queue queue = t_queue_new();
  words input = words_new(sizes[count - 1], 1);
  FOR_FORMS(each) {
    if (each->grouped || (options && !has_identity(each)))
      continue;
    for (size_t i = 0; i < count; ++i)
      form_run(each, queue, RANGE(sizes[i]), input, options);
  }
}

// https://github.com/intel/llvm/pull/8641
CASE(fewer_items_than_a_group, RULE(reduction_value),
     "A range smaller than any group adds its items, and only those, to the old value") {
  const size_t sizes[] = {1, 2, 3, 7, 13};
  sweep(sizes, T_COUNT(sizes), 0);
}

CASE(ragged_sizes, RULE(reduction_value),
     "No item is lost or repeated at a prime size, or beside a power of two") {
  const size_t sizes[] = {31, 33, 63, 64, 65, 127, 257, 1023, 1025, 4097, 8191, 8193, 16385, 65537};
  sweep(sizes, T_COUNT(sizes), 0);
}

// https://github.com/intel/llvm/issues/3138
CASE(large, RULE(reduction_value), "A million items, more than run at once, all count") {
  sweep((size_t[]){1000003}, 1, 0);
}

// https://github.com/intel/llvm/pull/7347
CASE(initialize_to_identity, RULE(reduction_initialize),
     "The old value is dropped, whether the range makes one group or many") {
  const size_t sizes[] = {1, 5, 64, 1025, 65537};
  sweep(sizes, T_COUNT(sizes), T_INITIALIZE_TO_IDENTITY);
}

CASE(input_is_untouched, RULE(reduction_value), "A reduction never uses its input as scratch") {
  t_queue queue = t_queue_new();
  words input = words_new(4099, 2);
  FOR_FORMS(each) {
    if (!each->grouped) {
      form_run(each, queue, RANGE(4099), input, 0);
      EXPECT_ARRAY(input.device, uint32_t, input.host);
    }
  }
}
