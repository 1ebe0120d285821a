// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Floating reductions. The order of combining is free, so every input gives one exact answer.
#include <math.h>
#include <syclit.h>

// Any subset of the factors has a product between 2^-105 and 2^108.
enum { ITEMS = 5 * 42, GROUP = 42 };
typedef enum { SUM, PRODUCT, LEAST, MOST, OPERATORS } operation;

static const struct kernel {
  const char *name;
  bool wide, grouped;
  operation first, last;
} kernels[] = {
    {"reduce_types.every_float", false, false, SUM, MOST},
    {"reduce_types.sum_float", false, true, SUM, SUM},
    {"reduce_types.most_float", false, true, MOST, MOST},
    {"reduce_types.least_float", false, false, LEAST, LEAST},
    {"reduce_types.least_double", true, true, LEAST, LEAST},
    {"reduce_types.most_double", true, false, MOST, MOST},
};

static t_mem upload(bool wide, const double *values, size_t count) {
  float *narrow = T_SCRATCH(float, count);
  for (size_t i = 0; i < count; ++i)
    narrow[i] = (float)values[i];
  return wide ? t_upload(values, count * sizeof *values) : t_upload(narrow, count * sizeof *narrow);
}

// Item i gives first + step * (a permutation of i).
static void sweep(bool wide, double first, double step, uint32_t combining) {
  double rows[OPERATORS][ITEMS];
  double expected[] = {0, 1, INFINITY, -INFINITY};
  for (size_t i = 0; i < ITEMS; ++i) {
    double value = first + step * (double)((i * 53 + 101) % ITEMS);
    rows[SUM][i] = rows[LEAST][i] = rows[MOST][i] = value;
    rows[PRODUCT][i] = i % 2 ? 0.5 : i % 98 ? 2 : -4;
  }
  for (size_t i = 0; i < combining; ++i) {
    expected[SUM] += rows[SUM][i];
    expected[PRODUCT] *= rows[PRODUCT][i];
    expected[LEAST] = fmin(expected[LEAST], rows[LEAST][i]);
    expected[MOST] = fmax(expected[MOST], rows[MOST][i]);
  }
  for (const struct kernel *k = kernels; k < kernels + T_COUNT(kernels); ++k) {
    if (k->wide != wide)
      continue;
    t_arg args[OPERATORS + 2];
    size_t count = k->last - k->first + 1;
    for (size_t v = 0; v < count; ++v)
      args[v] = INTO_FRESH(upload(wide, (double[]){NAN}, 1));
    args[count] = ARG(upload(wide, (const double *)(rows + k->first), count * ITEMS));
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

CASE(doubles, RULE(reduction_value), "Doubles that a float cannot tell apart, or hold, are kept",
     NEEDS(T_FP64)) {
  sweep(true, 1, 0x1p-50, ITEMS);
  sweep(true, -0x1p600, 0x1p590, ITEMS);
}

CASE(double_identities, RULE(reduction_identity), "A double's identities are infinities too",
     NEEDS(T_FP64)) {
  sweep(true, 0, 1, 0);
}
