// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The last event of an in-order queue, and the external event that its next command waits for.
#include "../queues/last_event.h"
#include "external_event.h"
#include "held.h"

static const unsigned queues[] = {T_IN_ORDER, T_IN_ORDER | T_SHORTCUTS, T_IN_ORDER | T_NO_EVENTS};

// Skips without the extension. It is an error to use it on a queue with discard_events, which is
// how a runtime without enqueue functions leaves out events.
static bool has_last_event(unsigned flags) {
  CALL(last_event, t_queue_with(T_IN_ORDER));
  return !(flags & T_NO_EVENTS) || TRY(CALL(last_event, t_queue_with(flags))) != T_ERR_INVALID;
}

static void check_last(held work) {
  t_event last = CALL(last_event, work.queue);
  ASSERT(last != NULL);
  EXPECT_THAT(t_event_status(last) != T_COMPLETE, "the last event is complete while it is held");
  t_gate_open(work.gate);
  t_wait(last);
  if (work.event)
    EXPECT_EQ(t_event_status(work.event), T_COMPLETE);
}

CASE(last_event, RULE(sycl_last_event), "The last event completes with any held last command") {
  t_specimen *samples = t_specimens(T_COMMANDS | T_TASKS);
  for (size_t i = 0; i < T_COUNT(queues); ++i)
    if (has_last_event(queues[i]))
      hold_each(samples, queues[i], check_last);
}

static void expect_waits_for_external(t_specimen sample, unsigned flags, t_gate_kind kind) {
  ROW_OR(return, "%s (%s gate, %s)", t_specimen_name(sample), t_gate_name(kind), queue_name(flags));
  t_scope scope = t_scope_begin();
  t_queue queue = t_queue_with(flags);
  t_specimen_begin(sample);
  t_gate gate = t_gate_of(kind);
  t_event producer = t_specimen_feed(sample, t_queue_new(), AFTER(gate.event));
  CALL(set_external_event, queue, producer);
  t_event own = t_specimen_submit(sample, queue, NOW);
  EXPECT_HELD(own ? own : producer);
  t_gate_open(gate);
  t_finish(queue);
  if (own)
    EXPECT_EQ(t_event_status(own), T_COMPLETE);
  t_wait(producer);
  t_specimen_end(sample);
  finish_with_no_buffer(queue);
  t_scope_end(scope);
}

CASE(external_event, RULE(sycl_external_event), "Any next command waits for the external event") {
  t_specimen *samples = t_specimens(T_WORK | T_TASKS);
  for (size_t i = 0; i < T_COUNT(queues); ++i)
    if (has_last_event(queues[i]))
      EACH_GATE(kind) {
        FOR_EACH_SPECIMEN (sample, samples)
          expect_waits_for_external(sample, queues[i], kind);
      }
}

CASE(external_is_last, RULE(sycl_external_event),
     "With no later command, the external event is the last event, and queue::wait waits for it") {
  has_last_event(T_IN_ORDER);
  EACH_GATE(kind) for (int used = 0; used < 2; ++used) {
    ROW("%s gate, %s queue", t_gate_name(kind), used ? "used" : "new");
    t_queue queue = t_queue_with(T_IN_ORDER), other = t_queue_new();
    t_mem data = t_device_array(int, 64);
    if (used)
      t_wait(t_memset(queue, data, 1, NOW));
    t_gate gate = t_gate_of(kind);
    CALL(set_external_event, queue, t_memset(other, data, 2, AFTER(gate.event)));
    t_event last = CALL(last_event, queue);
    ASSERT(last != NULL);
    EXPECT_HELD(last);
    t_gate_open_later(gate);
    t_finish(queue);
    EXPECT(t_gate_is_open(gate));
    EXPECT_EACH(data, uint8_t, 2);
    t_finish(other);
  }
}

CASE(external_is_replaced, RULE(sycl_external_event),
     "The next command waits for the external event that was set last") {
  t_queue queue = t_queue_with(T_IN_ORDER), other = t_queue_new();
  t_mem data = t_device_array(int, 64);
  CALL(set_external_event, queue, t_memset(other, data, 1, NOW));
  t_finish(other);
  t_gate gate = t_gate_closed();
  CALL(set_external_event, queue, t_memset(other, data, 2, AFTER(gate.event)));
  t_event next = t_memset(queue, data, 3, NOW);
  EXPECT_HELD(next);
  t_gate_open(gate);
  t_wait(next);
  EXPECT_EACH(data, uint8_t, 3);
}

CASE(need_order, RULE(sycl_last_event), "Both calls are invalid on an out-of-order queue") {
  has_last_event(T_IN_ORDER);
  EXPECT_ERROR(T_ERR_INVALID, CALL(last_event, t_queue_new()));
  EXPECT_ERROR(T_ERR_INVALID, CALL(set_external_event, t_queue_new(), t_event_default()));
}
