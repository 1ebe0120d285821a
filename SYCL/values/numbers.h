// The number types as bits and as values. A long double holds any of them exactly.
#ifndef SYCL_VALUES_NUMBERS_H
#define SYCL_VALUES_NUMBERS_H

#include "lanes.h"

#include <math.h>

typedef long double value;

static const struct {
  const char *name;
  int bits, precision; // The precision of an integer is 0.
} numbers[] = {{"int8", 8, 0},    {"uint8", 8, 0},   {"int16", 16, 0},   {"uint16", 16, 0},
               {"int32", 32, 0},  {"uint32", 32, 0}, {"int64", 64, 0},   {"uint64", 64, 0},
               {"float", 32, 24}, {"half", 16, 11},  {"double", 64, 53}, {"bfloat16", 16, 8}};

static inline bool is_integer(number type) { return type < FLOAT; }
static inline bool is_unsigned(number type) { return is_integer(type) && type % 2; }
static inline int bias_of(number type) {
  return (1 << (numbers[type].bits - numbers[type].precision - 1)) - 1;
}

static inline value highest(number type) {
  if (is_integer(type))
    return ldexpl(1, numbers[type].bits - !is_unsigned(type)) - 1;
  return ldexpl(2 - ldexpl(1, 1 - numbers[type].precision), bias_of(type));
}

static inline value lowest(number type) {
  return is_unsigned(type) ? 0 : -highest(type) - is_integer(type);
}

// In range, and not subnormal: a device may flush those.
static inline bool is_ordinary(number type, value x) {
  return x >= lowest(type) && x <= highest(type) &&
         (is_integer(type) || x == 0 || ilogbl(x) > -bias_of(type));
}

// To the type's precision, whatever its range.
static inline value rounded(number type, value x, operation mode) {
  int scale = is_integer(type) || x == 0 ? 0 : ilogbl(x) + 1 - numbers[type].precision;
  value whole = ldexpl(x, -scale);
  bool truncates = mode == RTZ || (mode != RTE && is_integer(type));
  whole = mode == RTP   ? ceill(whole)
          : mode == RTN ? floorl(whole)
          : truncates   ? truncl(whole)
                        : rintl(whole);
  return ldexpl(whole, scale);
}

static inline uint64_t bits_of(number type, value x) {
  int width = numbers[type].bits, fraction = numbers[type].precision - 1;
  if (is_integer(type))
    return (x < 0 ? (uint64_t)(int64_t)x : (uint64_t)x) & (UINT64_MAX >> (64 - width));
  uint64_t sign = (uint64_t)(signbit(x) != 0) << (width - 1);
  if (x == 0)
    return sign;
  // The leading one of the significand carries into the exponent.
  return sign + ((uint64_t)(ilogbl(x) + bias_of(type) - 1) << fraction) +
         (uint64_t)ldexpl(fabsl(x), fraction - ilogbl(x));
}

static inline value value_of(number type, uint64_t bits) {
  int width = numbers[type].bits, fraction = numbers[type].precision - 1;
  bits &= UINT64_MAX >> (64 - width);
  bool negative = !is_unsigned(type) && bits >> (width - 1);
  if (is_integer(type))
    return bits - (negative ? ldexpl(1, width) : 0);
  int top = 2 * bias_of(type) + 1, exponent = (int)(bits >> fraction) & top;
  uint64_t one = UINT64_C(1) << fraction, rest = bits & (one - 1);
  value size = exponent == top ? (rest ? NAN : INFINITY)
               : exponent      ? ldexpl(one + rest, exponent - bias_of(type) - fraction)
                               : ldexpl(rest, 1 - bias_of(type) - fraction);
  return negative ? -size : size;
}

#endif
