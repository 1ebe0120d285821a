// The rows of functions.h as data, with the references that are too long for a row.
#ifndef SYCLIT_BUILTINS_REFERENCES_H
#define SYCLIT_BUILTINS_REFERENCES_H

#include "functions.h"
#include "mpfr_reference.h"

// lgamma has no bound, so only its prescribed results count.
static inline real prescribed_lgamma(evaluation *e, real x) {
  return ONLY_IF(!isfinite(x) || (x <= 2 && x == floorl(x)), isnan(x)           ? x
                                                             : x == 1 || x == 2 ? 0
                                                                                : INFINITY);
}

// Only OpenCL says what the sign is at a pole.
static inline real sign_of_gamma(evaluation *e, real x) {
  return ONLY_IF(isfinite(x) && !(t_is_sycl() && x <= 0 && x == floorl(x)),
                 x > 0                      ? 1
                 : x == floorl(x)           ? 0
                 : fmodl(floorl(x), 2) == 0 ? 1
                                            : -1);
}

static inline real fused_or_not(evaluation *e, real x, real y, real z) {
  real product = rounded(e->type, x * y, TO_EVEN);
  return ONLY_IF(!is_subnormal(e->type, x * y), EITHER(MPFR(fma, x, y, z), MPFR(add, product, z)));
}

// Next to the subnormal numbers, a device that flushes them may step over them.
static inline real next_after(evaluation *e, real x, real y) {
  real next = next_toward(e->type, x, y);
  if (x == 0 && is_subnormal(e->type, next) && e->may_flush)
    return EITHER(next, copysignl(least_normal(e->type), y));
  return x == y ? EITHER_ZERO(y) : next;
}

// remquo gives at least the low seven bits. Only OpenCL says what it gives beside a NaN.
static inline real quotient(evaluation *e, real x, real y) {
  if (isnan(remainderl(x, y)))
    return ONLY_IF(!t_is_sycl(), 0);
  e->modulus = 128;
  real near = fmodl(fabsl(x), 128 * fabsl(y));
  real count = isinf(y) ? 0 : rintl((near - remainderl(near, y)) / fabsl(y));
  return !signbit(x) == !signbit(y) ? count : -count;
}

static inline real fraction(evaluation *e, real x) {
  if (!isnormal(x))
    return isnan(x) ? x : copysignl(0, x);
  return fminl(rounded(e->type, MPFR(sub, x, floorl(x)), TO_EVEN), next_toward(e->type, 1, 0));
}

// C99 7.12 leaves two choices for each of FP_ILOGB0 and FP_ILOGBNAN.
static inline real exponent(evaluation *e, real x) {
  return x == 0     ? EITHER(INT32_MIN, -INT32_MAX)
         : isnan(x) ? EITHER(INT32_MIN, INT32_MAX)
                    : ilogbl(x);
}

static inline real scaled(real x, real power) {
  return ldexpl(x, fminl(fmaxl(power, -5000), 5000));
}

// SYCL does not say what becomes of a NaN.
static inline real clamped(evaluation *e, real x, real low, real high) {
  return ONLY_IF(low <= high && !(isnan(x) && t_is_sycl()),
                 EITHER_ZERO(fminl(fmaxl(x, low), high)));
}

// These two have absolute bounds, which can hold only for moderate numbers.
static inline real mixed(evaluation *e, real x, real y, real part) {
  return ONLY_IF(fabsl(x) <= 128 && fabsl(y) <= 128 && part >= 0 && part <= 1,
                 WITHIN(1e-3, x + (y - x) * part));
}
static inline real smooth_step(evaluation *e, real low, real high, real x) {
  real t = fminl(fmaxl((x - low) / (high - low), 0), 1);
  return ONLY_IF(low >= -128 && high <= 128 && high - low > 0x1p-10 && fabsl(x) <= 128,
                 WITHIN(1e-5, t * t * (3 - 2 * t)));
}

// OpenCL's result is unsigned. SYCL's has the argument's type, and must fit it.
static inline real magnitude(evaluation *e, real x) {
  return ONLY_IF(!t_is_sycl() || fabsl(x) <= highest(e->type), fabsl(x));
}

// A signed sum that overflows is undefined.
static inline real sum(evaluation *e, wide x, real y) {
  real result = wrapped(e->type, x + (wide)y);
  return ONLY_IF(is_unsigned(e->type) || (wide)result == x + (wide)y, result);
}

static inline wide high_half(const evaluation *e, real x, real y) {
  __extension__ unsigned __int128 product = (unsigned __int128)(wide)x * (wide)y;
  return (wide)wrapped(e->type, product >> bits_in(e->type));
}

static inline real rotated(const evaluation *e, real x, real by) {
  int bits = bits_in(e->type), left = bits_of(e->type, by) % bits;
  uint64_t pattern = bits_of(e->type, x);
  return wrapped(e->type, left ? pattern << left | pattern >> (bits - left) : pattern);
}

static inline real product_of_24_bits(evaluation *e, real x, real y, real z) {
  real low = is_unsigned(e->type) ? 0 : -0x1p23, product = x * y;
  bool fits = is_unsigned(e->type) || product == saturated(e->type, product);
  return ONLY_IF(fits && fminl(x, y) >= low && fmaxl(x, y) < low + 0x1p24,
                 sum(e, (wide)product, z));
}

typedef struct function {
  const char *name, *signature, *code;
  reference *expected;
  real ulps[3];   // In half, float and double.
  unsigned sizes; // Of the integer types that have it.
} function;

// The mark keeps the host's macros, such as isinf, from expanding. call_of takes it out.
#define F(name) name @
#define HALF_PRECISION(name) half_##name
#define OUT(variable) &variable
#define AS_TEXT(...) #__VA_ARGS__
#define FLOATING_REFERENCE(name, signature, h, f, d, call, ...)                                    \
  REFERENCE(floating_##name, __VA_ARGS__)
#define FLOATING_ROW(name, signature, h, f, d, call, ...)                                          \
  {#name, signature, AS_TEXT(call), floating_##name, {h, f, d}, 0},
#define INTEGER_REFERENCE(name, signature, sizes, call, ...) REFERENCE(integer_##name, __VA_ARGS__)
#define INTEGER_ROW(name, signature, sizes, call, ...)                                             \
  {#name, signature, AS_TEXT(call), integer_##name, {ABSENT, ABSENT, ABSENT}, sizes},

// Each defines a table's references, and an array of its rows that ends with an empty one.
#define FLOATING_TABLE(array, ROWS)                                                                \
  ROWS(FLOATING_REFERENCE) static const function array[] = {ROWS(FLOATING_ROW){0}}
#define INTEGER_TABLE(array, ROWS)                                                                 \
  ROWS(INTEGER_REFERENCE) static const function array[] = {ROWS(INTEGER_ROW){0}}

static inline bool exists_for(const function *row, number_type type) {
  return is_floating(type) ? row->ulps[type - HALF] != ABSENT : row->sizes & types[type].size;
}

static inline operation call_of(const function *row, number_type type, int width) {
  operation made = operation_of(row->name, row->signature, type, width, row->code, row->expected);
  for (char *mark; (mark = strstr(made.code, " @"));)
    memmove(mark, mark + 2, strlen(mark + 1));
  made.ulps = is_floating(type) ? row->ulps[type - HALF] : 0;
  return made;
}

#endif
