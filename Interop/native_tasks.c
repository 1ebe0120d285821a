// REQUIRES: opencl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A host task that works with OpenCL's own handles.
#include "opencl_query.h"

enum { COUNT = 64 };

typedef struct seen {
  t_interop interop;
  cl_context queue_context;
  int first;
  cl_int code;
} seen;

static void note_handles(void *data, const t_interop *interop) {
  seen *it = data;
  it->interop = *interop;
  it->code = CL->clGetCommandQueueInfo(interop->queue, CL_QUEUE_CONTEXT, sizeof(cl_context),
                                       &it->queue_context, NULL);
}

// Copies the second buffer over the first, and notes its first element.
static void copy_natively(void *data, const t_interop *interop) {
  seen *it = data;
  cl_command_queue queue = interop->queue;
  cl_event copied = NULL;
  it->code = CL->clEnqueueCopyBuffer(queue, interop->memory[1], interop->memory[0], 0, 0,
                                     COUNT * sizeof(int), 0, NULL, &copied);
  if (it->code != CL_SUCCESS)
    return;
  it->code = CL->clEnqueueReadBuffer(queue, interop->memory[0], CL_TRUE, 0, sizeof(int), &it->first,
                                     1, &copied, NULL);
  CL->clReleaseEvent(copied);
}

static t_mem buffer_of(int value) {
  t_mem buffer = t_array(T_BUFFER, int, COUNT);
  t_wait(t_fill(t_queue_new(), buffer, int, value, NOW));
  return buffer;
}

CASE(task_has_our_handles, RULE(opencl_native_task),
     "A task gets our device, context and a queue") {
  seen *it = T_SCRATCH(seen, 1);
  t_wait(t_native_task(t_queue_new(), note_handles, it, NO_ARGS, NOW));
  EXPECT_CL(CL_SUCCESS, it->code);
  EXPECT(it->interop.device == the_device());
  EXPECT(it->interop.context == the_context());
  EXPECT(it->queue_context == the_context());
}

CASE(task_sees_host_data, RULE(opencl_native_task),
     "A task's handles hold their buffers' data, even if no kernel has used them") {
  int values[COUNT];
  t_pattern(values, sizeof values, 1, 0);
  t_mem to = buffer_of(0);
  t_mem from = t_allocate((t_memory_request){
      .kind = T_BUFFER, .size = sizeof values, .use = T_COPY_HOST_DATA, .host_data = values});
  seen *it = T_SCRATCH(seen, 1);
  t_wait(t_native_task(t_queue_new(), copy_natively, it, ARGS(to, from), NOW));
  EXPECT_CL(CL_SUCCESS, it->code);
  EXPECT_PATTERN(to, 1, 0);
}

// Our kernel, the native copy, our kernel.
static void expect_between_kernels(unsigned flags) {
  t_mem to = buffer_of(0), from = buffer_of(1);
  t_queue queue = t_queue_with(flags);
  bool in_order = flags & T_IN_ORDER;
  seen *it = T_SCRATCH(seen, 1);
  t_gate gate = t_gate_closed();
  t_event set = t_launch(queue, "core.set", RANGE(COUNT), ARGS(from, 5), AFTER(gate.event));
  t_event task =
      t_native_task(queue, copy_natively, it, ARGS(to, from), in_order ? NOW : AFTER(set));
  t_event added =
      t_launch(queue, "core.add", RANGE(COUNT), ARGS(to, 2), in_order ? NOW : AFTER(task));
  EXPECT_HELD(task);
  t_gate_open(gate);
  t_wait(added);
  EXPECT_CL(CL_SUCCESS, it->code);
  EXPECT_EQ(it->first, 5);
  EXPECT_EACH(to, int, 7);
}

CASE(task_between_events, RULE(opencl_native_task), "Native work in a task is ordered by events") {
  expect_between_kernels(0);
}

CASE(task_in_order, RULE(opencl_native_task), "Native work in a task keeps its place in a queue") {
  expect_between_kernels(T_IN_ORDER);
}
