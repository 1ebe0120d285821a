// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// sycl::exception, and the async handler that stands in where the application gave none.
#include "exceptions.h"

#include <signal.h>
#include <syclit/process.h>
#include <syclit/sycl.h>

CASE(members, RULE(sycl_exception_members),
     "An exception keeps its code, its text and its context") {
  EXPECT_FACTS(facts_for_host(), note_exceptions, t_queue_new());
}

typedef struct ending {
  enum { QUEUE_WAIT, EVENT_WAIT, THROW_ASYNCHRONOUS } way;
  bool reached; // The call that must end the process.
} ending;

static void throw_with_no_handler(void *data) {
  ending *end = data;
  t_queue queue = CALL(queue_without_handlers);
  t_event thrown = t_submit_group(queue, (t_group){T_DO_THROW, .value = 1}, NOW);
  t_finish_only(queue); // This reports no error.
  end->reached = true;
  if (end->way == QUEUE_WAIT)
    t_finish(queue);
  else if (end->way == EVENT_WAIT)
    t_wait(thrown);
  else
    t_throw_asynchronous(queue);
}

CASE(default_handler, RULE(sycl_default_handler),
     "With no async handler, a call that reports an error terminates the process") {
  static const char *const ways[] = {"queue::wait_and_throw", "event::wait_and_throw",
                                     "throw_asynchronous"};
  for (size_t way = 0; way < T_COUNT(ways); ++way) {
    ROW("%s", ways[way]);
    ending end = {.way = way};
    IN_PROCESS(throw_with_no_handler, &end, sizeof end, .signal = SIGABRT);
    EXPECT(end.reached);
  }
}
