// handler::set_arg, with each kind of argument and each lifetime of its object.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "set_args.h"

#include <syclit/opencl.h>

static const char *const memories[] = {"a pointer", "a null pointer", "an accessor",
                                       "a placeholder", "a default accessor"};
static const char *const settings[] = {"set_args",         "set_args of temporaries",
                                       "set_arg in order", "set_arg in reverse",
                                       "raw values",       "an enqueue function"};

static const char *source =
    "typedef struct { char tag; long wide; short taps[3]; } record;\n"
    "kernel void echo(global long *to, global const int *memory, int count, local int *first,\n"
    "    char small, local int *second, int unused, long wide, float ratio, record given) {\n"
    "  int id = get_local_id(0);\n"
    "  first[id] = id, second[id] = ~id;\n"
    "  barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  if (id != 0) return;\n"
    "  to[0] = to[1] = 0, to[2] = small, to[3] = wide, to[4] = 2 * ratio;\n"
    "  to[5] = given.tag + given.wide + given.taps[2];\n"
    "  for (int i = 0; i < count; ++i) to[0] += memory[i];\n"
    "  for (int i = 0; i < get_local_size(0); ++i) to[1] += (first[i] != i) + (second[i] != ~i);\n"
    "}\n";

static void release_program(void *program) { t_opencl()->clReleaseProgram(program); }
static void release_kernel(void *kernel) { t_opencl()->clReleaseKernel(kernel); }

static cl_kernel opencl_kernel(void) {
  const t_opencl_api *cl = t_opencl();
  cl_int error;
  cl_program program = cl->clCreateProgramWithSource(t_native_context(t_context_current()), 1,
                                                     &source, NULL, &error);
  CL_OK(error);
  t_defer(release_program, program);
  CL_OK(cl->clBuildProgram(program, 0, NULL, "", NULL, NULL));
  cl_kernel kernel = cl->clCreateKernel(program, "echo", &error);
  CL_OK(error);
  t_defer(release_kernel, kernel);
  return kernel;
}

// The launch waits behind a host task, so the runtime holds its arguments while another launch of
// the kernel sets others.
static void expect_echo(echo_launch launch) {
  t_queue queue = t_queue_new(), other = t_queue_new();
  bool is_empty = launch.memory == NO_POINTER || launch.memory == DEFAULT_ACCESSOR;
  t_mem inputs[2], results[2];
  for (int i = 0; i < 2; ++i) {
    inputs[i] = t_array(launch.memory > NO_POINTER ? T_BUFFER : T_DEVICE, int, ECHO_INPUTS);
    t_write(inputs[i], (int[ECHO_INPUTS]){i, 2, 3, 4, 5, 6, 7, 8});
    results[i] = t_upload(&(echo){-1, -1, -1, -1, -1, -1}, sizeof(echo));
  }
  t_gate gate = t_gate_of(T_GATE_HOST);
  for (int i = 0; i < 2; ++i) {
    launch.input = inputs[i], launch.to = t_pointer(results[i]);
    launch.small = -3 - i, launch.wide = (1LL << 40) + i, launch.ratio = 1.5F + i;
    launch.record = (record){i, 1LL << 33, {1, 2, 300}};
    CALL(launch_echo, i ? other : queue, launch, i ? NOW : AFTER(gate.event));
  }
  t_gate_open(gate);
  t_finish(queue);
  t_finish(other);
  for (int i = 0; i < 2; ++i) {
    int64_t expected[] = {is_empty ? 0 : 35 + i, 0,         -3 - i,
                          (1LL << 40) + i,       3 + 2 * i, (1LL << 33) + 300 + i};
    EXPECT_ARRAY(results[i], int64_t, expected);
  }
}

static void sweep(void *kernel, memory_argument memory) {
  // Each crash costs a process.
  setting last = memory == DEFAULT_ACCESSOR && !t_thorough() ? ALL_TEMPORARY : SETTING_COUNT - 1;
  for (setting how = 0; how <= last; ++how) {
    ROW("%s, by %s", memories[memory], settings[how]);
    // A free function's local accessors have one dimension.
    local_argument local = kernel ? (local_argument)(how % LOCAL_ARGUMENT_COUNT) : LOCAL_1D;
    expect_echo((echo_launch){kernel, how, memory, .local = local});
  }
}

CASE(opencl_kernel, RULE(sycl_set_arg),
     "An OpenCL kernel gets each argument as it was when it was set", NEEDS(T_OPENCL)) {
  cl_kernel kernel = opencl_kernel();
  for (memory_argument memory = 0; memory < DEFAULT_ACCESSOR; ++memory)
    sweep(kernel, memory);
}

CASE(free_function, RULE(sycl_free_function),
     "A free function kernel gets each argument as it was when it was set") {
  for (memory_argument memory = 0; memory < DEFAULT_ACCESSOR; ++memory)
    sweep(NULL, memory);
}

CASE(default_accessor, RULE(sycl_default_accessor_argument),
     "A default accessor is an argument like any other, even if it is gone before the launch",
     NEEDS(T_OPENCL)) {
  sweep(opencl_kernel(), DEFAULT_ACCESSOR);
}

CASE(default_accessor_to_function, RULE(sycl_free_function),
     "A free function kernel may be given a default accessor that is gone before the launch") {
  sweep(NULL, DEFAULT_ACCESSOR);
}
