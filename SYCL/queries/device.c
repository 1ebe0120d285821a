// Each descriptor of a device, against what SYCL says of its value.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "aspects.h"
#include "common_checks.h"

static const struct range {
  const char *descriptor;
  uint64_t least;
  const char *aspect; // Without it, there is no minimum.
} ranges[] = {
    {"vendor_id", 0, NULL},
    {"max_compute_units", 1, NULL},
    {"max_work_item_dimensions", 3, NULL},
    {"max_work_item_sizes<1>", 1, NULL},
    {"max_work_item_sizes<2>", 1, NULL},
    {"max_work_item_sizes<3>", 1, NULL},
    {"max_work_group_size", 1, NULL},
    {"max_num_sub_groups", 1, NULL},
    {"max_clock_frequency", 0, NULL},
    {"max_mem_alloc_size", 1, NULL},
    {"max_read_image_args", 128, "image"},
    {"max_write_image_args", 8, "image"},
    {"image2d_max_width", 8192, "image"},
    {"image2d_max_height", 8192, "image"},
    {"image3d_max_width", 2048, "image"},
    {"image3d_max_height", 2048, "image"},
    {"image3d_max_depth", 2048, "image"},
    {"image_max_buffer_size", 65536, "image"},
    {"max_samplers", 16, "image"},
    {"max_parameter_size", 1024, NULL},
    {"mem_base_addr_align", 8, NULL},
    {"global_mem_cache_line_size", 0, NULL},
    {"global_mem_cache_size", 0, NULL},
    {"global_mem_size", 1, NULL},
    {"max_constant_buffer_size", 64 << 10, NULL},
    {"max_constant_args", 8, NULL},
    {"local_mem_size", 32 << 10, NULL},
    {"profiling_timer_resolution", 0, NULL},
    {"printf_buffer_size", 0, NULL},
    {"partition_max_sub_devices", 0, NULL},
};

#define FP_ALL "denorm inf_nan round_to_nearest round_to_zero round_to_inf fma soft_float"
#define DOMAINS "numa L4_cache L3_cache L2_cache L1_cache"

static const struct choice {
  const char *descriptor, *allowed, *required; // Anything is allowed where that is NULL.
  const char *aspect;                          // Without it, the list is empty.
} choices[] = {
    {"device_type", "cpu gpu accelerator custom", "", NULL},
    {"address_bits", "32 64", "", NULL},
    {"half_fp_config", FP_ALL " correctly_rounded_divide_sqrt", "", "fp16"},
    {"single_fp_config", FP_ALL " correctly_rounded_divide_sqrt", "round_to_nearest inf_nan", NULL},
    {"double_fp_config", FP_ALL, "fma round_to_nearest round_to_zero round_to_inf inf_nan denorm",
     "fp64"},
    {"global_mem_cache_type", "none read_only read_write", "", NULL},
    {"local_mem_type", "local global", "", NULL},
    {"error_correction_support", "0 1", "", NULL},
    {"host_unified_memory", "0 1", "", NULL},
    {"is_available", "0 1", "", NULL},
    {"is_endian_little", __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "1" : "0", "", NULL},
    {"partition_affinity_domains", DOMAINS " next_partitionable", "", NULL},
    {"partition_type_affinity_domain", DOMAINS " not_applicable", "", NULL},
    {"name", NULL, "", NULL},
    {"vendor", NULL, "", NULL},
    {"driver_version", NULL, "", NULL},
    {"version", NULL, "", NULL},
    {"backend_version", NULL, "", NULL},
    {"extensions", NULL, "", NULL},
    {"sub_group_sizes", NULL, "", NULL},
    {"built_in_kernels", NULL, "", NULL},
    {"built_in_kernel_ids", NULL, "", NULL},
};

// A runtime may keep an answer, and must then give it again. NULL if there is none.
static const char *steady_reply(object device, const char *descriptor) {
  const char *reply = TRY_REPLY("%s %s", device, descriptor);
  if (!EXPECT_THAT(!throws(reply), "expected an answer, actual \"%s\"", reply))
    return NULL;
  EXPECT_REPLY(reply, "%s %s", device, descriptor);
  return reply;
}

static void check_values(object device) {
  for (const struct range *each = ranges; each < ranges + T_COUNT(ranges); ++each) {
    ROW("%s", each->descriptor);
    const char *reply = steady_reply(device, each->descriptor);
    if (reply && (!each->aspect || has(device, each->aspect)))
      FOR_EACH_WORD (value, reply)
        EXPECT_GE(number_in(value), each->least);
  }
  for (const struct choice *each = choices; each < choices + T_COUNT(choices); ++each) {
    ROW("%s", each->descriptor);
    const char *reply = steady_reply(device, each->descriptor);
    if (reply && each->aspect && !has(device, each->aspect))
      EXPECT_TEXT(reply, "");
    else if (reply && each->allowed)
      EXPECT_THAT(holds_all(each->allowed, reply) && holds_all(reply, each->required),
                  "expected some of {%s}, with {%s}; actual {%s}", each->allowed, each->required,
                  reply);
  }
  FOR_EACH_WORD (descriptor, "char short int long float double half")
    FOR_EACH_WORD (which, "preferred native") {
      ROW("%s_vector_width_%s", which, descriptor);
      const char *reply = steady_reply(device, text_of("%s_vector_width_%s", which, descriptor));
      if (reply && ((same(descriptor, "double") && !has(device, "fp64")) ||
                    (same(descriptor, "half") && !has(device, "fp16"))))
        EXPECT_TEXT(reply, "0");
    }
  IN_ROW ("atomics")
    check_atomics(device);
}

CASE(values, RULE(sycl_device_descriptors),
     "Each descriptor has an answer, the same each time, in the range that SYCL gives it") {
  for_each_device(check_values);
}

static const char *const synonyms[][2] = {
    {"image_support", "has image"},
    {"is_compiler_available", "has online_compiler"},
    {"is_linker_available", "has online_linker"},
    {"queue_profiling", "has queue_profiling"},
    {"is_cpu", "has cpu"},
    {"is_gpu", "has gpu"},
    {"is_accelerator", "has accelerator"},
    {"platform", "get_platform"},
    {"built_in_kernel_ids", "built_in_kernels"},
};

static const char *const implications[][2] = {
    {"online_linker", "online_compiler"},
    {"usm_atomic_host_allocations", "usm_host_allocations"},
    {"usm_atomic_shared_allocations", "usm_shared_allocations"},
};

static void check_agreement(object device) {
  const char *aspects = REPLY("%s aspects", device);
  FOR_EACH_WORD (aspect, ASPECT_WORDS) {
    const char *reply = TRY_REPLY("%s has %s", device, aspect);
    if (!same(reply, "absent"))
      IN_ROW ("aspect %s", aspect)
        EXPECT_TEXT(reply, among(aspects, aspect) ? "1" : "0");
  }
  for (size_t i = 0; i < T_COUNT(synonyms); ++i)
    IN_ROW ("%s", synonyms[i][0])
      EXPECT_REPLY(TRY_REPLY("%s %s", device, synonyms[i][1]), "%s %s", device, synonyms[i][0]);
  for (size_t i = 0; i < T_COUNT(implications); ++i)
    IN_ROW ("%s needs %s", implications[i][0], implications[i][1])
      EXPECT(!has(device, implications[i][0]) || has(device, implications[i][1]));
  FOR_EACH_WORD (type, "cpu gpu accelerator custom")
    IN_ROW ("type %s", type)
      EXPECT_EQ(has(device, type), same(REPLY("%s device_type", device), type));
  IN_ROW ("backend")
    EXPECT_REPLY(REPLY("%s get_backend", device), "%s get_backend", REPLY("%s platform", device));
  IN_ROW ("partition_max_sub_devices")
    EXPECT_LE(NUMBER("%s partition_max_sub_devices", device),
              NUMBER("%s max_compute_units", device));
  check_extension_names(device);
}

CASE(agreement, RULE(sycl_device_descriptors),
     "A device's descriptors, members and aspects tell one story") {
  for_each_device(check_agreement);
}

CASE(only_on_opencl, RULE(sycl_device_descriptors),
     "The descriptors that only OpenCL has are answered there, and invalid on any other backend") {
  object device = REPLY("sycl tested_device");
  const char *const allowed[][2] = {{"profile", "FULL_PROFILE EMBEDDED_PROFILE"},
                                    {"preferred_interop_user_sync", "0 1"},
                                    {"execution_capabilities", "exec_kernel exec_native_kernel"}};
  for (size_t i = 0; i < T_COUNT(allowed); ++i) {
    ROW("%s", allowed[i][0]);
    if (t_device()->api == T_OPENCL)
      EXPECT(holds_all(allowed[i][1], REPLY("%s %s", device, allowed[i][0])));
    else
      EXPECT_REPLY("throws invalid", "%s %s", device, allowed[i][0]);
  }
}
