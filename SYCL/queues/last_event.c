// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// https://github.com/intel/llvm/pull/18277
#include "last_event.h"

CASE(last_event, RULE(sycl_last_event), "A queue's last event completes after its last command") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem data = t_array(T_DEVICE, int, 64), source = t_array(T_DEVICE, int, 64);
  t_write_pattern(source, 7);
  t_wait(t_launch(queue, "core.set", RANGE(64), ARGS(data, 1), NOW));
  t_gate gate = t_gate_closed();
  t_release(t_copy(queue, data, source, AFTER(gate.event)));
  t_event last = CALL(last_event, queue);
  ASSERT(last != NULL);
  EXPECT_HELD(last);
  t_gate_open(gate);
  t_wait(last);
  EXPECT_PATTERN(data, 7, 0);
}
