// A stand-in for the few calls of CUDA's driver that hooks_cuda.c makes. It holds one allocation.
#include <syclit/cuda_types.h>

#include <dlfcn.h>
#include <string.h>

static CUdeviceptr live;

CUresult cuGetErrorName(CUresult code, const char **name) {
  *name = code == CUDA_ERROR_INVALID_VALUE ? "CUDA_ERROR_INVALID_VALUE" : "CUDA_ERROR_UNKNOWN";
  return CUDA_SUCCESS;
}

CUresult cuMemAlloc_v2(CUdeviceptr *address, size_t size) {
  *address = live = size << 8;
  return size ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

// The form before CUDA 3.2, with other parameters.
CUresult cuMemAlloc(void) { return CUDA_ERROR_NOT_SUPPORTED; }

CUresult cuMemFree_v2(CUdeviceptr address) {
  return address == live ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuCtxDestroy_v2(CUcontext context) {
  live = context ? 0 : live;
  return CUDA_SUCCESS;
}

CUresult cuPointerGetAttributes(unsigned count, const unsigned *names, void **values,
                                CUdeviceptr address) {
  *(unsigned *)values[0] = address == live ? CU_MEMORYTYPE_DEVICE : 0;
  return count == 1 && names ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuDeviceGetAttribute(int *value, unsigned attribute, CUdevice device) {
  *value = 1000 + (int)attribute + device;
  return CUDA_SUCCESS;
}

// Handles are numbers that are never used again.
static CUresult make(void *handle) {
  static uintptr_t last;
  ++last;
  memcpy(handle, &last, sizeof last);
  return CUDA_SUCCESS;
}

static CUcontext current;
CUresult cuCtxGetCurrent(CUcontext *context) { return *context = current, CUDA_SUCCESS; }
CUresult cuCtxCreate_v2(CUcontext *context) { return make(&current), cuCtxGetCurrent(context); }
CUresult cuDevicePrimaryCtxRetain(CUcontext *context) {
  current = (CUcontext)&live;
  return cuCtxGetCurrent(context);
}

// The stand-in reads no parameter past the first.
#define MAKES(name)                                                                                \
  CUresult name(void *handle) { return make(handle); }
#define SUCCEEDS(name)                                                                             \
  CUresult name(void) { return CUDA_SUCCESS; }
// clang-format off
MAKES(cuStreamCreate) MAKES(cuEventCreate) MAKES(cuModuleLoadData) MAKES(cuLibraryLoadData)
MAKES(cuGraphCreate) MAKES(cuGraphInstantiateWithFlags) MAKES(cuMemPoolCreate)
SUCCEEDS(cuStreamDestroy_v2) SUCCEEDS(cuEventDestroy_v2) SUCCEEDS(cuModuleUnload)
SUCCEEDS(cuLibraryUnload) SUCCEEDS(cuGraphDestroy) SUCCEEDS(cuGraphExecDestroy)
SUCCEEDS(cuMemPoolDestroy) SUCCEEDS(cuDevicePrimaryCtxRelease_v2) SUCCEEDS(cuCtxSynchronize)
SUCCEEDS(cuLaunchCooperativeKernel) SUCCEEDS(cuGraphLaunch) SUCCEEDS(cuGraphLaunch_ptsz)
SUCCEEDS(cuStreamSynchronize) SUCCEEDS(cuMemcpyHtoD_v2)

// These answer with a code of their own, which shows that the right form was reached.
CUresult cuCtxSynchronize_v2(void) { return CUDA_ERROR_INVALID_CONTEXT; }
// clang-format on
CUresult cuStreamSynchronize_ptsz(void) { return CUDA_ERROR_NOT_READY; }
CUresult cuMemcpyHtoD_v2_ptds(void) { return CUDA_ERROR_NOT_FOUND; }

CUresult cuGetProcAddress(const char *name, void **function, int version, uint64_t flags) {
  const int per_thread = flags == 2 && version >= 7000;
  *function = NULL;
  if (strcmp(name, "cuCtxSynchronize") == 0)
    *function = version >= 13000 ? (void *)cuCtxSynchronize_v2 : (void *)cuCtxSynchronize;
  if (strcmp(name, "cuStreamSynchronize") == 0)
    *function = per_thread ? (void *)cuStreamSynchronize_ptsz : (void *)cuStreamSynchronize;
  if (strcmp(name, "cuMemcpyHtoD") == 0)
    *function = per_thread ? (void *)cuMemcpyHtoD_v2_ptds : (void *)cuMemcpyHtoD_v2;
  if (strcmp(name, "cuMemAlloc") == 0)
    *function = version >= 3020 ? (void *)cuMemAlloc_v2 : (void *)cuMemAlloc;
  if (strcmp(name, "cuGetProcAddress") == 0)
    *function = (void *)cuGetProcAddress;
  return *function ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}

// This library is opened with RTLD_LOCAL, so only a dlsym that knows its caller finds the symbol.
int fake_finds_itself(void) { return dlsym(RTLD_DEFAULT, "fake_finds_itself") != NULL; }
