// The built-in functions that OpenCL C and SYCL share. Each row has a name, a signature (see
// operation.h), the call, and its reference. Whoever expands a call defines:
//   F(name), HALF_PRECISION(name)   the function
//   OUT(variable)                   a pointer to `whole`, of the type, or to `power`, an int
#ifndef SYCLIT_BUILTINS_FUNCTIONS_H
#define SYCLIT_BUILTINS_FUNCTIONS_H

// The error allowed in half, float and double, in ulps (OpenCL C 7.4). 0 is correct rounding.
#define ABSENT (-1) // The type has no such function, or no bound.

// clang-format off
#define MPFR_UNARY(X, name, h, f, d) X(name, "TT", h, f, d, F(name)(x), MPFR(name, x))
#define MPFR_BINARY(X, name, h, f, d) X(name, "TTT", h, f, d, F(name)(x, y), MPFR(name, x, y))
#define EXACT_UNARY(X, name) X(name, "TT", 0, 0, 0, F(name)(x), name##l(x))
#define EXACT_BINARY(X, name, ...) X(name, "TTT", 0, 0, 0, F(name)(x, y), __VA_ARGS__)
#define COARSE(X, name, signature, arguments, ...) \
  X(half_##name, signature, ABSENT, 8192, ABSENT, HALF_PRECISION(name) arguments, \
    (e->may_flush = true, __VA_ARGS__))
#define TESTS_ONE(X, name, ...) X(name, "BT", 0, 0, 0, F(name)(x), TRUTH(__VA_ARGS__))
#define TESTS_TWO(X, name, ...) X(name, "BTT", 0, 0, 0, F(name)(x, y), TRUTH(__VA_ARGS__))

// X(name, signature, ulps in half, float and double, call, reference)
#define MATH_FUNCTIONS(X) \
  X(add, "TTT", 0, 0, 0, x + y, MPFR(add, x, y)) \
  X(subtract, "TTT", 0, 0, 0, x - y, MPFR(sub, x, y)) \
  X(multiply, "TTT", 0, 0, 0, x * y, MPFR(mul, x, y)) \
  X(divide, "TTT", 1, 2.5, 0, x / y, MPFR(div, x, y)) \
  MPFR_UNARY(X, acos, 2, 4, 4) MPFR_UNARY(X, acosh, 2, 4, 4) \
  X(acospi, "TT", 2, 5, 5, F(acospi)(x), x == 0 ? 0.5 : MPFR(acospi, x)) \
  MPFR_UNARY(X, asin, 2, 4, 4) MPFR_UNARY(X, asinh, 2, 4, 4) MPFR_UNARY(X, asinpi, 2, 5, 5) \
  MPFR_UNARY(X, atan, 2, 5, 5) MPFR_UNARY(X, atanh, 2, 5, 5) MPFR_UNARY(X, atanpi, 2, 5, 5) \
  MPFR_BINARY(X, atan2, 2, 6, 6) MPFR_BINARY(X, atan2pi, 2, 6, 6) MPFR_UNARY(X, cbrt, 2, 2, 2) \
  MPFR_UNARY(X, cos, 2, 4, 4) MPFR_UNARY(X, cosh, 2, 4, 4) MPFR_UNARY(X, cospi, 2, 4, 4) \
  MPFR_UNARY(X, erf, 4, 16, 16) \
  X(erfc, "TT", 4, 16, 16, F(erfc)(x), x == 0 ? 1 : MPFR(erfc, x)) \
  MPFR_UNARY(X, exp, 2, 3, 3) MPFR_UNARY(X, exp2, 2, 3, 3) MPFR_UNARY(X, expm1, 2, 3, 3) \
  X(exp10, "TT", 2, 3, 3, F(exp10)(x), x == 0 ? 1 : MPFR(exp10, x)) \
  MPFR_BINARY(X, hypot, 2, 4, 4) MPFR_UNARY(X, log, 2, 3, 3) MPFR_UNARY(X, log2, 2, 3, 3) \
  MPFR_UNARY(X, log10, 2, 3, 3) MPFR_UNARY(X, log1p, 2, 2, 2) \
  MPFR_BINARY(X, pow, 4, 16, 16) \
  X(powr, "TTT", 4, 16, 16, F(powr)(x, y), isnan(y) ? y : MPFR(powr, x, y)) \
  X(pown, "TTi", 4, 16, 16, F(pown)(x, y), MPFR(pow, x, y)) \
  X(rootn, "TTi", 4, 16, 16, F(rootn)(x, y), MPFR_WITH_INTEGER(rootn_si, x, y)) \
  X(rsqrt, "TT", 1, 2, 2, F(rsqrt)(x), x == 0 ? 1 / x : MPFR(rec_sqrt, x)) \
  MPFR_UNARY(X, sin, 2, 4, 4) MPFR_UNARY(X, sinh, 2, 4, 4) MPFR_UNARY(X, sinpi, 2, 4, 4) \
  MPFR_UNARY(X, sqrt, 1.5, 3, 0) MPFR_UNARY(X, tan, 2.5, 5, 5) MPFR_UNARY(X, tanh, 2, 5, 5) \
  MPFR_UNARY(X, tanpi, 2, 6, 6) \
  X(tgamma, "TT", 4, 16, 16, F(tgamma)(x), MPFR(gamma, x)) \
  X(lgamma, "TT", 0, 0, 0, F(lgamma)(x), prescribed_lgamma(e, x)) \
  X(lgamma_r, "TT", 0, 0, 0, F(lgamma_r)(x, OUT(power)), prescribed_lgamma(e, x)) \
  X(lgamma_r_sign, "iT", 0, 0, 0, ((void)F(lgamma_r)(x, OUT(power)), power), sign_of_gamma(e, x)) \
  X(sincos, "TT", 2, 4, 4, F(sincos)(x, OUT(whole)), MPFR(sin, x)) \
  X(sincos_cosine, "TT", 2, 4, 4, ((void)F(sincos)(x, OUT(whole)), whole), MPFR(cos, x)) \
  X(fma, "TTTT", 0, 0, 0, F(fma)(x, y, z), MPFR(fma, x, y, z)) \
  X(mad, "TTTT", ABSENT, 0, ABSENT, F(mad)(x, y, z), fused_or_not(e, x, y, z)) \
  EXACT_UNARY(X, ceil) EXACT_UNARY(X, floor) EXACT_UNARY(X, trunc) EXACT_UNARY(X, rint) \
  EXACT_UNARY(X, round) EXACT_UNARY(X, fabs) EXACT_UNARY(X, logb) \
  EXACT_BINARY(X, copysign, ONLY_IF(!isnan(y), copysignl(x, y))) \
  EXACT_BINARY(X, fdim, MPFR(dim, x, y)) \
  EXACT_BINARY(X, fmax, EITHER_ZERO(fmaxl(x, y))) EXACT_BINARY(X, fmin, EITHER_ZERO(fminl(x, y))) \
  EXACT_BINARY(X, maxmag, EITHER_ZERO(fabsl(x) > fabsl(y) ? x : fabsl(y) > fabsl(x) ? y : fmaxl(x, y))) \
  EXACT_BINARY(X, minmag, EITHER_ZERO(fabsl(x) < fabsl(y) ? x : fabsl(y) < fabsl(x) ? y : fminl(x, y))) \
  EXACT_BINARY(X, fmod, fmodl(x, y)) EXACT_BINARY(X, remainder, remainderl(x, y)) \
  EXACT_BINARY(X, nextafter, next_after(e, x, y)) \
  X(remquo, "TTT", 0, 0, 0, F(remquo)(x, y, OUT(power)), remainderl(x, y)) \
  X(remquo_quotient, "iTT", 0, 0, 0, ((void)F(remquo)(x, y, OUT(power)), power), quotient(e, x, y)) \
  X(fract, "TT", 0, 0, 0, F(fract)(x, OUT(whole)), fraction(e, x)) \
  X(fract_floor, "TT", 0, 0, 0, ((void)F(fract)(x, OUT(whole)), whole), floorl(x)) \
  X(modf, "TT", 0, 0, 0, F(modf)(x, OUT(whole)), modfl(x, &y)) \
  X(modf_integer, "TT", 0, 0, 0, ((void)F(modf)(x, OUT(whole)), whole), truncl(x)) \
  X(frexp, "TT", 0, 0, 0, F(frexp)(x, OUT(power)), frexpl(x, &(int){0})) \
  X(frexp_exponent, "iT", 0, 0, 0, ((void)F(frexp)(x, OUT(power)), power), \
    isnormal(x) ? ilogbl(x) + 1 : 0) \
  X(ilogb, "iT", 0, 0, 0, F(ilogb)(x), exponent(e, x)) \
  X(ldexp, "TTi", 0, 0, 0, F(ldexp)(x, y), scaled(x, y)) \
  X(nan, "TU", 0, 0, 0, F(nan)(x), NAN) \
  COARSE(X, cos, "TT", (x), ONLY_IF(fabsl(x) <= 0x1p16, MPFR(cos, x))) \
  COARSE(X, sin, "TT", (x), ONLY_IF(fabsl(x) <= 0x1p16, MPFR(sin, x))) \
  COARSE(X, tan, "TT", (x), ONLY_IF(fabsl(x) <= 0x1p16, MPFR(tan, x))) \
  COARSE(X, exp, "TT", (x), MPFR(exp, x)) COARSE(X, exp2, "TT", (x), MPFR(exp2, x)) \
  COARSE(X, exp10, "TT", (x), x == 0 ? 1 : MPFR(exp10, x)) \
  COARSE(X, log, "TT", (x), MPFR(log, x)) COARSE(X, log2, "TT", (x), MPFR(log2, x)) \
  COARSE(X, log10, "TT", (x), MPFR(log10, x)) COARSE(X, sqrt, "TT", (x), MPFR(sqrt, x)) \
  COARSE(X, rsqrt, "TT", (x), x == 0 ? 1 / x : MPFR(rec_sqrt, x)) \
  COARSE(X, recip, "TT", (x), 1 / x) COARSE(X, divide, "TTT", (x, y), x / y) \
  COARSE(X, powr, "TTT", (x, y), isnan(y) ? y : MPFR(powr, x, y))

#define COMMON_FUNCTIONS(X) \
  X(clamp, "TTTT", 0, 0, 0, F(clamp)(x, y, z), clamped(e, x, y, z)) \
  X(degrees, "TT", 2, 2, 2, F(degrees)(x), x * (180 / M_PIl)) \
  X(radians, "TT", 2, 2, 2, F(radians)(x), x * (M_PIl / 180)) \
  EXACT_BINARY(X, max, ONLY_IF(isfinite(x) && isfinite(y), EITHER_ZERO(fmaxl(x, y)))) \
  EXACT_BINARY(X, min, ONLY_IF(isfinite(x) && isfinite(y), EITHER_ZERO(fminl(x, y)))) \
  X(mix, "TTTT", ABSENT, 0, ABSENT, F(mix)(x, y, z), mixed(e, x, y, z)) \
  EXACT_BINARY(X, step, !(y < x)) \
  X(smoothstep, "TTTT", ABSENT, 0, ABSENT, F(smoothstep)(x, y, z), smooth_step(e, x, y, z)) \
  X(sign, "TT", 0, 0, 0, F(sign)(x), isnan(x) ? EITHER_ZERO(0) : x == 0 ? x : copysignl(1, x))

#define RELATIONAL_FUNCTIONS(X) \
  TESTS_TWO(X, isequal, x == y) TESTS_TWO(X, isnotequal, x != y) TESTS_TWO(X, isgreater, x > y) \
  TESTS_TWO(X, isgreaterequal, x >= y) TESTS_TWO(X, isless, x < y) \
  TESTS_TWO(X, islessequal, x <= y) TESTS_TWO(X, islessgreater, islessgreater(x, y)) \
  TESTS_TWO(X, isordered, !isunordered(x, y)) TESTS_TWO(X, isunordered, isunordered(x, y)) \
  TESTS_ONE(X, isfinite, isfinite(x)) TESTS_ONE(X, isinf, isinf(x)) TESTS_ONE(X, isnan, isnan(x)) \
  TESTS_ONE(X, isnormal, isnormal(x) && !is_subnormal(e->type, x)) \
  TESTS_ONE(X, signbit, ONLY_IF(!isnan(x), signbit(x)))

// X(name, signature, the sum of the sizes of the types that have it, call, reference)
#define ANY_SIZE (1 + 2 + 4 + 8)
#define INTEGER_FUNCTIONS(X) \
  X(abs, "UT", ANY_SIZE, F(abs)(x), magnitude(e, x)) \
  X(abs_diff, "UTT", ANY_SIZE, F(abs_diff)(x, y), magnitude(e, x - y)) \
  X(add_sat, "TTT", ANY_SIZE, F(add_sat)(x, y), saturated(e->type, x + y)) \
  X(sub_sat, "TTT", ANY_SIZE, F(sub_sat)(x, y), saturated(e->type, x - y)) \
  X(hadd, "TTT", ANY_SIZE, F(hadd)(x, y), ((wide)x + (wide)y) >> 1) \
  X(rhadd, "TTT", ANY_SIZE, F(rhadd)(x, y), ((wide)x + (wide)y + 1) >> 1) \
  X(clamp, "TTTT", ANY_SIZE, F(clamp)(x, y, z), clamped(e, x, y, z)) \
  X(max, "TTT", ANY_SIZE, F(max)(x, y), fmaxl(x, y)) \
  X(min, "TTT", ANY_SIZE, F(min)(x, y), fminl(x, y)) \
  X(clz, "TT", ANY_SIZE, F(clz)(x), \
    bits_in(e->type) - (x == 0 ? 0 : 64 - __builtin_clzll(bits_of(e->type, x)))) \
  X(ctz, "TT", ANY_SIZE, F(ctz)(x), x == 0 ? bits_in(e->type) : __builtin_ctzll(bits_of(e->type, x))) \
  X(popcount, "TT", ANY_SIZE, F(popcount)(x), __builtin_popcountll(bits_of(e->type, x))) \
  X(mul_hi, "TTT", ANY_SIZE, F(mul_hi)(x, y), wrapped(e->type, high_half(e, x, y))) \
  X(mad_hi, "TTTT", ANY_SIZE, F(mad_hi)(x, y, z), sum(e, high_half(e, x, y), z)) \
  X(mad_sat, "TTTT", ANY_SIZE, F(mad_sat)(x, y, z), \
    saturated(e->type, fabsl(x * y) > 0x1p100 ? x * y : (real)((wide)x * (wide)y + (wide)z))) \
  X(rotate, "TTT", ANY_SIZE, F(rotate)(x, y), rotated(e, x, y)) \
  X(upsample, "WTU", 1 + 2 + 4, F(upsample)(x, y), ldexpl(x, bits_in(e->type)) + y) \
  X(mul24, "TTT", 4, F(mul24)(x, y), product_of_24_bits(e, x, y, 0)) \
  X(mad24, "TTTT", 4, F(mad24)(x, y, z), product_of_24_bits(e, x, y, z))
// clang-format on

#endif
