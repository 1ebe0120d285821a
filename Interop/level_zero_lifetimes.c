// REQUIRES: level_zero
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Level Zero lets nothing be destroyed while the device uses it, so whatever lies above must wait.
#include <syclit.h>
#include <syclit/level_zero.h>

enum { COUNT = 67 };

CASE(released_while_held, RULE(level_zero_lifetimes),
     "A held command outlasts the handles of its queue, event and buffers") {
  t_level_zero();
  t_mem result = t_array(T_DEVICE, int, COUNT), buffer = t_array(T_BUFFER, int, COUNT);
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_gate gate = t_gate_closed();
  t_release(t_launch(queue, "core.set", RANGE(COUNT), ARGS(buffer, 6), AFTER(gate.event)));
  t_event copied = t_copy(queue, result, buffer, NOW);
  t_release(buffer);
  t_release(queue);
  EXPECT_HELD(copied);
  t_gate_open(gate);
  t_wait(copied);
  EXPECT_EACH(result, int, 6);
}
