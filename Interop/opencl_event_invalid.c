// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Wait lists that are malformed, or that hold an event of another context.
#include <syclit/opencl_commands.h>

static void expect_each_refuses(cl_int error, cl_uint count, const cl_event *list) {
  t_queue queue = t_queue_with(T_IN_ORDER);
  FOR_EACH_CL_ROW (command, t_cl_commands(true)) {
    if (error == CL_INVALID_CONTEXT && command->type == CL_COMMAND_SVM_FREE) {
      t_row_left_out("OpenCL lists no error for this");
      continue;
    }
    t_scope scope = t_scope_begin();
    EXPECT_CL(error, t_cl_enqueue(command, queue, (t_cl_order){count, list, NULL, CL_FALSE}));
    t_scope_end(scope);
  }
}

static cl_event complete_event(void) {
  cl_event event = t_cl_user_event();
  CL_OK(t_opencl()->clSetUserEventStatus(event, CL_COMPLETE));
  return event;
}

static cl_event foreign_event(void) {
  t_context own = t_context_current();
  t_context_new();
  cl_event event = complete_event();
  t_context_use(own);
  return event;
}

CASE(count_without_list, RULE(opencl_wait_list), "A count with no list is refused") {
  expect_each_refuses(CL_INVALID_EVENT_WAIT_LIST, 1, NULL);
}

CASE(list_without_count, RULE(opencl_wait_list), "A list with a count of zero is refused") {
  expect_each_refuses(CL_INVALID_EVENT_WAIT_LIST, 0, (cl_event[]){complete_event()});
}

CASE(null_entry, RULE(opencl_wait_list), "A list that holds a null event is refused") {
  expect_each_refuses(CL_INVALID_EVENT_WAIT_LIST, 2, (cl_event[]){complete_event(), NULL});
}

CASE(other_context, RULE(opencl_wait_list), "An event of another context is refused") {
  expect_each_refuses(CL_INVALID_CONTEXT, 2, (cl_event[]){complete_event(), foreign_event()});
}

CASE(leaves_no_command, RULE(opencl_wait_list),
     "An out-of-order queue can be finished after it has refused a command") {
  t_queue queue = t_queue_new();
  cl_event foreign = foreign_event();
  FOR_EACH_CL_COMMAND (command, t_cl_commands(false)) {
    t_scope scope = t_scope_begin();
    t_cl_enqueue(command, queue, (t_cl_order){1, &foreign, NULL, CL_FALSE});
    EXPECT_CL(CL_SUCCESS, t_opencl()->clFinish(t_native_queue(queue)));
    t_scope_end(scope);
  }
}

CASE(host_wait, RULE(opencl_wait_list), "The host's wait refuses an empty or a mixed list") {
  const t_opencl_api *cl = t_opencl();
  cl_event own = complete_event();
  EXPECT_CL(CL_INVALID_VALUE, cl->clWaitForEvents(0, &own));
  EXPECT_CL(CL_INVALID_VALUE, cl->clWaitForEvents(1, NULL));
  EXPECT_CL(CL_INVALID_CONTEXT, cl->clWaitForEvents(2, (cl_event[]){own, foreign_event()}));
}
