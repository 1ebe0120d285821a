// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// User events.
#include <syclit/opencl_commands.h>

CASE(set_once, RULE(opencl_user_event), "A user event starts as submitted, and can be set once") {
  const t_opencl_api *cl = t_opencl();
  cl_event event = t_cl_user_event();
  EXPECT_EQ(t_cl_status(event), CL_SUBMITTED);
  EXPECT_CL(CL_SUCCESS, cl->clSetUserEventStatus(event, CL_COMPLETE));
  EXPECT_EQ(t_cl_status(event), CL_COMPLETE);
  EXPECT_CL(CL_INVALID_OPERATION, cl->clSetUserEventStatus(event, CL_COMPLETE));
  EXPECT_CL(CL_INVALID_OPERATION, cl->clSetUserEventStatus(event, -12345));
  EXPECT_EQ(t_cl_status(event), CL_COMPLETE);
  EXPECT_CL(CL_SUCCESS, cl->clWaitForEvents(1, &event));
}

CASE(invalid_status, RULE(opencl_user_event), "A user event refuses a status that is not final") {
  const t_opencl_api *cl = t_opencl();
  cl_event event = t_cl_user_event();
  for (cl_int status = CL_RUNNING; status <= CL_QUEUED + 1; ++status) {
    ROW("status %d", status);
    EXPECT_CL(CL_INVALID_VALUE, cl->clSetUserEventStatus(event, status));
    EXPECT_EQ(t_cl_status(event), CL_SUBMITTED);
  }
  EXPECT_CL(CL_SUCCESS, cl->clSetUserEventStatus(event, CL_COMPLETE));
}

CASE(not_a_user_event, RULE(opencl_user_event), "The host cannot complete a command's event") {
  t_queue queue = t_queue_new();
  t_gate gate = t_gate_closed();
  t_event marker = t_marker(queue, AFTER(gate.event));
  EXPECT_CL(CL_INVALID_EVENT,
            t_opencl()->clSetUserEventStatus(t_native_event(marker), CL_COMPLETE));
  EXPECT_HELD(marker);
}

CASE(set_before_use, RULE(opencl_user_event), "A user event that is already set holds nothing") {
  t_mem buffer = t_array(T_BUFFER, int, 64);
  t_gate gate = t_gate_closed();
  t_gate_open(gate);
  t_wait(t_fill(t_queue_new(), buffer, int, 5, AFTER(gate.event)));
  EXPECT_EACH(buffer, int, 5);
}

static void CL_CALLBACK open_next(cl_event event, cl_int status, void *gate) {
  (void)event, (void)status;
  t_gate_open(*(t_gate *)gate);
}

CASE(set_by_callback, RULE(opencl_user_event),
     "A callback can set a user event, and so start work") {
  t_queue first = t_queue_new(), second = t_queue_new();
  t_mem value = t_array(T_BUFFER, int, 1), copy = t_array(T_BUFFER, int, 1);
  t_gate start = t_gate_closed(), *relay = T_SCRATCH(t_gate, 1);
  *relay = t_gate_closed();
  t_event filled = t_fill(first, value, int, 5, AFTER(start.event));
  t_event copied = t_copy(second, copy, value, AFTER(relay->event));
  CL_OK(t_opencl()->clSetEventCallback(t_native_event(filled), CL_COMPLETE, open_next, relay));
  EXPECT_HELD(copied);
  t_gate_open(start);
  t_wait(copied);
  EXPECT_EACH(copy, int, 5);
}
