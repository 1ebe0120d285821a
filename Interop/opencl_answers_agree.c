// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A device's answers agree with each other, with its compiler and with its entry points.
#include "opencl_stages.h"

#define NUMBER(name) device_number(CL_DEVICE_##name)
#define HOLDS(condition)                                                                           \
  IN_ROW ("%s", #condition)                                                                        \
  EXPECT(condition)
#define IMPLIES(a, b)                                                                              \
  IN_ROW ("%s implies %s", #a, #b)                                                                 \
  EXPECT_THAT(!(a) || (b), "it does not")

static bool is_power_of_two(uint64_t value) { return value && !(value & (value - 1)); }

static bool is_profile(const char *text) {
  return strcmp(text, "FULL_PROFILE") == 0 || strcmp(text, "EMBEDDED_PROFILE") == 0;
}

// Each stronger order, and each wider scope, comes with the one before it.
static bool is_hierarchy(cl_bitfield bits) {
  cl_bitfield orders = bits & 7, scopes = bits >> 4 & 7;
  return !(orders & (orders + 1)) && !(scopes & (scopes + 1));
}

CASE(numbers, RULE(opencl_device_answers), "A device's numbers and flags agree with each other") {
  HOLDS(is_profile(TEXT(DEVICE, the_device(), CL_DEVICE_PROFILE)));
  HOLDS(is_profile(TEXT(PLATFORM, the_platform(), CL_PLATFORM_PROFILE)));
  HOLDS(is_power_of_two(NUMBER(TYPE)));
  HOLDS(is_power_of_two(NUMBER(ADDRESS_BITS)));
  HOLDS(is_power_of_two(NUMBER(MEM_BASE_ADDR_ALIGN)));
  HOLDS(NUMBER(MAX_MEM_ALLOC_SIZE) <= NUMBER(GLOBAL_MEM_SIZE));
  HOLDS(NUMBER(PARTITION_MAX_SUB_DEVICES) <= NUMBER(MAX_COMPUTE_UNITS));
  HOLDS(NUMBER(QUEUE_ON_DEVICE_PREFERRED_SIZE) <= NUMBER(QUEUE_ON_DEVICE_MAX_SIZE));
  HOLDS(NUMBER(PARTITION_TYPE) == 0);
  IMPLIES(NUMBER(COMPILER_AVAILABLE), NUMBER(LINKER_AVAILABLE));
  IMPLIES(NUMBER(PARTITION_AFFINITY_DOMAIN),
          can_split(the_device(), CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN));
  IMPLIES(NUMBER(DOUBLE_FP_CONFIG), has_extension("cl_khr_fp64"));
  IMPLIES(has_extension("cl_khr_fp64"), NUMBER(DOUBLE_FP_CONFIG));
  IMPLIES(has_extension("cl_khr_fp16"),
          NUMBER(HALF_FP_CONFIG) & (CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_NEAREST));
  IMPLIES(NUMBER(PREFERRED_VECTOR_WIDTH_HALF), has_extension("cl_khr_fp16"));
  IMPLIES(NUMBER(NATIVE_VECTOR_WIDTH_HALF), has_extension("cl_khr_fp16"));
  IN_ROW ("a size for each dimension") {
    const size_t *sizes = answer(DEVICE, the_device(), CL_DEVICE_MAX_WORK_ITEM_SIZES);
    size_t count = answer_size(DEVICE, the_device(), CL_DEVICE_MAX_WORK_ITEM_SIZES) / sizeof *sizes;
    EXPECT_EQ(count, NUMBER(MAX_WORK_ITEM_DIMENSIONS));
    for (size_t i = 0; i < count; ++i)
      EXPECT_GE(sizes[i], 1);
  }
  HOLDS(has_extension("cl_khr_byte_addressable_store"));
  HOLDS(has_extension("cl_khr_global_int32_base_atomics"));
  HOLDS(has_extension("cl_khr_global_int32_extended_atomics"));
  HOLDS(has_extension("cl_khr_local_int32_base_atomics"));
  HOLDS(has_extension("cl_khr_local_int32_extended_atomics"));
  if (t_cl_device_version() < 30)
    return;
  HOLDS(is_hierarchy(NUMBER(ATOMIC_MEMORY_CAPABILITIES)));
  HOLDS(is_hierarchy(NUMBER(ATOMIC_FENCE_CAPABILITIES)));
  IMPLIES(NUMBER(PIPE_SUPPORT), NUMBER(GENERIC_ADDRESS_SPACE_SUPPORT));
  IMPLIES(NUMBER(DEVICE_ENQUEUE_CAPABILITIES), NUMBER(GENERIC_ADDRESS_SPACE_SUPPORT));
  IMPLIES(NUMBER(SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS), NUMBER(MAX_NUM_SUB_GROUPS));
  IMPLIES(has_extension("cl_khr_subgroups"), NUMBER(SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS));
  IMPLIES(has_extension("cl_khr_il_program"),
          strstr(TEXT(DEVICE, the_device(), CL_DEVICE_IL_VERSION), "SPIR-V_"));
  IMPLIES(has_extension("cl_khr_spir"), *TEXT(DEVICE, the_device(), CL_DEVICE_SPIR_VERSIONS));
  IMPLIES(NUMBER(IMAGE_PITCH_ALIGNMENT), has_extension("cl_khr_image2d_from_buffer"));
  IMPLIES(has_extension("cl_khr_image2d_from_buffer"),
          is_power_of_two(NUMBER(IMAGE_PITCH_ALIGNMENT)) &&
              is_power_of_two(NUMBER(IMAGE_BASE_ADDRESS_ALIGNMENT)));
}

typedef struct names {
  const cl_name_version *at;
  size_t count;
} names;

static names names_of(query kind, void *object, cl_uint name) {
  return (names){answer(kind, object, name),
                 answer_size(kind, object, name) / sizeof(cl_name_version)};
}

// A version of 0 stands for any.
static size_t times_in(names list, const char *name, cl_version version) {
  size_t times = 0;
  for (size_t i = 0; i < list.count; ++i)
    times += strncmp(list.at[i].name, name, sizeof list.at[i].name) == 0 &&
             (!version || list.at[i].version >> 12 == version >> 12);
  return times;
}

static void expect_same_names(const char *row, query kind, void *object, cl_uint plain,
                              const char *separator, cl_uint versioned) {
  ROW_OR(return, "%s", row);
  names list = names_of(kind, object, versioned);
  char *words = TEXT(kind, object, plain), *rest = NULL;
  size_t count = 0;
  for (char *word; (word = strtok_r(count ? NULL : words, separator, &rest)); ++count) {
    unsigned major = 0, minor = 0;
    char *tail = plain == CL_DEVICE_IL_VERSION ? strrchr(word, '_') : NULL;
    if (tail) {
      *tail = '\0';
      major = strtoul(tail + 1, &tail, 10);
      minor = *tail ? strtoul(tail + 1, NULL, 10) : 0;
    }
    size_t times = times_in(list, word, CL_MAKE_VERSION(major, minor, 0));
    EXPECT_THAT(times == 1, "%s is %zu times in the list with versions", word, times);
  }
  EXPECT_EQ(list.count, count);
}

CASE(lists, RULE(opencl_device_answers),
     "A list with versions names each entry of its plain list once, and no other") {
  require_version(30);
  expect_same_names("platform extensions", PLATFORM, the_platform(), CL_PLATFORM_EXTENSIONS, " ",
                    CL_PLATFORM_EXTENSIONS_WITH_VERSION);
  expect_same_names("device extensions", DEVICE, the_device(), CL_DEVICE_EXTENSIONS, " ",
                    CL_DEVICE_EXTENSIONS_WITH_VERSION);
  expect_same_names("intermediate languages", DEVICE, the_device(), CL_DEVICE_IL_VERSION, " ",
                    CL_DEVICE_ILS_WITH_VERSION);
  expect_same_names("built-in kernels", DEVICE, the_device(), CL_DEVICE_BUILT_IN_KERNELS, ";",
                    CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION);
  names languages = names_of(DEVICE, the_device(), CL_DEVICE_OPENCL_C_ALL_VERSIONS);
  static const int needed[] = {10, 11, 12, 30};
  for (size_t i = 0; i < T_COUNT(needed) && NUMBER(COMPILER_AVAILABLE); ++i) {
    ROW("OpenCL C %d.%d", needed[i] / 10, needed[i] % 10);
    EXPECT_GE(times_in(languages, "OpenCL C", CL_MAKE_VERSION(needed[i] / 10, needed[i] % 10, 0)),
              1);
  }
}

CASE(features, RULE(opencl_optional_features),
     "A language feature is listed, and its macro defined, exactly when the device has it") {
  require_version(30);
  cl_bitfield atomics = NUMBER(ATOMIC_MEMORY_CAPABILITIES);
  const struct {
    const char *name;
    bool has;
  } features[] = {
      {"__opencl_c_3d_image_writes", has_extension("cl_khr_3d_image_writes")},
      {"__opencl_c_atomic_order_acq_rel", atomics & CL_DEVICE_ATOMIC_ORDER_ACQ_REL},
      {"__opencl_c_atomic_order_seq_cst", atomics & CL_DEVICE_ATOMIC_ORDER_SEQ_CST},
      {"__opencl_c_atomic_scope_device", atomics & CL_DEVICE_ATOMIC_SCOPE_DEVICE},
      {"__opencl_c_atomic_scope_all_devices", atomics & CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES},
      {"__opencl_c_device_enqueue", NUMBER(DEVICE_ENQUEUE_CAPABILITIES)},
      {"__opencl_c_fp64", NUMBER(DOUBLE_FP_CONFIG)},
      {"__opencl_c_generic_address_space", NUMBER(GENERIC_ADDRESS_SPACE_SUPPORT)},
      {"__opencl_c_images", NUMBER(IMAGE_SUPPORT)},
      {"__opencl_c_pipes", NUMBER(PIPE_SUPPORT)},
      {"__opencl_c_program_scope_global_variables", NUMBER(MAX_GLOBAL_VARIABLE_SIZE)},
      {"__opencl_c_read_write_images", NUMBER(MAX_READ_WRITE_IMAGE_ARGS)},
      {"__opencl_c_subgroups", NUMBER(MAX_NUM_SUB_GROUPS)},
      {"__opencl_c_work_group_collective_functions",
       NUMBER(WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT)},
      {"cl_khr_fp16", has_extension("cl_khr_fp16")},
      {"cl_khr_fp64", has_extension("cl_khr_fp64")},
      {"cl_khr_int64_base_atomics", has_extension("cl_khr_int64_base_atomics")},
      {"cl_khr_int64_extended_atomics", has_extension("cl_khr_int64_extended_atomics")},
      {"cl_khr_subgroup_ballot", has_extension("cl_khr_subgroup_ballot")},
      {"cl_khr_subgroup_shuffle", has_extension("cl_khr_subgroup_shuffle")},
  };
  // The program has a kernel for each macro that is defined, so nothing need run.
  char *source = t_scratch(256 * T_COUNT(features)), *end = source;
  for (size_t i = 0; i < T_COUNT(features); ++i)
    end += sprintf(end, "#ifdef %s\nkernel void has%s() {}\n#endif\n", features[i].name,
                   features[i].name);
  const char *kernels =
      TEXT(PROGRAM, built(program_from(source), "-cl-std=CL3.0"), CL_PROGRAM_KERNEL_NAMES);
  names listed = names_of(DEVICE, the_device(), CL_DEVICE_OPENCL_C_FEATURES);
  for (size_t i = 0; i < T_COUNT(features); ++i) {
    ROW("%s", features[i].name);
    bool defined = lists(kernels, ';', formatted("has%s", features[i].name));
    bool in_list = times_in(listed, features[i].name, 0) > 0;
    EXPECT_EQ(defined, features[i].has);
    if (features[i].name[0] == '_')
      EXPECT_EQ(in_list, features[i].has);
  }
}

CASE(entry_points, RULE(opencl_extension_calls),
     "Each entry point of an extension that the device claims can be looked up") {
  static const char *const calls[][2] = {
      {"cl_khr_il_program", "clCreateProgramWithILKHR"},
      {"cl_khr_subgroups", "clGetKernelSubGroupInfoKHR"},
      {"cl_khr_create_command_queue", "clCreateCommandQueueWithPropertiesKHR"},
      {"cl_khr_suggested_local_work_size", "clGetKernelSuggestedLocalWorkSizeKHR"},
      {"cl_khr_command_buffer_multi_device", "clRemapCommandBufferKHR"},
      {"cl_khr_semaphore", "clCreateSemaphoreWithPropertiesKHR"},
      {"cl_ext_buffer_device_address", "clSetKernelArgDevicePointerEXT"},
#define OF_USM(name) {"cl_intel_unified_shared_memory", #name},
      T_OPENCL_USM_CALLS(OF_USM)};
  const char *of_platform = TEXT(PLATFORM, the_platform(), CL_PLATFORM_EXTENSIONS);
  for (size_t i = 0; i < T_COUNT(calls); ++i)
    if (has_extension(calls[i][0]) || lists(of_platform, ' ', calls[i][0]))
      IN_ROW ("%s", calls[i][1])
        EXPECT(CL->clGetExtensionFunctionAddressForPlatform(the_platform(), calls[i][1]) != NULL);
  IN_ROW ("a name that does not exist")
    EXPECT(CL->clGetExtensionFunctionAddressForPlatform(the_platform(), "clNoSuchCall") == NULL);
}
