// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Calls that flush a queue without being asked. Nothing here flushes it otherwise.
#include <syclit/opencl_commands.h>

static t_event unflushed_fill(t_queue queue) {
  return t_fill(queue, t_array(T_BUFFER, int, 64), int, 5, NOW);
}

CASE(by_blocking_command, RULE(opencl_implicit_flush), "Each blocking command flushes its queue") {
  t_queue queue = t_queue_new();
  for (const t_cl_command *command = t_cl_commands(false); command->name; ++command) {
    if (!command->can_block)
      continue;
    ROW("%s", command->name);
    t_scope scope = t_scope_begin();
    t_event earlier = unflushed_fill(queue);
    CL_OK(t_cl_enqueue(command, queue, (t_cl_order){.blocking = CL_TRUE}));
    EXPECT(t_completes(earlier));
    t_scope_end(scope);
  }
}

CASE(by_wait, RULE(opencl_implicit_flush), "A wait flushes the queue of each of its events") {
  t_event events[3];
  for (size_t i = 0; i < T_COUNT(events); ++i)
    events[i] = unflushed_fill(t_queue_with(T_IN_ORDER));
  t_wait_all(AFTER_EACH(T_COUNT(events), events));
  for (size_t i = 0; i < T_COUNT(events); ++i)
    EXPECT_EQ(t_event_status(events[i]), T_COMPLETE);
}

CASE(by_release, RULE(opencl_implicit_flush),
     "Any release of a queue flushes it, not only the last") {
  const t_opencl_api *cl = t_opencl();
  t_queue queue = t_queue_with(T_IN_ORDER);
  CL_OK(cl->clRetainCommandQueue(t_native_queue(queue)));
  t_event first = unflushed_fill(queue);
  CL_OK(cl->clReleaseCommandQueue(t_native_queue(queue)));
  EXPECT(t_completes(first));
  t_event second = unflushed_fill(queue);
  t_release(queue);
  EXPECT(t_completes(second));
  t_wait(second);
}
