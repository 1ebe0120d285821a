// What extensions let a program ask of a device.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "extensions.h"
#include "each_device.h"

static const char *const guarded[][2] = {
    {"device_id", "device_id"},
    {"uuid", "device_info_uuid"},
    {"pci_address", "pci_address"},
    {"gpu_eu_simd_width", "gpu_eu_simd_width"},
    {"gpu_eu_count", "gpu_eu_count"},
    {"gpu_slices", "gpu_slices"},
    {"gpu_subslices_per_slice", "gpu_subslices_per_slice"},
    {"gpu_eu_count_per_subslice", "gpu_eu_count_per_subslice"},
    {"gpu_hw_threads_per_eu", "gpu_hw_threads_per_eu"},
    {"max_mem_bandwidth", "max_mem_bandwidth"},
    {"free_memory", "free_memory"},
    {"memory_clock_rate", "memory_clock_rate"},
    {"memory_bus_width", "memory_bus_width"},
    {"current_clock_throttle_reasons", "current_clock_throttle_reasons"},
    {"fan_speed", "fan_speed"},
    {"min_power_limit", "power_limits"},
    {"max_power_limit", "power_limits"},
    {"luid", "device_info_luid"},
    {"node_mask", "device_info_node_mask"},
};

static void check_guarded(object device) {
  for (size_t i = 0; i < T_COUNT(guarded); ++i) {
    ROW("%s", guarded[i][0]);
    const char *reply = TRY_EXTENSION("%s %s", device, guarded[i][0]);
    if (IS_ABSENT(reply))
      continue;
    if (has(device, text_of("ext_intel_%s", guarded[i][1])))
      EXPECT_THAT(!throws(reply), "expected an answer, actual \"%s\"", reply);
    else
      EXPECT_EXTENSION("throws feature_not_supported", "%s %s", device, guarded[i][0]);
  }
}

CASE(intel_device_info, RULE(sycl_intel_device_info),
     "A descriptor is answered where the device has its aspect, and is not supported elsewhere") {
  for_each_device(check_guarded);
}

static const struct open_query {
  const char *descriptor;
  uint64_t least;
  const char *aspect; // Without it, nothing is asked.
} open_queries[] = {
    {"max_compute_queue_indices", 1, NULL},
    {"max_global_work_groups", 1, NULL},
    {"max_work_groups<1>", 1, NULL},
    {"max_work_groups<2>", 1, NULL},
    {"max_work_groups<3>", 1, NULL},
    {"num_compute_units", 1, NULL},
    {"architecture", 0, NULL},
    {"matrix_combinations", 1, "ext_intel_matrix"},
    {"image_row_pitch_align", 1, "ext_oneapi_bindless_images_2d_usm"},
    {"max_image_linear_row_pitch", 1, "ext_oneapi_bindless_images_2d_usm"},
    {"max_image_linear_width", 1, "ext_oneapi_bindless_images_2d_usm"},
    {"max_image_linear_height", 1, "ext_oneapi_bindless_images_2d_usm"},
    {"mipmap_max_anisotropy", 0, "ext_oneapi_mipmap_anisotropy"},
    {"work_group_progress_in_root_group", 0, NULL},
    {"sub_group_progress_in_root_group", 0, NULL},
    {"sub_group_progress_in_work_group", 0, NULL},
    {"work_item_progress_in_root_group", 0, NULL},
    {"work_item_progress_in_work_group", 0, NULL},
    {"work_item_progress_in_sub_group", 0, NULL},
};

static void check_open(object device) {
  for (size_t i = 0; i < T_COUNT(open_queries); ++i) {
    const struct open_query *each = &open_queries[i];
    if (each->aspect && !has(device, each->aspect))
      continue;
    ROW("%s", each->descriptor);
    const char *reply = TRY_EXTENSION("%s %s", device, each->descriptor);
    if (IS_ABSENT(reply) ||
        !EXPECT_THAT(reply[0] && !throws(reply), "expected an answer, actual \"%s\"", reply))
      continue;
    EXPECT_EXTENSION(reply, "%s %s", device, each->descriptor);
    FOR_EACH_WORD (value, reply)
      EXPECT_GE(number_in(value), each->least);
    if (same(each->descriptor, "architecture"))
      EXPECT_EXTENSION("1", "%s architecture_is %s", device, reply);
  }
}

CASE(other_descriptors, RULE(sycl_extension_descriptors),
     "Each other extension's descriptor has an answer that makes sense, the same each time") {
  for_each_device(check_open);
}

static void check_composite(object device) {
  const char *all = TRY_EXTENSION("sycl get_composite_devices");
  if (IS_ABSENT(all))
    return;
  EXPECT(holds_all(
      all, TRY_EXTENSION("%s ext_oneapi_get_composite_devices", REPLY("%s platform", device))));
  IN_ROW ("component_devices")
    EXPECT_EXTENSION("", "%s component_devices", device);
  ROW_OR(return, "composite_device");
  if (!has(device, "ext_oneapi_is_component")) {
    EXPECT_EXTENSION("throws invalid", "%s composite_device", device);
    return;
  }
  object whole = TRY_EXTENSION("%s composite_device", device);
  if (EXPECT(among(all, whole)))
    EXPECT(among(TRY_EXTENSION("%s component_devices", whole), device));
}

CASE(composite_devices, RULE(sycl_composite_device),
     "A device has no components, and a composite device only if it is a component") {
  for_each_device(check_composite);
}

static void check_peers(void) {
  object device = REPLY("sycl tested_root");
  const char *others = REPLY("%s get_devices all", REPLY("%s platform", device));
  FOR_EACH_WORD (peer, joined(others, parts_of(device))) {
    if (same(peer, device))
      continue;
    const char *can = TRY_EXTENSION("%s can_access_peer %s", device, peer);
    t_row("can_access_peer");
    if (!EXPECT_THAT(!throws(can), "expected an answer, actual \"%s\"", can))
      continue;
    t_row("enable_peer_access");
    bool able = same(can, "1");
    EXPECT_EXTENSION(able ? "1" : "throws feature_not_supported", "%s enable_peer_access %s",
                     device, peer);
    if (able) {
      EXPECT_EXTENSION("throws invalid", "%s enable_peer_access %s", device, peer);
      EXPECT_EXTENSION("1", "%s disable_peer_access %s", device, peer);
    }
    t_row("disable_peer_access");
    EXPECT_EXTENSION("throws invalid", "%s disable_peer_access %s", device, peer);
  }
}

CASE(peer_access, RULE(sycl_peer_access),
     "Access to a peer can be enabled once if it is possible, and disabled only then") {
  t_row_left_out("the device has no peer and no sub-device");
  check_peers();
}

static void check_default_context(object device) {
  object platform = REPLY("%s platform", device);
  const char *roots = REPLY("%s get_devices all", platform);
  FOR_EACH_WORD (member, "ext_oneapi_get_default_context khr_get_default_context") {
    ROW("%s", member);
    object context = TRY_EXTENSION("%s %s", platform, member);
    if (!IS_ABSENT(context))
      EXPECT_REPLY(context, "%s get_context", REPLY("sycl queue(device) %s -", word_at(roots, 0)));
  }
}

CASE(default_context, RULE(sycl_default_context),
     "A platform's default context is the one that its plain queues have") {
  for_each_device(check_default_context);
}

static void check_current(object device) {
  object usual = REPLY("sycl device()");
  const char *seen = TRY_EXTENSION("%s current_devices", device);
  if (!IS_ABSENT(seen))
    EXPECT_TEXT(seen, text_of("%s %s %s", usual, device, usual));
}

CASE(current_device, RULE(sycl_current_device),
     "A thread's current device is the default one until that thread sets another") {
  for_each_device(check_current);
}
