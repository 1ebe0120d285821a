// Opens the driver's library, and turns its codes into ours.
#include "driver.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

t_cuda_api cuda_api;
static char why_absent[512];
static char release[64];

const char *cuda_release(void) { return release; }

// The library is a link to libcuda.so.RELEASE, and no call gives the release.
static void read_release(void *library) {
  static const char stem[] = "libcuda.so.";
  struct link_map *map = NULL;
  char path[PATH_MAX];
  if (dlinfo(library, RTLD_DI_LINKMAP, (void *)&map) != 0 || !realpath(map->l_name, path))
    return;
  const char *name = strstr(path, stem);
  if (name && strchr(name + strlen(stem), '.'))
    snprintf(release, sizeof release, "%s", name + strlen(stem));
}

static void load(void) {
  void *library = dlopen(T_CUDA_LIBRARY, RTLD_NOW | RTLD_LOCAL);
  if (!library) {
    snprintf(why_absent, sizeof why_absent, "%s", dlerror());
    return;
  }
  read_release(library);

  const char *missing = NULL;
#define LOAD(name, suffix, version, ...)                                                           \
  *(void **)&cuda_api.name = dlsym(library, #name #suffix);                                        \
  missing = !cuda_api.name && (version) <= T_CUDA_OLDEST_VERSION ? #name #suffix : missing;
  T_CUDA_CALLS(LOAD)
  if (missing) {
    snprintf(why_absent, sizeof why_absent, "%s lacks %s: it needs a driver for CUDA %d or later",
             T_CUDA_LIBRARY, missing, T_CUDA_OLDEST_VERSION / 1000);
    return;
  }
  CUresult code = cuda_api.cuInit(0);
  if (code != CUDA_SUCCESS)
    snprintf(why_absent, sizeof why_absent, "cuInit gave %s (%d)", t_cuda_error_name(code), code);
}

t_error cuda_load(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  return why_absent[0] ? t_backend_error(T_ERR_PLATFORM, 0, "%s", why_absent) : T_OK;
}

const char *t_cuda_error_name(CUresult code) {
  const char *name = NULL;
  if (cuda_api.cuGetErrorName)
    cuda_api.cuGetErrorName(code, &name);
  return name ? name : "an unknown code";
}

static t_error class_of(const char *call, CUresult code) {
  bool launch = strcmp(call, "cuLaunchKernel") == 0;
  if (strcmp(call, "cuEventElapsedTime") == 0)
    return T_ERR_PROFILING;
  switch (code) {
  case CUDA_ERROR_INVALID_VALUE:
  case CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES:
    return launch ? T_ERR_ND_RANGE : T_ERR_INVALID;
  case CUDA_ERROR_INVALID_CONTEXT:
  case CUDA_ERROR_INVALID_DEVICE:
  case CUDA_ERROR_INVALID_HANDLE:
    return T_ERR_INVALID;
  case CUDA_ERROR_OUT_OF_MEMORY:
    return T_ERR_MEMORY;
  case CUDA_ERROR_INVALID_IMAGE:
  case CUDA_ERROR_INVALID_PTX:
  case CUDA_ERROR_NO_BINARY_FOR_GPU:
  case CUDA_ERROR_UNSUPPORTED_PTX_VERSION:
    return T_ERR_BUILD;
  case CUDA_ERROR_NOT_FOUND:
    return T_ERR_KERNEL;
  case CUDA_ERROR_NOT_SUPPORTED:
    return T_ERR_FEATURE_NOT_SUPPORTED;
  default:
    return T_ERR_RUNTIME;
  }
}

t_error cuda_result(const char *call, CUresult code) {
  if (code == CUDA_SUCCESS)
    return T_OK;
  return t_backend_error(class_of(call, code), (int)code, "%s gave %s", call,
                         t_cuda_error_name(code));
}

void cuda_leave(const t_error *entered) {
  CUcontext ours = NULL;
  if (*entered == T_OK)
    cuda_api.cuCtxPopCurrent(&ours);
}
