// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Floating reductions. The order of combining is free, so every input gives one exact answer.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
#define INPUT(type) PARAMETER(GLOBAL const type *, values), PARAMETER(uint32_t, combining)
#define EVERY_OPERATOR(launch, name, type)                                                         \
  launch(1, name, REDUCE(type, sum, plus), REDUCE(type, product, multiplies),                      \
         REDUCE(type, least, minimum), REDUCE(type, most, maximum), INPUT(type)) {                 \
    if (item_id(0) >= combining)                                                                   \
      return;                                                                                      \
    COMBINE(sum, values[item_id(0)]);                                                              \
    COMBINE(product, (type)(item_id(0) % 2 ? 0.5f : item_id(0) % 98 ? 2 : -4));                    \
    COMBINE(least, values[item_id(0)]);                                                            \
    COMBINE(most, values[item_id(0)]);                                                             \
  }
#define ALONE(launch, name, type, op)                                                              \
  launch(1, name, REDUCE(type, result, op), INPUT(type)) {                                         \
    if (item_id(0) < combining)                                                                    \
      COMBINE(result, values[item_id(0)]);                                                         \
  }
EVERY_OPERATOR(RANGE_REDUCTION, floats, float)
ALONE(ND_REDUCTION, float_sum, float, plus)
ALONE(ND_REDUCTION, float_most, float, maximum)
ALONE(RANGE_REDUCTION, float_least, float, minimum)
#if HAS_FP64
ALONE(ND_REDUCTION, double_least, double, minimum)
ALONE(RANGE_REDUCTION, double_most, double, maximum)
#endif
#else
#include <math.h>

// Any subset of the factors has a product between 2^-105 and 2^108.
enum { ITEMS = 5 * 42, GROUP = 42 };
typedef enum { SUM, PRODUCT, LEAST, MOST } operation;

static const struct kernel {
  const char *name;
  bool wide, grouped;
  operation first, last;
} kernels[] = {
    {"floats", false, false, SUM, MOST},        {"float_sum", false, true, SUM, SUM},
    {"float_most", false, true, MOST, MOST},    {"float_least", false, false, LEAST, LEAST},
    {"double_least", true, true, LEAST, LEAST}, {"double_most", true, false, MOST, MOST},
};

static t_mem upload(bool wide, const double *values, size_t count) {
  float *narrow = T_SCRATCH(float, count);
  for (size_t i = 0; i < count; ++i)
    narrow[i] = (float)values[i];
  return wide ? t_upload(values, count * sizeof *values) : t_upload(narrow, count * sizeof *narrow);
}

// Item i gives first + step * (a permutation of i).
static void sweep(bool wide, double first, double step, uint32_t combining) {
  double values[ITEMS], expected[] = {0, 1, INFINITY, -INFINITY};
  for (size_t i = 0; i < ITEMS; ++i)
    values[i] = first + step * (double)((i * 53 + 101) % ITEMS);
  for (size_t i = 0; i < combining; ++i) {
    expected[SUM] += values[i];
    expected[PRODUCT] *= i % 2 ? 0.5 : i % 98 ? 2 : -4;
    expected[LEAST] = fmin(expected[LEAST], values[i]);
    expected[MOST] = fmax(expected[MOST], values[i]);
  }
  for (const struct kernel *k = kernels; k < kernels + T_COUNT(kernels); ++k) {
    if (k->wide != wide)
      continue;
    t_arg args[6];
    size_t count = k->last - k->first + 1;
    for (size_t v = 0; v < count; ++v)
      args[v] = INTO_FRESH(upload(wide, (double[]){NAN}, 1));
    args[count] = ARG(upload(wide, values, ITEMS));
    args[count + 1] = ARG(combining);
    t_shape shape = k->grouped ? ND_RANGE(RANGE(ITEMS), RANGE(GROUP)) : RANGE(ITEMS);
    t_wait(t_launch(t_queue_new(), k->name, shape, ARGS_EACH(count + 2, args), NOW));
    for (size_t v = 0; v < count; ++v) {
      t_row("%s, variable %zu, values from %g", k->name, v, first);
      double result = wide ? t_element(args[v].mem, double, 0) : t_element(args[v].mem, float, 0);
      EXPECT_EQ(result, expected[k->first + v]);
    }
  }
}

CASE(floats, RULE(reduction_value), "Each operator is exact on floats of both signs") {
  sweep(false, -20.25, 0.25, ITEMS);
}

// https://github.com/AdaptiveCpp/AdaptiveCpp/issues/626
CASE(floats_of_one_sign, RULE(reduction_identity),
     "A maximum of negative values is negative, and a minimum of positive ones positive") {
  sweep(false, -3, -0.5, ITEMS);
  sweep(false, 3, 0.5, ITEMS);
}

CASE(float_identities, RULE(reduction_identity),
     "The identities of minimum and maximum are infinities, and replace an old NaN") {
  sweep(false, 0, 1, 0);
}

CASE(doubles, RULE(reduction_value), "Doubles that a float cannot tell apart, or hold, are kept") {
  t_require(T_FP64);
  sweep(true, 1, 0x1p-50, ITEMS);
  sweep(true, -0x1p600, 0x1p590, ITEMS);
}

CASE(double_identities, RULE(reduction_identity), "A double's identities are infinities too") {
  t_require(T_FP64);
  sweep(true, 0, 1, 0);
}
#endif
