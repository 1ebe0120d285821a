// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// All of OpenCL's profiling times, and when there are none.
#include <syclit/opencl_commands.h>

static cl_int ask(cl_event event, cl_profiling_info name) {
  return t_opencl()->clGetEventProfilingInfo(event, name, sizeof(cl_ulong), &(cl_ulong){0}, NULL);
}

// A time of which only half was written stays near the top of the range.
static cl_ulong time_of(cl_event event, cl_profiling_info name) {
  cl_ulong time = UINT64_MAX, again = 0;
  size_t size = 0;
  CL_OK(t_opencl()->clGetEventProfilingInfo(event, name, sizeof time, &time, &size));
  CL_OK(t_opencl()->clGetEventProfilingInfo(event, name, sizeof again, &again, NULL));
  EXPECT_EQ(size, sizeof time);
  EXPECT_EQ(again, time);
  return time;
}

static cl_event finished_fill(t_queue queue) {
  t_event filled = t_fill(queue, t_array(T_BUFFER, int, 1), int, 0, NOW);
  t_wait(filled);
  return t_native_event(filled);
}

CASE(each_command, RULE(profiling_times), "Each command's times follow its states, on one clock") {
  t_queue queue = t_queue_with(T_PROFILED | T_IN_ORDER);
  int version = t_cl_device_version();
  cl_profiling_info last = version >= 20 ? CL_PROFILING_COMMAND_COMPLETE : CL_PROFILING_COMMAND_END;
  FOR_EACH_CL_ROW (command, t_cl_commands(true)) {
    if (command->type == CL_COMMAND_SVM_FREE && version < 30)
      t_skip("this command need not have times before OpenCL 3.0");
    t_scope scope = t_scope_begin();
    cl_event before = finished_fill(queue), event = NULL;
    CL_OK(t_cl_enqueue(command, queue, (t_cl_order){.event = &event}));
    t_wait(t_cl_keep(event));
    cl_ulong earlier = time_of(before, CL_PROFILING_COMMAND_QUEUED);
    for (cl_profiling_info name = CL_PROFILING_COMMAND_QUEUED; name <= last; ++name) {
      cl_ulong time = time_of(event, name);
      EXPECT_THAT(time >= earlier, "time %#x is %lld ns before the one that it follows", name,
                  (long long)(earlier - time));
      earlier = time;
    }
    EXPECT_LE(earlier, time_of(finished_fill(queue), last));
    t_scope_end(scope);
  }
}

CASE(queued_when_enqueued, RULE(profiling_times),
     "A held command was queued when it was enqueued, not when it could start") {
  t_queue queue = t_queue_with(T_PROFILED);
  t_mem buffer = t_array(T_BUFFER, int, 1);
  t_gate gate = t_gate_closed();
  t_event held = t_fill(queue, buffer, int, 0, AFTER(gate.event));
  t_sleep_ms(5);
  t_gate_open(gate);
  t_wait(held);
  cl_event event = t_native_event(held);
  EXPECT_GE(time_of(event, CL_PROFILING_COMMAND_START),
            time_of(event, CL_PROFILING_COMMAND_QUEUED) + 4000000);
}

CASE(resolution, RULE(profiling_times), "The clock is not far coarser than the device says") {
  enum { COARSE_NS = 100000 };
  size_t resolution = 0;
  CL_OK(t_opencl()->clGetDeviceInfo(t_native_device(), CL_DEVICE_PROFILING_TIMER_RESOLUTION,
                                    sizeof resolution, &resolution, NULL));
  if (resolution > COARSE_NS / 10)
    t_skip("the device's clock is coarse");
  t_queue queue = t_queue_with(T_PROFILED);
  cl_ulong first = time_of(finished_fill(queue), CL_PROFILING_COMMAND_END), rest = 0;
  for (int attempt = 0; attempt < 50 && rest == 0; ++attempt)
    rest = (time_of(finished_fill(queue), CL_PROFILING_COMMAND_END) - first) % COARSE_NS;
  EXPECT_NE(rest, 0);
}

CASE(not_available, RULE(profiling_refused),
     "A held command, a user event and a queue that is not profiled have no times") {
  t_queue profiled = t_queue_with(T_PROFILED);
  cl_event unprofiled = finished_fill(t_queue_new());
  t_gate opened = t_gate_closed(), closed = t_gate_closed();
  t_gate_open(opened);
  cl_event held = t_native_event(t_marker(profiled, AFTER(closed.event)));
  for (cl_uint name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_END; ++name) {
    ROW("time %#x", name);
    EXPECT_CL(CL_PROFILING_INFO_NOT_AVAILABLE, ask(unprofiled, name));
    EXPECT_CL(CL_PROFILING_INFO_NOT_AVAILABLE, ask(t_native_event(opened.event), name));
    EXPECT_CL(CL_PROFILING_INFO_NOT_AVAILABLE, ask(held, name));
  }
}

CASE(invalid, RULE(profiling_refused), "An unknown time, or too little room, is refused") {
  cl_event event = finished_fill(t_queue_with(T_PROFILED));
  EXPECT_CL(CL_INVALID_VALUE, ask(event, CL_MEM_SIZE));
  EXPECT_CL(CL_INVALID_VALUE, t_opencl()->clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END,
                                                                  7, &(cl_ulong){0}, NULL));
}
