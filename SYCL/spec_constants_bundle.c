// Specialization constants set through a kernel bundle.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "constants.h"

static t_bundle input_with(t_constants values) {
  if (!t_bundle_exists(T_INPUT, T_CONSTANTS_KERNEL))
    t_skip("the device has no online compiler for this kernel");
  t_bundle input = t_bundle_of(T_INPUT, T_CONSTANTS_KERNEL);
  t_bundle_set(input, all_set_to(values));
  return input;
}

static void expect_bundle_holds(t_bundle executable, t_constants expected) {
  expect_constants(t_bundle_constants(executable), expected);
  expect_constants(seen_by_kernel((t_constants_launch){.bundle = executable}), expected);
}

// https://github.com/intel/llvm/pull/3853
CASE(carried_through_build, RULE(sycl_bundle_constant),
     "Values set on an input bundle reach the bundle built from it, and its kernel") {
  t_bundle input = input_with(others);
  expect_constants(t_bundle_constants(input), others);
  expect_bundle_holds(t_bundle_advance(input, T_BUILD), others);
}

CASE(carried_through_link, RULE(sycl_bundle_constant),
     "Values set on an input bundle pass through compile and link") {
  t_bundle object = t_bundle_advance(input_with(others), T_COMPILE);
  expect_constants(t_bundle_constants(object), others);
  expect_bundle_holds(t_bundle_advance(object, T_LINK), others);
}

// https://github.com/intel/llvm/pull/3604
CASE(
    carried_through_join, RULE(sycl_bundle_constant),
    "A bundle's values survive a join with a bundle of the same kernel that set none, in either order") {
  for (int set_first = 0; set_first < 2; ++set_first) {
    ROW("the bundle with values comes %s", set_first ? "first" : "second");
    t_bundle set = input_with(others), unset = t_bundle_of(T_INPUT, T_CONSTANTS_KERNEL);
    t_bundle joined = set_first ? t_bundle_join(set, unset) : t_bundle_join(unset, set);
    expect_bundle_holds(t_bundle_advance(joined, T_BUILD), others);
  }
}

CASE(fixed_once_built, RULE(sycl_bundle_constant_fixed),
     "Changing the input bundle changes its next build, and not the earlier one") {
  t_bundle input = input_with(others), earlier = t_bundle_advance(input, T_BUILD);
  t_bundle_set(input, all_set_to(defaults));
  expect_bundle_holds(t_bundle_advance(input, T_BUILD), defaults);
  expect_bundle_holds(earlier, others);
}

CASE(fresh_bundle_has_defaults, RULE(sycl_bundle_constant_default),
     "A new executable bundle has the defaults, whatever was built before") {
  t_bundle_advance(input_with(others), T_BUILD);
  expect_bundle_holds(t_bundle_of(T_EXECUTABLE, T_CONSTANTS_KERNEL), defaults);
}

CASE(knows_its_constants, RULE(sycl_bundle_has_constant),
     "A bundle says whether its kernels use a constant") {
  EXPECT(t_bundle_uses_constants(t_bundle_of(T_EXECUTABLE, T_CONSTANTS_KERNEL)));
  t_bundle plain = t_bundle_of(T_EXECUTABLE, "core.set");
  EXPECT_EQ(t_bundle_uses_constants(plain), t_bundle_has(plain, T_CONSTANTS_KERNEL));
}
