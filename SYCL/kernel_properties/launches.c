// Each kernel property and attribute, crossed with each way to launch the kernel.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "launches.h"

#define KERNEL(...) {__VA_ARGS__},
static const kernel kernels[] = {KERNELS(KERNEL)};

// A launch that meets the property, and one that does not. A range has its size from `met`.
static const struct {
  const char *name;
  size_t met[3], broken[3];
} properties[] = {
    [GROUP_8] = {"groups of 8", {8}, {16}},
    [GROUP_24] = {"groups of 24", .met = {24}},
    [GROUP_2_3_4] = {"groups of 2 by 3 by 4", {2, 3, 4}, {4, 3, 2}},
    [GROUP_8_AND_CACHE] = {"groups of 8 and a cache size", {8}, {4}},
    [GROUP_HUGE] = {"groups of 262144", .met = {262144}},
    [HINT_8] = {"a hint of 8", .met = {16}},
    [SUB_GROUP_32] = {"sub-groups of 32", .met = {64}},
    [SUB_GROUP_3] = {"sub-groups of 3", .met = {24}},
    [HAS_USM] = {"an aspect that the device has", .met = {8}},
    [HAS_CUSTOM] = {"the aspect custom", .met = {8}},
};
static const char *const carriers[] = {"an attribute", "a functor", "an argument"};
static const char *const forms[] = {"nd_range",
                                    "range",
                                    "hierarchy",
                                    "single task",
                                    "nd_range with a reduction",
                                    "range with a reduction"};
static const char *const routes[] = {"handler",
                                     "shortcut",
                                     "shortcut after an event",
                                     "shortcut after events",
                                     "enqueue function",
                                     "enqueue function with a launch_config",
                                     "handler with a bundle"};

static bool has_sub_group(size_t size) {
  for (const size_t *listed = t_device()->sub_group_sizes; *listed; ++listed)
    if (*listed == size)
      return true;
  return false;
}

static bool is_supported(property which) {
  if (which == SUB_GROUP_32 || which == SUB_GROUP_3)
    return has_sub_group(which == SUB_GROUP_3 ? 3 : 32);
  if (which == HAS_CUSTOM)
    return CALL(device_is_custom);
  return properties[which].met[0] <= t_device()->max_group_size;
}

static t_shape shape_of(const size_t group[3], size_t groups) {
  if (group[1])
    return ND_RANGE(RANGE(group[0] * groups, group[1], group[2]),
                    RANGE(group[0], group[1], group[2]));
  return ND_RANGE(RANGE(group[0] * groups), RANGE(group[0]));
}

static void expect_launch(kernel which, route by, t_shape shape, t_error expected) {
  t_queue queue = t_queue_new();
  t_mem memory = t_upload(&(seen){0}, sizeof(seen));
  bool exists = true;
  t_error error = TRY(exists = CALL(launch_kernel, queue, which, by, shape, t_pointer(memory)));
  if (error == T_OK && !exists)
    return;
  t_finish(queue);
  if (!T_CHECK(t_check_error("the launch", error, expected)))
    return;
  seen saw = t_element(memory, seen, 0);
  size_t items = which.form == TASK ? 1 : t_shape_items(shape);
  EXPECT_EQ(saw.items, error == T_OK ? items : 0);
  if (error != T_OK || which.form == TASK || which.form == FLAT)
    return;
  EXPECT_EQ(saw.reduced, which.form >= ND_REDUCTION_FORM ? items : 0);
  for (int d = 0; d < shape.dims && which.form != FLAT_REDUCTION_FORM; ++d)
    EXPECT_EQ(saw.group[d], shape.local[d]);
  if (which.property == SUB_GROUP_32)
    EXPECT_EQ(saw.sub_group, 32);
}

static void expect_queries(kernel which, bool supported) {
  t_row("queries");
  EXPECT_EQ(CALL(is_compatible, which), supported);
  if (!supported)
    return;
  t_kernel_info info = CALL(query_kernel, which);
  const size_t *met = properties[which.property].met, *told = info.required_group;
  // Basic/launch_required_group.c judges their order.
  size_t required = which.property < GROUP_HUGE ? t_shape_items(shape_of(met, 1)) : 0;
  EXPECT_EQ(told[0] * told[1] * told[2], required);
  if (which.property == SUB_GROUP_32)
    EXPECT_EQ(info.required_sub_group, 32);
}

static void expect_kernel(kernel which) {
  const size_t *met = properties[which.property].met, *broken = properties[which.property].broken;
  ROW_OR(return, "%s in %s, %s", properties[which.property].name, carriers[which.carrier],
               forms[which.form]);
  bool supported = is_supported(which.property);
  t_error outcome = supported ? T_OK : T_ERR_KERNEL_NOT_SUPPORTED;
  // No bundle can hold a kernel that the device does not support.
  for (route by = 0; by < (supported ? ROUTE_COUNT : BY_BUNDLE); ++by) {
    t_row("%s", routes[by]);
    expect_launch(which, by, shape_of(met, 2), outcome);
    if (which.form == FLAT) {
      t_row("%s, a range that may be rounded up", routes[by]);
      expect_launch(which, by, shape_of(met, 135), outcome);
    }
    if (supported && broken[0]) {
      t_row("%s, another group", routes[by]);
      expect_launch(which, by, shape_of(broken, 2), T_ERR_ND_RANGE);
    }
  }
  if (which.form == ND)
    expect_queries(which, supported);
}

CASE(attributes, RULE(sycl_kernel_attributes),
     "A kernel's attributes hold however it is launched: it runs as they say, or is refused") {
  for (size_t k = 0; k < T_COUNT(kernels); ++k)
    if (kernels[k].carrier == ATTRIBUTE)
      expect_kernel(kernels[k]);
}

CASE(property_lists, RULE(sycl_kernel_properties),
     "A kernel's properties hold however they are given and however it is launched") {
  for (size_t k = 0; k < T_COUNT(kernels); ++k)
    if (kernels[k].carrier != ATTRIBUTE)
      expect_kernel(kernels[k]);
}
