// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Each memory flag allows what it says, and restricts no more.
#include "opencl_memory.h"

#include <string.h>

enum { SIZE = TRANSFER_BYTES };

static const cl_mem_flags placements[] = {0, CL_MEM_ALLOC_HOST_PTR, CL_MEM_COPY_HOST_PTR,
                                          CL_MEM_USE_HOST_PTR,
                                          CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR};

static t_mem modelled(cl_mem_flags flags) {
  if (!(flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR)))
    return t_model_window(buffer_with(flags, SIZE, NULL));
  void *host = t_pointer(t_model_new(T_PLAIN, SIZE));
  t_mem buffer = t_model_holding(buffer_with(flags, SIZE, host), host);
  if (flags & CL_MEM_COPY_HOST_PTR)
    memset(host, 0, SIZE);
  EXPECT_MODEL(buffer);
  return buffer;
}

CASE(placement, RULE(opencl_buffer_flags),
     "A buffer serves every command wherever its store lies") {
  t_queue queue = t_queue_new();
  for (size_t i = 0; i < T_COUNT(placements); ++i) {
    ROW("flags %#x", (unsigned)placements[i]);
    t_mem buffer = modelled(placements[i]);
    EXPECT_KERNELS(queue, buffer);
    EXPECT_TRANSFERS(queue, buffer);
  }
}

CASE(kernel_access, RULE(opencl_buffer_flags),
     "A kernel reads a read-only buffer and writes a write-only one") {
  t_queue queue = t_queue_new();
  for (size_t i = 0; i < T_COUNT(placements); ++i) {
    ROW("flags %#x", (unsigned)placements[i]);
    EXPECT_COMMAND(queue, AFFINE(modelled(CL_MEM_WRITE_ONLY | placements[i]),
                                 modelled(CL_MEM_READ_ONLY | placements[i])));
  }
}

CASE(kernel_flags_spare_transfers, RULE(opencl_buffer_flags),
     "Read-only and write-only bind kernels, not copies, fills or maps") {
  IN_ROW ("read-only")
    EXPECT_TRANSFERS(t_queue_new(), modelled(CL_MEM_READ_ONLY));
  IN_ROW ("write-only")
    EXPECT_TRANSFERS(t_queue_new(), modelled(CL_MEM_WRITE_ONLY));
}

CASE(host_flags_spare_the_device, RULE(opencl_buffer_flags),
     "A buffer closed to the host takes initial data, fills, copies and kernels") {
  static const cl_mem_flags limits[] = {CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY,
                                        CL_MEM_HOST_WRITE_ONLY};
  t_queue queue = t_queue_with(T_IN_ORDER);
  for (size_t i = 0; i < T_COUNT(limits); ++i) {
    ROW("flags %#x", (unsigned)limits[i]);
    t_mem open = t_model_new(T_BUFFER, SIZE);
    void *host = t_pointer(t_model_new(T_PLAIN, SIZE));
    t_mem closed = t_model_holding(buffer_with(limits[i] | CL_MEM_COPY_HOST_PTR, SIZE, host), host);
    t_model_submit(queue, FILL(t_slice(closed, 128, 256), 4), NOW);
    t_model_submit(queue, COPY(t_slice(closed, 500, 99), open), NOW);
    t_model_submit(queue, AFFINE(closed, closed), NOW);
    t_wait(t_model_submit(queue, COPY(open, closed), NOW));
    EXPECT_MODEL(open);
  }
}
