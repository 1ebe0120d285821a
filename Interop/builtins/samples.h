// Arguments for built-in functions: the edges of each type, crossed, and then a seeded sample.
#ifndef SYCLIT_BUILTINS_SAMPLES_H
#define SYCLIT_BUILTINS_SAMPLES_H

#include "numbers.h"

#include <stdlib.h>
#include <syclit.h>

enum { MAX_SAMPLES = 1536 };

typedef struct values {
  size_t count;
  real at[MAX_SAMPLES];
} values;

// Adds the nearest value of the type, unless it is there.
static inline void add_value(values *list, number_type type, real value) {
  value = is_floating(type) ? rounded(type, value, TO_EVEN) : wrapped(type, (wide)value);
  for (size_t i = 0; i < list->count; ++i)
    if (list->at[i] == value && !signbit(list->at[i]) == !signbit(value))
      return;
  list->at[list->count++] = value;
}

// The most telling come first, since functions of several arguments take only the first few.
static inline void add_floating_edges(values *list, number_type type) {
  real epsilon = ulp_at(type, 1);
  // clang-format off
  const real first[] = {0, 1, INFINITY, highest(type), 0.5, ulp_at(type, 0), 2, 3, 2.5,
                        least_normal(type), 1 + epsilon, 1 - epsilon / 2, 2 / epsilon - 1, 0.1L};
  // Limits of integers, ties of narrower types, multiples of pi, and where exp and gamma overflow.
  const real more[] = {1.5, 0.25, 0.75, 3.5, 4, 10, 27, 1000, 127.5, 128, 128.5, 255.5, 256,
      32767.5, 32768, 65535.5, 65536, 0x1p31L - 0.5, 0x1p31, 0x1p32L - 0.5, 0x1p32, 0x1p63, 0x1p64,
      0.5 / epsilon + 0.5, 1 / epsilon, 1 + 0x1p-11, 1 + 0x3p-11, 1 + 0x1p-24, 1 + 0x3p-24, 65504,
      65520, 0x1p-14, 0x1p-24, 0x1p-25, 0x3p-25, FLT_MAX, 0x1.ffffffp127, 0x1p-126, 0x1p-149,
      0x1p-150, M_PIl / 4, M_PIl / 2, M_PIl, 2 * M_PIl, 1e5L * M_PIl, 1e22L, M_El,
      logl(highest(type)), logl(highest(type)) + M_LN2l, logl(ulp_at(type, 0)),
      log10l(highest(type)), types[type].max_power + 1, sqrtl(highest(type)),
      sqrtl(least_normal(type)), 35, 171.5, epsilon};
  // clang-format on
  add_value(list, type, NAN);
  for (size_t i = 0; i < 2 * T_COUNT(first); ++i)
    add_value(list, type, i % 2 ? -first[i / 2] : first[i / 2]);
  for (size_t i = 0; i < 2 * (T_COUNT(first) + T_COUNT(more)); ++i) {
    real size = i / 2 < T_COUNT(first) ? first[i / 2] : more[i / 2 - T_COUNT(first)];
    real value = rounded(type, i % 2 ? -size : size, TO_EVEN);
    add_value(list, type, value);
    add_value(list, type, next_toward(type, value, INFINITY));
    add_value(list, type, next_toward(type, value, -INFINITY));
  }
}

static inline void add_integer_edges(values *list, number_type type) {
  int bits = bits_in(type);
  real half = ldexpl(1, bits - 1), root = ldexpl(1, bits / 2);
  // The last are exponents at which ldexp leaves a type's range, and the limits of mul24.
  // clang-format off
  const real first[] = {0, 1, -1, half, half - 1, 2, -2, half + 1, root, root - 1, 3, -3, half / 2,
                        bits - 1, bits, bits + 1, 128, -149, 277, -277, 1024, -1074, 2098, -2098,
                        0x7fffff, -0x800000, 0xffffff};
  // clang-format on
  for (size_t i = 0; i < T_COUNT(first); ++i)
    add_value(list, type, first[i]);
  for (int sign = -1; sign <= 1; sign += 2)
    for (int off = -1; off <= 1; ++off) {
      for (int power = 2; power < bits; power += power < 32 || power > 60 ? 1 : 3)
        add_value(list, type, sign * (ldexpl(1, power) + off));
      // Halfway between two numbers of a floating type: once next to an even one, once an odd one.
      for (number_type to = HALF; to <= DOUBLE; ++to)
        for (int odd = 1; odd <= 3 && types[to].digits < bits - 1; odd += 2) {
          add_value(list, type, sign * (ldexpl(1, types[to].digits) + odd + off));
          add_value(list, type, sign * (half / 2 + ldexpl(odd, bits - 2 - types[to].digits) + off));
        }
    }
}

// These depend on the type alone, so they are made once in a process.
static inline const values *edges_of(number_type type) {
  static values edges[TYPE_COUNT];
  if (!edges[type].count)
    (is_floating(type) ? add_floating_edges : add_integer_edges)(&edges[type], type);
  return &edges[type];
}

// Integers have any length. A third of floating numbers are of any size, and the rest moderate.
static inline real random_value(number_type type, uint64_t *state) {
  uint64_t bits = random_bits(state), choice = random_bits(state);
  if (!is_floating(type))
    return wrapped(type, (int64_t)bits >> (choice % 3 ? 63 - choice / 3 % bits_in(type) : 0));
  real any = value_of(type, bits), unit = ldexpl((int64_t)bits, -63);
  if (choice % 3 == 0 && !isnan(any))
    return any;
  return rounded(type, choice % 3 == 1 ? unit : ldexpl(unit, choice / 3 % 8), TO_EVEN);
}

// Fills one list for each argument. Seed 0 starts with the edges.
static inline void make_samples(values lists[], const number_type of[], int arity, uint64_t seed) {
  size_t each = arity == 1 ? MAX_SAMPLES : arity == 2 ? 29 : 10, crossed = seed ? 0 : 1;
  size_t counts[3];
  for (int i = 0; i < arity; ++i) {
    counts[i] = fmin(edges_of(of[i])->count, each);
    if (!counts[i])
      abort();
    crossed *= counts[i];
  }
  size_t count = seed ? MAX_SAMPLES : crossed + 160 * arity;
  for (size_t k = 0; k < count; ++k) {
    size_t rest = k;
    for (int i = 0; i < arity; rest /= counts[i++]) {
      lists[i].at[k] =
          k < crossed ? edges_of(of[i])->at[rest % counts[i]] : random_value(of[i], &seed);
      lists[i].count = count;
    }
    // A sum that cancels tells a fused multiply-add from two roundings.
    if (k >= crossed && k % 4 == 0 && arity == 3 && is_floating(of[2]))
      lists[2].at[k] = rounded(of[2], -lists[0].at[k] * lists[1].at[k], TO_EVEN);
  }
}

#endif
