// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The rules that opencl_event_queries.c and opencl_event_invalid.c sweep over every command, for
// buffer transfers alone. A driver's known failure in a rarer command leaves these cases passing.
#include <syclit/opencl_commands.h>

static bool is_transfer(cl_command_type type) {
  return type == CL_COMMAND_READ_BUFFER || type == CL_COMMAND_WRITE_BUFFER ||
         type == CL_COMMAND_COPY_BUFFER || type == CL_COMMAND_FILL_BUFFER;
}

CASE(command_type, RULE(opencl_event_info), "A transfer's event names its command") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  for (const t_cl_command *command = t_cl_commands(true); command->name; ++command) {
    if (!is_transfer(command->type))
      continue;
    ROW("%s", command->name);
    cl_event event = NULL;
    cl_command_type type = 0;
    CL_OK(t_cl_enqueue(command, queue, (t_cl_order){.event = &event}));
    t_wait(t_cl_keep(event));
    CL_OK(t_opencl()->clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL));
    EXPECT_EQ(type, command->type);
  }
}

CASE(count_without_list, RULE(opencl_wait_list), "A transfer with a count and no list is refused") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  for (const t_cl_command *command = t_cl_commands(true); command->name; ++command) {
    if (!is_transfer(command->type))
      continue;
    ROW("%s", command->name);
    EXPECT_CL(CL_INVALID_EVENT_WAIT_LIST,
              t_cl_enqueue(command, queue, (t_cl_order){1, NULL, NULL, CL_FALSE}));
  }
}
