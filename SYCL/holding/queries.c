// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// What a queue and an event say of a command while it is held, and once it has run.
// https://github.com/intel/llvm/pull/21327
#include "held.h"
#include "khr_empty.h"

static const unsigned queues[] = {0, T_IN_ORDER, T_NO_EVENTS, T_IN_ORDER | T_NO_EVENTS,
                                  T_IN_ORDER | T_SHORTCUTS};

static void hold_in_each_queue(void (*check)(held work), unsigned unless) {
  t_specimen *samples = t_specimens(T_COMMANDS | T_TASKS);
  for (size_t i = 0; i < T_COUNT(queues); ++i)
    if (!(queues[i] & unless))
      hold_each(samples, queues[i], check);
}

static void expect_empty_when_done(held work, bool (*is_empty)(t_queue queue)) {
  EXPECT_THAT(!is_empty(work.queue), "the queue is empty while its command is held");
  t_gate_open(work.gate);
  t_finish(work.queue);
  EXPECT_THAT(is_empty(work.queue), "the queue is not empty after queue::wait");
}

static bool is_empty_by_khr(t_queue queue) { return CALL(khr_empty, queue); }
static void check_khr(held work) { expect_empty_when_done(work, is_empty_by_khr); }

CASE(khr_empty, RULE(sycl_khr_empty),
     "khr_empty is false while any command is held, and no longer") {
  EXPECT(is_empty_by_khr(t_queue_new()));
  hold_in_each_queue(check_khr, 0);
}

// On OpenCL the extension lets all but an in-order queue with events refuse to answer.
static void check_oneapi(held work) {
  bool may_refuse = t_device()->api == T_OPENCL && (work.flags & ~T_SHORTCUTS) != T_IN_ORDER;
  if (may_refuse && TRY(t_queue_is_empty(work.queue)) != T_OK)
    return t_row_left_out("%s", t_error_text());
  expect_empty_when_done(work, t_queue_is_empty);
}

CASE(oneapi_empty, RULE(sycl_queue_empty),
     "ext_oneapi_empty is false while any command is held, and no longer") {
  t_queue_is_empty(t_queue_with(T_IN_ORDER));
  hold_in_each_queue(check_oneapi, t_thorough() ? 0 : T_NO_EVENTS | T_SHORTCUTS);
}

CASE(own_buffer, RULE(sycl_khr_empty),
     "A queue is not empty while a host accessor holds a command that is not its last") {
  is_empty_by_khr(t_queue_new());
  for (size_t i = 0; i < T_COUNT(queues); ++i) {
    ROW("%s", queue_name(queues[i]));
    t_queue queue = t_queue_with(queues[i]), other = t_queue_new();
    t_mem buffer = t_array(T_BUFFER, int, 64), unrelated = t_array(T_BUFFER, int, 64);
    void *mapped = t_map(other, buffer, T_READ_WRITE, NOW);
    t_launch(queue, "core.set", RANGE(64), ARGS(buffer, 3), NOW);
    t_event last = t_memset(queue, unrelated, 1, NOW);
    if (queues[i] == 0)
      t_completes(last); // It need not: a runtime may run one command at a time.
    EXPECT_THAT(!is_empty_by_khr(queue), "the queue is empty while its command is held");
    t_unmap(other, buffer, mapped, NOW);
    t_finish(queue);
    EXPECT(is_empty_by_khr(queue));
    EXPECT_EACH(buffer, int, 3);
  }
}

static void check_status(held work) {
  // A command that only waits may count its waiting as running.
  EXPECT_LE(t_event_status(work.event),
            (work.group & (T_WORK | T_TASKS)) ? T_SUBMITTED : T_RUNNING);
  t_gate_open(work.gate);
  t_finish(work.queue);
  EXPECT_EQ(t_event_status(work.event), T_COMPLETE);
  EXPECT_EQ(t_event_status(work.gate.event), T_COMPLETE);
}

CASE(status, RULE(event_status),
     "A held command is submitted, and after a wait on its queue it and its gate are complete") {
  hold_in_each_queue(check_status, T_NO_EVENTS);
}

static void check_wait_list(held work) {
  EXPECT_THAT(t_event_waits_for(work.event, work.gate.event), "the wait list lacks the gate");
}

// A barrier's list is its own argument, and need not count among its dependencies. In an in-order
// queue, what the list holds is left to the implementation.
CASE(wait_list, RULE(sycl_wait_list), "A held command's wait list has the event that holds it") {
  hold_each(t_specimens(T_WORK | T_MARKERS | T_TASKS), 0, check_wait_list);
}
