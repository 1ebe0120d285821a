// Opens the ICD loader, and names its errors.
#include "driver.h"

#include <dlfcn.h>
#include <stdio.h>

t_opencl_api opencl;
static char load_problem[512];

static void load(void) {
  void *library = dlopen("libOpenCL.so.1", RTLD_NOW);
  if (!library) {
    snprintf(load_problem, sizeof load_problem, "%s; install an OpenCL ICD loader", dlerror());
    return;
  }
#define LOOK_UP(name)                                                                              \
  if (!(*(void **)&opencl.name = dlsym(library, #name)))                                           \
    snprintf(load_problem, sizeof load_problem, "%s; install an OpenCL 3.0 ICD loader", dlerror());
  T_OPENCL_CALLS(LOOK_UP)
#undef LOOK_UP
}

t_error opencl_load(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  return load_problem[0] ? t_backend_error(T_ERR_PLATFORM, 0, "%s", load_problem) : T_OK;
}

const char *t_opencl_error_name(cl_int code) {
  switch (code) {
#define NAME(name)                                                                                 \
  case name:                                                                                       \
    return #name;
    T_OPENCL_ERRORS(NAME)
#undef NAME
  // Command buffers are experimental, so newer headers hide these names.
  case -1138:
    return "CL_INVALID_COMMAND_BUFFER_KHR";
  case -1139:
    return "CL_INVALID_SYNC_POINT_WAIT_LIST_KHR";
  case -1140:
    return "CL_INCOMPATIBLE_COMMAND_QUEUE_KHR";
  case -1141:
    return "CL_INVALID_MUTABLE_COMMAND_KHR";
  default:
    return "an unknown code";
  }
}

static t_error error_of(cl_int code) {
  switch (code) {
  case CL_MEM_OBJECT_ALLOCATION_FAILURE:
  case CL_OUT_OF_HOST_MEMORY:
  case CL_OUT_OF_RESOURCES:
    return T_ERR_MEMORY;
  case CL_INVALID_WORK_DIMENSION:
  case CL_INVALID_WORK_GROUP_SIZE:
  case CL_INVALID_WORK_ITEM_SIZE:
  case CL_INVALID_GLOBAL_OFFSET:
  case CL_INVALID_GLOBAL_WORK_SIZE:
    return T_ERR_ND_RANGE;
  case CL_INVALID_ARG_INDEX:
  case CL_INVALID_ARG_VALUE:
  case CL_INVALID_ARG_SIZE:
  case CL_INVALID_KERNEL_ARGS:
    return T_ERR_KERNEL_ARGUMENT;
  case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
    return T_ERR_EVENT;
  case CL_BUILD_PROGRAM_FAILURE:
    return T_ERR_BUILD;
  case CL_INVALID_KERNEL_NAME:
    return T_ERR_KERNEL;
  case CL_PROFILING_INFO_NOT_AVAILABLE:
    return T_ERR_PROFILING;
  case CL_MEM_COPY_OVERLAP:
  case CL_MISALIGNED_SUB_BUFFER_OFFSET:
    return T_ERR_INVALID;
  default: // The CL_INVALID_ codes count down from CL_INVALID_VALUE.
    return code <= CL_INVALID_VALUE ? T_ERR_INVALID : T_ERR_RUNTIME;
  }
}

t_error opencl_result(const char *call, cl_int code) {
  if (code == CL_SUCCESS)
    return T_OK;
  return t_backend_error(error_of(code), code, "%s gave %s (%d)", call, t_opencl_error_name(code),
                         code);
}
