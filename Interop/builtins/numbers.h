// The scalar types of kernels, on the host. A long double holds each value of each type exactly.
#ifndef SYCLIT_BUILTINS_NUMBERS_H
#define SYCLIT_BUILTINS_NUMBERS_H

#include "number_types.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef long double real;
__extension__ typedef __int128 wide;
_Static_assert(LDBL_MANT_DIG >= 64, "a long double must hold a 64-bit integer");

static const struct {
  const char *name;
  int size;
  int digits, min_power, max_power; // Normal numbers lie in [2^min_power, 2^(max_power + 1)).
} types[] = {{"char", 1, 0, 0, 0},        {"uchar", 1, 0, 0, 0},         {"short", 2, 0, 0, 0},
             {"ushort", 2, 0, 0, 0},      {"int", 4, 0, 0, 0},           {"uint", 4, 0, 0, 0},
             {"long", 8, 0, 0, 0},        {"ulong", 8, 0, 0, 0},         {"half", 2, 11, -14, 15},
             {"float", 4, 24, -126, 127}, {"double", 8, 53, -1022, 1023}};

static inline bool is_floating(number_type type) { return type >= HALF; }
static inline bool is_unsigned(number_type type) { return type < HALF && type % 2; }
static inline int bits_in(number_type type) { return 8 * types[type].size; }
static inline number_type signed_like(number_type type) {
  return 2 * __builtin_ctz(types[type].size);
}
static inline number_type unsigned_like(number_type type) { return signed_like(type) + 1; }

static inline real highest(number_type type) {
  if (is_floating(type))
    return ldexpl(2 - ldexpl(1, 1 - types[type].digits), types[type].max_power);
  return UINT64_MAX >> (64 - bits_in(type) + !is_unsigned(type));
}
static inline real lowest(number_type type) {
  return is_unsigned(type) ? 0 : -highest(type) - !is_floating(type);
}
static inline real least_normal(number_type type) { return ldexpl(1, types[type].min_power); }
static inline bool is_subnormal(number_type type, real value) {
  return is_floating(type) && value != 0 && fabsl(value) < least_normal(type);
}

// The distance between the type's numbers around this one.
static inline real ulp_at(number_type type, real value) {
  int power = value == 0 ? types[type].min_power : ilogbl(value);
  power = power < types[type].min_power ? types[type].min_power : power;
  power = power > types[type].max_power ? types[type].max_power : power;
  return ldexpl(1, power - types[type].digits + 1);
}

typedef enum rounding { TO_EVEN, TO_ZERO, UPWARD, DOWNWARD } rounding;
static const char *const rounding_suffixes[] = {"_rte", "_rtz", "_rtp", "_rtn"};

static inline real to_integer(real value, rounding mode) {
  return (mode == TO_EVEN   ? rintl
          : mode == TO_ZERO ? truncl
          : mode == UPWARD  ? ceill
                            : floorl)(value);
}

// For a floating type.
static inline real rounded(number_type type, real value, rounding mode) {
  if (!isfinite(value))
    return value;
  real step = ulp_at(type, value), result = to_integer(value / step, mode) * step;
  if (fabsl(result) <= highest(type))
    return result;
  bool overflows = mode == TO_EVEN || mode == (value > 0 ? UPWARD : DOWNWARD);
  return copysignl(overflows ? INFINITY : highest(type), value);
}

// For an integer type: modulo its range, or the nearest in its range.
static inline real wrapped(number_type type, wide value) {
  int spare = 64 - bits_in(type);
  uint64_t top = (uint64_t)value << spare;
  return is_unsigned(type) ? (real)(top >> spare) : (real)((int64_t)top >> spare);
}
static inline real saturated(number_type type, real value) {
  return isnan(value) ? 0 : fminl(fmaxl(value, lowest(type)), highest(type));
}

// The value must be one of the type's.
static inline uint64_t bits_of(number_type type, real value) {
  union {
    float single;
    double twice;
    uint64_t bits;
  } as = {.bits = 0};
  if (type == FLOAT) {
    as.single = value;
  } else if (type == DOUBLE) {
    as.twice = value;
  } else if (type == HALF) {
    real size = fabsl(value), step = isfinite(size) ? ulp_at(HALF, size) : 0;
    as.bits = step          ? (ilogbl(step) + 24) * 1024 + (int)(size / step)
              : isnan(size) ? 0x7e00
                            : 0x7c00;
    as.bits |= signbit(value) ? 0x8000 : 0;
  } else {
    as.bits = value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
    as.bits &= UINT64_MAX >> (64 - bits_in(type));
  }
  return as.bits;
}

static inline real value_of(number_type type, uint64_t bits) {
  union {
    uint64_t bits;
    float single;
    double twice;
  } as = {bits};
  if (type != HALF)
    return type == FLOAT ? as.single : type == DOUBLE ? as.twice : wrapped(type, bits);
  int power = (bits >> 10) & 31, fraction = bits & 1023;
  real size = power == 31 ? (fraction ? NAN : INFINITY)
              : power     ? ldexpl(1024 + fraction, power - 25)
                          : ldexpl(fraction, -24);
  return bits & 0x8000 ? -size : size;
}

// Elements of arrays. Hosts and devices are little-endian.
static inline void store(number_type type, void *array, size_t index, real value) {
  uint64_t bits = bits_of(type, value);
  memcpy((char *)array + index * types[type].size, &bits, types[type].size);
}
static inline real load(number_type type, const void *array, size_t index) {
  uint64_t bits = 0;
  memcpy(&bits, (const char *)array + index * types[type].size, types[type].size);
  return value_of(type, bits);
}

// The type's next number after `from`, in the direction of `to`.
static inline real next_toward(number_type type, real from, real to) {
  if (isnan(from) || isnan(to) || from == to)
    return isnan(from) ? from : to;
  if (from == 0)
    return copysignl(ulp_at(type, 0), to);
  return value_of(type, bits_of(type, from) + ((to > from) == (from > 0) ? 1 : -1));
}

// A seeded stream of bits.
static inline uint64_t random_bits(uint64_t *state) {
  uint64_t bits = *state = *state * 6364136223846793005U + 1442695040888963407U;
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93U;
  return bits ^ bits >> 32;
}

#endif
