// Specialization constants set through the handler.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "constants.h"

static void expect_seen(t_setting setting, t_constants expected) {
  t_constants on_host = {0};
  expect_constants(seen_by_kernel((t_constants_launch){setting, .handler_says = &on_host}),
                   expected);
  expect_constants(on_host, expected);
}

CASE(default_values, RULE(sycl_constant_default),
     "Constants that nobody set have their default values, in the kernel and the handler") {
  expect_seen((t_setting){0}, defaults);
}

// https://github.com/intel/llvm/pull/2894
CASE(last_value_set, RULE(sycl_constant_set),
     "A kernel sees the last value set for each constant, padded structs included") {
  expect_seen(all_set_to(others), others);
}

CASE(one_of_several, RULE(sycl_constant_set),
     "Setting one constant leaves the others at their defaults") {
  t_constants expected = defaults;
  expected.padded = others.padded;
  expect_seen((t_setting){.sets.padded = true, .values = others}, expected);
}

CASE(groups_are_apart, RULE(sycl_constant_per_group),
     "Groups in flight together each see their own values, and a later one the defaults") {
  t_constants nearly = others;
  ++nearly.padded.taps[2];
  const t_setting settings[] = {
      all_set_to(others), all_set_to(nearly), {.values = defaults}, all_set_to(others)};
  t_queue queue = t_queue_new();
  t_mem seen = t_array(T_DEVICE, t_constants, T_COUNT(settings));
  t_gate gate = t_gate_closed();
  for (size_t i = 0; i < T_COUNT(settings); ++i)
    t_launch_constants(queue, (t_constants_launch){.setting = settings[i]},
                       t_elements(seen, t_constants, i, 1), AFTER(gate.event));
  t_gate_open(gate);
  t_finish(queue);
  for (size_t i = 0; i < T_COUNT(settings); ++i) {
    t_row("group %zu", i);
    expect_constants(t_element(seen, t_constants, i), settings[i].values);
  }
}

CASE(not_beside_a_bundle, RULE(sycl_constant_or_bundle),
     "A handler that uses a bundle may neither set nor get a constant") {
  t_bundle bundle = t_bundle_of(T_EXECUTABLE, T_CONSTANTS_KERNEL);
  const t_constants_launch launches[] = {
      {.setting = all_set_to(others), .bundle = bundle},
      {.bundle = bundle, .later_setting = all_set_to(others)},
      {.bundle = bundle, .handler_says = T_SCRATCH(t_constants, 1)}};
  for (size_t i = 0; i < T_COUNT(launches); ++i) {
    ROW("%s", (const char *[]){"set before", "set after", "get after"}[i]);
    EXPECT_ERROR(T_ERR_INVALID,
                 t_launch_constants(t_queue_new(), launches[i], constants_new(), NOW));
  }
}
