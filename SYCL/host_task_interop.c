// A host task that works on a buffer through its cl_mem.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

#include <syclit/opencl.h>

typedef struct exchange {
  int *seen;
  const int *given;
  cl_int read, written;
} exchange;

static void swap_contents(void *data, const t_interop *interop) {
  exchange *swap = data;
  const t_opencl_api *cl = t_opencl();
  swap->read = cl->clEnqueueReadBuffer(interop->queue, interop->memory[0], CL_TRUE, 0, BYTES,
                                       swap->seen, 0, NULL, NULL);
  swap->written = cl->clEnqueueWriteBuffer(interop->queue, interop->memory[0], CL_TRUE, 0, BYTES,
                                           swap->given, 0, NULL, NULL);
  cl->clFinish(interop->queue);
}

// The task must find the model's values in the cl_mem, and leaves new ones there.
static void expect_swap(t_queue queue, grid data) {
  exchange *swap = T_SCRATCH(exchange, 1);
  *swap = (exchange){.seen = fresh_ints(INTS), .given = fresh_ints(INTS)};
  t_wait(t_native_task(queue, swap_contents, swap, ARGS(data.mem), NOW));
  EXPECT_CL(CL_SUCCESS, swap->read);
  EXPECT_CL(CL_SUCCESS, swap->written);
  EXPECT_INTS(swap->seen, INTS, data.model);
  memcpy(data.model, swap->given, BYTES);
}

CASE(native_memory_is_current, RULE(sycl_interop_memory),
     "A task's cl_mem holds what any earlier writer left, and later readers see its changes") {
  t_opencl();
  t_queue queue = t_queue_new();
  EACH_WRITER(writer) {
    ROW("%s", use_names[writer]);
    grid data = grid_new();
    write_by(writer, queue, data, NOW);
    expect_swap(queue, data);
    reading read = read_by(BY_HOST_TASK, queue, data, NOW);
    EXPECT_READING(read);
  }
}

CASE(first_use_is_native, RULE(sycl_interop_memory),
     "A buffer that only a native task touches starts from its host data and writes back") {
  t_opencl();
  grid data = grid_new();
  expect_swap(t_queue_new(), data);
  t_release(data.mem);
  EXPECT_INTS(data.host, INTS, data.model);
}

CASE(native_memory_in_two_contexts, RULE(sycl_interop_memory),
     "Each task gets a current cl_mem of its own queue's context") {
  t_opencl();
  grid data = grid_new();
  t_queue here = t_queue_new();
  t_context_new();
  t_queue there = t_queue_new();
  for (int round = 0; round < 4; ++round)
    expect_swap(round % 2 ? there : here, data);
}
