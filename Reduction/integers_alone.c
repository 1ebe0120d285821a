// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A lone reduction with a standard operator may take a fast path: atomics or a group algorithm.
#include <syclit.h>

#define ITEMS 1029

// Kernel, launch, type, operator, and the operator's name on the host.
#define KERNELS(X)                                                                                 \
  X(least_int32, ND, int32_t, minimum, MINIMUM)                                                    \
  X(most_uint32, ND, uint32_t, maximum, MAXIMUM)                                                   \
  X(sum_int64, ND, int64_t, plus, PLUS)                                                            \
  X(in_any_uint64, ND, uint64_t, bit_or, BIT_OR)                                                   \
  X(in_all_int32, RANGE, int32_t, bit_and, BIT_AND)                                                \
  X(least_uint64, RANGE, uint64_t, minimum, MINIMUM)                                               \
  X(most_int8, RANGE, int8_t, maximum, MAXIMUM)

#ifdef SYCLIT_DEVICE
#define DEFINE(name, launch, type, op, host_op)                                                    \
  launch##_REDUCTION(1, name, REDUCE(type, result, op), PARAMETER(GLOBAL const type *, row),       \
                     PARAMETER(uint32_t, combining)) {                                             \
    if (item_id(0) < combining)                                                                    \
      COMBINE(result, row[item_id(0)]);                                                            \
  }
KERNELS(DEFINE)
#else
#include "integers.h"

enum { GROUPED_RANGE, GROUPED_ND };

static void sweep(uint32_t combining, unsigned options) {
#define DESCRIBE(name, launch, type, op, host_op)                                                  \
  {#name, T_TYPE(type), GROUPED_##launch, host_op, host_op},
  const integer_kernel kernels[] = {KERNELS(DESCRIBE)};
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
#endif
