// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A compare-and-swap that must fail, because one bit of the expected value is wrong.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
#define COUNT_WRONG(type, cell)                                                                    \
  *(cell) = held;                                                                                  \
  for (unsigned bit = 0; bit < 8 * sizeof(type); ++bit)                                            \
    *wrong += compare_swap(cell, held ^ (type)1 << bit, ~held) != held || *(cell) != held;         \
  *wrong += compare_swap(cell, held, ~held) != held || *(cell) != ~held;
#define NEAR_MISSES(type)                                                                          \
  ND_KERNEL(1, near_##type, GLOBAL int *results, GLOBAL type *far, LOCAL_PTR(type) shared,         \
            type held) {                                                                           \
    LOCAL type *near = shared;                                                                     \
    GLOBAL int *wrong = results;                                                                   \
    COUNT_WRONG(type, far)                                                                         \
    ++wrong;                                                                                       \
    COUNT_WRONG(type, near)                                                                        \
  }
NEAR_MISSES(uint32_t)
#if HAS_ATOMIC64
NEAR_MISSES(uint64_t)
#endif
#else
static void expect_exact(const char *kernel, t_arg held) {
  t_mem wrong = t_upload((int[]){0, 0}, 2 * sizeof(int));
  t_wait(t_launch(t_queue_new(), kernel, ND_RANGE(RANGE(1), RANGE(1)),
                  ARGS(wrong, t_alloc(t_device_kind(), held.size), LOCAL_BYTES(held.size), held),
                  NOW));
  const int *counts = t_download(wrong);
  EXPECT_THAT(counts[0] == 0, "%d swaps in global memory went wrong", counts[0]);
  EXPECT_THAT(counts[1] == 0, "%d swaps in local memory went wrong", counts[1]);
}

CASE(every_bit_32, RULE(atomics), "A 32-bit compare-and-swap stores only if every bit matches") {
  expect_exact("near_uint32_t", ARG((uint32_t)0x9e3779b9));
}

CASE(every_bit_64, RULE(atomics64), "A 64-bit compare-and-swap stores only if every bit matches",
     NEEDS(T_ATOMIC64)) {
  expect_exact("near_uint64_t", ARG((uint64_t)0x9e3779b97f4a7c15));
}
#endif
