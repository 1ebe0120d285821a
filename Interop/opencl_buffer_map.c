// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// What only OpenCL's maps have: addresses in host memory, counts, and no need to block.
#include "opencl_memory.h"

enum { SIZE = 9000 };

CASE(host_address, RULE(opencl_map),
     "A buffer over host memory maps to that memory, which then holds the latest bytes") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  for (size_t skew = 0; skew < 2; ++skew) {
    char *host = (char *)t_pointer(t_model_new(T_PLAIN, SIZE + 1)) + skew;
    t_mem buffer = t_model_holding(buffer_with(CL_MEM_USE_HOST_PTR, SIZE, host), host);
    for (size_t offset = 0; offset < SIZE - 500; offset = offset * 7 + 3) {
      ROW("offset %zu", offset);
      t_mem span = t_slice(buffer, offset, 500);
      t_model_submit(queue, MEMSET(span), NOW);
      char *mapped = t_map(queue, span, T_READ, NOW);
      EXPECT_EQ(mapped - host, offset);
      EXPECT_ARRAY(t_plain(host + offset, span.size), uint8_t, t_model_bytes(span));
      t_wait(t_unmap(queue, span, mapped, NOW));
    }
  }
}

CASE(sub_buffer_address, RULE(opencl_map),
     "A sub-buffer of a buffer over host memory maps to its own part of that memory") {
  size_t origin = 3 * t_device()->buffer_alignment;
  char *host = t_scratch(origin + SIZE);
  cl_mem part = t_native_buffer(
      sub_buffer_with(buffer_with(CL_MEM_USE_HOST_PTR, origin + SIZE, host), 0, origin, 500));
  cl_command_queue queue = in_order_queue();
  char *mapped = map_now(queue, part, CL_MAP_WRITE, 7, 100);
  EXPECT_EQ(mapped - host, origin + 7);
  unmap_now(queue, part, mapped);
}

CASE(not_blocking, RULE(opencl_map),
     "A map that does not block is usable once its event completes") {
  t_queue queue = t_queue_new();
  t_mem span = t_slice(t_model_new(T_BUFFER, SIZE), 100, 800);
  void *mapped = NULL;
  t_command map = {.kind = T_CMD_MAP, .to = span, .access = T_READ_WRITE, .mapped = &mapped};
  t_gate gate = t_gate_closed();
  t_event filled = t_model_submit(queue, FILL(span, 4), AFTER(gate.event));
  t_event ready = t_submit(queue, map, AFTER(filled));
  t_gate_open(gate);
  t_wait(ready);
  EXPECT_ARRAY(t_plain(mapped, span.size), uint8_t, t_model_bytes(span));
  t_model_store(span, mapped);
  t_wait(t_unmap(queue, span, mapped, NOW));
  EXPECT_MODEL(span);
}

CASE(disjoint_writers, RULE(opencl_map),
     "Neighbouring spans may be mapped for writing together, and each is counted") {
  enum { COUNT = 18, STRIDE = 333 };
  t_mem mem = t_model_new(T_BUFFER, SIZE);
  cl_mem buffer = t_native_buffer(mem);
  cl_command_queue queue = in_order_queue();
  void *mapped[COUNT];
  for (size_t i = 0; i < COUNT; ++i) {
    EXPECT_INFO(buffer, CL_MEM_MAP_COUNT, cl_uint, i);
    mapped[i] = map_now(queue, buffer, i % 2 ? CL_MAP_WRITE : CL_MAP_WRITE_INVALIDATE_REGION,
                        i * STRIDE, STRIDE);
    CL_OK(CL->clFinish(queue));
  }
  for (size_t turn = 0; turn < COUNT; ++turn) {
    size_t i = turn * 5 % COUNT;
    t_model_store(t_slice(mem, i * STRIDE, STRIDE), mapped[i]);
    unmap_now(queue, buffer, mapped[i]);
    EXPECT_INFO(buffer, CL_MEM_MAP_COUNT, cl_uint, COUNT - 1 - turn);
  }
  EXPECT_MODEL(mem);
}

CASE(invalid, RULE(opencl_map),
     "An empty span, conflicting flags and an address that is not mapped are refused") {
  cl_mem buffer = t_native_buffer(t_model_new(T_BUFFER, SIZE));
  cl_command_queue queue = in_order_queue();
  IN_ROW ("no bytes")
    EXPECT_CL(CL_INVALID_VALUE, map_code(queue, buffer, CL_MAP_READ, 8, 0));
  IN_ROW ("read and overwrite")
    EXPECT_CL(CL_INVALID_VALUE,
              map_code(queue, buffer, CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION, 0, 8));
  IN_ROW ("write and overwrite")
    EXPECT_CL(CL_INVALID_VALUE,
              map_code(queue, buffer, CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION, 0, 8));
  IN_ROW ("an address that is not mapped")
    EXPECT_CL(CL_INVALID_VALUE,
              CL->clEnqueueUnmapMemObject(queue, buffer, t_scratch(8), UNORDERED));
}

CASE(overlapping_writers, RULE(opencl_map_overlap),
     "A span that is mapped for writing cannot be mapped for writing again") {
  cl_mem buffer = t_native_buffer(t_model_new(T_BUFFER, SIZE));
  cl_command_queue queue = in_order_queue();
  void *mapped = map_now(queue, buffer, CL_MAP_WRITE, 0, 100);
  EXPECT_CL(CL_INVALID_OPERATION, map_code(queue, buffer, CL_MAP_WRITE, 99, 100));
  unmap_now(queue, buffer, mapped);
}
