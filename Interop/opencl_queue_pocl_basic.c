// REQUIRES: opencl && direct && pocl && cpu
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// PoCL has a second CPU device, which runs commands on the thread that submits or unblocks them.
// This file runs on that one, unless the user has chosen PoCL's devices. PoCL lists its CPU first,
// so the device keeps its index.
#include <stdlib.h>
#include <syclit.h>

__attribute__((constructor)) static void choose_device(void) { setenv("POCL_DEVICES", "basic", 0); }

// https://github.com/pocl/pocl/issues/1177
CASE(behind_held_kernel, RULE(submit_returns),
     "On PoCL's basic device, kernels that are submitted behind a user event run once it is set") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem data = t_upload(&(int){1}, sizeof(int));
  t_kernel_load("core.add");
  t_gate gate = t_gate_closed();
  t_launch(queue, "core.add", RANGE(1), ARGS(data, 1), AFTER(gate.event));
  t_launch(queue, "core.add", RANGE(1), ARGS(data, 1), NOW);
  t_gate_open(gate);
  t_finish(queue);
  EXPECT_EACH(data, int, 3);
}
