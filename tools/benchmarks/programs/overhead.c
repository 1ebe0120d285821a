// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Nanoseconds for one call, made in three ways. The commands wait behind a gate, so the driver's
// threads take no part, and the least time of many batches leaves out the rest of the machine.
#include "figures.h"

#include <syclit/opencl.h>

#include <CL/cl_icd.h>
#include <math.h>

enum { BATCH = 50, BATCHES = 300, ITEMS = 64 };
typedef enum way { BARE, HOOKED, OURS, WAYS } way;

typedef struct setting {
  t_queue queue;
  t_mem data;
  t_event gate;
  cl_command_queue native_queue;
  cl_mem native_data;
  cl_event native_gate;
  cl_kernel kernel;
  const t_opencl_api *loader;
  const cl_icd_dispatch *driver; // Its own entry points, beneath the loader and the hooks.
} setting;

#define CALL(name, ...) CL_OK((how == BARE ? at->driver->name : at->loader->name)(__VA_ARGS__))

static void query(const setting *at, way how, cl_event *made) {
  cl_int status = 0;
  *made = NULL;
  if (how == OURS)
    t_event_status(at->gate);
  else
    CALL(clGetEventInfo, at->native_gate, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
         NULL);
}

static void fill(const setting *at, way how, cl_event *made) {
  if (how == OURS)
    t_fill(at->queue, at->data, int, 1, NOW);
  else
    CALL(clEnqueueFillBuffer, at->native_queue, at->native_data, &(int){1}, sizeof(int), 0,
         at->data.size, 0, NULL, made);
}

static void launch(const setting *at, way how, cl_event *made) {
  if (how == OURS) {
    t_launch(at->queue, "core.set", RANGE(ITEMS), ARGS(at->data, 1), NOW);
    return;
  }
  CALL(clSetKernelArg, at->kernel, 0, sizeof(cl_mem), &at->native_data);
  CALL(clSetKernelArg, at->kernel, 1, sizeof(int), &(int){1});
  CALL(clSetKernelArg, at->kernel, 2, 1, "");
  CALL(clEnqueueNDRangeKernel, at->native_queue, at->kernel, 1, NULL, &(size_t){ITEMS}, NULL, 0,
       NULL, made);
}

typedef void call(const setting *at, way how, cl_event *made);

static double time_batch(setting at, call *make, way how) {
  t_scope scope = t_scope_begin();
  at.gate = t_gate_closed().event;
  at.native_gate = t_native_event(at.gate);
  t_marker(at.queue, AFTER(at.gate));
  cl_event made[BATCH] = {0};
  uint64_t start = t_now_ns();
  for (size_t i = 0; i < BATCH; ++i)
    make(&at, how, &made[i]);
  double each = (double)(t_now_ns() - start) / BATCH;
  t_scope_end(scope);
  for (size_t i = 0; i < BATCH && made[i]; ++i)
    CL_OK(at.loader->clReleaseEvent(made[i]));
  return each;
}

static void measure(const char *name, setting at, call *make) {
  double least[WAYS] = {INFINITY, INFINITY, INFINITY};
  for (int batch = 0; batch < BATCHES; ++batch)
    for (way how = 0; how < WAYS; ++how)
      least[how] = fmin(least[how], time_batch(at, make, how));
  write_figures(name, least, WAYS);
}

CASE(calls, RULE(queue_wait), "Commands run, in whichever way they were submitted") {
  setting at = {.queue = t_queue_with(T_IN_ORDER), .data = t_array(T_BUFFER, int, ITEMS)};
  at.native_queue = t_native_queue(at.queue);
  at.native_data = t_native_buffer(at.data);
  at.kernel = t_native_kernel("core.set");
  at.loader = t_opencl();
  at.driver = *(const cl_icd_dispatch **)at.native_queue;
  measure("query", at, query);
  measure("fill", at, fill);
  measure("launch", at, launch);
  EXPECT_EACH(at.data, int, 1);
}
