// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// https://github.com/intel/llvm/pull/19970
#include "other_queue.h"

CASE(barrier_on_barrier, RULE(queue_barrier),
     "A barrier waits for another queue's barrier that is in its list") {
  t_queue first = t_queue_with(T_IN_ORDER), second = t_queue_with(T_IN_ORDER);
  t_mem data = t_array(T_DEVICE, int, 64), copy = t_array(T_DEVICE, int, 64);
  t_mem source = t_array(T_DEVICE, int, 64);
  t_write_pattern(source, 7);
  t_write_pattern(data, 1);
  t_gate gate = t_gate_closed();
  t_copy(first, data, source, AFTER(gate.event));
  t_event barrier = CALL(barrier_on_barrier, first, second);
  t_event copied = t_copy(second, copy, data, NOW);
  EXPECT_HELD(barrier);
  EXPECT_HELD(copied);
  t_gate_open(gate);
  t_wait(copied);
  EXPECT_PATTERN(copy, 7, 0);
}
