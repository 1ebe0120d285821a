// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A command that is held does not hold up those that do not depend on it. A subject may serialise,
// so these are cases of quality. A wait that blocks here makes the watchdog open the gate.
#include <syclit.h>

typedef struct held_work {
  t_mem spare;
  t_event event;
} held_work;

static held_work hold_in(t_queue queue) {
  t_mem data = t_device_array(int, 64), spare = t_device_array(int, 64);
  t_gate gate = t_gate_closed();
  return (held_work){spare, t_fill(queue, data, int, 1, AFTER(gate.event))};
}

static void require_overtaking(void) {
  if (!t_is_sycl() && t_device()->api == T_LEVEL_ZERO)
    t_inapplicable("a Level Zero list starts its commands in order");
}

CASE(other_queue, RULE(independent_progress), "A held queue does not hold another") {
  t_queue held = t_queue_with(T_IN_ORDER), other = t_queue_with(T_IN_ORDER);
  held_work work = hold_in(held);
  t_wait(t_fill(other, work.spare, int, 2, NOW));
  t_finish(other);
  EXPECT_HELD(work.event);
}

CASE(out_of_order, RULE(independent_progress),
     "In an out-of-order queue a command passes one that is held", NEEDS(T_OUT_OF_ORDER)) {
  require_overtaking();
  t_queue queue = t_queue_new();
  held_work work = hold_in(queue);
  t_wait(t_fill(queue, work.spare, int, 2, NOW));
  EXPECT_HELD(work.event);
}

CASE(past_marker, RULE(independent_progress), "A marker holds no later command back",
     NEEDS(T_OUT_OF_ORDER)) {
  require_overtaking();
  t_queue queue = t_queue_new();
  held_work work = hold_in(queue);
  t_event marker = t_marker(queue, AFTER(work.event));
  t_wait(t_fill(queue, work.spare, int, 2, NOW));
  EXPECT_HELD(marker);
}

CASE(listed_marker, RULE(independent_progress), "A marker with a wait list waits only for that",
     NEEDS(T_OUT_OF_ORDER)) {
  require_overtaking();
  t_queue queue = t_queue_new(), other = t_queue_new();
  held_work work = hold_in(queue);
  t_wait(t_marker(queue, AFTER(t_fill(other, work.spare, int, 2, NOW))));
  EXPECT_HELD(work.event);
}

CASE(barrier_of_other_queue, RULE(independent_progress), "A barrier holds only its own queue",
     NEEDS(T_BARRIERS)) {
  t_queue held = t_queue_new(), other = t_queue_new();
  held_work work = hold_in(held);
  t_event barrier = t_barrier(held, NOW);
  t_wait(t_fill(other, work.spare, int, 2, NOW));
  t_wait(t_barrier(other, NOW));
  EXPECT_HELD(barrier);
}
