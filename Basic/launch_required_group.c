// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Kernels that require a group size.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
// Each item stores its group's sizes as decimal digits, two for each dimension.
#define REQUIRE(dims, group)                                                                       \
  SIZED_KERNEL(dims, sized##dims, group, GLOBAL uint32_t *sizes) {                                 \
    uint32_t digits = 0;                                                                           \
    for (int d = 0; d < dims; ++d)                                                                 \
      digits = digits * 100 + local_size(d);                                                       \
    sizes[global_linear_id()] = digits;                                                            \
  }
REQUIRE(1, (16))
REQUIRE(2, (4, 8))
REQUIRE(3, (2, 3, 5))

// A driver may refuse to build a program that holds such a kernel. A SYCL runtime may not.
#ifdef SYCL_LANGUAGE_VERSION
SIZED_KERNEL(3, huge, (64, 64, 64), GLOBAL uint32_t *sizes) { sizes[0] = 1; }
#endif
#else
static void expect_runs(const char *kernel, t_shape shape, uint32_t digits) {
  ROW_OR(return, "%s", kernel);
  t_mem sizes = t_guarded(t_device_kind(), t_shape_items(shape) * sizeof(uint32_t));
  t_write_pattern(sizes, 1);
  t_wait(t_launch(t_queue_new(), kernel, shape, ARGS(sizes), NOW));
  EXPECT_EACH(sizes, uint32_t, digits);
}

static void expect_mismatch(const char *kernel, t_shape shape) {
  ROW_OR(return, "%s in groups of {%zu, %zu, %zu}", kernel, shape.local[0], shape.local[1],
               shape.local[2]);
  t_mem sizes = t_device_array(uint32_t, t_shape_items(shape));
  t_write_pattern(sizes, 2);
  t_queue queue = t_queue_new();
  EXPECT_ERROR(T_ERR_ND_RANGE, t_launch(queue, kernel, shape, ARGS(sizes), NOW));
  t_finish(queue);
  EXPECT_PATTERN(sizes, 2, 0);
}

// https://github.com/intel/llvm/issues/4224
CASE(required_group_runs, RULE(required_group), "A kernel runs in the group that it requires",
     NEEDS(T_REQUIRED_GROUPS)) {
  expect_runs("sized1", ND_RANGE(RANGE(32), RANGE(16)), 16);
  expect_runs("sized2", ND_RANGE(RANGE(8, 16), RANGE(4, 8)), 408);
  expect_runs("sized3", ND_RANGE(RANGE(4, 9, 5), RANGE(2, 3, 5)), 20305);
}

CASE(other_group_is_refused, RULE(required_group),
     "A group that differs from the required one, in size or in order, is refused",
     NEEDS(T_REQUIRED_GROUPS)) {
  expect_mismatch("sized1", ND_RANGE(RANGE(32), RANGE(8)));
  expect_mismatch("sized1", ND_RANGE(RANGE(32), RANGE(32)));
  expect_mismatch("sized2", ND_RANGE(RANGE(8, 16), RANGE(8, 4)));
  expect_mismatch("sized3", ND_RANGE(RANGE(10, 3, 10), RANGE(5, 3, 2)));
  expect_mismatch("sized3", ND_RANGE(RANGE(2, 3, 5), RANGE(1, 3, 5)));
  expect_mismatch("sized3", ND_RANGE(RANGE(2, 3, 5), RANGE(2, 1, 5)));
  expect_mismatch("sized3", ND_RANGE(RANGE(2, 3, 5), RANGE(2, 3, 1)));
}

// SYCL does not say in which order the sizes are reported.
CASE(required_group_is_reported, RULE(required_group_query),
     "A kernel reports the group that it requires, in order, and no other kernel reports one",
     NEEDS(T_REQUIRED_GROUPS, T_DIRECT)) {
  const t_kernel_info sized = t_kernel_query("sized3", RANGE(2, 3, 5));
  const t_kernel_info free = t_kernel_query("core.set", RANGE(1));
  const size_t required[] = {2, 3, 5};
  for (int d = 0; d < 3; ++d) {
    ROW("dimension %d", d);
    EXPECT_EQ(sized.required_group[d], required[d]);
    EXPECT_EQ(free.required_group[d], 0);
  }
  EXPECT_GE(sized.max_group_size, 30);
}

// https://github.com/intel/llvm/issues/10620
CASE(impossible_group_is_not_supported, RULE(unsupported_kernel),
     "A kernel that requires a larger group than the device has is not supported there",
     NEEDS(T_SYCL)) {
  if (t_device()->max_group_size >= (size_t)64 * 64 * 64)
    t_skip("the device has groups of 64 x 64 x 64");
  t_shape shape = ND_RANGE(RANGE(64, 64, 64), RANGE(64, 64, 64));
  t_mem sizes = t_device_array(uint32_t, 1);
  EXPECT_ERROR(T_ERR_KERNEL_NOT_SUPPORTED,
               t_launch(t_queue_new(), "huge", shape, ARGS(sizes), NOW));
}
#endif
