// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// What clGetEventInfo says.
#include <string.h>
#include <syclit/opencl_commands.h>

static void expect_info(cl_event event, cl_event_info name, const void *expected, size_t size) {
  uint64_t value[2] = {UINT64_MAX, UINT64_MAX};
  size_t reported = 0;
  CL_OK(t_opencl()->clGetEventInfo(event, name, sizeof value, value, &reported));
  EXPECT_THAT(reported == size && memcmp(value, expected, size) == 0,
              "query %#x: expected another value of %zu bytes, actual %zu bytes", name, size,
              reported);
}

static void expect_owners(cl_event event, cl_command_queue queue) {
  cl_context context = t_native_context(t_context_current());
  expect_info(event, CL_EVENT_COMMAND_QUEUE, (void *)&queue, sizeof(cl_command_queue));
  expect_info(event, CL_EVENT_CONTEXT, (void *)&context, sizeof(cl_context));
}

static cl_uint number(cl_event event, cl_event_info name) {
  cl_uint value = 0;
  CL_OK(t_opencl()->clGetEventInfo(event, name, sizeof value, &value, NULL));
  return value;
}

CASE(each_command, RULE(opencl_event_info), "An event names its command, queue and context") {
  t_queue queues[] = {t_queue_with(T_IN_ORDER), t_queue_new()};
  FOR_EACH_CL_ROW (command, t_cl_commands(true)) {
    for (cl_bool blocking = 0; blocking <= command->can_block; ++blocking) {
      t_scope scope = t_scope_begin();
      t_queue queue = queues[(command->type + blocking) % 2];
      cl_event event = NULL;
      CL_OK(t_cl_enqueue(command, queue, (t_cl_order){.event = &event, .blocking = blocking}));
      t_wait(t_cl_keep(event));
      if (command->type != CL_COMMAND_SVM_MIGRATE_MEM || t_cl_device_version() >= 30)
        EXPECT_EQ(number(event, CL_EVENT_COMMAND_TYPE), command->type);
      expect_owners(event, t_native_queue(queue));
      t_scope_end(scope);
    }
  }
}

CASE(user_event, RULE(opencl_event_info), "A user event has a context and no queue") {
  t_context_new();
  cl_event event = t_native_event(t_gate_closed().event);
  EXPECT_EQ(number(event, CL_EVENT_COMMAND_TYPE), CL_COMMAND_USER);
  expect_owners(event, NULL);
}

CASE(references, RULE(opencl_event_info), "An event lasts until its last reference is released") {
  enum { REFERENCES = 300 };
  const t_opencl_api *cl = t_opencl();
  cl_event event = t_cl_user_event();
  CL_OK(cl->clSetUserEventStatus(event, CL_COMPLETE));
  for (int i = 0; i < REFERENCES; ++i)
    CL_OK(cl->clRetainEvent(event));
  EXPECT_GT(number(event, CL_EVENT_REFERENCE_COUNT), REFERENCES);
  for (int i = 0; i < REFERENCES; ++i)
    CL_OK(cl->clReleaseEvent(event));
  EXPECT_GE(number(event, CL_EVENT_REFERENCE_COUNT), 1);
  EXPECT_EQ(t_cl_status(event), CL_COMPLETE);
}

CASE(invalid, RULE(opencl_event_info), "An unknown query, or too little room, is refused") {
  const t_opencl_api *cl = t_opencl();
  cl_event event = t_native_event(t_gate_closed().event);
  uint64_t value = 0;
  size_t size = 0;
  EXPECT_CL(CL_INVALID_VALUE, cl->clGetEventInfo(event, CL_MEM_SIZE, sizeof value, &value, NULL));
  EXPECT_CL(CL_INVALID_VALUE, cl->clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, 3, &value, NULL));
  EXPECT_CL(CL_SUCCESS, cl->clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, 0, NULL, &size));
  EXPECT_EQ(size, sizeof(cl_command_type));
}
