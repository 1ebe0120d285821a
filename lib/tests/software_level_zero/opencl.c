// The OpenCL runtime that compiles and runs the SPIR-V. We call its own dispatch table, with no ICD
// loader between, so that no layer sees these calls: the OpenCL hooks would count them too.
#include "software.h"

#include <dlfcn.h>
#include <stdlib.h>

static runtime opened;

static void open_runtime(void) {
  const char *path = getenv("SYCLIT_SOFTWARE_ZE_OPENCL");
  REQUIRE(path, "SYCLIT_SOFTWARE_ZE_OPENCL must name an OpenCL driver that takes SPIR-V");
  void *library = dlopen(path, RTLD_NOW);
  REQUIRE(library, dlerror());
  void *(*look_up)(const char *) = NULL;
  cl_int (*list_platforms)(cl_uint, cl_platform_id *, cl_uint *) = NULL;
  *(void **)&look_up = dlsym(library, "clGetExtensionFunctionAddress");
  if (look_up)
    *(void **)&list_platforms = look_up("clIcdGetPlatformIDsKHR");
  cl_platform_id platform = NULL;
  REQUIRE(list_platforms && list_platforms(1, &platform, NULL) == CL_SUCCESS,
          "the library must be an OpenCL driver");
  const cl_icd_dispatch *cl = opened.cl = *(const cl_icd_dispatch **)platform;
  cl->clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &opened.device, NULL);
  opened.context = cl->clCreateContext(NULL, 1, &opened.device, NULL, NULL, NULL);
  opened.queue = cl->clCreateCommandQueueWithProperties(opened.context, opened.device, NULL, NULL);
  REQUIRE(opened.queue, "the OpenCL driver must have a CPU device");
}

const runtime *opencl(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, open_runtime);
  return &opened;
}
