// REQUIRES: opencl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// OpenCL's handles, taken out of our objects.
#include "opencl_query.h"

CASE(device_is_the_same, RULE(opencl_handles),
     "A device's handle has the device's name and limits") {
  const t_device_info *ours = t_device();
  cl_device_id device = the_device();
  EXPECT_TEXT(TEXT(DEVICE, device, CL_DEVICE_NAME), ours->name);
  EXPECT_EQ(ANSWER(cl_uint, DEVICE, device, CL_DEVICE_MAX_COMPUTE_UNITS), ours->compute_units);
  EXPECT_EQ(ANSWER(size_t, DEVICE, device, CL_DEVICE_MAX_WORK_GROUP_SIZE), ours->max_group_size);
  EXPECT_EQ(ANSWER(cl_ulong, DEVICE, device, CL_DEVICE_LOCAL_MEM_SIZE), ours->local_bytes);
  EXPECT_EQ(ANSWER(size_t, DEVICE, device, CL_DEVICE_MAX_PARAMETER_SIZE),
            ours->max_parameter_bytes);
}

CASE(queue_is_in_its_context, RULE(opencl_handles),
     "A queue's handle is in its own context, on its device, and the same each time") {
  cl_context shared = the_context();
  t_context_new();
  t_queue queue = t_queue_with(T_IN_ORDER);
  cl_command_queue native = t_native_queue(queue);
  EXPECT(the_context() != shared);
  EXPECT(ANSWER(cl_context, QUEUE, native, CL_QUEUE_CONTEXT) == the_context());
  EXPECT(ANSWER(cl_device_id, QUEUE, native, CL_QUEUE_DEVICE) == the_device());
  EXPECT(t_native_queue(queue) == native);
}

CASE(event_follows_its_command, RULE(opencl_handles),
     "A wait on an event's handle is a wait for our command") {
  t_mem data = t_upload(T_SCRATCH(int, 64), 64 * sizeof(int));
  t_queue queue = t_queue_new();
  t_gate gate = t_gate_closed();
  t_event set = t_launch(queue, "core.set", RANGE(64), ARGS(data, 5), AFTER(gate.event));
  cl_event native = t_native_event(set);
  EXPECT_HELD(set);
  EXPECT_GT(ANSWER(cl_int, EVENT, native, CL_EVENT_COMMAND_EXECUTION_STATUS), CL_COMPLETE);
  t_gate_open_later(gate);
  CL_OK(CL->clWaitForEvents(1, &native));
  EXPECT(t_gate_is_open(gate));
  EXPECT_EACH(data, int, 5);
}

CASE(asking_leaves_counts_alone, RULE(opencl_ownership),
     "Taking a handle and giving it back leaves its count of references as it was") {
  t_context context = t_context_new();
  t_queue queue = t_queue_with(T_IN_ORDER);
  cl_command_queue native = t_native_queue(queue);
  cl_uint of_queue = ANSWER(cl_uint, QUEUE, native, CL_QUEUE_REFERENCE_COUNT);
  cl_uint of_context = ANSWER(cl_uint, CONTEXT, the_context(), CL_CONTEXT_REFERENCE_COUNT);
  t_native_queue(queue);
  t_native_context(context);
  EXPECT_EQ(ANSWER(cl_uint, QUEUE, native, CL_QUEUE_REFERENCE_COUNT), of_queue);
  EXPECT_EQ(ANSWER(cl_uint, CONTEXT, the_context(), CL_CONTEXT_REFERENCE_COUNT), of_context);
}

CASE(retained_handles_outlive_ours, RULE(opencl_ownership),
     "A retained queue and context still work when ours are gone") {
  t_scope scope = t_scope_begin();
  t_context_new();
  cl_context context = the_context();
  cl_command_queue queue = t_native_queue(t_queue_with(T_IN_ORDER));
  CL_OK(CL->clRetainContext(context));
  CL_OK(CL->clRetainCommandQueue(queue));
  t_scope_end(scope);
  own_context(context);
  own_queue(queue);
  int in = 77, out = 0;
  cl_mem buffer = own_buffer(MAKE(clCreateBuffer, context, CL_MEM_COPY_HOST_PTR, sizeof in, &in));
  CL_OK(CL->clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof out, &out, 0, NULL, NULL));
  EXPECT_EQ(out, in);
}
