// Which handler gets an asynchronous error: https://github.com/intel/llvm/pull/20274
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "throwing.h"

CASE(queue_before_context, RULE(sycl_handler_of_queue),
     "A queue's own handler gets its errors, and the context's does not") {
  t_async_log *of_context = log_new(), *of_queue = log_new();
  t_context_logged(of_context);
  t_queue queue = t_queue_logged(0, of_queue);
  throw_later(queue, 7, NOW);
  t_finish(queue);
  EXPECT_LOGGED(of_queue, 7);
  EXPECT_EQ(of_context->count, 0);
}

CASE(context_stands_in, RULE(sycl_handler_of_context),
     "The context's handler gets the errors of a queue that has none") {
  t_async_log *log = log_new();
  t_context_logged(log);
  t_queue queue = t_queue_logged(0, NULL);
  throw_later(queue, 7, NOW);
  t_finish(queue);
  EXPECT_LOGGED(log, 7);
}

CASE(queues_keep_their_own, RULE(sycl_handler_of_queue),
     "Two queues of one context never get each other's errors") {
  t_async_log *logs[] = {log_new(), log_new()};
  t_queue queues[] = {t_queue_logged(0, logs[0]), t_queue_logged(0, logs[1])};
  t_wait_only(AFTER(throw_later(queues[0], 10, NOW), throw_later(queues[1], 11, NOW)));
  t_finish(queues[1]);
  t_finish(queues[0]);
  EXPECT_LOGGED(logs[0], 10);
  EXPECT_LOGGED(logs[1], 11);
}

CASE(no_error_no_call, RULE(sycl_async_consumed),
     "A handler gets nothing from a queue whose commands succeeded") {
  t_async_log *log = log_new();
  t_queue queue = t_queue_logged(0, log);
  t_wait(t_memset(queue, t_device_array(int, 64), 0, NOW));
  t_finish(queue);
  t_release(queue);
  EXPECT_EQ(log->count, 0);
}
