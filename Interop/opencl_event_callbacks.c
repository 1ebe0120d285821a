// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Event callbacks. A driver may call them from any thread, at any time after the status is reached.
#include <syclit/opencl_commands.h>

static const cl_int statuses[] = {CL_SUBMITTED, CL_RUNNING, CL_COMPLETE};

static t_cl_calls *on_status(t_event event, cl_int status) {
  t_cl_calls *calls = T_SCRATCH(t_cl_calls, 1);
  CL_OK(t_opencl()->clSetEventCallback(t_native_event(event), status, t_cl_note_call, calls));
  return calls;
}

static void expect_one_call(t_cl_calls *calls, t_event event, cl_int status) {
  ASSERT(EXPECT_EQ(t_cl_await_call(calls), 1));
  EXPECT_EQ(calls->status, status);
  EXPECT(calls->event == t_native_event(event));
}

CASE(each_status, RULE(opencl_callback),
     "Each command calls back once for each status, and not before it has reached that") {
  const t_cl_command *commands = t_cl_commands(true);
  t_queue queue = t_queue_new();
  FOR_EACH_CL_ROW (command, commands) {
    t_scope scope = t_scope_begin();
    t_gate gate = t_gate_closed();
    cl_event held = t_native_event(gate.event), native = NULL;
    CL_OK(t_cl_enqueue(command, queue, (t_cl_order){1, &held, &native, CL_FALSE}));
    t_event event = t_cl_keep(native);
    t_cl_calls *calls[T_COUNT(statuses)];
    for (size_t i = 0; i < T_COUNT(statuses); ++i)
      calls[i] = on_status(event, statuses[i]);
    EXPECT_HELD(event);
    EXPECT_EQ(calls[1]->count, 0);
    EXPECT_EQ(calls[2]->count, 0);
    t_gate_open(gate);
    t_finish(queue);
    for (size_t i = 0; i < T_COUNT(statuses); ++i)
      expect_one_call(calls[i], event, statuses[i]);
    t_scope_end(scope);
  }
}

CASE(set_late, RULE(opencl_callback),
     "A callback that is set after its status was passed is called") {
  t_event filled = t_fill(t_queue_new(), t_array(T_BUFFER, int, 1), int, 1, NOW);
  t_wait(filled);
  for (size_t i = 0; i < T_COUNT(statuses); ++i) {
    ROW("status %d", statuses[i]);
    expect_one_call(on_status(filled, statuses[i]), filled, statuses[i]);
  }
}

CASE(many, RULE(opencl_callback),
     "Each of many callbacks on one event is called with its own data") {
  t_cl_calls *calls[70];
  t_gate gate = t_gate_closed();
  for (size_t i = 0; i < T_COUNT(calls); ++i)
    calls[i] = on_status(gate.event, CL_COMPLETE);
  EXPECT_EQ(calls[0]->count, 0);
  t_gate_open(gate);
  for (size_t i = 0; i < T_COUNT(calls); ++i) {
    t_row("callback %zu", i);
    expect_one_call(calls[i], gate.event, CL_COMPLETE);
  }
}

CASE(event_released, RULE(opencl_callback),
     "A callback comes though its event was released and nobody waits, and finds the data there") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem buffer = t_array(T_BUFFER, int, 64), seen = t_array(T_PLAIN, int, 64);
  t_gate gate = t_gate_closed();
  t_fill(queue, buffer, int, 5, AFTER(gate.event));
  t_event read = t_copy(queue, seen, buffer, NOW);
  t_cl_calls *calls = on_status(read, CL_COMPLETE);
  t_release(read);
  t_flush(queue);
  t_gate_open(gate);
  EXPECT_EQ(t_cl_await_call(calls), 1);
  EXPECT_EACH(seen, int, 5);
}

CASE(invalid, RULE(opencl_callback),
     "A callback needs a function and a status that has callbacks") {
  const t_opencl_api *cl = t_opencl();
  cl_event event = t_native_event(t_gate_closed().event);
  t_cl_calls *calls = T_SCRATCH(t_cl_calls, 1);
  EXPECT_CL(CL_INVALID_VALUE, cl->clSetEventCallback(event, CL_COMPLETE, NULL, NULL));
  EXPECT_CL(CL_INVALID_VALUE, cl->clSetEventCallback(event, CL_QUEUED, t_cl_note_call, calls));
  EXPECT_CL(CL_INVALID_VALUE, cl->clSetEventCallback(event, -1, t_cl_note_call, calls));
}
