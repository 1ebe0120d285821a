// Stock reductions of the standard operators over each kind of type. Variable v combines row v of
// `rows`, one value an item, from the first `combining` items only.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
#define ROWS(type) PARAMETER(GLOBAL const type *, rows), PARAMETER(uint32_t, combining)
#define FROM_ROW(variable, row)                                                                    \
  if (item_id(0) < combining)                                                                      \
  COMBINE(variable, rows[item_range(0) * (row) + item_id(0)])

#define ARITHMETIC(type)                                                                           \
  REDUCE(type, sum, plus), REDUCE(type, product, multiplies), REDUCE(type, least, minimum),        \
      REDUCE(type, most, maximum)
#define ARITHMETIC_ROWS()                                                                          \
  FROM_ROW(sum, 0);                                                                                \
  FROM_ROW(product, 1);                                                                            \
  FROM_ROW(least, 2);                                                                              \
  FROM_ROW(most, 3)

#define EVERY_INTEGER_OPERATOR(launch, name, type)                                                 \
  launch(1, name, ARITHMETIC(type), REDUCE(type, in_all, bit_and), REDUCE(type, in_any, bit_or),   \
         REDUCE(type, parity, bit_xor), ROWS(type)) {                                              \
    ARITHMETIC_ROWS();                                                                             \
    FROM_ROW(in_all, 4);                                                                           \
    FROM_ROW(in_any, 5);                                                                           \
    FROM_ROW(parity, 6);                                                                           \
  }

// A lone reduction may take a fast path that several together do not.
#define ALONE(launch, name, type, op)                                                              \
  launch(1, name, REDUCE(type, result, op), ROWS(type)) { FROM_ROW(result, 0); }

EVERY_INTEGER_OPERATOR(RANGE_REDUCTION, every_uint8, uint8_t)
EVERY_INTEGER_OPERATOR(ND_REDUCTION, every_int16, int16_t)
EVERY_INTEGER_OPERATOR(RANGE_REDUCTION, every_int64, int64_t)
ALONE(ND_REDUCTION, least_int32, int32_t, minimum)
ALONE(ND_REDUCTION, most_uint32, uint32_t, maximum)
ALONE(ND_REDUCTION, sum_int64, int64_t, plus)
ALONE(ND_REDUCTION, in_any_uint64, uint64_t, bit_or)
ALONE(RANGE_REDUCTION, in_all_int32, int32_t, bit_and)
ALONE(RANGE_REDUCTION, least_uint64, uint64_t, minimum)
ALONE(RANGE_REDUCTION, most_int8, int8_t, maximum)

ALONE(RANGE_REDUCTION, all_true, bool, logical_and)
ALONE(ND_REDUCTION, any_true, bool, logical_or)

RANGE_REDUCTION(1, every_float, ARITHMETIC(float), ROWS(float)) { ARITHMETIC_ROWS(); }
ALONE(ND_REDUCTION, sum_float, float, plus)
ALONE(ND_REDUCTION, most_float, float, maximum)
ALONE(RANGE_REDUCTION, least_float, float, minimum)
#if HAS_FP64
ALONE(ND_REDUCTION, least_double, double, minimum)
ALONE(RANGE_REDUCTION, most_double, double, maximum)
#endif
#endif
