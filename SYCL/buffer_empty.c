// Buffers of no elements: https://github.com/intel/llvm/issues/9634
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include <syclit.h>

#ifdef SYCLIT_DEVICE
SINGLE_TASK(beside, GLOBAL const int *nothing, GLOBAL int *result) { *result = 7; }
#else
#include "grid.h"

static t_mem empty_buffer(t_source source) { return t_buffer_from(source, NULL, 0); }

CASE(kernel_captures_empty_buffer, RULE(sycl_empty_buffer),
     "A kernel that captures an accessor to an empty buffer runs") {
  for (t_source source = T_FROM_RANGE; source <= T_FROM_ITERATORS; ++source) {
    ROW("%s", source_names[source]);
    t_mem result = t_buffer_from(T_FROM_POINTER, T_SCRATCH(int, 1), sizeof(int));
    t_launch(t_queue_new(), "beside", RANGE(1), ARGS(empty_buffer(source), result), NOW);
    EXPECT_EACH(result, int, 7);
  }
}

static void expect_runs_in_order(t_action action) {
  ROW_OR(return, "%s", action_names[action]);
  t_group group = {
      action, {.buffer = empty_buffer(T_FROM_RANGE), .mode = T_READ_WRITE}, .host = fresh_ints(1)};
  t_gate gate = t_gate_closed();
  t_event event = t_submit_group(t_queue_new(), group, AFTER(gate.event));
  EXPECT_HELD(event);
  t_gate_open(gate);
  t_wait(event);
}

CASE(code_on_empty_buffer, RULE(sycl_empty_buffer),
     "A kernel or host task with an empty buffer still waits for its events") {
  expect_runs_in_order(T_DO_KERNEL);
  expect_runs_in_order(T_DO_HOST_TASK);
}

CASE(transfer_of_empty_buffer, RULE(sycl_empty_buffer),
     "A copy, fill or update_host of an empty buffer is accepted, and waits for its events") {
  expect_runs_in_order(T_DO_COPY);
  expect_runs_in_order(T_DO_FILL);
  expect_runs_in_order(T_DO_UPDATE_HOST);
}

CASE(host_accessor_to_empty_buffer, RULE(sycl_empty_buffer),
     "A host accessor to a buffer with one dimension of zero has no elements") {
  const t_shape extents[] = {RANGE(0), RANGE(0, 3), RANGE(3, 0), RANGE(2, 0, 3)};
  for (size_t i = 0; i < T_COUNT(extents); ++i) {
    ROW("extent %zu", i);
    int *seen = T_SCRATCH(int, 6);
    *seen = 9;
    t_visit_on_host((t_group){.to = {empty_buffer(T_FROM_RANGE), T_READ, .extent = extents[i]},
                              .walk = T_BY_ITERATOR,
                              .host = seen});
    EXPECT_EQ(*seen, 9);
  }
}

// The bridge passes a default-constructed accessor beside each USM pointer of such a launch.
CASE(default_accessor, RULE(sycl_default_accessor),
     "A kernel may capture a default-constructed accessor beside a real one", NEEDS(T_USM_DEVICE)) {
  t_mem result = t_upload(&(int){0}, sizeof(int));
  t_wait(t_launch(t_queue_new(), "beside", RANGE(1), ARGS(grid_new().mem, result), NOW));
  EXPECT_EACH(result, int, 7);
}
#endif
