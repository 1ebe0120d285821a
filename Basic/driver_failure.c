// REQUIRES: sycl || opencl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Each driver call of an ordinary program fails in turn, once or for good. allocation_failure.c
// does the same for allocations, on more programs and on Level Zero too. Directly on OpenCL
// the subject is our own library, which shows that these cases can be passed.
#include <syclit/failures.h>

enum { COUNT = 64 };

static void read_back(t_queue queue, t_mem data, t_event last, int *result) {
  t_mem element = t_elements(data, int, 0, 1);
  t_wait(t_copy(queue, t_plain(result, sizeof *result), element, AFTER(last)));
}

static void pipeline(unsigned flags, t_memory_kind kind, int *result) {
  t_queue queue = t_queue_with(flags);
  t_mem first = t_array(kind, int, COUNT), second = t_array(kind, int, COUNT);
  t_event filled = t_fill(queue, first, int, 40, NOW);
  t_event copied = t_copy(queue, second, first, AFTER(filled));
  t_event added = t_launch(queue, "core.add", RANGE(COUNT), ARGS(second, 2), AFTER(copied));
  read_back(queue, second, added, result);
  if (flags & T_PROFILED)
    t_event_times(added);
}

static void on_usm(int *result) { pipeline(0, T_DEVICE, result); }
CASE(usm, RULE(driver_failure), "A fill, copies and a kernel on USM survive any failing call",
     NEEDS(T_USM_DEVICE)) {
  t_sweep_failures(on_usm, 42);
}

static void on_buffers(int *result) { pipeline(0, T_BUFFER, result); }
CASE(buffers, RULE(driver_failure),
     "A fill, copies and a kernel on buffers survive any failing call") {
  t_sweep_failures(on_buffers, 42);
}

static void profiled(int *result) { pipeline(T_IN_ORDER | T_PROFILED, t_device_kind(), result); }
CASE(profiled_in_order, RULE(driver_failure),
     "The commands of a profiled in-order queue survive any failing call", NEEDS(T_PROFILING)) {
  t_sweep_failures(profiled, 42);
}

static void across_queues(int *result) {
  t_queue first = t_queue_new(), second = t_queue_new();
  t_mem data = t_device_array(int, COUNT);
  t_event filled = t_fill(first, data, int, 42, NOW);
  t_event marked = t_marker(second, AFTER(filled));
  t_event fenced = t_barrier(first, AFTER(filled, marked));
  t_event_status(fenced);
  read_back(second, data, fenced, result);
}
CASE(two_queues, RULE(driver_failure),
     "A marker and a barrier between two queues survive any failing call", NEEDS(T_BARRIERS)) {
  t_sweep_failures(across_queues, 42);
}

static void add_two(void *result) { *(int *)result += 2; }
static void with_host_task(int *result) {
  t_queue queue = t_queue_new();
  t_mem data = t_device_array(int, 1);
  t_event filled = t_fill(queue, data, int, 40, NOW);
  t_event read = t_copy(queue, t_plain(result, sizeof *result), data, AFTER(filled));
  t_wait(t_host_task(queue, add_two, result, AFTER(read)));
}
CASE(host_task, RULE(driver_failure), "A host task after a copy survives any failing call") {
  t_sweep_failures(with_host_task, 42);
}

static void with_host_data(int *result) {
  t_mem data = t_allocate(
      (t_memory_request){T_BUFFER, sizeof *result, .use = T_USE_HOST_DATA, .host_data = result});
  t_queue queue = t_queue_new();
  t_event filled = t_fill(queue, data, int, 40, NOW);
  int *mapped = t_map(queue, data, T_READ_WRITE, AFTER(filled));
  if (!mapped)
    return;
  *mapped += 2;
  t_wait(t_unmap(queue, data, mapped, NOW));
}
CASE(host_data, RULE(driver_failure),
     "A host accessor and a buffer's destructor survive any failing call",
     NEEDS(T_SYCL, T_HOST_BACKED_BUFFERS)) {
  t_sweep_failures(with_host_data, 42);
}

// https://github.com/intel/llvm/issues/18888
static void in_new_context(int *result) {
  if (!t_context_new())
    return;
  t_queue queue = t_queue_new();
  t_mem data = t_device_array(int, COUNT);
  read_back(queue, data, t_launch(queue, "core.set", RANGE(COUNT), ARGS(data, 42), NOW), result);
}
CASE(first_launch, RULE(driver_failure),
     "A new context and the build of its first kernel survive any failing call", NEEDS(T_SYCL)) {
  t_sweep_failures(in_new_context, 42);
}
