// Each descriptor and aspect of a device or platform, against the OpenCL driver's own answer.
// REQUIRES: sycl && opencl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "each_device.h"
#include "native.h"

typedef enum form { NUMERIC, VERBATIM, SPACED, ITEM_SIZES, SIZES, VALUE_NAMES, BIT_NAMES } form;

#define FP_BITS                                                                                    \
  "denorm inf_nan round_to_nearest round_to_zero round_to_inf fma soft_float "                     \
  "correctly_rounded_divide_sqrt"
#define SAME(descriptor, name)                                                                     \
  { #descriptor, CL_DEVICE_##name, NUMERIC, NULL }
#define WIDTHS(type, name)                                                                         \
  SAME(preferred_vector_width_##type, PREFERRED_VECTOR_WIDTH_##name),                              \
      SAME(native_vector_width_##type, NATIVE_VECTOR_WIDTH_##name)

static const struct source {
  const char *descriptor;
  cl_uint name;
  form form;
  const char *words; // For each value from 0, or each bit from the lowest; "-" where there is none.
} sources[] = {
    {"device_type", CL_DEVICE_TYPE, BIT_NAMES, "- cpu gpu accelerator custom"},
    SAME(vendor_id, VENDOR_ID),
    SAME(max_compute_units, MAX_COMPUTE_UNITS),
    SAME(max_work_item_dimensions, MAX_WORK_ITEM_DIMENSIONS),
    {"max_work_item_sizes<1>", CL_DEVICE_MAX_WORK_ITEM_SIZES, ITEM_SIZES, "1"},
    {"max_work_item_sizes<2>", CL_DEVICE_MAX_WORK_ITEM_SIZES, ITEM_SIZES, "2"},
    {"max_work_item_sizes<3>", CL_DEVICE_MAX_WORK_ITEM_SIZES, ITEM_SIZES, "3"},
    SAME(max_work_group_size, MAX_WORK_GROUP_SIZE),
    {"sub_group_sizes", CL_DEVICE_SUB_GROUP_SIZES_INTEL, SIZES, NULL},
    WIDTHS(char, CHAR),
    WIDTHS(short, SHORT),
    WIDTHS(int, INT),
    WIDTHS(long, LONG),
    WIDTHS(float, FLOAT),
    WIDTHS(double, DOUBLE),
    WIDTHS(half, HALF),
    SAME(max_clock_frequency, MAX_CLOCK_FREQUENCY),
    SAME(address_bits, ADDRESS_BITS),
    SAME(max_mem_alloc_size, MAX_MEM_ALLOC_SIZE),
    SAME(max_read_image_args, MAX_READ_IMAGE_ARGS),
    SAME(max_write_image_args, MAX_WRITE_IMAGE_ARGS),
    SAME(image2d_max_width, IMAGE2D_MAX_WIDTH),
    SAME(image2d_max_height, IMAGE2D_MAX_HEIGHT),
    SAME(image3d_max_width, IMAGE3D_MAX_WIDTH),
    SAME(image3d_max_height, IMAGE3D_MAX_HEIGHT),
    SAME(image3d_max_depth, IMAGE3D_MAX_DEPTH),
    SAME(image_max_buffer_size, IMAGE_MAX_BUFFER_SIZE),
    SAME(max_samplers, MAX_SAMPLERS),
    SAME(max_parameter_size, MAX_PARAMETER_SIZE),
    SAME(mem_base_addr_align, MEM_BASE_ADDR_ALIGN),
    {"half_fp_config", CL_DEVICE_HALF_FP_CONFIG, BIT_NAMES, FP_BITS},
    {"single_fp_config", CL_DEVICE_SINGLE_FP_CONFIG, BIT_NAMES, FP_BITS},
    {"double_fp_config", CL_DEVICE_DOUBLE_FP_CONFIG, BIT_NAMES, FP_BITS},
    {"global_mem_cache_type", CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, VALUE_NAMES,
     "none read_only read_write"},
    SAME(global_mem_cache_line_size, GLOBAL_MEM_CACHELINE_SIZE),
    SAME(global_mem_cache_size, GLOBAL_MEM_CACHE_SIZE),
    SAME(global_mem_size, GLOBAL_MEM_SIZE),
    SAME(max_constant_buffer_size, MAX_CONSTANT_BUFFER_SIZE),
    SAME(max_constant_args, MAX_CONSTANT_ARGS),
    {"local_mem_type", CL_DEVICE_LOCAL_MEM_TYPE, VALUE_NAMES, "none local global"},
    SAME(local_mem_size, LOCAL_MEM_SIZE),
    SAME(error_correction_support, ERROR_CORRECTION_SUPPORT),
    SAME(host_unified_memory, HOST_UNIFIED_MEMORY),
    SAME(profiling_timer_resolution, PROFILING_TIMER_RESOLUTION),
    SAME(is_endian_little, ENDIAN_LITTLE),
    SAME(is_available, AVAILABLE),
    SAME(is_compiler_available, COMPILER_AVAILABLE),
    SAME(is_linker_available, LINKER_AVAILABLE),
    {"execution_capabilities", CL_DEVICE_EXECUTION_CAPABILITIES, BIT_NAMES,
     "exec_kernel exec_native_kernel"},
    {"built_in_kernels", CL_DEVICE_BUILT_IN_KERNELS, SPACED, NULL},
    {"name", CL_DEVICE_NAME, VERBATIM, NULL},
    {"vendor", CL_DEVICE_VENDOR, VERBATIM, NULL},
    {"driver_version", CL_DRIVER_VERSION, VERBATIM, NULL},
    {"profile", CL_DEVICE_PROFILE, VERBATIM, NULL},
    {"extensions", CL_DEVICE_EXTENSIONS, SPACED, NULL},
    SAME(printf_buffer_size, PRINTF_BUFFER_SIZE),
    SAME(preferred_interop_user_sync, PREFERRED_INTEROP_USER_SYNC),
    SAME(partition_max_sub_devices, PARTITION_MAX_SUB_DEVICES),
    {"partition_affinity_domains", CL_DEVICE_PARTITION_AFFINITY_DOMAIN, BIT_NAMES,
     "numa L4_cache L3_cache L2_cache L1_cache next_partitionable"},
};

static bool knows(cl_device_id device, cl_uint name) {
  return ask(DEVICE, device, name, 0, NULL, &(size_t){0}) == CL_SUCCESS;
}

static uint64_t value_of(cl_device_id device, cl_uint name) {
  if (!knows(device, name))
    return 0;
  return answer_size(DEVICE, device, name) == sizeof(cl_uint)
             ? ANSWER(cl_uint, DEVICE, device, name)
             : ANSWER(cl_ulong, DEVICE, device, name);
}

static const char *expected_from(cl_device_id device, const struct source *source) {
  char *text = TEXT(DEVICE, device, source->name);
  const size_t *sizes = (size_t *)text;
  const char *list = "";
  switch (source->form) {
  case NUMERIC:
    return text_of("%" PRIu64, value_of(device, source->name));
  case VALUE_NAMES:
    return word_at(source->words, value_of(device, source->name));
  case BIT_NAMES:
    for (size_t bit = 0; bit < count_words(source->words); ++bit)
      if (value_of(device, source->name) >> bit & 1 && !same(word_at(source->words, bit), "-"))
        list = joined(list, word_at(source->words, bit));
    return list;
  case ITEM_SIZES: // SYCL's last index is OpenCL's first.
    for (size_t dim = number_in(source->words); dim-- > 0;)
      list = joined(list, text_of("%zu", sizes[dim]));
    return list;
  case SIZES:
    for (size_t i = 0; i < answer_size(DEVICE, device, source->name) / sizeof(size_t); ++i)
      list = joined(list, text_of("%zu", sizes[i]));
    return list;
  case SPACED:
    for (char *at = text; (at = strchr(at, ';'));)
      *at = ' ';
    return text;
  default:
    return text;
  }
}

static void check_descriptors(object device) {
  cl_device_id native = own_device(pointer_in(NATIVE("%s get_native", device)));
  for (const struct source *each = sources; each < sources + T_COUNT(sources); ++each) {
    ROW("%s", each->descriptor);
    const char *reply = TRY_REPLY("%s %s", device, each->descriptor);
    if (!knows(native, each->name))
      t_row_left_out("the driver has no such query");
    else if (each->name == CL_DEVICE_EXTENSIONS) // A runtime may add its own.
      EXPECT(holds_all(reply, expected_from(native, each)));
    else if (each->form == SPACED || each->form == BIT_NAMES || each->form == SIZES)
      EXPECT_WORDS(reply, expected_from(native, each));
    else
      EXPECT_TEXT(reply, expected_from(native, each));
  }
  if (value_of(native, CL_DEVICE_MAX_NUM_SUB_GROUPS))
    IN_ROW ("max_num_sub_groups")
      EXPECT_EQ(NUMBER("%s max_num_sub_groups", device),
                value_of(native, CL_DEVICE_MAX_NUM_SUB_GROUPS));
  FOR_EACH_WORD (of, knows(native, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES) ? "memory fence" : "") {
    ROW("atomic_%s capabilities", of);
    uint64_t bits = value_of(native, same(of, "fence") ? CL_DEVICE_ATOMIC_FENCE_CAPABILITIES
                                                       : CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES);
    const char *orders = REPLY("%s atomic_%s_order_capabilities", device, of),
               *scopes = REPLY("%s atomic_%s_scope_capabilities", device, of);
    EXPECT_EQ(among(orders, "acq_rel"), !!(bits & CL_DEVICE_ATOMIC_ORDER_ACQ_REL));
    EXPECT_EQ(among(orders, "seq_cst"), !!(bits & CL_DEVICE_ATOMIC_ORDER_SEQ_CST));
    EXPECT_EQ(among(scopes, "device"), !!(bits & CL_DEVICE_ATOMIC_SCOPE_DEVICE));
    EXPECT_EQ(among(scopes, "system"), !!(bits & CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES));
  }
}

static void check_aspects(object device) {
  cl_device_id native = own_device(pointer_in(NATIVE("%s get_native", device)));
  const char *names = TEXT(DEVICE, native, CL_DEVICE_EXTENSIONS);
  uint64_t host = value_of(native, CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL),
           shared = value_of(native, CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL),
           atomic = CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL;
  const struct {
    const char *aspect;
    uint64_t holds;
  } aspects[] = {
      {"fp16", among(names, "cl_khr_fp16")},
      {"fp64", value_of(native, CL_DEVICE_DOUBLE_FP_CONFIG)},
      {"atomic64",
       among(names, "cl_khr_int64_base_atomics") && among(names, "cl_khr_int64_extended_atomics")},
      {"queue_profiling", value_of(native, CL_DEVICE_QUEUE_PROPERTIES) & CL_QUEUE_PROFILING_ENABLE},
      {"usm_device_allocations", value_of(native, CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL)},
      {"usm_host_allocations", host},
      {"usm_atomic_host_allocations", host & atomic},
      {"usm_shared_allocations", shared},
      {"usm_atomic_shared_allocations", shared & atomic},
      {"usm_system_allocations", value_of(native, CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL)},
  };
  for (size_t i = 0; i < T_COUNT(aspects); ++i) {
    ROW("aspect %s", aspects[i].aspect);
    if (starts(aspects[i].aspect, "usm") && !among(names, "cl_intel_unified_shared_memory") &&
        value_of(native, CL_DEVICE_SVM_CAPABILITIES))
      t_row_left_out("a runtime may make USM of this driver's SVM");
    else
      EXPECT_REPLY(aspects[i].holds ? "1" : "0", "%s has %s", device, aspects[i].aspect);
  }
}

static void check_platform(object device) {
  object platform = REPLY("%s get_platform", device);
  cl_platform_id native = pointer_in(NATIVE("%s get_native", platform));
  IN_ROW ("the platform's name")
    EXPECT_REPLY(TEXT(PLATFORM, native, CL_PLATFORM_NAME), "%s name", platform);
  IN_ROW ("the platform's vendor")
    EXPECT_REPLY(TEXT(PLATFORM, native, CL_PLATFORM_VENDOR), "%s vendor", platform);
  IN_ROW ("the platform's extensions")
    EXPECT_WORDS(REPLY("%s extensions", platform), TEXT(PLATFORM, native, CL_PLATFORM_EXTENSIONS));
}

static void check_all(object device) {
  check_descriptors(device);
  check_aspects(device);
  check_platform(device);
}

CASE(drivers_answers, RULE(sycl_passes_on_answers),
     "Each descriptor and aspect says what the driver says") {
  for_each_device(check_all);
}

static void check_named_by_sycl(object device) {
  object platform = REPLY("%s get_platform", device);
  cl_device_id native = own_device(pointer_in(NATIVE("%s get_native", device)));
  cl_platform_id its_platform = ANSWER(cl_platform_id, DEVICE, native, CL_DEVICE_PLATFORM);
  IN_ROW ("the device's version")
    EXPECT_REPLY(TEXT(DEVICE, native, CL_DEVICE_VERSION), "%s version", device);
  IN_ROW ("the platform's version")
    EXPECT_REPLY(TEXT(PLATFORM, its_platform, CL_PLATFORM_VERSION), "%s version", platform);
  const char *const owners[][2] = {
      {device, TEXT(DEVICE, native, CL_DEVICE_EXTENSIONS)},
      {platform, TEXT(PLATFORM, its_platform, CL_PLATFORM_EXTENSIONS)}};
  for (size_t i = 0; i < T_COUNT(owners); ++i)
    FOR_EACH_WORD (name, "cl_khr_icd cl_khr_fp16 cl_khr_fp64 cl_no_such_extension cl_khr") {
      ROW("opencl::has_extension of the %s, %s", i ? "platform" : "device", name);
      EXPECT_NATIVE(among(owners[i][1], name) ? "1" : "0", "%s has_extension %s", owners[i][0],
                    name);
    }
}

CASE(versions_and_extensions, RULE(sycl_opencl_descriptors),
     "The versions and opencl::has_extension are the driver's own") {
  for_each_device(check_named_by_sycl);
}
