// What a kernel says of itself.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include <syclit.h>

#ifdef SYCLIT_DEVICE
ND_KERNEL(1, plain, GLOBAL uint32_t *seen) {
  if (global_id(0) == 0) {
    seen[0] = sub_group_max_size();
    seen[1] = sub_group_count();
  }
}
SIZED_KERNEL(3, sized, (2, 3, 5), GLOBAL uint32_t *seen) { seen[0] = 0; }
#define REQUIRING(size)                                                                            \
  SUB_GROUP_KERNEL(1, of_##size, size, GLOBAL uint32_t *seen) { seen[0] = 0; }
REQUIRING(16)
REQUIRING(32)
#else
#include "extensions.h"
#include "replies.h"

#include <ctype.h>

static object kernel_named(const char *name) {
  t_kernel_load(name);
  return REPLY("%s kernel %s", REPLY("sycl t_context %zu", ADDRESS(t_context_current())), name);
}

static void check_kernel(const char *name, const char *group, const char *sub_group) {
  ROW_OR(return, "%s", name);
  object kernel = kernel_named(name), device = REPLY("sycl tested_device");
  object context = REPLY("sycl t_context %zu", ADDRESS(t_context_current()));
  const char *const exact[][2] = {
      {"get_context", context},
      {"get_backend", REPLY("%s get_backend", device)},
      {"num_args", "throws invalid"},
      {"global_work_size", "throws invalid"},
      {"compile_sub_group_size", sub_group},
      {"compile_num_sub_groups", "0"},
  };
  for (size_t i = 0; i < T_COUNT(exact); ++i)
    IN_ROW ("%s", exact[i][0])
      EXPECT_REPLY(exact[i][1], "%s %s %s", kernel, exact[i][0], device);
  IN_ROW ("compile_work_group_size")
    EXPECT_WORDS(REPLY("%s compile_work_group_size %s", kernel, device), group);
  const struct {
    const char *descriptor, *most; // The latter is a request.
  } bounded[] = {
      {"work_group_size", text_of("%s max_work_group_size", device)},
      {"preferred_work_group_size_multiple", text_of("%s work_group_size %s", kernel, device)},
      {"max_num_sub_groups", text_of("%s max_num_sub_groups", device)},
      {"max_sub_group_size", text_of("%s max_work_group_size", device)},
  };
  for (size_t i = 0; i < T_COUNT(bounded); ++i) {
    ROW("%s", bounded[i].descriptor);
    uint64_t value = NUMBER("%s %s %s", kernel, bounded[i].descriptor, device);
    EXPECT_GE(value, 1);
    EXPECT_LE(value, NUMBER("%s", bounded[i].most));
  }
  IN_ROW ("max_sub_group_size is one of the device's")
    EXPECT(among(same(sub_group, "0") ? REPLY("%s sub_group_sizes", device) : sub_group,
                 REPLY("%s max_sub_group_size %s", kernel, device)));
  FOR_EACH_WORD (descriptor, "attributes private_mem_size")
    IN_ROW ("%s", descriptor)
      EXPECT_REPLY(REPLY("%s %s %s", kernel, descriptor, device), "%s %s %s", kernel, descriptor,
                   device);
  IN_ROW ("attributes are text") {
    const char *at = REPLY("%s attributes", kernel);
    while (isprint((unsigned char)*at) || isspace((unsigned char)*at))
      ++at;
    EXPECT_THAT(!*at, "expected text, actual a byte of 0x%02x", (unsigned char)*at);
  }
  IN_ROW ("get_kernel_bundle")
    EXPECT_REPLY(context, "%s get_context", REPLY("%s get_kernel_bundle", kernel));
}

CASE(descriptors, RULE(sycl_kernel_descriptors),
     "A kernel reports the sizes that it requires, and limits within its device's") {
  const char *sizes = REPLY("%s sub_group_sizes", REPLY("sycl tested_device"));
  check_kernel("plain", "0 0 0", "0");
  check_kernel("sized", "2 3 5", "0");
  if (among(sizes, "32") || among(sizes, "16"))
    check_kernel(among(sizes, "32") ? "of_32" : "of_16", "0 0 0", among(sizes, "32") ? "32" : "16");
}

CASE(group_order, RULE(sycl_group_size_order),
     "A kernel gives the group size that it requires in the order of its attribute") {
  EXPECT_REPLY("2 3 5", "%s compile_work_group_size %s", kernel_named("sized"),
               REPLY("sycl tested_device"));
}

CASE(launch_queries, RULE(sycl_launch_queries),
     "What a kernel foretells of a launch on a queue is what the launch then does") {
  t_queue handle = t_queue_new();
  object kernel = kernel_named("plain"), queue = REPLY("sycl t_queue %zu", ADDRESS(handle));
  const char *most = TRY_EXTENSION("%s max_work_group_size %s", kernel, queue);
  if (same(most, "absent"))
    t_skip("the implementation has no launch queries");
  object device = REPLY("sycl tested_device");
  EXPECT_REPLY(most, "%s work_group_size %s", kernel, device);
  t_mem seen = t_device_array(uint32_t, 2);
  const size_t groups[] = {1, 24, 64, number_in(most)};
  for (size_t i = 0; i < T_COUNT(groups) && groups[i] <= number_in(most); ++i) {
    ROW("groups of %s", i + 1 < T_COUNT(groups) ? text_of("%zu", groups[i]) : "the most");
    t_wait(
        t_launch(handle, "plain", ND_RANGE(RANGE(groups[i]), RANGE(groups[i])), ARGS(seen), NOW));
    for (int dims = 1; dims <= 3; ++dims) {
      EXPECT_EXTENSION(text_of("%u", t_element(seen, uint32_t, 0)),
                       "%s max_sub_group_size<%d> %s %zu", kernel, dims, queue, groups[i]);
      EXPECT_EXTENSION(text_of("%u", t_element(seen, uint32_t, 1)), "%s num_sub_groups<%d> %s %zu",
                       kernel, dims, queue, groups[i]);
    }
    EXPECT_GE(number_in(TRY_EXTENSION("%s max_num_work_groups %s %zu", kernel, queue, groups[i])),
              1);
  }
  IN_ROW ("groups of nothing")
    EXPECT_EXTENSION("throws invalid", "%s max_num_work_groups %s 0", kernel, queue);
  for (size_t dims = 1; dims <= 3; ++dims) {
    ROW("max_work_item_sizes<%zu>", dims);
    const char *sizes = TRY_EXTENSION("%s max_work_item_sizes<%zu> %s", kernel, dims, queue);
    for (size_t dim = 0; dim < dims; ++dim) {
      EXPECT_GE(number_in(word_at(sizes, dim)), 1);
      EXPECT_LE(number_in(word_at(sizes, dim)), t_device_limits((int)dims).item_sizes[dim]);
    }
  }
}

CASE(
    spill_memory, RULE(sycl_intel_kernel_queries),
    "A kernel's spill memory is told where the device has the aspect, and is not supported elsewhere") {
  object kernel = kernel_named("plain"), device = REPLY("sycl tested_device");
  const char *reply = TRY_EXTENSION("%s spill_memory_size %s", kernel, device);
  if (same(reply, "absent"))
    t_skip("the implementation has no such descriptor");
  if (has(device, "ext_intel_spill_memory_size"))
    EXPECT_THAT(!throws(reply), "expected an answer, actual \"%s\"", reply);
  else
    EXPECT_EXTENSION("throws feature_not_supported", "%s spill_memory_size %s", kernel, device);
}
#endif
