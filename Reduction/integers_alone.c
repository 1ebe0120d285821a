// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A lone reduction with a standard operator may take a fast path: atomics or a group algorithm.
#include "integers.h"

static void sweep(uint32_t combining, unsigned options) {
  const integer_kernel kernels[] = {
      {"reduce_types.least_int32", T_TYPE(int32_t), true, MINIMUM, MINIMUM},
      {"reduce_types.most_uint32", T_TYPE(uint32_t), true, MAXIMUM, MAXIMUM},
      {"reduce_types.sum_int64", T_TYPE(int64_t), true, PLUS, PLUS},
      {"reduce_types.in_any_uint64", T_TYPE(uint64_t), true, BIT_OR, BIT_OR},
      {"reduce_types.in_all_int32", T_TYPE(int32_t), false, BIT_AND, BIT_AND},
      {"reduce_types.least_uint64", T_TYPE(uint64_t), false, MINIMUM, MINIMUM},
      {"reduce_types.most_int8", T_TYPE(int8_t), false, MAXIMUM, MAXIMUM},
  };
  for (size_t i = 0; i < T_COUNT(kernels); ++i)
    run_integers(&kernels[i], combining, options);
}

CASE(values, RULE(reduction_value), "A lone reduction respects its type's width and sign") {
  sweep(ITEMS, 0);
}

CASE(identities, RULE(reduction_identity),
     "With nothing to combine, a lone variable is initialised to its identity") {
  sweep(0, T_INITIALIZE_TO_IDENTITY);
}

CASE(one_item_combines, RULE(reduction_identity),
     "Items and groups that combine nothing do not disturb the one value given") {
  sweep(1, T_INITIALIZE_TO_IDENTITY);
}
