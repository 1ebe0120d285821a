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

CUresult cuGetProcAddress(const char *name, void **function, int version, uint64_t flags) {
  (void)flags;
  *function = NULL;
  if (strcmp(name, "cuMemAlloc") == 0)
    *function = version >= 3020 ? (void *)cuMemAlloc_v2 : (void *)cuMemAlloc;
  if (strcmp(name, "cuGetProcAddress") == 0)
    *function = (void *)cuGetProcAddress;
  return *function ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}

// This library is opened with RTLD_LOCAL, so only a dlsym that knows its caller finds the symbol.
int fake_finds_itself(void) { return dlsym(RTLD_DEFAULT, "fake_finds_itself") != NULL; }
