#include <syclit/companion.h>

// clang-format off
// X(name, in C++ of z and w)
#define COMPLEX_FUNCTIONS(X)                                                                       \
  X(PRODUCT, (z * w)) X(QUOTIENT, z / w) X(POW, pow(z, w)) X(ABS, abs(z)) X(ARG, arg(z))           \
  X(NORM, norm(z)) X(CONJ, conj(z)) X(SQRT, sqrt(z)) X(EXP, exp(z)) X(LOG, log(z))                 \
  X(LOG10, log10(z)) X(SIN, sin(z)) X(COS, cos(z)) X(TAN, tan(z)) X(SINH, sinh(z))                 \
  X(COSH, cosh(z)) X(TANH, tanh(z)) X(ASIN, asin(z)) X(ACOS, acos(z)) X(ATAN, atan(z))             \
  X(ASINH, asinh(z)) X(ACOSH, acosh(z)) X(ATANH, atanh(z))
typedef enum complex_function {
  COMPLEX_FUNCTIONS(T_FIRST_ENUMERATOR) COMPLEX_COUNT
} complex_function;

// X(name, arguments): functions of <cmath>, which a kernel gets from a library of the compiler's.
#define CMATH_FUNCTIONS(X)                                                                         \
  X(sin, x) X(tan, x) X(asinh, x) X(tanh, x) X(exp, x) X(expm1, x) X(log1p, x) X(log2, x)          \
  X(cbrt, x) X(erfc, x) X(tgamma, x) X(logb, x) X(ilogb, x) X(round, x) X(rint, x) X(trunc, x)     \
  X(atan2, x, y) X(pow, x, y) X(hypot, x, y) X(fmod, x, y) X(remainder, x, y) X(fdim, x, y)        \
  X(copysign, x, y) X(fma, x, y, x) X(ldexp, x, 3) X(scalbn, x, -2)
// clang-format on
#define CMATH_ENUMERATOR(name, ...) CMATH_##name,
enum { CMATH_FUNCTIONS(CMATH_ENUMERATOR) CMATH_COUNT };

typedef struct point {
  float z[2], w[2];
  float results[COMPLEX_COUNT][2];
  float cmath[CMATH_COUNT]; // Of z's two parts. Only with std::complex.
} point;

typedef enum library { EXTENSION_ON_HOST, EXTENSION_IN_KERNEL, STANDARD_IN_KERNEL } library;
void evaluate_points(t_queue queue, library which, point *points, size_t count);
