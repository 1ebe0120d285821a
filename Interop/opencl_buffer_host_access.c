// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The CL_MEM_HOST_ flags refuse the host's transfers in exactly the directions that they name.
#include "opencl_memory.h"

enum { SIZE = 64 };

static void expect_access(t_mem mem, bool may_read, bool may_write) {
  cl_command_queue queue = in_order_queue();
  cl_mem buffer = t_native_buffer(mem);
  void *host = t_scratch(SIZE);
  const size_t *zero = XYZ(0, 0, 0), *box = XYZ(8, 2, 1);
  cl_int reading = may_read ? CL_SUCCESS : CL_INVALID_OPERATION;
  cl_int writing = may_write ? CL_SUCCESS : CL_INVALID_OPERATION;
  EXPECT_CL(writing, CL->clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, SIZE, host, UNORDERED));
  EXPECT_CL(reading, CL->clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, SIZE, host, UNORDERED));
  EXPECT_CL(writing, CL->clEnqueueWriteBufferRect(queue, buffer, CL_TRUE, zero, zero, box, 0, 0, 0,
                                                  0, host, UNORDERED));
  EXPECT_CL(reading, CL->clEnqueueReadBufferRect(queue, buffer, CL_TRUE, zero, zero, box, 0, 0, 0,
                                                 0, host, UNORDERED));
  EXPECT_CL(reading, map_code(queue, buffer, CL_MAP_READ, 0, SIZE));
  EXPECT_CL(writing, map_code(queue, buffer, CL_MAP_WRITE, 0, SIZE));
  EXPECT_CL(writing, map_code(queue, buffer, CL_MAP_WRITE_INVALIDATE_REGION, 0, SIZE));
  EXPECT_CL(may_read ? writing : reading,
            map_code(queue, buffer, CL_MAP_READ | CL_MAP_WRITE, 0, SIZE));
}

CASE(read_only, RULE(opencl_host_access),
     "The host may read a host-read-only buffer and may not write it") {
  expect_access(buffer_with(CL_MEM_HOST_READ_ONLY, SIZE, NULL), true, false);
}

CASE(write_only, RULE(opencl_host_access),
     "The host may write a host-write-only buffer and may not read it") {
  expect_access(buffer_with(CL_MEM_HOST_WRITE_ONLY, SIZE, NULL), false, true);
}

CASE(no_access, RULE(opencl_host_access),
     "The host may neither read nor write a no-access buffer") {
  expect_access(buffer_with(CL_MEM_HOST_NO_ACCESS, SIZE, NULL), false, false);
}

CASE(inherited, RULE(opencl_sub_buffer_flags),
     "A sub-buffer inherits its parent's limits on the host") {
  expect_access(sub_buffer_with(buffer_with(CL_MEM_HOST_READ_ONLY, SIZE, NULL), 0, 0, SIZE), true,
                false);
  expect_access(
      sub_buffer_with(buffer_with(CL_MEM_HOST_NO_ACCESS, SIZE, NULL), CL_MEM_READ_ONLY, 0, SIZE),
      false, false);
}

CASE(narrowed, RULE(opencl_sub_buffer_flags),
     "A sub-buffer may add a limit, which does not bind its parent") {
  t_mem parent = buffer_with(0, SIZE, NULL);
  expect_access(sub_buffer_with(parent, CL_MEM_HOST_WRITE_ONLY, 0, SIZE), false, true);
  expect_access(parent, true, true);
}
