// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A host task hands the native queue and buffers to the vendor's SGEMM, between two of our kernels.
#include <syclit.h>
#include <syclit/blas.h>

// Small integers, so that every sum is exact in a float. The periods are primes above 100.
#define A_AT(index) ((int)((index) % 127) - 60)
#define B_AT(index) (50 - (int)((index) % 113))

#ifdef SYCLIT_DEVICE
RANGE_KERNEL(1, produce, GLOBAL float *matrix, int is_b) {
  matrix[global_id(0)] = is_b ? B_AT(global_id(0)) : A_AT(global_id(0));
}
RANGE_KERNEL(1, consume, GLOBAL int *result, GLOBAL const float *c) {
  result[global_id(0)] = (int)c[global_id(0)];
}
#else
typedef struct product {
  t_blas blas;
  t_gemm gemm;
  _Atomic int runs, code;
} product;

static void multiply(void *data, const t_interop *interop) {
  product *task = data;
  ++task->runs;
  task->code = t_blas_sgemm(task->blas, task->gemm, interop);
}

// Compares C x with A (B x) for x = 1, 2, 3...: any one wrong or misplaced element shows in its
// row.
static void expect_product(t_gemm gemm, const int *c) {
  int64_t *bx = T_SCRATCH(int64_t, gemm.k);
  for (int at = 0; at < gemm.k * gemm.n; ++at)
    bx[at / gemm.n] += (int64_t)B_AT(at) * (at % gemm.n + 1);
  for (int row = 0; row < gemm.m; ++row) {
    int64_t weighted_sum = 0, expected = 0;
    for (int column = 0; column < gemm.n; ++column)
      weighted_sum += (int64_t)c[row * gemm.n + column] * (column + 1);
    for (int inner = 0; inner < gemm.k; ++inner)
      expected += A_AT(row * gemm.k + inner) * bx[inner];
    t_row("row %d", row);
    if (!EXPECT_EQ(weighted_sum, expected))
      return;
  }
}

static void check_sgemm(int m, int n, int k) {
  t_deadline(300); // CLBlast compiles its kernels at their first use.
  product *task = T_SCRATCH(product, 1);
  task->blas = t_blas_open();
  task->gemm = (t_gemm){.m = m, .n = n, .k = k, .alpha = 1, .beta = 0};
  t_blas_prepare(task->blas, task->gemm);
  t_kernel_load("produce");
  t_kernel_load("consume");
  t_mem a = t_array(T_BUFFER, float, (size_t)m *k), b = t_array(T_BUFFER, float, (size_t)k *n);
  t_mem c = t_array(T_BUFFER, float, (size_t)m *n), result = t_array(T_BUFFER, int, (size_t)m *n);
  t_queue producer = t_queue_new(), queue = t_queue_new(), consumer = t_queue_new();
  t_wait_all(AFTER(t_fill(queue, a, float, 1, NOW), t_fill(queue, b, float, 1, NOW),
                   t_fill(queue, c, float, 1, NOW)));

  // The gate shows that no submission waits for the work before it.
  t_gate gate = t_gate_closed();
  t_event made_a =
      t_launch(producer, "produce", RANGE((size_t)m * k), ARGS(a, 0), AFTER(gate.event));
  t_event made_b =
      t_launch(producer, "produce", RANGE((size_t)k * n), ARGS(b, 1), AFTER(gate.event));
  t_event multiplied = t_native_task(queue, multiply, task, ARGS(a, b, c), AFTER(made_a, made_b));
  t_event consumed =
      t_launch(consumer, "consume", RANGE((size_t)m * n), ARGS(result, c), AFTER(multiplied));
  EXPECT_HELD(multiplied);
  EXPECT_EQ(task->runs, 0);
  t_gate_open(gate);

  t_wait(consumed);
  EXPECT_EQ(t_event_status(multiplied), T_COMPLETE);
  EXPECT_EQ(task->runs, 1);
  if (EXPECT_EQ(task->code, 0))
    expect_product(task->gemm, t_download(result));
}

CASE(non_square, RULE(native_library_task), "A task's 5x11 by 11x7 product is not transposed") {
  check_sgemm(5, 7, 11);
}

CASE(square, RULE(native_library_task),
     "A task's 1024x1024 product runs once, between two kernels") {
  check_sgemm(1024, 1024, 1024);
}

// Only cuBLAS allocates when it is opened.
CASE(library_is_counted, RULE(library_allocations), "What cuBLAS allocates for itself is counted",
     NEEDS(T_CUDA)) {
  t_counts begin = t_count_begin();
  t_scope scope = t_scope_begin();
  t_blas_open();
  EXPECT_GT(t_count_since(begin).allocations, 0);
  EXPECT_GT(t_count_since(begin).bytes, 0);
  t_scope_end(scope);
  EXPECT_GT(t_count_since(begin).frees, 0);
}
#endif
