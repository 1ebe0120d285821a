// The inputs of gemm_softmax.c, and its answer in double precision.
#include <math.h>

enum { BATCHES = 16, ALL_ROWS = BATCHES * ROWS };

typedef struct {
  uint32_t columns, tile_count;
  float *host_a, *host_b;
  double *expected, largest_logit;
  t_mem a, b, out, tiles, rows;
} problem;

// Sixteenths of `scale`, so that a product of depth 64 is exact in single precision, in any order.
static float *matrix_new(size_t count, unsigned seed, float scale) {
  int8_t *bytes = T_SCRATCH(int8_t, count);
  float *matrix = T_SCRATCH(float, count);
  t_pattern(bytes, count, seed, 0);
  for (size_t i = 0; i < count; ++i)
    matrix[i] = (float)(bytes[i] % 16) / 16 * scale;
  return matrix;
}

static void work_out_softmax(problem *p) {
  for (size_t row = 0; row < ALL_ROWS; ++row) {
    const float *a = p->host_a + row * DEPTH;
    const float *b = p->host_b + row / ROWS * DEPTH * p->columns;
    double *out = p->expected + row * p->columns;
    double peak = -INFINITY;
    double sum = 0;
    for (size_t column = 0; column < p->columns; ++column) {
      out[column] = 0;
      for (size_t k = 0; k < DEPTH; ++k)
        out[column] += (double)a[k] * b[k * p->columns + column];
      peak = fmax(peak, out[column]);
    }
    for (size_t column = 0; column < p->columns; ++column)
      sum += exp(out[column] - peak);
    for (size_t column = 0; column < p->columns; ++column)
      out[column] = exp(out[column] - peak) / sum;
    p->largest_logit = fmax(p->largest_logit, peak);
  }
}

static problem *problem_new(uint32_t columns, float scale) {
  if (t_device()->max_group_size < TILE)
    t_skip("the device has no groups of %d items", TILE);
  size_t a_count = (size_t)ALL_ROWS * DEPTH;
  size_t b_count = (size_t)BATCHES * DEPTH * columns;
  problem *p = T_SCRATCH(problem, 1);
  p->columns = columns;
  p->tile_count = (columns + TILE - 1) / TILE;
  p->host_a = matrix_new(a_count, 1, scale);
  p->host_b = matrix_new(b_count, 2, 1);
  p->expected = T_SCRATCH(double, (size_t)columns *ALL_ROWS);
  p->a = t_upload(p->host_a, sizeof(float) * a_count);
  p->b = t_upload(p->host_b, sizeof(float) * b_count);
  p->out = t_guarded(t_device_kind(), sizeof(float) * ALL_ROWS * columns);
  p->tiles = t_guarded(t_device_kind(), sizeof(float) * 2 * ALL_ROWS * p->tile_count);
  p->rows = t_guarded(t_device_kind(), sizeof(float) * 2 * ALL_ROWS);
  work_out_softmax(p);
  return p;
}

// Three uses of exp_f at 2e-5 each, and the rounding of a sum of 257 terms, stay below 1e-4. Below
// e^-80 exp_f promises only a value near zero.
static void check_softmax(const problem *p) {
  const float *out = t_download(p->out);
  for (size_t row = 0; row < ALL_ROWS; ++row) {
    t_row("%u columns, row %zu", p->columns, row);
    double sum = 0;
    for (size_t at = row * p->columns; at < (row + 1) * p->columns; ++at) {
      if (!EXPECT_NEAR(out[at], p->expected[at], 1e-4 * p->expected[at] + 1e-30))
        return;
      sum += out[at];
    }
    EXPECT_NEAR(sum, 1, 1e-4);
  }
}
