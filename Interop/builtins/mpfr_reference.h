// True values of math functions, from MPFR. It is opened at run time, so a test that was built
// elsewhere starts on a host without it, and skips.
#ifndef SYCLIT_BUILTINS_MPFR_REFERENCE_H
#define SYCLIT_BUILTINS_MPFR_REFERENCE_H

#include "operation.h"

#include <dlfcn.h>

// Room for an mpfr_t, and the value of MPFR_RNDZ. Both are fixed by the library's version.
#define MPFR_LIBRARY "libmpfr.so.6"
typedef long mpfr_number[8];
enum { MPFR_TO_ZERO = 1 };

static inline void *mpfr_function(const char *name) {
  static void *library;
  if (!library && !(library = dlopen(MPFR_LIBRARY, RTLD_NOW)))
    t_skip("the reference is MPFR, and this host has no " MPFR_LIBRARY);
  void *function = dlsym(library, name);
  if (!function)
    t_skip("the reference is %s, which needs MPFR 4.2", name);
  return function;
}

static struct {
  mpfr_number result, arguments[3];
  int (*set)(void *, real, int), (*is_regular)(void *);
  real (*get)(void *, int);
} mpfr;

static inline void require_mpfr(void) {
  if (mpfr.get)
    return;
  void (*init)(void *, long) = (void (*)(void *, long))mpfr_function("mpfr_init2");
  init(mpfr.result, 64);
  for (int i = 0; i < 3; ++i)
    init(mpfr.arguments[i], 64);
  *(void **)&mpfr.set = mpfr_function("mpfr_set_ld");
  *(void **)&mpfr.is_regular = mpfr_function("mpfr_regular_p");
  *(void **)&mpfr.get = mpfr_function("mpfr_get_ld");
}

// `form` is the number of arguments, or 0 for a number and an integer. Gives MPFR's own answer: 0
// if the result is exact.
static inline int mpfr_apply(void *function, int form, const real given[3]) {
  void *to = mpfr.result, *x = mpfr.arguments[0], *y = mpfr.arguments[1], *z = mpfr.arguments[2];
  for (int i = 0; i == 0 || i < form; ++i)
    mpfr.set(mpfr.arguments[i], given[i], MPFR_TO_ZERO);
  switch (form) {
  case 0:
    return ((int (*)(void *, void *, long, int))function)(to, x, given[1], MPFR_TO_ZERO);
  case 1:
    return ((int (*)(void *, void *, int))function)(to, x, MPFR_TO_ZERO);
  case 2:
    return ((int (*)(void *, void *, void *, int))function)(to, x, y, MPFR_TO_ZERO);
  default:
    return ((int (*)(void *, void *, void *, void *, int))function)(to, x, y, z, MPFR_TO_ZERO);
  }
}

// The result has 64 bits, of which the last is set if any was lost. Rounding that to a narrower
// type is the same as rounding the true value.
static inline real mpfr_value(evaluation *e, const char *name, int form, const real given[3]) {
  static const char *last_name;
  static void *function;
  require_mpfr();
  if (name != last_name)
    function = mpfr_function(name), last_name = name;
  bool is_exact = !mpfr_apply(function, form, given);
  real value = mpfr.get(mpfr.result, MPFR_TO_ZERO);
  // C99 F.9 and OpenCL C 7.5.1 prescribe the exact results at zeros and infinities, and those that
  // are zero or infinite. No error is allowed there.
  bool is_special = !mpfr.is_regular(mpfr.result);
  for (int i = 0; i < form; ++i)
    is_special |= given[i] == 0 || !isfinite(given[i]);
  if (is_exact && is_special)
    e->ulps = 0;
  if (is_exact || !isnormal(value))
    return value;
  int power = 0;
  uint64_t digits = ldexpl(frexpl(fabsl(value), &power), 64);
  return copysignl(ldexpl(digits | 1, power - 64), value);
}

#define MPFR(name, ...)                                                                            \
  mpfr_value(e, "mpfr_" #name, T_COUNT(((real[]){__VA_ARGS__})), (real[3]){__VA_ARGS__})
#define MPFR_WITH_INTEGER(name, x, n) mpfr_value(e, "mpfr_" #name, 0, (real[3]){x, n})

#endif
