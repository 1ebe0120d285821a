// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The wait list of each enqueue call, including those that SYCL has no command for.
#include <syclit/opencl_commands.h>

CASE(honoured, RULE(depends_on),
     "Each call waits for each entry of a list that the caller overwrites at once") {
  const t_cl_command *commands = t_cl_commands(true);
  t_queue queue = t_queue_new();
  cl_event complete = t_cl_user_event();
  CL_OK(t_opencl()->clSetUserEventStatus(complete, CL_COMPLETE));
  FOR_EACH_CL_ROW (command, commands) {
    for (size_t position = 0; position < 2; ++position) {
      t_scope scope = t_scope_begin();
      t_gate gate = t_gate_closed();
      cl_event list[] = {complete, complete}, event = NULL;
      list[position] = t_native_event(gate.event);
      CL_OK(t_cl_enqueue(command, queue, (t_cl_order){2, list, &event, CL_FALSE}));
      list[position] = complete;
      EXPECT_HELD(t_cl_keep(event));
      t_scope_end(scope);
    }
  }
}

CASE(in_order, RULE(in_order), "Each call keeps its place in an in-order queue") {
  const t_cl_command *commands = t_cl_commands(true);
  t_queue queue = t_queue_with(T_IN_ORDER);
  FOR_EACH_CL_ROW (command, commands) {
    t_scope scope = t_scope_begin();
    t_gate gate = t_gate_closed();
    t_marker(queue, AFTER(gate.event));
    cl_event event = NULL;
    CL_OK(t_cl_enqueue(command, queue, (t_cl_order){.event = &event}));
    EXPECT_HELD(t_cl_keep(event));
    t_scope_end(scope);
  }
}

CASE(blocking, RULE(blocking_order), "Each blocking call returns with its command complete") {
  const t_cl_command *commands = t_cl_commands(false);
  t_queue queue = t_queue_new();
  for (const t_cl_command *command = commands; command->name; ++command) {
    if (!command->can_block)
      continue;
    ROW("%s", command->name);
    t_scope scope = t_scope_begin();
    t_gate gate = t_gate_closed();
    cl_event held = t_native_event(gate.event), event = NULL;
    t_gate_open_later(gate);
    CL_OK(t_cl_enqueue(command, queue, (t_cl_order){1, &held, &event, CL_TRUE}));
    EXPECT(t_gate_is_open(gate));
    t_cl_keep(event);
    EXPECT_EQ(t_cl_status(event), CL_COMPLETE);
    t_scope_end(scope);
  }
}
