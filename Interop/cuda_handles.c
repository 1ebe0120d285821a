// REQUIRES: cuda
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// CUDA's handles, out and in. What a test lends stays the test's.
#include <syclit.h>
#include <syclit/cuda.h>

enum { COUNT = 67 };

CASE(handles_agree, RULE(cuda_handles), "A queue's stream is in its context, on its device") {
  const t_cuda_api *cu = t_cuda_enter();
  CUstream stream = t_native_queue(t_queue_with(T_IN_ORDER));
  CUcontext owner = NULL;
  CU_OK(cu->cuStreamGetCtx(stream, &owner));
  EXPECT(owner == t_native_context(t_context_current()));
  CUdevice device = -1;
  CU_OK(cu->cuCtxGetDevice(&device));
  EXPECT_EQ(device, t_cuda_device(t_native_device()));
  EXPECT(stream != t_native_queue(t_queue_with(T_IN_ORDER)));
}

CASE(adopted_stream, RULE(cuda_adoption),
     "An adopted stream takes our work and outlives its queue") {
  const t_cuda_api *cu = t_cuda_enter();
  t_mem data = t_array(T_DEVICE, int, COUNT);
  CUstream stream = t_cuda_stream(CU_STREAM_NON_BLOCKING);
  t_queue queue = t_adopt_queue(stream);
  t_gate gate = t_cuda_gate(stream);
  CU_OK(cu->cuMemsetD32Async(CU_ADDRESS(data), 5, COUNT, stream));
  t_event added = t_launch(queue, "core.add", RANGE(COUNT), ARGS(data, 2), NOW);
  EXPECT_HELD(added);
  t_gate_open(gate);
  t_wait(added);
  t_release(queue);
  CU_OK(cu->cuMemsetD32Async(CU_ADDRESS(data), 9, 1, stream));
  CU_OK(cu->cuStreamSynchronize(stream));
  EXPECT_EQ(t_element(data, int, 0), 9);
  EXPECT_EACH(t_elements(data, int, 1, COUNT - 1), int, 7);
}

CASE(adopted_memory, RULE(cuda_adoption), "Adopted memory is used in place and is not freed") {
  const t_cuda_api *cu = t_cuda_enter();
  int values[COUNT] = {[COUNT - 1] = 40};
  CUdeviceptr address = 0;
  CU_OK(cu->cuMemAlloc(&address, sizeof values));
  CU_OK(cu->cuMemcpy(address, t_cuda_address(values), sizeof values));
  CU_OK(cu->cuStreamSynchronize(CU_STREAM_LEGACY));
  t_scope scope = t_scope_begin();
  t_mem buffer = t_adopt_buffer(t_cuda_pointer(address), sizeof values);
  t_wait(t_launch(t_queue_new(), "core.add", RANGE(COUNT), ARGS(buffer, 2), NOW));
  t_scope_end(scope);
  CU_OK(cu->cuMemcpy(t_cuda_address(values), address, sizeof values));
  EXPECT_EQ(values[0], 2);
  EXPECT_EQ(values[COUNT - 1], 42);
  EXPECT_CU(CUDA_SUCCESS, cu->cuMemFree(address));
}

CASE(adopted_context, RULE(cuda_adoption), "An adopted context holds our memory and outlives us") {
  const t_cuda_api *cu = t_cuda();
  CUcontext context = NULL, owner = NULL;
  CU_OK(cu->cuCtxCreate(&context, 0, t_cuda_device(t_native_device())));
  t_scope scope = t_scope_begin();
  t_adopt_context(context);
  t_mem data = t_array(T_DEVICE, int, COUNT);
  CU_OK(cu->cuPointerGetAttribute((void *)&owner, CU_POINTER_ATTRIBUTE_CONTEXT, CU_ADDRESS(data)));
  EXPECT(owner == context);
  t_wait(t_launch(t_queue_new(), "core.set", RANGE(COUNT), ARGS(data, 3), NOW));
  EXPECT_EACH(data, int, 3);
  t_scope_end(scope);
  EXPECT_CU(CUDA_SUCCESS, cu->cuCtxSynchronize());
  EXPECT_CU(CUDA_SUCCESS, cu->cuCtxDestroy(context));
}
