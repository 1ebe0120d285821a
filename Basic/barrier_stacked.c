// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A queue that remembers only its last barrier forgets the one before.
#include <syclit.h>

CASE(second_barrier_keeps_the_first, RULE(queue_barrier),
     "A command waits for every earlier barrier, though a later barrier is already satisfied",
     NEEDS(T_BARRIERS)) {
  t_mem data = t_device_array(int, 64);
  t_queue queue = t_queue_new();
  t_event done = t_fill(queue, data, int, 1, NOW);
  t_wait(done);
  t_gate gate = t_gate_closed();
  t_barrier(queue, AFTER(gate.event));
  t_barrier(queue, AFTER(done));
  t_event filled = t_fill(queue, data, int, 2, NOW);
  EXPECT_HELD(filled);
  t_gate_open(gate);
  t_wait(filled);
  EXPECT_EACH(data, int, 2);
}
