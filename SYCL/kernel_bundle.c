// Kernels built ahead of their launch, by each route through the bundle states.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include <syclit/sycl.h>

static void require_state(t_bundle_state state) {
  if (!t_bundle_exists(state, "core.set") || !t_bundle_exists(state, "core.add"))
    t_skip("the device has no online compiler or linker for these kernels");
}

// Sets 64 ints from the bundle, and adds to them from it if it should hold both kernels.
static void expect_runs(t_bundle bundle, bool both) {
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem data = t_array(T_DEVICE, int, 64);
  t_launch_from(bundle, queue, "core.set", RANGE(64), ARGS(data, 5));
  if (both)
    t_launch_from(bundle, queue, "core.add", RANGE(64), ARGS(data, 2));
  t_finish(queue);
  EXPECT_EACH(data, int, both ? 7 : 5);
}

CASE(executable, RULE(sycl_get_kernel_bundle),
     "An executable bundle holds and runs the kernel that it was asked for") {
  EXPECT(t_bundle_exists(T_EXECUTABLE, "core.set"));
  t_bundle bundle = t_bundle_of(T_EXECUTABLE, "core.set");
  EXPECT(t_bundle_has(bundle, "core.set"));
  t_bundle_get_kernel(bundle, "core.set");
  expect_runs(bundle, false);
}

CASE(built, RULE(sycl_bundle_build), "build turns an input bundle into one that runs") {
  require_state(T_INPUT);
  expect_runs(t_bundle_advance(t_bundle_of(T_INPUT, "core.set"), T_BUILD), false);
}

CASE(compiled_and_linked, RULE(sycl_bundle_build),
     "Kernels that are compiled apart and linked together both run") {
  require_state(T_INPUT);
  require_state(T_OBJECT);
  t_bundle objects = t_bundle_join(t_bundle_advance(t_bundle_of(T_INPUT, "core.set"), T_COMPILE),
                                   t_bundle_of(T_OBJECT, "core.add"));
  expect_runs(t_bundle_advance(objects, T_LINK), true);
}

CASE(joined, RULE(sycl_bundle_join),
     "A join holds the kernels of both bundles, also when it is given one twice") {
  t_bundle set = t_bundle_of(T_EXECUTABLE, "core.set");
  t_bundle both = t_bundle_join(t_bundle_join(set, t_bundle_of(T_EXECUTABLE, "core.add")), set);
  EXPECT(t_bundle_has(both, "core.set") && t_bundle_has(both, "core.add"));
  expect_runs(both, true);
}

CASE(
    missing_kernel, RULE(sycl_bundle_lacks_kernel),
    "Launching a kernel that the bundle lacks is kernel_not_supported, and getting it is invalid") {
  t_bundle bundle = t_bundle_of(T_EXECUTABLE, "core.set");
  if (t_bundle_has(bundle, "core.add"))
    t_skip("the two kernels share a device image");
  EXPECT_ERROR(T_ERR_INVALID, t_bundle_get_kernel(bundle, "core.add"));
  t_mem data = t_array(T_DEVICE, int, 64);
  EXPECT_ERROR(T_ERR_KERNEL_NOT_SUPPORTED,
               t_launch_from(bundle, t_queue_new(), "core.add", RANGE(64), ARGS(data, 2)));
}

CASE(other_context, RULE(sycl_bundle_context),
     "A bundle is invalid in a queue of another context, and in a join with one of its bundles") {
  t_bundle bundle = t_bundle_of(T_EXECUTABLE, "core.set");
  t_context_new();
  t_mem data = t_array(T_DEVICE, int, 64);
  EXPECT_ERROR(T_ERR_INVALID,
               t_launch_from(bundle, t_queue_new(), "core.set", RANGE(64), ARGS(data, 2)));
  EXPECT_ERROR(T_ERR_INVALID, t_bundle_join(bundle, t_bundle_of(T_EXECUTABLE, "core.set")));
}
