// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Every operator on one integer type, as seven reductions of one kernel.
#include <syclit.h>

#define ITEMS 1029

#ifdef SYCLIT_DEVICE
#define EVERY_OPERATOR(launch, name, type)                                                         \
  launch(1, name, REDUCE(type, sum, plus), REDUCE(type, product, multiplies),                      \
         REDUCE(type, in_all, bit_and), REDUCE(type, in_any, bit_or),                              \
         REDUCE(type, parity, bit_xor), REDUCE(type, least, minimum), REDUCE(type, most, maximum), \
         PARAMETER(GLOBAL const type *, rows), PARAMETER(uint32_t, combining)) {                   \
    if (item_id(0) >= combining)                                                                   \
      return;                                                                                      \
    GLOBAL const type *own = rows + item_id(0);                                                    \
    COMBINE(sum, own[0]);                                                                          \
    COMBINE(product, own[ITEMS]);                                                                  \
    COMBINE(in_all, own[2 * ITEMS]);                                                               \
    COMBINE(in_any, own[3 * ITEMS]);                                                               \
    COMBINE(parity, own[4 * ITEMS]);                                                               \
    COMBINE(least, own[5 * ITEMS]);                                                                \
    COMBINE(most, own[6 * ITEMS]);                                                                 \
  }
EVERY_OPERATOR(RANGE_REDUCTION, of_uint8, uint8_t)
EVERY_OPERATOR(ND_REDUCTION, of_int16, int16_t)
EVERY_OPERATOR(RANGE_REDUCTION, of_int64, int64_t)
#else
#include "integers.h"

static const integer_kernel kernels[] = {
    {"of_uint8", {1, false, false}, false, PLUS, MAXIMUM},
    {"of_int16", {2, false, true}, true, PLUS, MAXIMUM},
    {"of_int64", {8, false, true}, false, PLUS, MAXIMUM},
};

CASE(narrow_types, RULE(reduction_value),
     "Each operator is right on 8 and 16 bits, and leaves the neighbouring bytes alone") {
  for (size_t i = 0; i < 2; ++i) {
    run_integers(&kernels[i], 3, 0);
    run_integers(&kernels[i], ITEMS, 0);
  }
}

CASE(wide_types, RULE(reduction_value), "Each operator keeps all 64 bits, and the sign") {
  run_integers(&kernels[2], ITEMS, 0);
}

// https://github.com/intel/llvm/issues/10270
CASE(identities, RULE(reduction_identity),
     "With nothing to combine, each variable is initialised to its type's own identity") {
  for (size_t i = 0; i < T_COUNT(kernels); ++i)
    run_integers(&kernels[i], 0, T_INITIALIZE_TO_IDENTITY);
}
#endif
