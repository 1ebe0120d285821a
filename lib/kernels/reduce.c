// Stock reductions over 32-bit words. A runtime picks its algorithm by the operator, the kind of
// launch, the variable's storage and the number of variables; Reduction/stock.h lists these for
// sweeps.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
// Associative and commutative, and zero is not its identity.
FUNCTION uint32_t plus_and_one(uint32_t a, uint32_t b) { return a + b + 1; }

#define WORDS PARAMETER(GLOBAL const uint32_t *, words)
#define FOLD(launch, name, storage, op)                                                            \
  launch(1, name, storage(uint32_t, result, op), WORDS) { COMBINE(result, words[item_id(0)]); }
#define PAIR(launch, name)                                                                         \
  launch(1, name, REDUCE(uint32_t, total, plus), REDUCE_BUFFER(uint32_t, factors, multiplies),     \
         WORDS) {                                                                                  \
    COMBINE(total, words[item_id(0)]);                                                             \
    COMBINE(factors, words[item_id(0)]);                                                           \
  }

FOLD(RANGE_REDUCTION, sum, REDUCE, plus)
FOLD(RANGE_REDUCTION, parity, REDUCE, bit_xor)
FOLD(RANGE_REDUCTION, product, REDUCE, multiplies)
FOLD(RANGE_REDUCTION, custom, REDUCE, CUSTOM(plus_and_one))
FOLD(RANGE_REDUCTION, sum_buffer, REDUCE_BUFFER, plus)
FOLD(RANGE_REDUCTION, parity_buffer, REDUCE_BUFFER, bit_xor)
FOLD(RANGE_REDUCTION, product_buffer, REDUCE_BUFFER, multiplies)
PAIR(RANGE_REDUCTION, pair)

FOLD(ND_REDUCTION, nd_sum, REDUCE, plus)
FOLD(ND_REDUCTION, nd_parity, REDUCE, bit_xor)
FOLD(ND_REDUCTION, nd_product, REDUCE, multiplies)
FOLD(ND_REDUCTION, nd_custom, REDUCE, CUSTOM(plus_and_one))
FOLD(ND_REDUCTION, nd_sum_buffer, REDUCE_BUFFER, plus)
FOLD(ND_REDUCTION, nd_product_buffer, REDUCE_BUFFER, multiplies)
PAIR(ND_REDUCTION, nd_pair)
#endif
