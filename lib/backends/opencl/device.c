// Finds OpenCL devices and asks what they have.
#include "driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PLATFORMS = 64, MAX_DEVICES = 256 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cl_device_id ids[MAX_DEVICES];
static opencl_device *described[MAX_DEVICES];
static cl_uint device_count;

static t_error find_devices(void) {
  PROPAGATE(opencl_load());
  cl_platform_id platforms[MAX_PLATFORMS];
  cl_uint platform_count = 0;
  cl_int code = opencl.clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count);
  if (code == CL_PLATFORM_NOT_FOUND_KHR)
    return t_backend_error(T_ERR_PLATFORM, code,
                           "the ICD loader found no driver; install one, such as PoCL, or check "
                           "OCL_ICD_VENDORS");
  PROPAGATE(opencl_result("clGetPlatformIDs", code));
  for (cl_uint i = 0; i < platform_count && i < MAX_PLATFORMS; ++i) {
    cl_uint room = MAX_DEVICES - device_count, found = 0;
    // A platform whose hardware is absent gives an error, and must not hide the others.
    if (opencl.clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, room, ids + device_count, &found) ==
        CL_SUCCESS)
      device_count += found < room ? found : room;
  }
  return T_OK;
}

t_error opencl_device_list(t_handles *devices) {
  pthread_mutex_lock(&lock);
  t_error error = device_count ? T_OK : find_devices();
  *devices = (t_handles){device_count, (void *const *)ids};
  pthread_mutex_unlock(&lock);
  return error;
}

#define ASK(name, field) OPENCL(clGetDeviceInfo, device->id, name, sizeof(field), &(field), NULL)
// For queries that older versions lack. A refusal leaves the field as it was.
#define ASK_IF_KNOWN(name, field) (void)ASK(name, field)

static t_error describe_names(opencl_device *device) {
  t_device_info *info = &device->info;
  cl_device_type type = 0;
  PROPAGATE(OPENCL(clGetDeviceInfo, device->id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                   &device->platform, NULL));
  PROPAGATE(ASK(CL_DEVICE_TYPE, type));
  PROPAGATE(ASK(CL_DEVICE_NAME, info->name));
  PROPAGATE(ASK(CL_DEVICE_VENDOR, info->vendor));
  PROPAGATE(ASK(CL_DRIVER_VERSION, info->driver_version));
  PROPAGATE(OPENCL(clGetPlatformInfo, device->platform, CL_PLATFORM_NAME, sizeof info->platform,
                   info->platform, NULL));
  PROPAGATE(OPENCL(clGetPlatformInfo, device->platform, CL_PLATFORM_VERSION,
                   sizeof info->platform_version, info->platform_version, NULL));
  info->api = T_OPENCL;
  info->type = (type & CL_DEVICE_TYPE_CPU)   ? T_CPU
               : (type & CL_DEVICE_TYPE_GPU) ? T_GPU
                                             : T_ACCELERATOR;
  return T_OK;
}

static t_error describe_sizes(opencl_device *device) {
  t_device_info *info = &device->info;
  cl_uint units = 0, alignment_bits = 0;
  PROPAGATE(ASK(CL_DEVICE_MAX_COMPUTE_UNITS, units));
  PROPAGATE(ASK(CL_DEVICE_MEM_BASE_ADDR_ALIGN, alignment_bits));
  PROPAGATE(ASK(CL_DEVICE_MAX_WORK_GROUP_SIZE, info->max_group_size));
  PROPAGATE(ASK(CL_DEVICE_MAX_PARAMETER_SIZE, info->max_parameter_bytes));
  PROPAGATE(ASK(CL_DEVICE_GLOBAL_MEM_SIZE, info->global_bytes));
  PROPAGATE(ASK(CL_DEVICE_LOCAL_MEM_SIZE, info->local_bytes));
  PROPAGATE(ASK(CL_DEVICE_MAX_MEM_ALLOC_SIZE, info->max_allocation_bytes));
  info->compute_units = units;
  info->buffer_alignment = alignment_bits / 8;
  return T_OK;
}

static bool lists(const char *words, const char *word) {
  size_t length = strlen(word);
  for (const char *at = words; (at = strstr(at, word)); at += length)
    if (at[length] == ' ' || at[length] == '\0')
      return true;
  return false;
}

static void describe_pointers(opencl_device *device, const char *extensions) {
  bool *has = device->info.features;
  device->has_intel_usm = lists(extensions, "cl_intel_unified_shared_memory");
  if (device->has_intel_usm) {
    cl_bitfield on_device = 0, on_host = 0, shared = 0;
    ASK_IF_KNOWN(CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL, on_device);
    ASK_IF_KNOWN(CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL, on_host);
    ASK_IF_KNOWN(CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL, shared);
    has[T_USM_DEVICE] = on_device;
    has[T_USM_HOST] = on_host;
    has[T_USM_SHARED] = shared;
    has[T_POINTER_QUERIES] = true;
#define LOOK_UP(name)                                                                              \
  *(void **)&device->name =                                                                        \
      opencl.clGetExtensionFunctionAddressForPlatform(device->platform, #name);
    T_OPENCL_USM_CALLS(LOOK_UP)
#undef LOOK_UP
    return;
  }
  cl_device_svm_capabilities svm = 0;
  ASK_IF_KNOWN(CL_DEVICE_SVM_CAPABILITIES, svm);
  has[T_USM_DEVICE] = svm & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
  has[T_USM_HOST] = has[T_USM_SHARED] = svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER;
}

static void describe_groups(opencl_device *device, const char *extensions) {
  bool *has = device->info.features;
  cl_uint sub_groups = 0;
  cl_bool collectives = device->version / 10 == 2;
  ASK_IF_KNOWN(CL_DEVICE_MAX_NUM_SUB_GROUPS, sub_groups);
  ASK_IF_KNOWN(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, collectives);
  has[T_GROUP_ALGORITHMS] = collectives;
  has[T_SUB_GROUPS] = sub_groups > 0;
  has[T_REQUIRED_SUB_GROUPS] = sub_groups && lists(extensions, "cl_intel_required_subgroup_size");
  if (has[T_REQUIRED_SUB_GROUPS])
    ASK_IF_KNOWN(CL_DEVICE_SUB_GROUP_SIZES_INTEL, device->info.sub_group_sizes);
  device->language = !(sub_groups || collectives) ? ""
                     : device->version >= 30      ? "-cl-std=CL3.0"
                                                  : "-cl-std=CL2.0";
}

static t_error describe_features(opencl_device *device) {
  static char extensions[1 << 16]; // Guarded by `lock`.
  char version_text[256];          // "OpenCL 3.0 ..."
  cl_command_queue_properties queues = 0;
  PROPAGATE(ASK(CL_DEVICE_EXTENSIONS, extensions));
  PROPAGATE(ASK(CL_DEVICE_VERSION, version_text));
  PROPAGATE(ASK(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, queues));
  char *minor = NULL;
  device->version = 10 * (int)strtol(version_text + strcspn(version_text, " "), &minor, 10);
  device->version += *minor ? (int)strtol(minor + 1, NULL, 10) : 0;

  bool *has = device->info.features;
  has[T_FP16] = lists(extensions, "cl_khr_fp16");
  has[T_FP64] = lists(extensions, "cl_khr_fp64");
  has[T_ATOMIC64] = lists(extensions, "cl_khr_int64_base_atomics") &&
                    lists(extensions, "cl_khr_int64_extended_atomics");
  has[T_PROFILING] = queues & CL_QUEUE_PROFILING_ENABLE;
  has[T_OUT_OF_ORDER] = queues & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  has[T_EMPTY_LAUNCHES] = device->version >= 21;
  // Oclgrind runs commands inside clFlush, where it spins on a user event: nothing can be held.
  has[T_NATIVE_GATES] = strcmp(device->info.platform, "Oclgrind") != 0;
  has[T_BARRIERS] = has[T_SUB_BUFFERS] = has[T_HOST_BACKED_BUFFERS] = true;
  has[T_MAPPING] = has[T_GLOBAL_OFFSETS] = has[T_REQUIRED_GROUPS] = has[T_PICKS_GROUPS] = true;
  describe_pointers(device, extensions);
  describe_groups(device, extensions);
  return T_OK;
}

static t_error describe(opencl_device *device) {
  PROPAGATE(describe_names(device));
  PROPAGATE(describe_sizes(device));
  return describe_features(device);
}

static t_error find_described(cl_device_id id, const opencl_device **found) {
  size_t slot = 0;
  while (slot < MAX_DEVICES - 1 && described[slot] && described[slot]->id != id)
    ++slot;
  if (!described[slot]) {
    opencl_device device = {.id = id};
    PROPAGATE(describe(&device));
    described[slot] = t_backend_calloc(1, sizeof device);
    *described[slot] = device;
  }
  *found = described[slot];
  return T_OK;
}

t_error opencl_device_of(cl_device_id id, const opencl_device **device) {
  pthread_mutex_lock(&lock);
  t_error error = find_described(id, device);
  pthread_mutex_unlock(&lock);
  return error;
}

t_error opencl_device_version(cl_device_id id, int *version) {
  const opencl_device *device = NULL;
  PROPAGATE(opencl_device_of(id, &device));
  *version = device->version;
  return T_OK;
}

t_error opencl_device_info(void *id, t_device_info *info) {
  const opencl_device *device = NULL;
  PROPAGATE(opencl_device_of(id, &device));
  *info = device->info;
  return T_OK;
}

t_error opencl_device_limits(void *id, int dims, t_limits *limits) {
  size_t sizes[16] = {0}; // A device may have more than three dimensions.
  PROPAGATE(OPENCL(clGetDeviceInfo, id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sizes, sizes, NULL));
  *limits = (t_limits){0};
  memcpy(limits->item_sizes, sizes, (size_t)dims * sizeof sizes[0]);
  return T_OK;
}
