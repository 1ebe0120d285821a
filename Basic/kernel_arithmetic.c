// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Exact results that a build with relaxed arithmetic, or with narrower types, would change.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
// The operands are arguments, so a compiler can only simplify by assuming something about them.
SINGLE_TASK(floats, GLOBAL float *out, float nan, float infinity, float minus_zero, float one,
            float large) {
  out[0] = nan != nan;
  out[1] = infinity - infinity;
  out[2] = minus_zero + 0.0F;
  out[3] = -one * 0.0F;
  out[4] = (one + large) - large;
}

#if HAS_FP64
SINGLE_TASK(doubles, GLOBAL double *out, double one) {
  out[0] = one * 0.1;
  out[1] = one + 0x1p-52;
}
#endif

SINGLE_TASK(integers, GLOBAL int64_t *out, int64_t a, int64_t b) {
  out[0] = (int64_t)((uint64_t)a * (uint64_t)b);
  out[1] = a / b;
  out[2] = a % b;
  out[3] = (int64_t)((uint64_t)a / (uint64_t)b);
  out[4] = (int64_t)((uint64_t)a >> (b & 63));
}
#else
#include <math.h>

// A SYCL compiler may relax floating-point arithmetic by default.
static const float *float_results(void) {
  t_mem out = t_device_array(float, 5);
  t_wait(t_launch(t_queue_new(), "floats", RANGE(1), ARGS(out, NAN, INFINITY, -0.0F, 1.0F, 0x1p30F),
                  NOW));
  return t_download(out);
}

CASE(nan_and_infinity, RULE(ieee_arithmetic), "A kernel may meet NaN and infinity",
     NEEDS(T_DIRECT)) {
  const float *results = float_results();
  EXPECT_THAT(results[0] == 1, "NaN compared equal to itself");
  EXPECT_THAT(isnan(results[1]), "infinity - infinity gave %g", results[1]);
}

CASE(signed_zeros, RULE(ieee_arithmetic), "A zero result has the sign that IEEE 754 gives it",
     NEEDS(T_DIRECT)) {
  const float *results = float_results();
  EXPECT_THAT(results[2] == 0 && !signbit(results[2]), "-0 + 0 gave %g", results[2]);
  EXPECT_THAT(results[3] == 0 && signbit(results[3]), "-1 * 0 gave %g", results[3]);
}

CASE(sums_keep_their_order, RULE(ieee_arithmetic), "A sum is rounded before it is used",
     NEEDS(T_DIRECT)) {
  EXPECT_EQ(float_results()[4], 0);
}

CASE(double_precision, RULE(ieee_arithmetic), "Doubles and their constants have all 53 bits",
     NEEDS(T_FP64)) {
  t_mem out = t_device_array(double, 2);
  t_wait(t_launch(t_queue_new(), "doubles", RANGE(1), ARGS(out, 1.0), NOW));
  const double expected[] = {0.1, 1 + 0x1p-52};
  EXPECT_ARRAY(out, double, expected);
}

CASE(wide_integers, RULE(integer_arithmetic), "Arithmetic on 64-bit integers is exact") {
  const int64_t a = -0x7123456789abcdef, b = 0x1000000a5;
  const uint64_t bits = (uint64_t)a;
  t_mem out = t_device_array(int64_t, 5);
  t_wait(t_launch(t_queue_new(), "integers", RANGE(1), ARGS(out, a, b), NOW));
  const int64_t expected[] = {(int64_t)(bits * b), a / b, a % b, (int64_t)(bits / b),
                              (int64_t)(bits >> (b & 63))};
  EXPECT_ARRAY(out, int64_t, expected);
}
#endif
