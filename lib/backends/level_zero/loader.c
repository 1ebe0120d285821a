// Opens the loader, and classifies its errors.
#include "driver.h"

#include <dlfcn.h>
#include <stdio.h>

t_level_zero_api zero_api;
static char load_problem[512];
static ze_result_t (*translate)(int kind, void *handle, void **own);

static void load(void) {
  void *library = dlopen(T_LEVEL_ZERO_LIBRARY, RTLD_NOW);
  if (!library) {
    snprintf(load_problem, sizeof load_problem, "%s; install the Level Zero loader", dlerror());
    return;
  }
#define LOOK_UP(name)                                                                              \
  if (!(*(void **)&zero_api.name = dlsym(library, #name)))                                         \
    snprintf(load_problem, sizeof load_problem, "%s; install a newer loader", dlerror());
  T_LEVEL_ZERO_CALLS(LOOK_UP)
#undef LOOK_UP
  *(void **)&zero_api.zeCommandListHostSynchronize = dlsym(library, "zeCommandListHostSynchronize");
  *(void **)&translate = dlsym(library, "zelLoaderTranslateHandle");
  // This zeInit is the hooks': it calls the loader's, and then starts their tracer.
  ze_result_t code = load_problem[0] ? ZE_RESULT_SUCCESS : zeInit(0);
  if (code != ZE_RESULT_SUCCESS)
    snprintf(
        load_problem, sizeof load_problem,
        "the loader found no driver with a device (zeInit gave %s); install Intel's GPU driver",
        t_level_zero_result_name(code));
}

t_error zero_load(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  return load_problem[0] ? t_backend_error(T_ERR_PLATFORM, 0, "%s", load_problem) : T_OK;
}

ze_driver_handle_t zero_drivers_own(ze_driver_handle_t handle) {
  enum { A_DRIVER = 0 };
  void *own = handle;
  if (translate)
    translate(A_DRIVER, handle, &own);
  return own;
}

static t_error error_of(ze_result_t code) {
  switch (code) {
  case ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY:
  case ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY:
  case ZE_RESULT_ERROR_UNSUPPORTED_SIZE:
    return T_ERR_MEMORY;
  case ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION:
  case ZE_RESULT_ERROR_INVALID_GLOBAL_WIDTH_DIMENSION:
    return T_ERR_ND_RANGE;
  case ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX:
  case ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE:
    return T_ERR_KERNEL_ARGUMENT;
  case ZE_RESULT_ERROR_MODULE_BUILD_FAILURE:
  case ZE_RESULT_ERROR_MODULE_LINK_FAILURE:
    return T_ERR_BUILD;
  case ZE_RESULT_ERROR_INVALID_KERNEL_NAME:
    return T_ERR_KERNEL;
  case ZE_RESULT_NOT_READY: // Only the query of a timestamp takes this as an error.
    return T_ERR_PROFILING;
  case ZE_RESULT_ERROR_UNSUPPORTED_FEATURE:
    return T_ERR_FEATURE_NOT_SUPPORTED;
  default: // The codes for bad arguments are one block.
    return code >= ZE_RESULT_ERROR_INVALID_ARGUMENT && code <= ZE_RESULT_ERROR_OVERLAPPING_REGIONS
               ? T_ERR_INVALID
               : T_ERR_RUNTIME;
  }
}

t_error zero_result(const char *call, ze_result_t code) {
  if (code == ZE_RESULT_SUCCESS)
    return T_OK;
  return t_backend_error(error_of(code), (int)code, "%s gave %s (%#x)", call,
                         t_level_zero_result_name(code), (unsigned)code);
}
