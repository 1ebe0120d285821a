// REQUIRES: cuda
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The primary context, and each thread's current one.
#include <syclit.h>
#include <syclit/cuda.h>

static CUcontext current(void) {
  CUcontext context = NULL;
  CU_OK(t_cuda()->cuCtxGetCurrent(&context));
  return context;
}

static CUcontext create(void) {
  CUcontext context = NULL;
  CU_OK(t_cuda()->cuCtxCreate(&context, 0, t_cuda_device(t_native_device())));
  return context;
}

// Thread 0 starts with no context, and the others with a stranger's.
static void work_under(size_t index, void *stranger) {
  CUcontext mine = index ? stranger : NULL;
  CU_OK(t_cuda()->cuCtxSetCurrent(mine));
  t_mem data = t_array(T_DEVICE, int, 33);
  t_queue queue = t_queue_new();
  t_event filled = t_fill(queue, data, int, (int)index, NOW);
  t_wait(t_launch(queue, "core.add", RANGE(33), ARGS(data, 2), AFTER(filled)));
  EXPECT_EACH(data, int, index + 2);
  // The draft of SYCL's CUDA backend lets a runtime change the current context and not restore it.
  if (!t_is_sycl())
    EXPECT(current() == mine);
}

CASE(current_is_kept, RULE(cuda_current_kept),
     "Calls work under any context, and those made directly leave it current") {
  CUcontext stranger = create();
  t_parallel(3, work_under, stranger);
  CU_OK(t_cuda()->cuCtxDestroy(stranger));
}

static void use_no_context(void *data) {
  (void)data;
  CUdeviceptr address = 0;
  EXPECT(current() == NULL);
  EXPECT_CU(CUDA_ERROR_INVALID_CONTEXT, t_cuda()->cuMemAlloc(&address, 64));
  EXPECT_CU(CUDA_ERROR_INVALID_CONTEXT, t_cuda()->cuCtxPopCurrent(&(CUcontext){NULL}));
}

CASE(stack_per_thread, RULE(cuda_context_stack), "Each thread has its own stack of contexts") {
  const t_cuda_api *cu = t_cuda_enter();
  CUcontext outer = current(), inner = create(), popped = NULL;
  EXPECT(current() == inner && inner != outer);
  t_thread_join(t_thread_start(use_no_context, NULL));
  CU_OK(cu->cuCtxPushCurrent(outer));
  CU_OK(cu->cuCtxPopCurrent(&popped));
  EXPECT(popped == outer && current() == inner);
  CU_OK(cu->cuCtxDestroy(inner));
  EXPECT(current() == outer);
}

static void retain_primary(size_t index, void *expected) {
  (void)index;
  CUdevice device = t_cuda_device(t_native_device());
  CUcontext primary = NULL;
  CU_OK(t_cuda()->cuDevicePrimaryCtxRetain(&primary, device));
  EXPECT(primary == expected && current() == NULL);
  CU_OK(t_cuda()->cuDevicePrimaryCtxRelease(device));
}

CASE(one_primary, RULE(cuda_primary),
     "Threads share one primary context, which lives while retained") {
  const t_cuda_api *cu = t_cuda();
  CUdevice device = t_cuda_device(t_native_device());
  CUcontext primary = NULL;
  CU_OK(cu->cuDevicePrimaryCtxRetain(&primary, device));
  t_parallel(8, retain_primary, primary);
  int active = 0;
  CU_OK(cu->cuDevicePrimaryCtxGetState(device, &(unsigned){0}, &active));
  EXPECT_EQ(active, 1);
  CU_OK(cu->cuDevicePrimaryCtxRelease(device));
}

CASE(memory_goes_with_it, RULE(cuda_context_end), "Destroying a context frees its memory") {
  const t_cuda_api *cu = t_cuda_enter();
  t_counts begin = t_count_begin();
  CUcontext context = create();
  CUdeviceptr address = 0;
  CU_OK(cu->cuMemAlloc(&address, 12345));
  CU_OK(cu->cuCtxDestroy(context));
  unsigned type = 0;
  EXPECT_CU(CUDA_ERROR_INVALID_VALUE,
            cu->cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address));
  EXPECT_EQ(t_count_since(begin).freed_bytes, 12345);
}
