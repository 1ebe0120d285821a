// When an asynchronous error reaches the handler: https://github.com/intel/llvm/pull/20274
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "throwing.h"

CASE(queue_wait_and_throw, RULE(sycl_async_wait_and_throw),
     "queue::wait_and_throw waits for a task and hands over what it threw") {
  for (unsigned flags = 0; flags <= T_IN_ORDER; ++flags) {
    ROW("%s", flags ? "in order" : "out of order");
    t_async_log *log = log_new();
    t_queue queue = t_queue_logged(flags, log);
    t_gate gate = t_gate_closed();
    throw_later(queue, 7, AFTER(gate.event));
    t_gate_open_later(gate);
    t_finish(queue);
    EXPECT_LOGGED(log, 7);
  }
}

CASE(plain_waits_keep_errors, RULE(sycl_async_throw_asynchronous),
     "wait leaves an error with the queue, and throw_asynchronous hands it over") {
  t_async_log *log = log_new();
  t_queue queue = t_queue_logged(0, log);
  t_wait_only(AFTER(throw_later(queue, 7, NOW)));
  t_finish_only(queue);
  EXPECT_EQ(log->count, 0);
  t_throw_asynchronous(queue);
  EXPECT_LOGGED(log, 7);
}

CASE(each_error_once, RULE(sycl_async_consumed),
     "Each of several errors is handed over exactly once") {
  t_async_log *log = log_new();
  t_queue queue = t_queue_logged(0, log);
  t_event last = NULL;
  for (int i = 0; i < 10; ++i) {
    last = throw_later(queue, 1 << i, NOW);
    if (i == 4)
      t_finish(queue);
  }
  t_finish(queue);
  t_wait(last);
  t_throw_asynchronous(queue);
  t_release(queue);
  int seen = 0;
  for (size_t i = 0; i < T_COUNT(log->values); ++i)
    seen += log->values[i];
  EXPECT_EQ(log->count, 10);
  EXPECT_EQ(seen, (1 << 10) - 1);
}

// https://github.com/intel/llvm/pull/4380
CASE(event_wait_and_throw, RULE(sycl_async_event),
     "event::wait_and_throw hands an error to the handler of each event's own queue") {
  t_async_log *logs[] = {log_new(), log_new(), log_new()};
  t_wait(throw_later(t_queue_logged(0, logs[0]), 0, NOW));
  t_wait_all(AFTER(throw_later(t_queue_logged(0, logs[1]), 1, NOW),
                   throw_later(t_queue_logged(0, logs[2]), 2, NOW)));
  for (int i = 0; i < 3; ++i)
    EXPECT_LOGGED(logs[i], i);
}

static void do_nothing(void *data) { (void)data; }

// https://github.com/KhronosGroup/SYCL-Docs/pull/520
CASE(errors_of_dependencies, RULE(sycl_async_dependencies),
     "event::wait_and_throw also hands over the errors of the events that it depends on") {
  t_async_log *log = log_new();
  t_gate gate = t_gate_closed();
  t_event thrown = throw_later(t_queue_logged(0, log), 7, AFTER(gate.event));
  t_event dependant = t_host_task(t_queue_new(), do_nothing, NULL, AFTER(thrown));
  t_gate_open(gate);
  t_wait(dependant);
  EXPECT_LOGGED(log, 7);
}

CASE(any_type, RULE(sycl_host_task_throws),
     "What a host task throws need not be a sycl::exception") {
  t_async_log *log = log_new();
  t_queue queue = t_queue_logged(0, log);
  t_submit_group(queue, (t_group){T_DO_THROW_INT, .value = 7}, NOW);
  t_finish(queue);
  EXPECT_EQ(log->count, 1);
}

CASE(queue_goes_on, RULE(sycl_host_task_throws),
     "A task that threw is complete, and its queue still runs commands") {
  t_async_log *log = log_new();
  t_queue queue = t_queue_logged(T_IN_ORDER, log);
  t_mem data = t_device_array(int, 64);
  t_event thrown = throw_later(queue, 7, NOW);
  t_finish(queue);
  EXPECT_LOGGED(log, 7);
  EXPECT_EQ(t_event_status(thrown), T_COMPLETE);
  t_wait(t_fill(queue, data, int, 5, NOW));
  EXPECT_EACH(data, int, 5);
}
