// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The marker, barrier and wait of OpenCL 1.1, which later versions still have.
#include <syclit/opencl_commands.h>

typedef struct work {
  t_queue queue, other;
  t_mem value, copy;
  t_gate gate;
} work;

static work work_new(void) {
  work made = {.queue = t_queue_new(),
               .other = t_queue_new(),
               .value = t_array(T_BUFFER, int, 1),
               .copy = t_array(T_BUFFER, int, 1)};
  t_write(made.value, &(int){0});
  made.gate = t_gate_closed();
  return made;
}

static void expect_copy_waits(const work *work, t_after after) {
  t_event copied = t_copy(work->queue, work->copy, work->value, after);
  EXPECT_HELD(copied);
  t_gate_open(work->gate);
  t_wait(copied);
  EXPECT_EACH(work->copy, int, 5);
}

CASE(marker, RULE(queue_marker), "clEnqueueMarker completes after all earlier commands") {
  work work = work_new();
  t_fill(work.queue, work.value, int, 5, AFTER(work.gate.event));
  cl_event marker = NULL;
  EXPECT_CL(CL_INVALID_VALUE, t_opencl()->clEnqueueMarker(t_native_queue(work.queue), NULL));
  CL_OK(t_opencl()->clEnqueueMarker(t_native_queue(work.queue), &marker));
  expect_copy_waits(&work, AFTER(t_cl_keep(marker)));
}

CASE(barrier, RULE(queue_barrier), "clEnqueueBarrier holds later commands behind earlier ones") {
  work work = work_new();
  t_fill(work.queue, work.value, int, 5, AFTER(work.gate.event));
  CL_OK(t_opencl()->clEnqueueBarrier(t_native_queue(work.queue)));
  expect_copy_waits(&work, NOW);
}

CASE(wait_for_events, RULE(queue_barrier), "clEnqueueWaitForEvents holds later commands") {
  work work = work_new();
  cl_event filled = t_native_event(t_fill(work.other, work.value, int, 5, AFTER(work.gate.event)));
  t_flush(work.other);
  CL_OK(t_opencl()->clEnqueueWaitForEvents(t_native_queue(work.queue), 1, &filled));
  expect_copy_waits(&work, NOW);
}
