// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Each math function at its special values and a seeded sample, against MPFR.
#include "opencl_operations.h"

FLOATING_TABLE(math, MATH_FUNCTIONS);

// A compiler may put other code in place of a call with a constant argument.
// clang-format off
#define WITH_CONSTANTS(X) \
  X(pow_of_half, "TT", 4, 16, 16, pow(x, (T)0.5f), MPFR(pow, x, 0.5)) \
  X(pow_of_minus_one, "TT", 4, 16, 16, pow(x, (T)-1), MPFR(pow, x, -1)) \
  X(two_to_the, "TT", 4, 16, 16, pow((T)2, x), MPFR(pow, 2, x)) \
  X(rootn_of_two, "TT", 4, 16, 16, rootn(x, 2), MPFR_WITH_INTEGER(rootn_si, x, 2)) \
  X(add_zero, "TT", 0, 0, 0, x + (T)0, x + 0) \
  X(multiply_by_zero, "TT", 0, 0, 0, x * (T)0, x * 0)
#define BESIDE_SCALARS(X) \
  X(fmax_scalar, "TTt", 0, 0, 0, fmax(x, y), floating_fmax(e, x, y, z)) \
  X(fmin_scalar, "TTt", 0, 0, 0, fmin(x, y), floating_fmin(e, x, y, z)) \
  X(ldexp_scalar, "TTj", 0, 0, 0, ldexp(x, y), scaled(x, y))
// clang-format on
FLOATING_TABLE(with_constants, WITH_CONSTANTS);
FLOATING_TABLE(beside_scalars, BESIDE_SCALARS);

REFERENCE(at_zero, ONLY_IF(x == 0, 1))
REFERENCE(at_nan, ONLY_IF(isnan(x), 1))
static const function with_macros[] = {
    {"ilogb_of_zero", "iT", "ilogb(x) == FP_ILOGB0", at_zero, {0}, 0},
    {"ilogb_of_nan", "iT", "ilogb(x) == FP_ILOGBNAN", at_nan, {0}, 0},
    {0}};

static void check_math(number_type type) {
  require_mpfr();
  if (!rounds_to_nearest(type))
    t_skip("the device does not round halves to the nearest");
  operations list = new_operations("");
  list.turn = type;
  add_functions(&list, math, type, SCALAR | VECTORS, 1);
  add_functions(&list, with_constants, type, SCALAR, 1);
  add_functions(&list, with_macros, type, SCALAR, 1);
  add_functions(&list, beside_scalars, type, VECTORS, 1);
  check_operations(&list);
}

CASE(floats, RULE(math_functions), "Each math function of floats is within its bound") {
  check_math(FLOAT);
}

CASE(doubles, RULE(math_functions), "Each math function of doubles is within its bound",
     NEEDS(T_FP64)) {
  check_math(DOUBLE);
}

CASE(halves, RULE(math_functions), "Each math function of halves is within its bound",
     NEEDS(T_FP16)) {
  check_math(HALF);
}

CASE(remainders_of_vectors, RULE(math_functions),
     "A remainder of vectors of doubles ends, and is exact", NEEDS(T_FP64)) {
  if (!t_thorough())
    t_skip("runs only under --thorough");
  operations list = new_operations("");
  FOR_EACH_WIDTH (width, VECTORS)
    for (const function *row = math; row->name; ++row)
      if (is_apart(row, DOUBLE, width))
        add_in_space(&list, call_of(row, DOUBLE, width), "private");
  check_operations(&list);
}

// clang-format off
#define NATIVE(X, name, signature, arguments, ...) \
  X(native_##name, signature, ABSENT, 0, ABSENT, native_##name arguments, \
    ONLY_IF(x >= 0.25 && x <= 1.25, WITHIN(0.01, __VA_ARGS__)))
#define LIKE_HOST(X, name) NATIVE(X, name, "TT", (x), name##l(x))
#define NATIVE_FUNCTIONS(X) \
  LIKE_HOST(X, cos) LIKE_HOST(X, sin) LIKE_HOST(X, tan) LIKE_HOST(X, exp) LIKE_HOST(X, exp2) \
  LIKE_HOST(X, exp10) LIKE_HOST(X, log) LIKE_HOST(X, log2) LIKE_HOST(X, log10) LIKE_HOST(X, sqrt) \
  NATIVE(X, rsqrt, "TT", (x), 1 / sqrtl(x)) NATIVE(X, recip, "TT", (x), 1 / x) \
  NATIVE(X, divide, "TTT", (x, y), ONLY_IF(y >= 0.5 && y <= 4, x / y)) \
  NATIVE(X, powr, "TTT", (x, y), ONLY_IF(y >= 0.5 && y <= 4, powl(x, y)))
// clang-format on
FLOATING_TABLE(native, NATIVE_FUNCTIONS);

CASE(native, RULE(opencl_native_functions),
     "Each native function is there, and close for moderate numbers") {
  operations list = new_operations("");
  add_functions(&list, native, FLOAT, SCALAR | VECTORS, 1);
  check_operations(&list);
}
