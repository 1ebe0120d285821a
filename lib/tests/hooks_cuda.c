// The CUDA hooks see a call however its caller found it, and leave other look-ups alone.
#include <syclit/cuda_calls.h>
#include <syclit/hooks.h>

#include "hooks/core.h"
#include "require.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

CUresult cuMemAlloc_v2(CUdeviceptr *address, size_t size);
CUresult cuMemFree_v2(CUdeviceptr address);
CUresult cuCtxDestroy_v2(CUcontext context);
CUresult cuDeviceGetAttribute(int *value, unsigned attribute, CUdevice device);
CUresult cuGetProcAddress(const char *name, void **function, int version, uint64_t flags);

static void *open_fake(void) {
  const char *hooks = hooks_library_path();
  char path[4200];
  snprintf(path, sizeof path, "%.*s/fake-cuda/%s", (int)(strrchr(hooks, '/') - hooks), hooks,
           T_CUDA_LIBRARY);
  return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

static void check_counted(__typeof__(cuMemAlloc_v2) *allocate) {
  hooks_counts before = hooks_read();
  CUdeviceptr address = 0;
  REQUIRE(allocate && allocate(&address, 0) == CUDA_ERROR_INVALID_VALUE);
  REQUIRE(allocate(&address, 77) == CUDA_SUCCESS);
  REQUIRE(cuMemFree_v2(address + 1) == CUDA_ERROR_INVALID_VALUE);
  REQUIRE(hooks_read().frees == before.frees);
  REQUIRE(cuMemFree_v2(address) == CUDA_SUCCESS);
  hooks_counts after = hooks_read();
  REQUIRE(after.allocations == before.allocations + 1 && after.bytes == before.bytes + 77);
  REQUIRE(after.frees == before.frees + 1 && after.freed_bytes == before.freed_bytes + 77);
}

static void check_routes(void *library) {
  check_counted(cuMemAlloc_v2);
  check_counted(dlsym(library, "cuMemAlloc_v2"));
  __typeof__(cuGetProcAddress) *ask = dlsym(library, "cuGetProcAddress");
  void *found = NULL;
  REQUIRE(ask("cuGetProcAddress", &found, 11030, 0) == CUDA_SUCCESS);
  ask = found;
  REQUIRE(ask("cuMemAlloc", &found, 13000, 0) == CUDA_SUCCESS);
  check_counted(found);
  REQUIRE(ask("cuMemAlloc", &found, 2000, 0) == CUDA_SUCCESS);
  REQUIRE(found == dlsym(library, "cuMemAlloc"));
}

static void check_other_lookups(void *library) {
  REQUIRE(!dlsym(library, "cuLaunchKernel") && strstr(dlerror(), "cuLaunchKernel"));
  REQUIRE(dlsym(library, "cuMemFree_v2") && !dlerror());
  // The hooks come after this program. Asked from within the hooks, nothing would be next.
  REQUIRE(dlsym(RTLD_NEXT, "hooks_install") != NULL);
  int (*finds_itself)(void) = dlsym(library, "fake_finds_itself");
  REQUIRE(finds_itself());
}

static void check_context_end(void) {
  CUdeviceptr address = 0;
  REQUIRE(cuMemAlloc_v2(&address, 5) == CUDA_SUCCESS);
  uint64_t freed = hooks_read().freed_bytes;
  cuCtxDestroy_v2(NULL);
  REQUIRE(hooks_read().freed_bytes == freed);
  cuCtxDestroy_v2((CUcontext)&address);
  REQUIRE(hooks_read().freed_bytes == freed + 5);
}

static void check_presented_limits(void) {
  const int expected[] = {1001, 7, 8, 9, 1005};
  hooks_present_item_sizes((size_t[]){7, 8, 9});
  for (unsigned attribute = 1; attribute <= 5; attribute++) {
    int value = 0;
    cuDeviceGetAttribute(&value, attribute, 0);
    REQUIRE(value == expected[attribute - 1]);
  }
}

int main(void) {
  hooks_install();
  hooks_history_share();
  REQUIRE(cuMemFree_v2(1) == CUDA_ERROR_NOT_INITIALIZED);
  void *library = open_fake();
  REQUIRE(library != NULL);
  check_routes(library);
  char history[4096];
  hooks_history_describe(history, sizeof history);
  REQUIRE(strstr(history, "cuMemAlloc size=77") && strstr(history, "CUDA_ERROR_INVALID_VALUE"));
  check_other_lookups(library);
  check_context_end();
  check_presented_limits();
  return 0;
}
