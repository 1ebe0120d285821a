// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// RUN: %if sycl && native-gates %{ %{run} %t.out --host-gates --variant host_gate --case all_wait_for_queue --case submit_during_wait --case status_during_wait %}
//
// Order and waits hold whichever thread made the queue, the command or the event.
#include <syclit.h>

typedef struct work {
  t_queue queue, other;
  t_mem data;
  t_gate gate;
  t_event event;
  bool in_order, waits_for_queue;
} work;

static work held_fill(unsigned flags) {
  work made = {
      .queue = t_queue_with(flags), .other = t_queue_new(), .data = t_device_array(int, 64)};
  t_wait(t_launch(made.queue, "core.add", RANGE(64), ARGS(made.data, 0), NOW));
  made.in_order = flags & T_IN_ORDER;
  made.gate = t_gate_closed();
  made.event = t_fill(made.queue, made.data, int, 5, AFTER(made.gate.event));
  return made;
}

static void expect_sum(const work *work) {
  EXPECT_HELD(work->event);
  t_gate_open(work->gate);
  t_wait(work->event);
  EXPECT_EACH(work->data, int, 7);
}

static void add_in_queue(void *data) {
  work *work = data;
  work->event = t_launch(work->queue, "core.add", RANGE(64), ARGS(work->data, 2), NOW);
}

CASE(in_order, RULE(in_order), "An in-order queue orders commands from different threads") {
  work work = held_fill(T_IN_ORDER);
  t_thread_join(t_thread_start(add_in_queue, &work));
  expect_sum(&work);
}

static void add_after_event(void *data) {
  work *work = data;
  work->event =
      t_launch(work->other, "core.add", RANGE(64), ARGS(work->data, 2), AFTER(work->event));
}

CASE(by_event, RULE(depends_on), "An event orders a command of a thread that has since ended") {
  work work = held_fill(0);
  t_thread_join(t_thread_start(add_after_event, &work));
  expect_sum(&work);
}

static void wait_for_work(void *data) {
  const work *work = data;
  t_row("%s%s", work->in_order ? "in order" : "out of order",
        work->gate.kind == T_GATE_NATIVE ? ", native gate" : "");
  if (work->waits_for_queue)
    t_finish(work->queue);
  else
    t_wait(work->event);
  EXPECT(t_gate_is_open(work->gate));
  EXPECT_EQ(t_event_status(work->event), T_COMPLETE);
}

static void expect_waiters_wait(bool for_queue) {
  for (unsigned flags = 0; flags <= T_IN_ORDER; flags += T_IN_ORDER) {
    work work = held_fill(flags);
    work.waits_for_queue = for_queue;
    t_thread waiters[3];
    for (size_t i = 0; i < T_COUNT(waiters); ++i)
      waiters[i] = t_thread_start(wait_for_work, &work);
    t_gate_open_later(work.gate);
    for (size_t i = 0; i < T_COUNT(waiters); ++i)
      t_thread_join(waiters[i]);
    EXPECT_EACH(work.data, int, 5);
  }
}

CASE(all_wait_for_event, RULE(event_wait), "Each thread that waits for an event waits, and wakes") {
  expect_waiters_wait(false);
}

CASE(all_wait_for_queue, RULE(queue_wait), "Each thread that waits for a queue waits, and wakes") {
  expect_waiters_wait(true);
}

CASE(submit_during_wait, RULE(submit_returns),
     "A thread that waits for a queue does not keep another from submitting to it") {
  work work = held_fill(T_IN_ORDER), waiter = work;
  waiter.waits_for_queue = true;
  t_thread thread = t_thread_start(wait_for_work, &waiter);
  EXPECT_HELD(work.event);
  t_let_others_block();
  add_in_queue(&work);
  expect_sum(&work);
  t_thread_join(thread);
}

static void only_wait(void *data) {
  const work *work = data;
  if (work->waits_for_queue)
    t_finish(work->queue);
  else
    t_wait(work->event);
}

CASE(status_during_wait, RULE(thread_safe),
     "A thread that waits for a queue or an event does not keep another from asking its status") {
  for (int row = 0; row < 4; ++row) {
    ROW("%s, waiting for the %s", row & 1 ? "in order" : "out of order",
        row & 2 ? "queue" : "event");
    work work = held_fill(row & 1 ? T_IN_ORDER : 0);
    work.waits_for_queue = row & 2;
    bool is_held = EXPECT_HELD(work.event); // Before the wait, since it submits a command too.
    t_thread thread = t_thread_start(only_wait, &work);
    t_let_others_block();
    if (is_held)
      EXPECT(t_event_status(work.event) != T_COMPLETE || t_gate_is_open(work.gate));
    t_gate_open(work.gate);
    t_thread_join(thread);
    EXPECT_EACH(work.data, int, 5);
  }
}
