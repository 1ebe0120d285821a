// A kernel that the device cannot run spoils none of its neighbours, however the code is split.
// REQUIRES: sycl
// RUN: %{build} %{code_split}per_kernel -o %t.out
// RUN: %{run} %t.out --variant per_kernel
// RUN: %{build} %{code_split}per_source -o %t.whole
// RUN: %{run} %t.whole --variant per_source
#include <syclit.h>

#ifdef SYCLIT_DEVICE
FUNCTION int scaled(int value) { return 10 * value; }
SINGLE_TASK(first, GLOBAL int *result) { *result = scaled(1); }
SUB_GROUP_KERNEL(1, unfit, 3, GLOBAL int *result) { *result = scaled(2); }
SINGLE_TASK(last, GLOBAL int *result) { *result += scaled(3); }
#else
#include <syclit/sycl.h>

static void require_unfit(void) {
  for (const size_t *size = t_device()->sub_group_sizes; *size; ++size)
    if (*size == 3)
      t_skip("the device has sub-groups of 3");
}

CASE(neighbours_run, RULE(sycl_unlaunched_kernel),
     "Kernels run although their source also holds one that the device cannot run") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem result = t_device_array(int, 1);
  t_launch(queue, "first", RANGE(1), ARGS(result), NOW);
  t_wait(t_launch(queue, "last", RANGE(1), ARGS(result), NOW));
  EXPECT_EACH(result, int, 40);
}

CASE(compatibility, RULE(sycl_is_compatible),
     "is_compatible and has_kernel_bundle tell which kernels the device can run") {
  require_unfit();
  EXPECT(t_kernel_is_compatible("first"));
  EXPECT(!t_kernel_is_compatible("unfit"));
  EXPECT(t_bundle_exists(T_EXECUTABLE, "first"));
  EXPECT(!t_bundle_exists(T_EXECUTABLE, "unfit"));
}

CASE(no_bundle_for_unfit_kernel, RULE(sycl_bundle_incompatible),
     "Asking for the bundle of a kernel that no device can run is invalid") {
  require_unfit();
  EXPECT_ERROR(T_ERR_INVALID, t_bundle_of(T_EXECUTABLE, "unfit"));
}

CASE(unfit_launch, RULE(unsupported_kernel),
     "Each launch of an unfit kernel is kernel_not_supported, and the queue goes on") {
  require_unfit();
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem result = t_device_array(int, 1);
  for (int attempt = 0; attempt < 2; ++attempt)
    EXPECT_ERROR(T_ERR_KERNEL_NOT_SUPPORTED,
                 t_launch(queue, "unfit", ND_RANGE(RANGE(3), RANGE(3)), ARGS(result), NOW));
  t_wait(t_launch(queue, "first", RANGE(1), ARGS(result), NOW));
  EXPECT_EACH(result, int, 10);
}
#endif
