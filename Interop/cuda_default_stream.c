// REQUIRES: cuda
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The legacy default stream is ordered with every stream that is not non-blocking.
#include <syclit.h>
#include <syclit/cuda.h>

enum { COUNT = 65 };

// Holds back a fill with 5 in `first`, and then submits a copy of that memory to `second`.
static void expect_copy(CUstream first, CUstream second, bool ordered) {
  const t_cuda_api *cu = t_cuda();
  t_mem data = t_upload((int[COUNT]){0}, sizeof(int) * COUNT), copy = t_array(T_HOST, int, COUNT);
  t_write_pattern(copy, 1);
  t_gate gate = t_cuda_gate(first);
  CU_OK(cu->cuMemsetD32Async(CU_ADDRESS(data), 5, COUNT, first));
  CU_OK(cu->cuMemcpyAsync(CU_ADDRESS(copy), CU_ADDRESS(data), copy.size, second));
  t_event copied = t_cuda_mark(second);
  if (ordered)
    EXPECT_HELD(copied);
  else
    EXPECT(t_completes(copied));
  t_gate_open(gate);
  t_wait(copied);
  EXPECT_EACH(copy, int, ordered ? 5 : 0);
  CU_OK(cu->cuStreamSynchronize(first));
}

CASE(legacy_waits, RULE(cuda_legacy_stream), "The legacy stream waits for a blocking stream") {
  t_cuda_enter();
  expect_copy(t_cuda_stream(CU_STREAM_DEFAULT), CU_STREAM_LEGACY, true);
  t_row("the per-thread stream, and the null handle");
  expect_copy(CU_STREAM_PER_THREAD, NULL, true);
}

CASE(legacy_is_awaited, RULE(cuda_legacy_stream), "A blocking stream waits for the legacy stream") {
  t_cuda_enter();
  expect_copy(CU_STREAM_LEGACY, t_cuda_stream(CU_STREAM_DEFAULT), true);
}

CASE(non_blocking, RULE(cuda_non_blocking),
     "A non-blocking stream and the legacy stream pass each other") {
  t_cuda_enter();
  expect_copy(CU_STREAM_LEGACY, t_cuda_stream(CU_STREAM_NON_BLOCKING), false);
  t_row("the legacy stream second");
  expect_copy(t_cuda_stream(CU_STREAM_NON_BLOCKING), CU_STREAM_LEGACY, false);
}

CASE(queue_is_free, RULE(cuda_queue_independent), "A queue does not wait for the legacy stream") {
  t_cuda_enter();
  expect_copy(CU_STREAM_LEGACY, t_native_queue(t_queue_with(T_IN_ORDER)), false);
}
