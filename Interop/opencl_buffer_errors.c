// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Transfers that OpenCL refuses, each with its code. None changes the buffer.
#include "opencl_memory.h"

static cl_int copy_code(t_mem to, size_t to_offset, t_mem from, size_t from_offset, size_t size) {
  cl_command_queue queue = in_order_queue();
  cl_int code = CL->clEnqueueCopyBuffer(queue, t_native_buffer(from), t_native_buffer(to),
                                        from_offset, to_offset, size, UNORDERED);
  CL_OK(CL->clFinish(queue));
  return code;
}

CASE(overlap, RULE(opencl_copy_overlap), "A copy whose spans share even one byte is refused") {
  t_mem buffer = t_model_new(T_BUFFER, 1000);
  EXPECT_CL(CL_MEM_COPY_OVERLAP, copy_code(buffer, 10, buffer, 10, 100));
  EXPECT_CL(CL_MEM_COPY_OVERLAP, copy_code(buffer, 109, buffer, 10, 100));
  EXPECT_CL(CL_MEM_COPY_OVERLAP, copy_code(buffer, 10, buffer, 109, 100));
  EXPECT_MODEL(buffer);
}

CASE(sub_buffer_overlap, RULE(opencl_copy_overlap),
     "Overlap is found between sub-buffers of one parent") {
  size_t unit = t_device()->buffer_alignment;
  t_mem parent = t_model_new(T_BUFFER, 4 * unit);
  t_mem low = sub_buffer_with(parent, 0, unit, 2 * unit),
        high = sub_buffer_with(parent, 0, 2 * unit, 2 * unit);
  EXPECT_CL(CL_MEM_COPY_OVERLAP, copy_code(high, 0, low, 1, unit));
  EXPECT_CL(CL_MEM_COPY_OVERLAP, copy_code(low, unit, high, 0, unit));
  EXPECT_MODEL(parent);
}

CASE(box_overlap, RULE(opencl_copy_overlap),
     "A strided copy whose boxes share a corner is refused") {
  t_mem mem = t_model_new(T_BUFFER, 20 * 10 * 6);
  cl_mem buffer = t_native_buffer(mem);
  cl_command_queue queue = in_order_queue();
  const size_t *low = XYZ(1, 1, 0), *high = XYZ(7, 5, 2), *box = XYZ(7, 5, 3);
  EXPECT_CL(CL_MEM_COPY_OVERLAP, CL->clEnqueueCopyBufferRect(queue, buffer, buffer, low, high, box,
                                                             20, 200, 20, 200, UNORDERED));
  EXPECT_CL(CL_MEM_COPY_OVERLAP, CL->clEnqueueCopyBufferRect(queue, buffer, buffer, high, low, box,
                                                             20, 200, 20, 200, UNORDERED));
  CL_OK(CL->clFinish(queue));
  EXPECT_MODEL(mem);
}

CASE(fill, RULE(opencl_transfer_errors),
     "A fill needs a pattern of a listed size that divides its offset and length") {
  static const struct {
    size_t pattern, offset, size;
  } fills[] = {{0, 0, 24}, {3, 0, 24}, {12, 0, 24},   {256, 0, 256},
               {4, 2, 24}, {8, 0, 20}, {128, 64, 128}};
  t_mem mem = t_model_new(T_BUFFER, 512);
  cl_mem buffer = t_native_buffer(mem);
  cl_command_queue queue = in_order_queue();
  void *pattern = t_scratch(256);
  IN_ROW ("a null pattern")
    EXPECT_CL(CL_INVALID_VALUE, CL->clEnqueueFillBuffer(queue, buffer, NULL, 4, 0, 4, UNORDERED));
  for (size_t i = 0; i < T_COUNT(fills); ++i) {
    ROW("pattern of %zu, %zu bytes at %zu", fills[i].pattern, fills[i].size, fills[i].offset);
    EXPECT_CL(CL_INVALID_VALUE, CL->clEnqueueFillBuffer(queue, buffer, pattern, fills[i].pattern,
                                                        fills[i].offset, fills[i].size, UNORDERED));
  }
  CL_OK(CL->clFinish(queue));
  EXPECT_MODEL(mem);
}

CASE(null_arguments, RULE(opencl_transfer_errors),
     "A transfer with no host pointer or no buffer is refused") {
  cl_mem buffer = t_native_buffer(t_model_new(T_BUFFER, 64));
  cl_command_queue queue = in_order_queue();
  EXPECT_CL(CL_INVALID_VALUE,
            CL->clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 8, NULL, UNORDERED));
  EXPECT_CL(CL_INVALID_VALUE,
            CL->clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 8, NULL, UNORDERED));
  EXPECT_CL(CL_INVALID_MEM_OBJECT,
            CL->clEnqueueReadBuffer(queue, NULL, CL_TRUE, 0, 8, t_scratch(8), UNORDERED));
  EXPECT_CL(CL_INVALID_MEM_OBJECT,
            CL->clEnqueueCopyBuffer(queue, buffer, NULL, 0, 0, 8, UNORDERED));
}

CASE(other_context, RULE(opencl_transfer_errors), "A queue refuses a buffer of another context") {
  t_mem mem = t_model_new(T_BUFFER, 64);
  cl_mem buffer = t_native_buffer(mem);
  t_context_new();
  cl_command_queue queue = in_order_queue();
  void *host = t_scratch(8);
  EXPECT_CL(CL_INVALID_CONTEXT,
            CL->clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 8, host, UNORDERED));
  EXPECT_CL(CL_INVALID_CONTEXT,
            CL->clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 8, host, UNORDERED));
  EXPECT_CL(CL_INVALID_CONTEXT, CL->clEnqueueFillBuffer(queue, buffer, host, 4, 0, 8, UNORDERED));
  EXPECT_CL(CL_INVALID_CONTEXT, copy_code(t_model_new(T_BUFFER, 64), 0, mem, 0, 8));
  EXPECT_CL(CL_INVALID_CONTEXT, map_code(queue, buffer, CL_MAP_READ, 0, 8));
  EXPECT_MODEL(mem);
}

CASE(wrapping_range, RULE(opencl_transfer_errors), "A range whose end wraps past zero is refused") {
  cl_command_queue queue = t_native_queue(t_queue_new());
  cl_mem buffer = t_native_buffer(t_alloc(T_BUFFER, 64));
  void *host = t_scratch(16);
  EXPECT_CL(CL_INVALID_VALUE,
            CL->clEnqueueReadBuffer(queue, buffer, CL_TRUE, SIZE_MAX - 7, 16, host, UNORDERED));
}
