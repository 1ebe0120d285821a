// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Complex functions of floats, against the host's in long double. Nothing promises an accuracy, so
// the margin is a thousandth of the result's size: 8000 ulp.
// https://github.com/intel/llvm/pull/20636
#include "complex_math.h"

#include <complex.h>
#include <math.h>

typedef long double complex number;

static number number_at(const float parts[2]) { return parts[0] + parts[1] * (number)I; }

// Each is tried with each sign of each part. None lies on a branch cut.
static const struct {
  const char *name;
  float real, imaginary;
} places[] = {{"0.75+1.25i", 0.75F, 1.25F},
              {"2.5+0.375i", 2.5F, 0.375F},
              {"0.25+0.5i", 0.25F, 0.5F},
              {"3+4i", 3, 4},
              {"near a pole of tanh", 0.001F, 1.57F},
              {"near a pole of tan", 1.57F, 0.001F},
              {"near 1", 1.01F, 0.01F},
              {"near i", 0.01F, 0.99F},
              {"small", 1e-6F, 2e-6F},
              {"large real part", 60, 0.5F},
              {"large imaginary part", 0.5F, 60},
              {"large", 3000, 4000}};

static number reference(complex_function function, number z, number w) {
  static number (*const unary[])(number) = {
      [CONJ] = conjl,  [SQRT] = csqrtl,   [EXP] = cexpl,     [LOG] = clogl,
      [SIN] = csinl,   [COS] = ccosl,     [TAN] = ctanl,     [SINH] = csinhl,
      [COSH] = ccoshl, [TANH] = ctanhl,   [ASIN] = casinl,   [ACOS] = cacosl,
      [ATAN] = catanl, [ASINH] = casinhl, [ACOSH] = cacoshl, [ATANH] = catanhl};
  switch (function) {
  case PRODUCT:
    return z * w;
  case QUOTIENT:
    return z / w;
  case POW:
    return cpowl(z, w);
  case ABS:
    return cabsl(z);
  case ARG:
    return cargl(z);
  case NORM:
    return z * conjl(z);
  case LOG10:
    return clogl(z) / logl(10);
  default:
    return unary[function](z);
  }
}

// A result near the end of float's range, or none at all, says nothing.
static bool is_near(number actual, number expected) {
  return !(cabsl(expected) < 1e30L && cabsl(expected) > 1e-30L) ||
         cabsl(actual - expected) <= cabsl(expected) / 1000;
}

enum { POINTS = 4 * T_COUNT(places) };

static point *evaluated(library which) {
  point *points = T_SCRATCH(point, POINTS);
  for (size_t i = 0; i < POINTS; ++i)
    points[i] =
        (point){{places[i / 4].real * (i & 1 ? -1 : 1), places[i / 4].imaginary * (i & 2 ? -1 : 1)},
                .w = {1.5F, -0.25F}};
  CALL(evaluate_points, t_queue_new(), which, points, POINTS);
  return points;
}

static void expect_complex(library which) {
#define TEXT(name, expression) #expression,
  static const char *const texts[] = {COMPLEX_FUNCTIONS(TEXT)};
  const point *points = evaluated(which);
  for (complex_function function = 0; function < COMPLEX_COUNT; ++function)
    for (size_t place = 0; place < T_COUNT(places); ++place) {
      ROW("%s, %s", texts[function], places[place].name);
      for (const point *at = &points[4 * place]; at < &points[4 * place + 4]; ++at) {
        const float *z = at->z, *w = at->w, *actual = at->results[function];
        number expected = reference(function, number_at(z), number_at(w));
        if (!EXPECT_THAT(is_near(number_at(actual), expected),
                         "of %g%+gi: expected %Lg%+Lgi, actual %g%+gi", z[0], z[1],
                         creall(expected), cimagl(expected), actual[0], actual[1]))
          break;
      }
    }
}

CASE(extension_on_host, RULE(sycl_library_math),
     "The complex extension's functions are close to the C library's on the host") {
  expect_complex(EXTENSION_ON_HOST);
}

CASE(extension_in_kernel, RULE(sycl_library_math),
     "The complex extension's functions are close to the C library's in a kernel") {
  expect_complex(EXTENSION_IN_KERNEL);
}

CASE(standard_in_kernel, RULE(sycl_library_math),
     "std::complex's functions in a kernel are close to the host's") {
  expect_complex(STANDARD_IN_KERNEL);
}

CASE(cmath_in_kernel, RULE(sycl_library_math),
     "The functions of <cmath> in a kernel are close to the host's") {
  const point *points = evaluated(STANDARD_IN_KERNEL);
#define EXPECT_CMATH(name, ...)                                                                    \
  t_row("%s", #name);                                                                              \
  for (const point *at = points; at < points + 16; ++at) {                                         \
    const long double x = at->z[0], y = at->z[1], expected = name##l(__VA_ARGS__);                 \
    EXPECT_THAT(is_near(at->cmath[CMATH_##name], expected),                                        \
                "of %Lg, %Lg: expected %Lg, actual %g", x, y, expected, at->cmath[CMATH_##name]);  \
  }
  CMATH_FUNCTIONS(EXPECT_CMATH)
}
