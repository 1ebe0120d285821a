// REQUIRES: cuda
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// What CUDA says about events, streams and addresses.
#include <syclit.h>
#include <syclit/cuda.h>

CASE(ready_or_not, RULE(cuda_query),
     "An event or stream is not ready exactly while it holds work") {
  const t_cuda_api *cu = t_cuda_enter();
  CUstream stream = t_cuda_stream(CU_STREAM_NON_BLOCKING);
  CUevent event = t_cuda_event(CU_EVENT_DEFAULT);
  EXPECT_CU(CUDA_SUCCESS, cu->cuEventQuery(event));
  EXPECT_CU(CUDA_SUCCESS, cu->cuStreamQuery(stream));
  for (int round = 0; round < 2; ++round) {
    t_row("round %d", round);
    t_gate gate = t_cuda_gate(stream);
    CU_OK(cu->cuEventRecord(event, stream));
    EXPECT_HELD(t_cuda_mark(stream));
    EXPECT_CU(CUDA_ERROR_NOT_READY, cu->cuEventQuery(event));
    EXPECT_CU(CUDA_ERROR_NOT_READY, cu->cuStreamQuery(stream));
    t_gate_open(gate);
    CU_OK(cu->cuStreamSynchronize(stream));
    EXPECT_CU(CUDA_SUCCESS, cu->cuEventQuery(event));
    EXPECT_CU(CUDA_SUCCESS, cu->cuStreamQuery(stream));
  }
}

CASE(elapsed_time, RULE(cuda_elapsed),
     "Elapsed time needs two finished, timed events, and is in ms") {
  const t_cuda_api *cu = t_cuda_enter();
  CUstream stream = t_cuda_stream(CU_STREAM_NON_BLOCKING);
  CUevent start = t_cuda_event(CU_EVENT_DEFAULT), end = t_cuda_event(CU_EVENT_DEFAULT);
  CUevent untimed = t_cuda_event(CU_EVENT_DISABLE_TIMING);
  float elapsed = 0;
  uint64_t before = t_now_ns();
  CU_OK(cu->cuEventRecord(start, stream));
  CU_OK(cu->cuEventSynchronize(start));
  EXPECT_CU(CUDA_ERROR_INVALID_HANDLE, cu->cuEventElapsedTime(&elapsed, start, end));
  t_gate gate = t_cuda_gate(stream);
  CU_OK(cu->cuEventRecord(end, stream));
  CU_OK(cu->cuEventRecord(untimed, stream));
  EXPECT_CU(CUDA_ERROR_NOT_READY, cu->cuEventElapsedTime(&elapsed, start, end));
  t_sleep_ms(20);
  t_gate_open(gate);
  CU_OK(cu->cuStreamSynchronize(stream));
  double host_ms = (double)(t_now_ns() - before) / 1e6;
  EXPECT_CU(CUDA_ERROR_INVALID_HANDLE, cu->cuEventElapsedTime(&elapsed, start, untimed));
  CU_OK(cu->cuEventElapsedTime(&elapsed, start, end));
  // The two clocks may run at slightly different rates.
  EXPECT_GE(elapsed, 20 * 0.99);
  EXPECT_LE(elapsed, host_ms * 1.01);
}

CASE(inner_address, RULE(cuda_pointer),
     "Each byte of an allocation names its start, size and identity") {
  const t_cuda_api *cu = t_cuda_enter();
  enum { BYTES = 4099 };
  const size_t offsets[] = {0, 1, 4096, BYTES - 1};
  unsigned names[] = {CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE,
                      CU_POINTER_ATTRIBUTE_BUFFER_ID};
  uint64_t last_identity = 0;
  for (t_memory_kind kind = T_DEVICE; kind <= T_SHARED && t_has_kind(kind); ++kind) {
    CUdeviceptr base = CU_ADDRESS(t_alloc(kind, BYTES));
    for (size_t index = 0; index < T_COUNT(offsets); ++index) {
      t_row("%s, byte %zu", t_kind_name(kind), offsets[index]);
      uint64_t start = 0, size = 0, identity = 0;
      CU_OK(cu->cuPointerGetAttributes(3, names, (void *[]){&start, &size, &identity},
                                       base + offsets[index]));
      // A SYCL runtime may carve its allocations out of one of CUDA's.
      EXPECT(start <= base && base + BYTES <= start + size);
      if (!t_is_sycl())
        EXPECT(start == base && size == BYTES);
      EXPECT_EQ(identity == last_identity, index != 0);
      last_identity = identity;
    }
  }
}

CASE(registered_memory, RULE(cuda_register),
     "Host memory is known to CUDA only while it is registered") {
  const t_cuda_api *cu = t_cuda_enter();
  char *bytes = t_scratch(10000);
  unsigned type = 0, name = CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
  CUdeviceptr inner = t_cuda_address(bytes + 5000);
  EXPECT_CU(CUDA_ERROR_INVALID_VALUE, cu->cuPointerGetAttribute(&type, name, inner));
  CU_OK(cu->cuMemHostRegister(bytes, 10000, 0));
  EXPECT_CU(CUDA_SUCCESS, cu->cuPointerGetAttribute(&type, name, inner));
  EXPECT_EQ(type, CU_MEMORYTYPE_HOST);
  EXPECT_CU(CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED, cu->cuMemHostRegister(bytes, 10000, 0));
  CU_OK(cu->cuMemHostUnregister(bytes));
  EXPECT_CU(CUDA_ERROR_INVALID_VALUE, cu->cuPointerGetAttribute(&type, name, inner));
  EXPECT_CU(CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED, cu->cuMemHostUnregister(bytes));
}
