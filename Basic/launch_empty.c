// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A launch with no items succeeds, runs nothing, and orders like any other.
#include "launch_items.h"

CASE(empty_range, RULE(empty_launch_orders), "A range with a zero in any dimension runs nothing") {
  const t_shape shapes[] = {RANGE(0),       RANGE(0, 3),    RANGE(3, 0),   RANGE(0, 3, 2),
                            RANGE(3, 0, 2), RANGE(3, 2, 0), RANGE(0, 0, 0)};
  for (size_t i = 0; i < T_COUNT(shapes); ++i)
    expect_items(shapes[i]);
}

CASE(empty_nd_range, RULE(empty_launch_orders), "An nd_range with no groups runs nothing") {
  expect_items(ND_RANGE(RANGE(0), RANGE(16)));
  expect_items(ND_RANGE(RANGE(0, 8), RANGE(3, 4)));
  expect_items(ND_RANGE(RANGE(6, 0), RANGE(3, 4)));
  expect_items(ND_RANGE(RANGE(4, 0, 8), RANGE(2, 3, 4)));
  expect_items(ND_RANGE(RANGE(0, 0, 0), RANGE(2, 3, 4)));
}

// A gate holds a kernel, which holds the empty launch, which holds another kernel.
static void expect_link_in_chain(t_shape shape) {
  watched empty = watch(shape);
  t_mem data = t_upload(T_SCRATCH(int, 64), 64 * sizeof(int));
  t_queue first = t_queue_new(), second = t_queue_new(), third = t_queue_new();
  t_gate gate = t_gate_closed();
  t_event set = t_launch(first, "core.set", RANGE(64), ARGS(data, 5), AFTER(gate.event));
  t_event nothing = start(second, empty, AFTER(set));
  t_event added = t_launch(third, "core.add", RANGE(64), ARGS(data, 2), AFTER(nothing));
  EXPECT_HELD(nothing);
  EXPECT_HELD(added);
  t_gate_open(gate);
  t_wait(added);
  EXPECT_EACH(data, int, 7);
  expect_seen(empty);
}

CASE(empty_range_orders, RULE(empty_launch_orders),
     "What follows an empty range also follows what that depends on") {
  expect_link_in_chain(RANGE(0));
}

CASE(empty_nd_range_orders, RULE(empty_launch_orders),
     "What follows an empty nd_range also follows what that depends on") {
  expect_link_in_chain(ND_RANGE(RANGE(6, 0), RANGE(3, 4)));
}

CASE(empty_in_order, RULE(empty_launch_orders),
     "In an in-order queue an empty launch completes after the commands before it") {
  watched empty = watch(RANGE(0));
  t_mem data = t_upload(T_SCRATCH(int, 64), 64 * sizeof(int));
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_gate gate = t_gate_closed();
  t_launch(queue, "core.set", RANGE(64), ARGS(data, 5), AFTER(gate.event));
  t_event nothing = start(queue, empty, NOW);
  EXPECT_HELD(nothing);
  t_gate_open(gate);
  t_wait(nothing);
  EXPECT_EACH(data, int, 5);
}
