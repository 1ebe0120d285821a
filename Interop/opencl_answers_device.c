// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Every query of a platform and of a device: its size, its legal values and its minimum.
#include "opencl_answers.h"

enum { KIB = 1 << 10 };
#define ALL_BITS (~(cl_bitfield)0)
// Bits from 16 up are left to extensions.
#define CORE_BITS(bits) ((bits) | ALL_BITS << 16)

// clang-format off
// A number that is at least this much in the full profile, and in the embedded one. If the query
// that `needs` names gives zero, the feature is absent and the number must be zero.
#define NUMBER(name, since, type, full, embedded, needs) \
  {#name, name, since, FIXED, sizeof(type), {full, embedded}, UINT64_MAX, 0, ALL_BITS, needs}
#define ANY(name, since, type) {#name, name, since, VARYING, sizeof(type), {0}, UINT64_MAX, 0, ALL_BITS, 0}
#define RANGE_OF(name, since, least, most) \
  {#name, name, since, FIXED, sizeof(cl_uint), {least, least}, most, 0, ALL_BITS, 0}
#define FLAG(name, since) RANGE_OF(name, since, CL_FALSE, CL_TRUE)
// A bit-field that holds the first bits in the full profile, and none but the second.
#define BITS(name, since, set, known, needs) \
  {#name, name, since, FIXED, sizeof(cl_bitfield), {0}, UINT64_MAX, set, CORE_BITS(known), needs}
#define WORDS(name, since) {#name, name, since, STRING, 1, {0}, 0, 0, 0, 0}
#define LIST(name, since, type) {#name, name, since, ARRAY, sizeof(type), {0}, 0, 0, 0, 0}
#define WIDTHS(type, needs) \
  NUMBER(CL_DEVICE_PREFERRED_VECTOR_WIDTH_##type, 11, cl_uint, 1, 0, needs), \
  NUMBER(CL_DEVICE_NATIVE_VECTOR_WIDTH_##type, 11, cl_uint, 1, 0, needs)

enum {
  IMAGES = CL_DEVICE_IMAGE_SUPPORT, PIPES = CL_DEVICE_PIPE_SUPPORT,
  DOUBLES = CL_DEVICE_DOUBLE_FP_CONFIG, DEVICE_QUEUES = CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES,
  IEEE = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN, FP_BITS = 0xff, ATOMIC_BITS = 0x7f,
  ATOMICS = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP,
  QUEUE_BITS = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE,
};

typedef struct entry {
  const char *text;
  cl_uint name;
  int since;
  answer_form form;
  size_t unit;
  uint64_t least[2], most;
  cl_bitfield set, known;
  cl_device_info needs;
} entry;

static const entry of_platform[] = {
  WORDS(CL_PLATFORM_PROFILE, 10), WORDS(CL_PLATFORM_VERSION, 10), WORDS(CL_PLATFORM_NAME, 10),
  WORDS(CL_PLATFORM_VENDOR, 10), WORDS(CL_PLATFORM_EXTENSIONS, 10),
  WORDS(CL_PLATFORM_ICD_SUFFIX_KHR, 10),
  NUMBER(CL_PLATFORM_HOST_TIMER_RESOLUTION, 21, cl_ulong, 0, 0, 0),
  NUMBER(CL_PLATFORM_NUMERIC_VERSION, 30, cl_version, 3 << 22, 3 << 22, 0),
  LIST(CL_PLATFORM_EXTENSIONS_WITH_VERSION, 30, cl_name_version),
};

static const entry of_device[] = {
  BITS(CL_DEVICE_TYPE, 10, 0, 0x1e, 0),
  NUMBER(CL_DEVICE_VENDOR_ID, 10, cl_uint, 0, 0, 0),
  NUMBER(CL_DEVICE_PLATFORM, 10, cl_platform_id, 1, 1, 0),
  WORDS(CL_DEVICE_NAME, 10), WORDS(CL_DEVICE_VENDOR, 10), WORDS(CL_DRIVER_VERSION, 10),
  WORDS(CL_DEVICE_PROFILE, 10), WORDS(CL_DEVICE_VERSION, 10), WORDS(CL_DEVICE_EXTENSIONS, 10),
  WORDS(CL_DEVICE_OPENCL_C_VERSION, 11), WORDS(CL_DEVICE_BUILT_IN_KERNELS, 12),
  WORDS(CL_DEVICE_IL_VERSION, 21), WORDS(CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, 30),
  NUMBER(CL_DEVICE_NUMERIC_VERSION, 30, cl_version, 3 << 22, 3 << 22, 0),
  LIST(CL_DEVICE_EXTENSIONS_WITH_VERSION, 30, cl_name_version),
  LIST(CL_DEVICE_ILS_WITH_VERSION, 30, cl_name_version),
  LIST(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, 30, cl_name_version),
  LIST(CL_DEVICE_OPENCL_C_ALL_VERSIONS, 30, cl_name_version),
  LIST(CL_DEVICE_OPENCL_C_FEATURES, 30, cl_name_version),
  FLAG(CL_DEVICE_AVAILABLE, 10), FLAG(CL_DEVICE_COMPILER_AVAILABLE, 10),
  FLAG(CL_DEVICE_LINKER_AVAILABLE, 12), FLAG(CL_DEVICE_ENDIAN_LITTLE, 10),
  FLAG(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, 12),

  NUMBER(CL_DEVICE_MAX_COMPUTE_UNITS, 10, cl_uint, 1, 1, 0),
  ANY(CL_DEVICE_MAX_CLOCK_FREQUENCY, 10, cl_uint),
  NUMBER(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, 10, cl_uint, 3, 3, 0),
  LIST(CL_DEVICE_MAX_WORK_ITEM_SIZES, 10, size_t),
  NUMBER(CL_DEVICE_MAX_WORK_GROUP_SIZE, 10, size_t, 1, 1, 0),
  NUMBER(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, 30, size_t, 1, 1, 0),
  NUMBER(CL_DEVICE_MAX_PARAMETER_SIZE, 11, size_t, KIB, 256, 0),
  NUMBER(CL_DEVICE_PRINTF_BUFFER_SIZE, 12, size_t, KIB * KIB, KIB, 0),
  NUMBER(CL_DEVICE_PROFILING_TIMER_RESOLUTION, 10, size_t, 1, 1, 0),
  NUMBER(CL_DEVICE_MAX_NUM_SUB_GROUPS, 21, cl_uint, 0, 0, 0),
  FLAG(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, 21),
  FLAG(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, 30),
  FLAG(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, 30),
  FLAG(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, 30),
  BITS(CL_DEVICE_EXECUTION_CAPABILITIES, 10, CL_EXEC_KERNEL, 3, 0),
  BITS(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, 10, CL_QUEUE_PROFILING_ENABLE, QUEUE_BITS, 0),

  WIDTHS(CHAR, 0), WIDTHS(SHORT, 0), WIDTHS(INT, 0), WIDTHS(LONG, 0), WIDTHS(FLOAT, 0),
  WIDTHS(DOUBLE, DOUBLES),
  NUMBER(CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, 11, cl_uint, 0, 0, 0),
  NUMBER(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, 11, cl_uint, 0, 0, 0),
  BITS(CL_DEVICE_SINGLE_FP_CONFIG, 10, IEEE, FP_BITS, 0),
  BITS(CL_DEVICE_DOUBLE_FP_CONFIG, 12, IEEE | CL_FP_FMA | CL_FP_DENORM, FP_BITS, DOUBLES),
  BITS(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, 30, ATOMICS, ATOMIC_BITS, 0),
  BITS(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, 30, ATOMICS | CL_DEVICE_ATOMIC_ORDER_ACQ_REL,
       ATOMIC_BITS, 0),

  RANGE_OF(CL_DEVICE_ADDRESS_BITS, 10, 32, 64),
  NUMBER(CL_DEVICE_GLOBAL_MEM_SIZE, 10, cl_ulong, 1, 1, 0),
  NUMBER(CL_DEVICE_MAX_MEM_ALLOC_SIZE, 10, cl_ulong, 32 * KIB * KIB, KIB * KIB, 0),
  NUMBER(CL_DEVICE_MEM_BASE_ADDR_ALIGN, 11, cl_uint, 1024, 512, 0),
  NUMBER(CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, 11, cl_uint, 128, 64, 0),
  RANGE_OF(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, 10, CL_NONE, CL_READ_WRITE_CACHE),
  NUMBER(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, 10, cl_uint, 0, 0, 0),
  NUMBER(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, 10, cl_ulong, 0, 0, 0),
  NUMBER(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 10, cl_ulong, 64 * KIB, KIB, 0),
  NUMBER(CL_DEVICE_MAX_CONSTANT_ARGS, 10, cl_uint, 8, 4, 0),
  RANGE_OF(CL_DEVICE_LOCAL_MEM_TYPE, 10, CL_LOCAL, CL_GLOBAL),
  NUMBER(CL_DEVICE_LOCAL_MEM_SIZE, 11, cl_ulong, 32 * KIB, KIB, 0),
  FLAG(CL_DEVICE_ERROR_CORRECTION_SUPPORT, 10), FLAG(CL_DEVICE_HOST_UNIFIED_MEMORY, 11),
  NUMBER(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, 20, size_t, 64 * KIB, 0,
         CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE),
  NUMBER(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, 20, size_t, 0, 0,
         CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE),
  BITS(CL_DEVICE_SVM_CAPABILITIES, 20, 0, 0xf, 0),
  NUMBER(CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, 20, cl_uint, 0, 0, 0),
  NUMBER(CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, 20, cl_uint, 0, 0, 0),
  NUMBER(CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, 20, cl_uint, 0, 0, 0),

  // OpenCL 2.0 raised the minimums of these three.
  NUMBER(CL_DEVICE_MAX_WRITE_IMAGE_ARGS, 20, cl_uint, 64, 8, IMAGES),
  NUMBER(CL_DEVICE_IMAGE2D_MAX_WIDTH, 20, size_t, 16384, 2048, IMAGES),
  NUMBER(CL_DEVICE_IMAGE2D_MAX_HEIGHT, 20, size_t, 16384, 2048, IMAGES),
  FLAG(CL_DEVICE_IMAGE_SUPPORT, 10),
  NUMBER(CL_DEVICE_MAX_READ_IMAGE_ARGS, 10, cl_uint, 128, 0, IMAGES),
  NUMBER(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, 20, cl_uint, 64, 8,
         CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS),
  NUMBER(CL_DEVICE_IMAGE3D_MAX_WIDTH, 10, size_t, 2048, 0, IMAGES),
  NUMBER(CL_DEVICE_IMAGE3D_MAX_HEIGHT, 10, size_t, 2048, 0, IMAGES),
  NUMBER(CL_DEVICE_IMAGE3D_MAX_DEPTH, 10, size_t, 2048, 0, IMAGES),
  NUMBER(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, 12, size_t, 65536, 2048, IMAGES),
  NUMBER(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, 12, size_t, 2048, 256, IMAGES),
  NUMBER(CL_DEVICE_MAX_SAMPLERS, 10, cl_uint, 16, 8, IMAGES),
  NUMBER(CL_DEVICE_IMAGE_PITCH_ALIGNMENT, 20, cl_uint, 0, 0, IMAGES),
  NUMBER(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, 20, cl_uint, 0, 0, IMAGES),

  FLAG(CL_DEVICE_PIPE_SUPPORT, 30),
  NUMBER(CL_DEVICE_MAX_PIPE_ARGS, 30, cl_uint, 16, 1, PIPES),
  NUMBER(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, 30, cl_uint, 1, 1, PIPES),
  NUMBER(CL_DEVICE_PIPE_MAX_PACKET_SIZE, 30, cl_uint, KIB, 1, PIPES),
  BITS(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, 30, CL_DEVICE_QUEUE_SUPPORTED, 3, DEVICE_QUEUES),
  BITS(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, 30, QUEUE_BITS, QUEUE_BITS, DEVICE_QUEUES),
  NUMBER(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, 30, cl_uint, 16 * KIB, 16 * KIB, DEVICE_QUEUES),
  NUMBER(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, 30, cl_uint, 256 * KIB, 64 * KIB, DEVICE_QUEUES),
  NUMBER(CL_DEVICE_MAX_ON_DEVICE_QUEUES, 30, cl_uint, 1, 1, DEVICE_QUEUES),
  NUMBER(CL_DEVICE_MAX_ON_DEVICE_EVENTS, 30, cl_uint, 1024, 1024, DEVICE_QUEUES),

  NUMBER(CL_DEVICE_PARENT_DEVICE, 12, cl_device_id, 0, 0, 0),
  NUMBER(CL_DEVICE_REFERENCE_COUNT, 12, cl_uint, 1, 1, 0),
  NUMBER(CL_DEVICE_PARTITION_MAX_SUB_DEVICES, 12, cl_uint, 0, 0, 0),
  LIST(CL_DEVICE_PARTITION_PROPERTIES, 12, cl_device_partition_property),
  LIST(CL_DEVICE_PARTITION_TYPE, 12, cl_device_partition_property),
  BITS(CL_DEVICE_PARTITION_AFFINITY_DOMAIN, 12, 0, 0x3f, 0),
};
// clang-format on

static void expect_legal(const entry *row, uint64_t value) {
  bool embedded = TEXT(DEVICE, the_device(), CL_DEVICE_PROFILE)[0] == 'E';
  if (row->needs && !device_number(row->needs)) {
    EXPECT_THAT(value == 0, "expected 0 without the feature, actual %zu", (size_t)value);
    return;
  }
  EXPECT_GE(value, row->least[embedded]);
  EXPECT_LE(value, row->most);
  EXPECT_THAT(embedded || !(row->set & ~value), "lacks the bits %#zx", (size_t)(row->set & ~value));
  EXPECT_THAT(!(value & ~row->known), "has the bits %#zx", (size_t)(value & ~row->known));
}

static void expect_table(about it, const entry *rows, size_t count) {
  if (OF_DEVICE(cl_device_type, TYPE) & CL_DEVICE_TYPE_CUSTOM)
    t_skip("a custom device has no minimums");
  for (const entry *row = rows; row < rows + count; ++row) {
    ROW("%s", row->text);
    if (t_cl_device_version() < row->since) {
      t_row_left_out("the device is older than this row");
      continue;
    }
    reply told = checked_answer(&it, row->name, row->form, row->unit);
    if (told.value && row->form != STRING && row->form != ARRAY)
      expect_legal(row, number_in(told));
  }
  IS_REFUSED(it, NO_SUCH_NAME, CL_INVALID_VALUE);
}

CASE(platform, RULE(opencl_device_answers), "Each platform query has its type and a legal value") {
  expect_table((about){.state = "a platform", PLATFORM, the_platform()}, of_platform,
               T_COUNT(of_platform));
}

CASE(device, RULE(opencl_device_answers),
     "Each device query has its type and a legal value, and reaches its minimum") {
  expect_table((about){.state = "a device", DEVICE, the_device()}, of_device, T_COUNT(of_device));
}

// OpenCL 4.2 lists the first five. The rest follow from the part's size.
static bool may_differ(cl_device_info name) {
  static const cl_device_info own[] = {
      CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, CL_DEVICE_BUILT_IN_KERNELS,
      CL_DEVICE_PARENT_DEVICE,         CL_DEVICE_PARTITION_TYPE,
      CL_DEVICE_REFERENCE_COUNT,       CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION,
      CL_DEVICE_MAX_COMPUTE_UNITS,     CL_DEVICE_PARTITION_MAX_SUB_DEVICES,
      CL_DEVICE_PARTITION_PROPERTIES,  CL_DEVICE_PARTITION_AFFINITY_DOMAIN,
      CL_DEVICE_GLOBAL_MEM_SIZE,       CL_DEVICE_MAX_MEM_ALLOC_SIZE};
  for (size_t i = 0; i < T_COUNT(own); ++i)
    if (own[i] == name)
      return true;
  return false;
}

CASE(sub_device, RULE(opencl_device_answers),
     "A sub-device answers each query, and as its parent does but for its share") {
  about part = {.state = "a sub-device", DEVICE, device_halves()[1]};
  for (const entry *row = of_device; row < of_device + T_COUNT(of_device); ++row) {
    if (t_cl_device_version() < row->since)
      continue;
    ROW("%s", row->text);
    reply told = checked_answer(&part, row->name, row->form, row->unit);
    if (!told.value || may_differ(row->name) || row->form == VARYING)
      continue;
    if (EXPECT_EQ(told.size, answer_size(DEVICE, the_device(), row->name)) &&
        row->unit != sizeof(cl_name_version))
      EXPECT_THAT(memcmp(told.value, answer(DEVICE, the_device(), row->name), told.size) == 0,
                  "the parent's answer is another");
  }
  cl_uint units = OF_DEVICE(cl_uint, MAX_COMPUTE_UNITS) / 2;
  IS_BETWEEN(part, CL_DEVICE_PARTITION_MAX_SUB_DEVICES, cl_uint, 0, units);
  const cl_device_partition_property scheme[] = {CL_DEVICE_PARTITION_EQUALLY, units, 0};
  IS_ARRAY(part, CL_DEVICE_PARTITION_TYPE, cl_device_partition_property, scheme, 3);
}
