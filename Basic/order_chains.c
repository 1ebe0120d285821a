// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Long runs of commands, in which one step that is lost, repeated or out of place changes the
// result.
#include <syclit.h>

enum { ITEMS = 64 };

typedef struct chain {
  t_mem data, spare;
  uint32_t steps, expected;
} chain;

static chain chain_new(t_queue queue) {
  chain made = {.data = t_device_array(uint32_t, ITEMS), .spare = t_device_array(uint32_t, ITEMS)};
  t_wait(t_launch(queue, "core.affine", RANGE(ITEMS), ARGS(made.data, made.data, 0U, 0U), NOW));
  return made;
}

// Every third step is a copy, which a driver may send to another engine.
static t_event step(chain *chain, t_queue queue, t_after after) {
  t_mem data = chain->data;
  if (++chain->steps % 3 == 0) {
    chain->data = chain->spare;
    chain->spare = data;
    return t_copy(queue, chain->data, data, after);
  }
  chain->expected = chain->expected * 31 + chain->steps;
  return t_launch(queue, "core.affine", RANGE(ITEMS), ARGS(data, data, 31U, chain->steps), after);
}

static void expect_result(const chain *chain) {
  EXPECT_EACH(chain->data, uint32_t, chain->expected);
}

CASE(in_order, RULE(in_order), "An in-order queue keeps thousands of commands in order") {
  t_queue queue = t_queue_with(T_IN_ORDER | T_NO_EVENTS), first = t_queue_new();
  chain chain = chain_new(first);
  for (int i = 0; i < 6200; ++i)
    step(&chain, queue, NOW);
  t_finish(queue);
  expect_result(&chain);
}

CASE(in_order_held, RULE(in_order),
     "Hundreds of commands pile up behind one, and keep their order") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  chain chain = chain_new(queue);
  t_gate gate = t_gate_closed();
  t_event last = step(&chain, queue, AFTER(gate.event));
  for (int i = 0; i < 300; ++i) {
    last = step(&chain, queue, NOW);
    if (i % 32 == 0)
      EXPECT_HELD(last);
  }
  t_gate_open(gate);
  t_wait(last);
  expect_result(&chain);
}

CASE(by_events, RULE(depends_on), "A long chain of events is followed from queue to queue") {
  t_queue queues[] = {t_queue_new(), t_queue_with(T_IN_ORDER), t_queue_new()};
  chain chain = chain_new(queues[0]);
  for (int round = 0; round < 5; ++round) {
    t_gate gate = t_gate_closed();
    t_event last = gate.event;
    for (int i = 0; i < 280; ++i)
      last = step(&chain, queues[i / 2 % 3], AFTER(last));
    EXPECT_HELD(last);
    t_gate_open(gate);
    t_wait(last);
    expect_result(&chain);
  }
}

CASE(by_barriers, RULE(queue_barrier), "Each of many barriers separates its own two stretches",
     NEEDS(T_BARRIERS)) {
  t_queue queue = t_queue_new();
  chain chain = chain_new(queue);
  t_gate gate = t_gate_closed();
  t_event last = step(&chain, queue, AFTER(gate.event));
  for (int i = 0; i < 70; ++i) {
    t_barrier(queue, NOW);
    last = step(&chain, queue, NOW);
  }
  EXPECT_HELD(last);
  t_gate_open(gate);
  t_finish(queue);
  expect_result(&chain);
}
