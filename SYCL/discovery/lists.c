// The lists of platforms and devices, by each type, and what each selector makes of them.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "../queries/aspects.h"
#include "../queries/each_device.h"
#include "../queries/extensions.h"

static const char *those_with(const char *devices, const char *aspect, bool wanted) {
  const char *some = "";
  FOR_EACH_WORD (device, devices)
    some = has(device, aspect) == wanted ? joined(some, device) : some;
  return some;
}

static void check_lists(void) {
  const char *platforms = REPLY("sycl get_platforms"), *all = REPLY("sycl get_devices all");
  EXPECT_REPLY(platforms, "sycl get_platforms");
  FOR_EACH_WORD (type, "all cpu gpu accelerator custom automatic host") {
    ROW("%s", type);
    const char *together = "";
    FOR_EACH_WORD (platform, platforms) {
      const char *roots = REPLY("%s get_devices all", platform);
      const char *list = TRY_REPLY("%s get_devices %s", platform, type);
      if (!EXPECT_THAT(!throws(list), "expected a list, actual \"%s\"", list))
        continue;
      EXPECT_REPLY(list, "%s get_devices %s", platform, type);
      FOR_EACH_WORD (device, list)
        EXPECT_REPLY(platform, "%s get_platform", device);
      if (same(type, "automatic"))
        EXPECT(holds_all(roots, list) && count_words(list) == (roots[0] != '\0'));
      else if (same(type, "custom")) // OpenCL leaves these out of its list of all.
        EXPECT_WORDS(list, those_with(list, type, true));
      else if (!same(type, "all"))
        EXPECT_WORDS(list, those_with(roots, type, true));
      together = joined(together, list);
    }
    EXPECT_WORDS(TRY_REPLY("sycl get_devices %s", type), together);
  }
  EXPECT_REPLY(all, "sycl get_devices all");
}

CASE(by_type, RULE(sycl_get_devices),
     "Each list holds the root devices of its type, in the same order each time") {
  for_each_machine(check_lists);
}

static void check_mapping(void) {
  static const char *const expected[][2] = {{"cpu", "least"},
                                            {"gpu", "full default 1.2"},
                                            {"accelerator", "accelerator"},
                                            {"custom", "custom"},
                                            {"automatic", "default 1.2"}};
  // A runtime may hide a device from all its lists. OpenCL's list of all has no custom device.
  const char *shown = joined(stand_ins_among(REPLY("sycl get_devices all")), "custom");
  for (size_t i = 0; i < T_COUNT(expected); ++i) {
    ROW("%s", expected[i][0]);
    EXPECT_WORDS(stand_ins_among(TRY_REPLY("sycl get_devices %s", expected[i][0])),
                 in_both(expected[i][1], shown));
  }
}

CASE(types_of_opencl, RULE(sycl_opencl_descriptors),
     "Each device type lists what the driver lists for it", NEEDS(T_OPENCL)) {
  with_stand_ins((device_check){.whole = check_mapping});
}

static void expect_selects(const char *selector, const char *suitable) {
  if (!suitable[0]) {
    FOR_EACH_WORD (class, "device platform queue")
      EXPECT_REPLY("throws runtime", "sycl %s(selector) %s", class, selector);
    return;
  }
  object device = TRY_REPLY("sycl device(selector) %s", selector);
  if (EXPECT_THAT(among(suitable, device), "%s: expected one of {%s}, actual %s", selector,
                  suitable, device))
    EXPECT_REPLY(REPLY("%s get_platform", device), "sycl platform(selector) %s", selector);
}

static void check_selectors(void) {
  const char *all = REPLY("sycl get_devices all");
  FOR_EACH_WORD (type, "cpu gpu accelerator")
    IN_ROW ("%s_selector_v", type)
      expect_selects(type, those_with(all, type, true));
  IN_ROW ("each device by its score")
    FOR_EACH_WORD (device, all)
      expect_selects(device, device);
  FOR_EACH_WORD (aspect, ASPECT_WORDS) {
    if (same(TRY_REPLY("%s has %s", word_at(all, 0), aspect), "absent"))
      continue;
    ROW("aspect_selector of %s", aspect);
    expect_selects(text_of("with %s", aspect), those_with(all, aspect, true));
    expect_selects(text_of("without %s", aspect), those_with(all, aspect, false));
  }
  IN_ROW ("aspect_selector of several") {
    expect_selects("with cpu fp16", those_with(those_with(all, "cpu", true), "fp16", true));
    expect_selects("without gpu cpu", those_with(those_with(all, "gpu", false), "cpu", false));
    expect_selects("with_both cpu gpu", "");
    expect_selects("with_gpu_fp64", those_with(those_with(all, "gpu", true), "fp64", true));
  }
  IN_ROW ("aspect_selector of none")
    expect_selects("with_none", REPLY("sycl device()"));
}

CASE(
    selectors, RULE(sycl_standard_selectors),
    "Each selector gives a device that suits it, and that device's platform, or else errc::runtime") {
  for_each_machine(check_selectors);
}

static void expect_filter(const char *filter, const char *suitable) {
  const char *device = TRY_EXTENSION("sycl filter_selector %s", filter);
  EXPECT_THAT(suitable[0] ? among(suitable, device) : starts(device, "throws runtime:"),
              "%s: expected one of {%s} or errc::runtime, actual %s", filter, suitable, device);
}

static void check_filters(void) {
  static const char *const backends[] = {
      [T_OPENCL] = "opencl", [T_CUDA] = "cuda", [T_LEVEL_ZERO] = "level_zero"};
  const char *all = REPLY("sycl get_devices all"), *ours = "";
  const char *backend = REPLY("%s get_backend", REPLY("sycl tested_device"));
  FOR_EACH_WORD (device, all)
    ours = same(REPLY("%s get_backend", device), backend) ? joined(ours, device) : ours;
  const char *name = t_device()->api == T_OTHER_API ? "" : backends[t_device()->api];
  const char *const prefixes[][2] = {{"", all}, {name, ours}};
  for (size_t i = 0; i < 1U + (name[0] != '\0'); ++i)
    FOR_EACH_WORD (type, "any cpu gpu accelerator") {
      ROW("%s, %s", i ? "a backend" : "any backend", type);
      const char *filter = prefixes[i][0], *suitable = prefixes[i][1];
      if (!same(type, "any")) {
        filter = text_of("%s%s%s", filter, i ? ":" : "", type);
        suitable = those_with(suitable, type, true);
      }
      if (filter[0])
        expect_filter(filter, suitable);
      for (size_t number = 0; number <= count_words(suitable); ++number)
        expect_filter(text_of("%s%s%zu", filter, filter[0] ? ":" : "", number),
                      word_at(suitable, number));
    }
  IN_ROW ("either of two")
    expect_filter("accelerator,cpu",
                  joined(those_with(all, "accelerator", true), those_with(all, "cpu", true)));
  FOR_EACH_WORD (wrong, "nonsense cpu:gpu opencl:cuda 0:1 opencl:cpu:0:0 99999999999999999999")
    IN_ROW ("%s", wrong)
      expect_filter(wrong, "");
}

CASE(filters, RULE(sycl_filter_selector),
     "A filter gives a device of its backend, type and number, or else errc::runtime") {
  for_each_machine(check_filters);
}
