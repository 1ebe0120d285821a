// What the hooks count and present on CUDA. This lies next to the driver.
#include "call.h"

#include <stdlib.h>
#include <string.h>

// `made` is where the call stores a pointer, an address or a handle: 8 bytes each.
static CUresult allocate(const cuda_call *call, const void *made, size_t bytes) {
  if (hooks_allocation_fails())
    return CUDA_ERROR_OUT_OF_MEMORY;
  CUresult code = call->invoke(call);
  uintptr_t key = 0;
  if (code == CUDA_SUCCESS && made)
    memcpy(&key, made, sizeof key);
  if (key && call->id == ID_cuMemAllocPitch)
    bytes = *call->cuMemAllocPitch.pitch * call->cuMemAllocPitch.height;
  if (key)
    hooks_allocated(key, bytes, call->name);
  return code;
}

static CUresult release(const cuda_call *call, uintptr_t key) {
  hooks_block *block = hooks_take(key);
  CUresult code = call->invoke(call);
  hooks_settle(block, code == CUDA_SUCCESS);
  return code;
}

static _Thread_local struct {
  uintptr_t *keys;
  size_t count;
} addresses;

static void note_address(const hooks_block *block) {
  if (strncmp(block->call, "cuMem", 5) != 0 || strcmp(block->call, "cuMemCreate") == 0)
    return;
  addresses.keys = reallocarray(addresses.keys, addresses.count + 1, sizeof block->key);
  if (!addresses.keys)
    hooks_out_of_memory();
  addresses.keys[addresses.count++] = block->key;
}

// A context takes its memory with it. The driver knows which addresses those were.
static void settle_vanished(void) {
  hooks_each_live_block(note_address);
  for (size_t i = 0; i < addresses.count; i++) {
    unsigned name = CU_POINTER_ATTRIBUTE_MEMORY_TYPE, type = 0;
    CUresult code =
        CUDA_THEIRS(cuPointerGetAttributes)(1, &name, (void *[]){&type}, addresses.keys[i]);
    if (code == CUDA_SUCCESS && type == 0)
      hooks_settle(hooks_take(addresses.keys[i]), true);
  }
  free(addresses.keys);
  addresses.keys = NULL;
  addresses.count = 0;
}

static void present(int *value, unsigned attribute) {
  size_t sizes[3];
  unsigned dimension = attribute - CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X;
  if (dimension < 3 && hooks_presented_item_sizes(sizes))
    *value = (int)sizes[dimension];
}

#define ALLOCATES(name, made)                                                                      \
  case ID_##name:                                                                                  \
    return allocate(call, (const void *)call->name.made, call->name.size)
#define FREES(name, key)                                                                           \
  case ID_##name:                                                                                  \
    return release(call, (uintptr_t)call->name.key)

CUresult hooks_cuda_forward(const cuda_call *call) {
  CUresult failure = hooks_cuda_failure(call);
  if (failure != CUDA_SUCCESS)
    return failure;

  switch (call->id) {
    ALLOCATES(cuMemAlloc, address);
    ALLOCATES(cuMemAllocManaged, address);
    ALLOCATES(cuMemAllocAsync, address);
    ALLOCATES(cuMemAllocFromPoolAsync, address);
    ALLOCATES(cuMemAllocHost, pointer);
    ALLOCATES(cuMemHostAlloc, pointer);
    ALLOCATES(cuMemCreate, handle);
    FREES(cuMemFree, address);
    FREES(cuMemFreeAsync, address);
    FREES(cuMemFreeHost, pointer);
    FREES(cuMemRelease, handle);
  case ID_cuMemAllocPitch:
    return allocate(call, call->cuMemAllocPitch.address, 0);
  case ID_cuCtxSynchronize:
  case ID_cuCtxSynchronize_v2:
  case ID_cuStreamSynchronize:
  case ID_cuEventSynchronize:
  case ID_cuMemcpy:
  case ID_cuMemcpyHtoD:
  case ID_cuMemcpyDtoH:
    hooks_count_wait();
    break;
  default:
    break;
  }

  hooks_cuda_note_release(call);
  CUresult code = call->invoke(call);
  if (code != CUDA_SUCCESS)
    return code;
  hooks_cuda_note_handles(call);
  switch (call->id) {
  case ID_cuLaunchKernel:
  case ID_cuLaunchKernelEx:
  case ID_cuLaunchCooperativeKernel:
  case ID_cuGraphLaunch:
    hooks_count_launch();
    break;
  case ID_cuModuleLoadData:
  case ID_cuModuleLoadDataEx:
  case ID_cuLibraryLoadData:
    hooks_count_build();
    break;
  case ID_cuCtxDestroy:
  case ID_cuDevicePrimaryCtxRelease:
    settle_vanished();
    break;
  case ID_cuDeviceGetAttribute:
    present(call->cuDeviceGetAttribute.value, call->cuDeviceGetAttribute.attribute);
    break;
  default:
    break;
  }
  return code;
}
