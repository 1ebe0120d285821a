// An OpenCL driver that only answers questions. It has what few machines have together: devices of
// each type, on several platforms, with all optional features and with none, and a different value
// for each limit, so that a runtime that passes on the wrong one is seen to.
#ifndef SYCLIT_SYCL_QUERIES_STAND_IN_H
#define SYCLIT_SYCL_QUERIES_STAND_IN_H

#include "stand_in_answers.h"

enum { STAND_IN_PLATFORMS = 4 };

static inline stand_in *stand_in_new(stand_in from) {
  static stand_in made[1024];
  static atomic_size_t count;
  stand_in *next = &made[count++ % T_COUNT(made)];
  *next = from;
  return next;
}

static inline cl_int list_devices(cl_platform_id id, cl_device_type type, cl_uint room,
                                  cl_device_id *devices, cl_uint *count) {
  const stand_in *platform = (stand_in *)id;
  cl_uint found = 0;
  for (size_t i = 0; i < platform->count; ++i) {
    stand_in *device = platform->devices[i];
    cl_device_type its = device->type | (device->is_default ? CL_DEVICE_TYPE_DEFAULT : 0);
    if (type == CL_DEVICE_TYPE_ALL ? its != CL_DEVICE_TYPE_CUSTOM : (its & type) != 0)
      if (found++ < room)
        devices[found - 1] = (cl_device_id)device;
  }
  if (count)
    *count = found;
  return found ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

static inline cl_int divide(cl_device_id id, const cl_device_partition_property *way, cl_uint room,
                            cl_device_id *parts, cl_uint *count) {
  stand_in *parent = (stand_in *)id, part = *parent;
  cl_device_affinity_domain domains = domains_of(parent);
  cl_uint units[STAND_IN_UNITS] = {0}, made = 0, total = 0;
  part.parent = parent;
  memset(part.made_by, 0, sizeof part.made_by);
  for (size_t i = 0; way[i] && i <= STAND_IN_UNITS; ++i)
    part.made_by[i] = way[i];
  if (!can_divide(parent))
    return CL_INVALID_VALUE;
  if (way[0] == CL_DEVICE_PARTITION_BY_COUNTS) {
    for (; way[made + 1] && made < STAND_IN_UNITS; ++made)
      total += units[made] = way[made + 1];
    if (total > parent->units || way[made + 1] || !made)
      return CL_INVALID_DEVICE_PARTITION_COUNT;
  } else {
    bool equally = way[0] == CL_DEVICE_PARTITION_EQUALLY;
    if (equally ? way[1] < 1 || way[1] > parent->units : !(domains & way[1]))
      return CL_INVALID_VALUE;
    if (!equally && way[1] == CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE)
      part.made_by[1] = (cl_device_partition_property)(domains & -domains);
    cl_uint each = equally ? way[1] : part.made_by[1] == CL_DEVICE_AFFINITY_DOMAIN_NUMA ? 4 : 2;
    while (made < parent->units / each)
      units[made++] = each;
  }
  if (parts && room < made)
    return CL_INVALID_VALUE;
  for (cl_uint i = 0; parts && i < made; ++i) {
    part.units = units[i];
    part.position = i;
    parts[i] = (cl_device_id)stand_in_new(part);
  }
  if (count)
    *count = made;
  return CL_SUCCESS;
}

static inline cl_context make_context(const cl_context_properties *properties, cl_uint count,
                                      const cl_device_id *devices,
                                      void (*notify)(const char *, const void *, size_t, void *),
                                      void *data, cl_int *code) {
  (void)properties, (void)notify, (void)data;
  stand_in context = {.dispatch = ((stand_in *)devices[0])->dispatch};
  for (; context.count < count && context.count < T_COUNT(context.devices); ++context.count)
    context.devices[context.count] = (stand_in *)devices[context.count];
  if (code)
    *code = CL_SUCCESS;
  return (cl_context)stand_in_new(context);
}

static inline cl_command_queue make_queue(cl_context context, cl_device_id device,
                                          cl_command_queue_properties flags, cl_int *code) {
  stand_in *parent = (stand_in *)context;
  if (code)
    *code = CL_SUCCESS;
  return (cl_command_queue)stand_in_new((stand_in){.dispatch = parent->dispatch,
                                                   .parent = parent,
                                                   .devices = {(stand_in *)device},
                                                   .flags = flags});
}

static inline cl_command_queue make_queue_with(cl_context context, cl_device_id device,
                                               const cl_queue_properties *list, cl_int *code) {
  return make_queue(context, device, list && list[0] == CL_QUEUE_PROPERTIES ? list[1] : 0, code);
}

static inline cl_int succeed(void) { return CL_SUCCESS; }
static inline void *find_nothing(void) { return NULL; }

// `lacking` is called in place of any entry point that the stand-in does not have.
static inline const cl_icd_dispatch *stand_in_dispatch(void (*lacking)(void)) {
  static union {
    void (*entries[sizeof(cl_icd_dispatch) / sizeof(void *)])(void);
    cl_icd_dispatch named;
  } table;
  for (size_t i = 0; i < T_COUNT(table.entries); ++i)
    table.entries[i] = lacking;
  cl_icd_dispatch *to = &table.named;
#define STUB(name, function) to->name = (__typeof__(to->name))(void (*)(void))(function)
  STUB(clRetainDevice, succeed), STUB(clRetainContext, succeed),
      STUB(clRetainCommandQueue, succeed);
  STUB(clReleaseDevice, succeed), STUB(clReleaseContext, succeed);
  STUB(clReleaseCommandQueue, succeed), STUB(clFlush, succeed), STUB(clFinish, succeed);
  STUB(clGetExtensionFunctionAddressForPlatform, find_nothing);
#undef STUB
  to->clGetPlatformInfo = platform_answer;
  to->clGetDeviceIDs = list_devices;
  to->clGetDeviceInfo = device_answer;
  to->clCreateSubDevices = divide;
  to->clCreateContext = make_context;
  to->clGetContextInfo = context_answer;
  to->clCreateCommandQueue = make_queue;
  to->clCreateCommandQueueWithProperties = make_queue_with;
  to->clGetCommandQueueInfo = queue_answer;
  return to;
}

static inline void *const *stand_in_platforms(void (*lacking)(void)) {
  static stand_in platforms[STAND_IN_PLATFORMS] = {
      {.name = "Stand-in platform", .version = 30},
      {.name = "Stand-in of nothing", .version = 30},
      // DPC++ hides a platform of this name, and must not count its device.
      {.name = "Stand-in of NVIDIA CUDA", .version = 30},
      {.name = "Stand-in of 1.2", .version = 12}};
  static stand_in devices[] = {
      {.name = "Stand-in full GPU", .type = CL_DEVICE_TYPE_GPU, .full = true},
      {.name = "Stand-in least CPU", .type = CL_DEVICE_TYPE_CPU},
      {.name = "Stand-in default GPU",
       .type = CL_DEVICE_TYPE_GPU,
       .full = true,
       .is_default = true},
      {.name = "Stand-in accelerator", .type = CL_DEVICE_TYPE_ACCELERATOR},
      {.name = "Stand-in custom", .type = CL_DEVICE_TYPE_CUSTOM},
      {.name = "Stand-in 1.2 GPU", .type = CL_DEVICE_TYPE_GPU, .is_default = true},
      {.name = "Hidden GPU", .type = CL_DEVICE_TYPE_GPU, .is_default = true}};
  static const size_t platform_of[T_COUNT(devices)] = {[5] = 3, [6] = 2};
  static void *list[STAND_IN_PLATFORMS];
  for (size_t i = 0; i < STAND_IN_PLATFORMS; ++i) {
    platforms[i].dispatch = stand_in_dispatch(lacking);
    list[i] = &platforms[i];
  }
  for (size_t i = 0; i < T_COUNT(devices); ++i) {
    stand_in *platform = &platforms[platform_of[i]], *device = &devices[i];
    platform->devices[platform->count++] = device;
    device->dispatch = platform->dispatch;
    device->platform = platform;
    device->version = platform->version;
    device->serial = i;
    device->units = STAND_IN_UNITS;
  }
  return list;
}

#endif
