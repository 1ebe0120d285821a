// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// https://github.com/intel/llvm/issues/15606
#include "after_no_event.h"

CASE(barrier_after_no_event, RULE(queue_barrier),
     "A barrier's event stands for a kernel that was submitted with no event") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem data = t_array(T_DEVICE, int, 1);
  t_write_pattern(data, 1);
  t_gate gate = t_gate_closed();
  t_event barrier = CALL(store_then_barrier, queue, t_pointer(data), 7, gate.event);
  EXPECT_HELD(barrier);
  t_gate_open(gate);
  t_wait(barrier);
  EXPECT_EACH(data, int, 7);
}
