// What the objects of stand_in.h say of themselves. Each answer is one that OpenCL allows, and
// meets SYCL's minimum where OpenCL has a way to.
#ifndef SYCLIT_SYCL_QUERIES_STAND_IN_ANSWERS_H
#define SYCLIT_SYCL_QUERIES_STAND_IN_ANSWERS_H

#include <syclit/opencl_calls.h>

#include <CL/cl_icd.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <syclit/common.h>

enum { STAND_IN_UNITS = 8 };

// A platform, device, context or queue.
typedef struct stand_in {
  const cl_icd_dispatch *dispatch;
  const char *name;
  int version; // 30 for OpenCL 3.0.
  cl_device_type type;
  bool full, is_default;
  cl_uint serial, units, position; // Among the root devices; compute units; among its siblings.
  struct stand_in *platform, *parent, *devices[16];
  size_t count;
  cl_device_partition_property made_by[STAND_IN_UNITS + 3];
  cl_command_queue_properties flags;
} stand_in;

static inline bool can_divide(const stand_in *device) { return device->full && device->units > 1; }

// A node has 4 units, and an L2 cache has 2.
static inline cl_device_affinity_domain domains_of(const stand_in *device) {
  cl_device_affinity_domain some = (device->units == 8 ? CL_DEVICE_AFFINITY_DOMAIN_NUMA : 0) |
                                   (device->units >= 4 ? CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE : 0);
  return some && device->full ? some | CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE : 0;
}

static inline cl_int give(const void *value, size_t bytes, size_t room, void *to, size_t *size) {
  if (to && room < bytes)
    return CL_INVALID_VALUE;
  if (to)
    memcpy(to, value, bytes);
  if (size)
    *size = bytes;
  return CL_SUCCESS;
}

#define QUERY_PARAMETERS cl_uint name, size_t room, void *to, size_t *size
#define GIVE_SOME(key, count, type, ...)                                                           \
  case key:                                                                                        \
    return give((type[]){__VA_ARGS__}, (count) * sizeof(type), room, to, size)
#define GIVE(key, type, value) GIVE_SOME(key, 1, type, value)
#define GIVE_TEXT(key, ...)                                                                        \
  case key:                                                                                        \
    return give(text, (size_t)snprintf(text, sizeof text, __VA_ARGS__) + 1, room, to, size)

// NOLINTBEGIN(bugprone-branch-clone): these are tables.
static inline cl_int platform_answer(cl_platform_id id, QUERY_PARAMETERS) {
  const stand_in *platform = (stand_in *)id;
  char text[128];
  switch (name) {
    GIVE_TEXT(CL_PLATFORM_PROFILE, "FULL_PROFILE");
    GIVE_TEXT(CL_PLATFORM_VERSION, "OpenCL %d.%d (7)", platform->version / 10,
              platform->version % 10);
    GIVE_TEXT(CL_PLATFORM_NAME, "%s", platform->name);
    GIVE_TEXT(CL_PLATFORM_VENDOR, "Maker of platforms");
    GIVE_TEXT(CL_PLATFORM_EXTENSIONS, "cl_khr_icd cl_khr_byte_addressable_store");
    GIVE_TEXT(CL_PLATFORM_ICD_SUFFIX_KHR, "STANDIN");
  default:
    return CL_INVALID_VALUE;
  }
}

static inline cl_int answer_since_2_0(const stand_in *device, QUERY_PARAMETERS) {
  bool full = device->full, first = device->serial == 0;
  cl_bitfield least = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP,
              ordered = least | CL_DEVICE_ATOMIC_ORDER_ACQ_REL,
              wide = ordered | CL_DEVICE_ATOMIC_SCOPE_DEVICE,
              all = wide | CL_DEVICE_ATOMIC_ORDER_SEQ_CST | CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES;
  char text[32];
  switch (name) {
    GIVE(CL_DEVICE_NUMERIC_VERSION, cl_version, CL_MAKE_VERSION(3, 0, 0));
    GIVE(CL_DEVICE_MAX_NUM_SUB_GROUPS, cl_uint, full ? 64 + device->serial : 0);
    GIVE(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, cl_bool, first);
    GIVE(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, cl_bitfield, first ? all : full ? wide : least);
    GIVE(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, cl_bitfield, first ? wide : full ? all : ordered);
    GIVE(CL_DEVICE_SVM_CAPABILITIES, cl_bitfield, 0);
    GIVE(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, cl_bitfield, 0);
    GIVE(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, cl_uint, full ? 66 : 0);
    GIVE(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, cl_bool, full);
    GIVE(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, cl_bool, true);
    GIVE_TEXT(CL_DEVICE_IL_VERSION, "SPIR-V_1.2");
  default:
    return CL_INVALID_VALUE;
  }
}

static inline cl_int answer_of_extensions(const stand_in *device, QUERY_PARAMETERS) {
  cl_bitfield usable = CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL,
              all = usable | CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL |
                    CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL |
                    CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL;
  bool first = device->serial == 0;
  switch (name) {
    GIVE(CL_DEVICE_HALF_FP_CONFIG, cl_bitfield, CL_FP_ROUND_TO_ZERO | CL_FP_SOFT_FLOAT);
    GIVE_SOME(CL_DEVICE_SUB_GROUP_SIZES_INTEL, 3, size_t, 8, 16, 32);
    GIVE_SOME(CL_DEVICE_UUID_KHR, 16, cl_uchar, 1, 0, 200, [15] = device->serial + 1);
    GIVE(CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL, cl_bitfield, first ? all : usable);
    GIVE(CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL, cl_bitfield, all);
    GIVE(CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL, cl_bitfield, first ? 0 : all);
    GIVE(CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL, cl_bitfield, first ? 0 : all);
    GIVE(CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL, cl_bitfield, 0);
  default:
    return CL_INVALID_VALUE;
  }
}

static inline cl_int device_answer(cl_device_id id, QUERY_PARAMETERS) {
  const stand_in *device = (stand_in *)id;
  bool full = device->full, divides = can_divide(device), old = device->version < 20;
  cl_uint n = device->serial;
  cl_bitfield single = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN,
              wide = single | CL_FP_FMA | CL_FP_DENORM | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF;
  size_t way = 0;
  while (device->made_by[way])
    ++way;
  way += way ? 1 + (device->made_by[0] == CL_DEVICE_PARTITION_BY_COUNTS) : 0;
  char text[512];
  switch (name) {
    GIVE(CL_DEVICE_TYPE, cl_device_type, device->type);
    GIVE(CL_DEVICE_VENDOR_ID, cl_uint, 0x1abc0 + n);
    GIVE(CL_DEVICE_MAX_COMPUTE_UNITS, cl_uint, device->units);
    GIVE(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, cl_uint, 3);
    GIVE_SOME(CL_DEVICE_MAX_WORK_ITEM_SIZES, 3, size_t, 512, 256, 32 + n);
    GIVE(CL_DEVICE_MAX_WORK_GROUP_SIZE, size_t, 1024);
#define GIVE_WIDTHS(type, width)                                                                   \
  GIVE(CL_DEVICE_PREFERRED_VECTOR_WIDTH_##type, cl_uint, width);                                   \
  GIVE(CL_DEVICE_NATIVE_VECTOR_WIDTH_##type, cl_uint, 3 * (width))
    GIVE_WIDTHS(CHAR, 64);
    GIVE_WIDTHS(SHORT, 32);
    GIVE_WIDTHS(INT, 16);
    GIVE_WIDTHS(LONG, 8);
    GIVE_WIDTHS(FLOAT, 4);
    GIVE_WIDTHS(DOUBLE, full ? 2 : 0);
    GIVE_WIDTHS(HALF, full ? 1 : 0);
    GIVE(CL_DEVICE_MAX_CLOCK_FREQUENCY, cl_uint, 1500 + n);
    GIVE(CL_DEVICE_ADDRESS_BITS, cl_uint, old ? 32 : 64);
    GIVE(CL_DEVICE_MAX_MEM_ALLOC_SIZE, cl_ulong, (old ? 1ULL << 30 : 5ULL << 32) + n);
    GIVE(CL_DEVICE_GLOBAL_MEM_SIZE, cl_ulong, (old ? 3ULL << 30 : 9ULL << 32) + n);
    GIVE(CL_DEVICE_IMAGE_SUPPORT, cl_bool, full);
    GIVE(CL_DEVICE_MAX_READ_IMAGE_ARGS, cl_uint, full ? 130 : 0);
    GIVE(CL_DEVICE_MAX_WRITE_IMAGE_ARGS, cl_uint, full ? 65 : 0);
    GIVE(CL_DEVICE_IMAGE2D_MAX_WIDTH, size_t, full ? 16385 : 0);
    GIVE(CL_DEVICE_IMAGE2D_MAX_HEIGHT, size_t, full ? 16386 : 0);
    GIVE(CL_DEVICE_IMAGE3D_MAX_WIDTH, size_t, full ? 2049 : 0);
    GIVE(CL_DEVICE_IMAGE3D_MAX_HEIGHT, size_t, full ? 2050 : 0);
    GIVE(CL_DEVICE_IMAGE3D_MAX_DEPTH, size_t, full ? 2051 : 0);
    GIVE(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, size_t, full ? 65537 : 0);
    GIVE(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, size_t, full ? 2052 : 0);
    GIVE(CL_DEVICE_MAX_SAMPLERS, cl_uint, full ? 17 : 0);
    GIVE(CL_DEVICE_MAX_PARAMETER_SIZE, size_t, 1032 + 8 * n);
    GIVE(CL_DEVICE_MEM_BASE_ADDR_ALIGN, cl_uint, 2048);
    GIVE(CL_DEVICE_SINGLE_FP_CONFIG, cl_bitfield,
         single | (full ? CL_FP_FMA | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT : 0));
    GIVE(CL_DEVICE_DOUBLE_FP_CONFIG, cl_bitfield, full ? wide : 0);
    GIVE(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, cl_uint, (n + 2) % 3);
    GIVE(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, cl_uint, 128);
    GIVE(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, cl_ulong, (n + 2) % 3 * (3ULL << 31));
    GIVE(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, cl_ulong, 70000 + n);
    GIVE(CL_DEVICE_MAX_CONSTANT_ARGS, cl_uint, 9 + n);
    GIVE(CL_DEVICE_LOCAL_MEM_TYPE, cl_uint, full ? CL_LOCAL : CL_GLOBAL);
    GIVE(CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong, 40000 + n);
    GIVE(CL_DEVICE_ERROR_CORRECTION_SUPPORT, cl_bool, n % 2);
    GIVE(CL_DEVICE_HOST_UNIFIED_MEMORY, cl_bool, n / 2 % 2);
    GIVE(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, cl_bool, n % 3 == 0);
    GIVE(CL_DEVICE_PROFILING_TIMER_RESOLUTION, size_t, 83 + n);
    GIVE(CL_DEVICE_ENDIAN_LITTLE, cl_bool, __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
    GIVE(CL_DEVICE_AVAILABLE, cl_bool, true);
    GIVE(CL_DEVICE_COMPILER_AVAILABLE, cl_bool, true);
    GIVE(CL_DEVICE_LINKER_AVAILABLE, cl_bool, true);
    GIVE(CL_DEVICE_EXECUTION_CAPABILITIES, cl_bitfield,
         CL_EXEC_KERNEL | (n == 1 ? CL_EXEC_NATIVE_KERNEL : 0));
    GIVE(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, cl_bitfield,
         CL_QUEUE_PROFILING_ENABLE | (full ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0));
    GIVE(CL_DEVICE_PRINTF_BUFFER_SIZE, size_t, (1 << 20) + 64 + n);
    GIVE(CL_DEVICE_PLATFORM, void *, device->platform);
    GIVE(CL_DEVICE_PARENT_DEVICE, void *, device->parent);
    GIVE(CL_DEVICE_REFERENCE_COUNT, cl_uint, 1);
    GIVE(CL_DEVICE_PARTITION_MAX_SUB_DEVICES, cl_uint, divides ? device->units : 0);
    GIVE(CL_DEVICE_PARTITION_AFFINITY_DOMAIN, cl_bitfield, domains_of(device));
    GIVE_SOME(CL_DEVICE_PARTITION_PROPERTIES, !divides ? 1 : 2 + !!domains_of(device),
              cl_device_partition_property, divides ? CL_DEVICE_PARTITION_EQUALLY : 0,
              CL_DEVICE_PARTITION_BY_COUNTS, CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN);
  case CL_DEVICE_PARTITION_TYPE: // A root device may give nothing, or one 0.
    return give(device->made_by, (way ? way : n % 2) * sizeof device->made_by[0], room, to, size);
    GIVE_TEXT(CL_DEVICE_NAME, "%s%.*s%.0u", device->name, !!device->parent, "/",
              device->parent ? 10 * device->parent->position + device->position + 1 : 0);
    GIVE_TEXT(CL_DEVICE_VENDOR, "Maker of devices");
    GIVE_TEXT(CL_DRIVER_VERSION, "1234.%u", n);
    GIVE_TEXT(CL_DEVICE_PROFILE, "FULL_PROFILE");
    GIVE_TEXT(CL_DEVICE_VERSION, "OpenCL %d.%d (%u)", device->version / 10, device->version % 10,
              n);
    GIVE_TEXT(CL_DEVICE_OPENCL_C_VERSION, "OpenCL C 1.2 ");
    GIVE_TEXT(CL_DEVICE_BUILT_IN_KERNELS, "%s", n == 3 ? "transform;filter" : "");
    GIVE_TEXT(CL_DEVICE_EXTENSIONS,
              "cl_khr_icd cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics "
              "cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics "
              "cl_khr_local_int32_extended_atomics%s",
              full     ? " cl_khr_fp16 cl_khr_fp64 cl_khr_int64_base_atomics cl_khr_device_uuid "
                         "cl_khr_int64_extended_atomics cl_intel_required_subgroup_size "
                         "cl_intel_unified_shared_memory"
              : n == 1 ? " cl_khr_int64_base_atomics"
                       : "");
  default:
    if (full && answer_of_extensions(device, name, room, to, size) == CL_SUCCESS)
      return CL_SUCCESS;
    return old ? CL_INVALID_VALUE : answer_since_2_0(device, name, room, to, size);
  }
}

static inline cl_int context_answer(cl_context id, QUERY_PARAMETERS) {
  const stand_in *context = (stand_in *)id;
  switch (name) {
    GIVE(CL_CONTEXT_REFERENCE_COUNT, cl_uint, 1);
    GIVE(CL_CONTEXT_NUM_DEVICES, cl_uint, context->count);
  case CL_CONTEXT_DEVICES:
    return give(context->devices, context->count * sizeof(void *), room, to, size);
  default:
    return CL_INVALID_VALUE;
  }
}

static inline cl_int queue_answer(cl_command_queue id, QUERY_PARAMETERS) {
  const stand_in *queue = (stand_in *)id;
  switch (name) {
    GIVE(CL_QUEUE_REFERENCE_COUNT, cl_uint, 1);
    GIVE(CL_QUEUE_CONTEXT, void *, queue->parent);
    GIVE(CL_QUEUE_DEVICE, void *, queue->devices[0]);
    GIVE(CL_QUEUE_PROPERTIES, cl_bitfield, queue->flags);
  default:
    return CL_INVALID_VALUE;
  }
}
// NOLINTEND(bugprone-branch-clone)

#endif
