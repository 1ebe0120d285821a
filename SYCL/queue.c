// A queue's emptiness, its destructor, and prodding it.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

// On OpenCL the extension promises an answer only for an in-order queue whose commands have events.
static void skip_if_opencl_refuses(t_queue queue) {
  if (t_device()->api == T_OPENCL && TRY(t_queue_is_empty(queue)) != T_OK)
    t_skip("%s", t_error_text());
}

CASE(empty, RULE(sycl_queue_empty),
     "A queue is empty exactly when all its commands have completed") {
  for (unsigned flags = 0; flags <= T_IN_ORDER; ++flags)
    EACH_WRITER(writer) {
      ROW("%s, %s", flags ? "in order" : "out of order", use_names[writer]);
      t_queue queue = t_queue_with(flags);
      if (!flags)
        skip_if_opencl_refuses(queue);
      EXPECT(t_queue_is_empty(queue));
      t_gate gate = t_gate_closed();
      write_by(writer, queue, grid_new(), AFTER(gate.event));
      EXPECT(!t_queue_is_empty(queue));
      t_gate_open(gate);
      t_finish(queue);
      EXPECT(t_queue_is_empty(queue));
    }
}

// https://github.com/intel/llvm/pull/18277
CASE(empty_without_events, RULE(sycl_queue_empty),
     "A command that has no event still keeps its queue from being empty") {
  t_queue queue = t_queue_with(T_IN_ORDER | T_NO_EVENTS);
  t_mem data = t_array(T_DEVICE, int, 64);
  t_gate gate = t_gate_closed();
  t_memset(queue, data, 1, AFTER(gate.event));
  skip_if_opencl_refuses(queue);
  EXPECT(!t_queue_is_empty(queue));
  t_gate_open(gate);
  t_finish(queue);
  EXPECT(t_queue_is_empty(queue));
}

CASE(destructor_does_not_block, RULE(queue_destructor),
     "A queue's destructor returns while a host accessor holds its command, which then runs") {
  t_queue other = t_queue_new();
  EACH_WRITER(writer) {
    ROW("%s", use_names[writer]);
    grid data = grid_new();
    t_queue queue = t_queue_new();
    void *mapped = t_map(other, data.mem, T_READ_WRITE, NOW);
    t_event event = write_by(writer, queue, data, NOW);
    t_release(queue);
    t_unmap(other, data.mem, mapped, NOW);
    t_wait_only(AFTER(event));
    EXPECT_GRID(data);
  }
}

CASE(prod_does_not_wait, RULE(sycl_prod), "ext_oneapi_prod does not wait for the device") {
  t_queue queue = t_queue_new();
  grid data = grid_new();
  write_by(BY_FILL, queue, data, NOW);
  t_counts begin = t_count_begin();
  t_queue_prod(queue);
  EXPECT_EQ(t_count_since(begin).waits, 0);
  EXPECT_GRID(data);
}
