// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Each query of a command buffer in each state, and the listed errors of the calls on a whole one.
#include "recording.h"

static void expect_answers(const char *state, void *buffer, cl_command_queue queue,
                           cl_uint number) {
  about it = {.state = state, .object = buffer, of_recording};
  IS(it, BUFFER_NUM_QUEUES, cl_uint, 1);
  IS_ARRAY(it, BUFFER_QUEUES, cl_command_queue, &queue, 1);
  IS(it, BUFFER_STATE, cl_uint, number);
  IS_AT_LEAST(it, BUFFER_REFERENCE_COUNT, cl_uint, 1);
  if (revision() >= 2)
    IS(it, BUFFER_CONTEXT, cl_context, the_context());
  IS_REFUSED(it, NO_SUCH_NAME, CL_INVALID_VALUE);
}

CASE(states, RULE(opencl_command_buffer), "A command buffer answers each query in each state") {
  cl_command_queue queue = recording_queue(the_context(), 0);
  request copy = valid_request(COPY_BUFFER);
  copy.kind = COPY_BUFFER;
  void *buffer = new_recording(queue, 0);
  CL_OK(record((place){.buffer = buffer}, &copy));
  expect_answers("a recording", buffer, queue, RECORDING);
  CL_OK(finalize(buffer));
  expect_answers("a finalized one", buffer, queue, EXECUTABLE);
  t_gate gate = t_gate_closed();
  CL_OK(submit(0, NULL, buffer, 1, &(cl_event){t_native_event(gate.event)}, NULL));
  expect_answers("a pending one", buffer, queue, PENDING);
  t_gate_open(gate);
  CL_OK(CL->clFinish(queue));
  await_executable(buffer);
  expect_answers("one that has run", buffer, queue, EXECUTABLE);
}

CASE(properties, RULE(opencl_command_buffer),
     "A command buffer reports its properties, and counts its references") {
  cl_command_queue queue = recording_queue(the_context(), 0);
  const cl_properties list[] = {BUFFER_FLAGS, 0, 0};
  void *copy = memcpy(t_scratch(sizeof list), list, sizeof list);
  about it = {.state = "a new one",
              .call = of_recording,
              .object = own_recording(check_made("creating", create_recording(1, &queue, copy)))};
  memset(copy, 0x5a, sizeof list);
  IS_ARRAY(it, BUFFER_PROPERTIES_ARRAY, cl_properties, list, 3);
  IS(it, BUFFER_REFERENCE_COUNT, cl_uint, 1);
  CL_OK(ENTRY(cl_int, clRetainCommandBufferKHR, void *)(own_recording(it.object)));
  it.state = "a retained one";
  IS(it, BUFFER_REFERENCE_COUNT, cl_uint, 2);
}

#define NOT_CREATED(condition, code, ...)                                                          \
  IN_ROW ("%s", condition)                                                                         \
  T_CHECK(refused("creating", own_recording(create_recording(__VA_ARGS__)), (cl_int[]){code}, 1))
#define LIST(...) ((const cl_properties[]){__VA_ARGS__, 0})

CASE(invalid_creation, RULE(opencl_command_buffer), "Each invalid command buffer gives its code") {
  cl_command_queue queues[] = {recording_queue(the_context(), 0), recording_queue(new_context(), 0),
                               NULL};
  NOT_CREATED("no count", CL_INVALID_VALUE, 0, queues, NULL);
  NOT_CREATED("no list", CL_INVALID_VALUE, 1, NULL, NULL);
  NOT_CREATED("a null queue", CL_INVALID_COMMAND_QUEUE, 1, queues + 2, NULL);
  NOT_CREATED("an unknown property", CL_INVALID_VALUE, 1, queues, LIST(NO_SUCH_NAME, 1));
  NOT_CREATED("an unknown flag", CL_INVALID_VALUE, 1, queues, LIST(BUFFER_FLAGS, NO_SUCH_BIT));
  NOT_CREATED("flags twice", CL_INVALID_VALUE, 1, queues, LIST(BUFFER_FLAGS, 0, BUFFER_FLAGS, 0));
  IN_ROW ("two contexts")
    T_CHECK(refused("creating", own_recording(create_recording(2, queues, NULL)),
                    (cl_int[]){CL_INVALID_CONTEXT, CL_INVALID_VALUE, INCOMPATIBLE_QUEUE}, 3));
}

#define REFUSED(condition, codes, call)                                                            \
  IN_ROW ("%s", condition)                                                                         \
  EXPECT_CL_AMONG(call, codes)

CASE(invalid_uses, RULE(opencl_command_buffer),
     "Each invalid use of a command buffer gives its code") {
  cl_command_queue own = recording_queue(the_context(), 0), twice[] = {own, own}, none = NULL;
  cl_context other = new_context();
  cl_command_queue foreign = recording_queue(other, 0);
  cl_event event = own_event(MAKE(clCreateUserEvent, other)), no_event = NULL;
  CL_OK(CL->clSetUserEventStatus(event, CL_COMPLETE));
  void *buffer = new_recording(own, 0);
  CL_OK(finalize(buffer));
  REFUSED("finalizing null", INVALID_COMMAND_BUFFER, finalize(NULL));
  REFUSED("releasing null", INVALID_COMMAND_BUFFER, release_recording(NULL));
  REFUSED("retaining null", INVALID_COMMAND_BUFFER,
          ENTRY(cl_int, clRetainCommandBufferKHR, void *)(NULL));
  REFUSED("asking null", INVALID_COMMAND_BUFFER,
          of_recording(&(about){0}, BUFFER_STATE, 0, NULL, NULL));
  REFUSED("enqueuing null", INVALID_COMMAND_BUFFER, submit(0, NULL, NULL, UNORDERED));
  if (revision() >= 1)
    REFUSED("finalizing twice", CL_INVALID_OPERATION, finalize(buffer));
  REFUSED("a recording", CL_INVALID_OPERATION, submit(0, NULL, new_recording(own, 0), UNORDERED));
  REFUSED("no queues", CL_INVALID_VALUE, submit(1, NULL, buffer, UNORDERED));
  REFUSED("no count of queues", CL_INVALID_VALUE, submit(0, &own, buffer, UNORDERED));
  REFUSED("two queues", CL_INVALID_VALUE, submit(2, twice, buffer, UNORDERED));
  REFUSED("a null queue", CL_INVALID_COMMAND_QUEUE, submit(1, &none, buffer, UNORDERED));
  REFUSED("a foreign queue", OR(CL_INVALID_CONTEXT, INCOMPATIBLE_QUEUE),
          submit(1, &foreign, buffer, UNORDERED));
  if (revision() < 6)
    REFUSED("a queue with other properties", INCOMPATIBLE_QUEUE,
            submit(1,
                   &(cl_command_queue){
                       recording_queue(the_context(), CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)},
                   buffer, UNORDERED));
  REFUSED("no events", CL_INVALID_EVENT_WAIT_LIST, submit(0, NULL, buffer, 1, NULL, NULL));
  REFUSED("no count of events", CL_INVALID_EVENT_WAIT_LIST,
          submit(0, NULL, buffer, 0, &no_event, NULL));
  REFUSED("a null event", CL_INVALID_EVENT_WAIT_LIST, submit(0, NULL, buffer, 1, &no_event, NULL));
  REFUSED("a foreign event", CL_INVALID_CONTEXT, submit(0, NULL, buffer, 1, &event, NULL));
}
