// REQUIRES: cuda
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// An invalid request gets CUDA's code for it, changes nothing, and leaves the context usable.
#include <syclit.h>
#include <syclit/cuda.h>

#define PTX_HEAD ".version 6.0\n.target sm_60\n.address_size 64\n"

static void expect_context_works(void) {
  t_mem data = t_array(T_DEVICE, int, 8);
  t_wait(t_launch(t_queue_new(), "core.set", RANGE(8), ARGS(data, 6), NOW));
  EXPECT_EACH(data, int, 6);
}

CASE(allocation, RULE(cuda_memory_errors),
     "An empty or oversized allocation, or an inner free, is refused") {
  const t_cuda_api *cu = t_cuda_enter();
  CUdeviceptr address = 0;
  EXPECT_CU(CUDA_ERROR_INVALID_VALUE, cu->cuMemAlloc(&address, 0));
  EXPECT_CU(CUDA_ERROR_OUT_OF_MEMORY, cu->cuMemAlloc(&address, 2 * t_device()->global_bytes));
  t_mem data = t_alloc(T_DEVICE, 1024);
  t_write_pattern(data, 3);
  EXPECT_CU(CUDA_ERROR_INVALID_VALUE, cu->cuMemFree(CU_ADDRESS(data) + 512));
  EXPECT_PATTERN(data, 3, 0);
  expect_context_works();
}

CASE(misaligned_fill, RULE(cuda_memory_errors),
     "A fill at a misaligned address is refused and writes nothing") {
  const t_cuda_api *cu = t_cuda_enter();
  t_mem data = t_alloc(T_DEVICE, 64);
  t_write_pattern(data, 4);
  CUstream stream = t_cuda_stream(CU_STREAM_NON_BLOCKING);
  EXPECT_CU(CUDA_ERROR_INVALID_VALUE, cu->cuMemsetD16Async(CU_ADDRESS(data) + 1, 0, 4, stream));
  EXPECT_CU(CUDA_ERROR_INVALID_VALUE, cu->cuMemsetD32Async(CU_ADDRESS(data) + 2, 0, 4, stream));
  CU_OK(cu->cuStreamSynchronize(stream));
  EXPECT_PATTERN(data, 4, 0);
}

CASE(module, RULE(cuda_module_errors),
     "Bad PTX is refused with a log, and a missing kernel is not found") {
  const t_cuda_api *cu = t_cuda_enter();
  char log[512] = "";
  unsigned options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, t_cuda_pointer(sizeof log)};
  CUmodule module = NULL;
  EXPECT_CU(CUDA_ERROR_INVALID_PTX,
            cu->cuModuleLoadDataEx(&module, PTX_HEAD "nonsense;", 2, options, values));
  EXPECT(log[0] != '\0');
  CU_OK(cu->cuModuleLoadData(&module, PTX_HEAD ".visible .entry idle() { ret; }"));
  CUfunction function = NULL;
  EXPECT_CU(CUDA_ERROR_NOT_FOUND, cu->cuModuleGetFunction(&function, module, "idl"));
  EXPECT_CU(CUDA_SUCCESS, cu->cuModuleGetFunction(&function, module, "idle"));
  CU_OK(cu->cuModuleUnload(module));
  expect_context_works();
}

CASE(foreign_event, RULE(cuda_event_context),
     "Another context's event can be awaited but not recorded") {
  const t_cuda_api *cu = t_cuda_enter();
  CUevent event = t_cuda_event(CU_EVENT_DISABLE_TIMING);
  CUstream home = t_cuda_stream(CU_STREAM_NON_BLOCKING), abroad = NULL;
  CUcontext other = NULL;
  CU_OK(cu->cuCtxCreate(&other, 0, t_cuda_device(t_native_device())));
  CU_OK(cu->cuStreamCreate(&abroad, CU_STREAM_NON_BLOCKING));
  EXPECT_CU(CUDA_ERROR_INVALID_HANDLE, cu->cuEventRecord(event, abroad));
  CU_OK(cu->cuCtxPopCurrent(&other));

  t_gate gate = t_cuda_gate(home);
  CU_OK(cu->cuEventRecord(event, home));
  EXPECT_CU(CUDA_SUCCESS, cu->cuStreamWaitEvent(abroad, event, 0));
  EXPECT_HELD(t_cuda_mark(home));
  EXPECT_CU(CUDA_ERROR_NOT_READY, cu->cuStreamQuery(abroad));
  t_gate_open(gate);
  EXPECT_CU(CUDA_SUCCESS, cu->cuStreamSynchronize(abroad));
  CU_OK(cu->cuCtxDestroy(other));
}
