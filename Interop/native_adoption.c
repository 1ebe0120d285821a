// REQUIRES: opencl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Our objects, made of OpenCL's handles. Each takes one reference of its own and gives it back.
#include "opencl_query.h"

enum { COUNT = 64 };

static cl_command_queue foreign_queue(void) {
  return own_queue(MAKE(clCreateCommandQueue, the_context(), the_device(), 0));
}

CASE(adopted_context, RULE(opencl_adoption), "An adopted context holds our queues and our work") {
  cl_context context = new_context();
  t_adopt_context(context);
  EXPECT(the_context() == context);
  t_queue queue = t_queue_new();
  EXPECT(ANSWER(cl_context, QUEUE, t_native_queue(queue), CL_QUEUE_CONTEXT) == context);
  t_mem data = t_device_array(int, COUNT);
  t_wait(t_fill(queue, data, int, 3, NOW));
  EXPECT_EACH(data, int, 3);
}

CASE(adopted_queue, RULE(opencl_adoption), "Our commands go to the adopted queue itself") {
  cl_command_queue native = foreign_queue();
  t_queue queue = t_adopt_queue(native);
  EXPECT(t_native_queue(queue) == native);
  t_mem data = t_device_array(int, COUNT);
  t_event set = t_launch(queue, "core.set", RANGE(COUNT), ARGS(data, 3), NOW);
  EXPECT(ANSWER(cl_command_queue, EVENT, t_native_event(set), CL_EVENT_COMMAND_QUEUE) == native);
  t_wait(set);
  EXPECT_EACH(data, int, 3);
}

CASE(adopted_buffer, RULE(opencl_adoption),
     "Our kernel finds the adopted buffer's data, and leaves its result there") {
  int values[COUNT] = {[COUNT - 1] = 40};
  cl_mem native =
      own_buffer(MAKE(clCreateBuffer, the_context(), CL_MEM_COPY_HOST_PTR, sizeof values, values));
  t_scope scope = t_scope_begin();
  t_mem buffer = t_adopt_buffer(native, sizeof values);
  EXPECT(t_native_buffer(buffer) == native);
  t_wait(t_launch(t_queue_new(), "core.add", RANGE(COUNT), ARGS(buffer, 2), NOW));
  t_scope_end(scope);
  CL_OK(CL->clEnqueueReadBuffer(foreign_queue(), native, CL_TRUE, 0, sizeof values, values, 0, NULL,
                                NULL));
  EXPECT_EQ(values[0], 2);
  EXPECT_EQ(values[COUNT - 1], 42);
}

// The test holds a second reference, so that one release too many shows and frees nothing.
#define EXPECT_RETURNED(kind, native, name, retain, release, adopt)                                \
  do {                                                                                             \
    t_row("%s", #name);                                                                            \
    CL_OK(CL->retain(native));                                                                     \
    cl_uint before = ANSWER(cl_uint, kind, native, name);                                          \
    t_scope scope = t_scope_begin();                                                               \
    adopt;                                                                                         \
    EXPECT_GT(ANSWER(cl_uint, kind, native, name), before);                                        \
    t_scope_end(scope);                                                                            \
    if (EXPECT_EQ(ANSWER(cl_uint, kind, native, name), before))                                    \
      CL_OK(CL->release(native));                                                                  \
  } while (0)

CASE(references_are_returned, RULE(opencl_ownership),
     "Adopting retains a context, queue, event or buffer, and releasing ours undoes just that") {
  cl_command_queue queue = foreign_queue();
  EXPECT_RETURNED(QUEUE, queue, CL_QUEUE_REFERENCE_COUNT, clRetainCommandQueue,
                  clReleaseCommandQueue, t_adopt_queue(queue));
  cl_event event = own_event(MAKE(clCreateUserEvent, the_context()));
  CL_OK(CL->clSetUserEventStatus(event, CL_COMPLETE));
  EXPECT_RETURNED(EVENT, event, CL_EVENT_REFERENCE_COUNT, clRetainEvent, clReleaseEvent,
                  t_adopt_event(event));
  cl_mem buffer = own_buffer(MAKE(clCreateBuffer, the_context(), CL_MEM_READ_WRITE, 64, NULL));
  EXPECT_RETURNED(MEMORY, buffer, CL_MEM_REFERENCE_COUNT, clRetainMemObject, clReleaseMemObject,
                  t_adopt_buffer(buffer, 64));
  cl_context context = new_context();
  EXPECT_RETURNED(CONTEXT, context, CL_CONTEXT_REFERENCE_COUNT, clRetainContext, clReleaseContext,
                  t_adopt_context(context));
}
