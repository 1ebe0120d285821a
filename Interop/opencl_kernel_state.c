// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A kernel object holds its arguments, and shares them with no other.
#include "opencl_program.h"

static t_mem set_pair(cl_kernel pair, int high, int low) {
  SET(pair, 2, int, low);
  SET(pair, 1, int, high);
  return bind_buffer(pair, 0, sizeof(int));
}

static void expect_stores(cl_kernel pair, t_mem out, int value) {
  t_write(out, &(int){-1});
  CL_OK(run_group(pair, 1));
  EXPECT_EACH(out, int, value);
}

CASE(arguments_persist, RULE(kernel_state),
     "An argument is copied, and lasts until it is set again") {
  cl_kernel pair = kernel_of(shared_program(), "pair");
  t_mem out = set_pair(pair, 1, 2);
  for (int launch = 0; launch < 3; ++launch)
    expect_stores(pair, out, 1002);
  int value = 3;
  CL_OK(CL->clSetKernelArg(pair, 2, sizeof value, &value));
  *(volatile int *)&value = 4;
  expect_stores(pair, out, 1003);
  SET(pair, 1, int, 5);
  SET(pair, 1, int, 6);
  expect_stores(pair, out, 6003);
  expect_stores(pair, bind_buffer(pair, 0, sizeof(int)), 6003);
}

CASE(kernels_are_independent, RULE(kernel_state), "Two kernels of one function share no argument") {
  cl_program program = shared_program();
  cl_kernel first = kernel_of(program, "pair"), second = kernel_of(program, "pair");
  t_mem first_out = set_pair(first, 1, 2);
  EXPECT_CL(CL_INVALID_KERNEL_ARGS, run_group(second, 1));
  t_mem second_out = set_pair(second, 3, 4);
  expect_stores(first, first_out, 1002);
  expect_stores(second, second_out, 3004);
}

CASE(clone_copies_arguments, RULE(kernel_clone),
     "A clone starts with the original's arguments, and then neither changes the other") {
  require_version(21);
  cl_kernel original = kernel_of(shared_program(), "pair");
  t_mem out = set_pair(original, 1, 2);
  cl_kernel clone = own_kernel(MAKE(clCloneKernel, original));
  SET(original, 1, int, 3);
  expect_stores(clone, out, 1002);
  SET(clone, 2, int, 4);
  expect_stores(original, out, 3002);
  expect_stores(clone, out, 1004);
}

static bool is_from_3_1(void) {
  return strcmp(TEXT(PLATFORM, the_platform(), CL_PLATFORM_VERSION), "OpenCL 3.1") >= 0;
}

CASE(wrong_arguments, RULE(argument_errors),
     "An argument of the wrong index, size or value is refused and changes nothing") {
  cl_program program = shared_program();
  cl_kernel pair = kernel_of(program, "pair"), spaces = kernel_of(program, "spaces");
  t_mem out = set_pair(pair, 1, 2);
  const cl_mem other[2] = {t_native_buffer(t_array(T_BUFFER, int, 1))};
  const struct {
    const char *name;
    cl_int code;
    cl_uint index;
    cl_kernel kernel;
    size_t size;
    const void *value;
  } slips[] = {
      {"one past the last index", CL_INVALID_ARG_INDEX, 3, pair, sizeof(int), other},
      {"an index past 16 bits", CL_INVALID_ARG_INDEX, 65537, pair, sizeof(int), other},
      {"a short value", CL_INVALID_ARG_SIZE, 1, pair, sizeof(short), other},
      {"a long value", CL_INVALID_ARG_SIZE, 1, pair, sizeof(cl_long), other},
      {"two buffers", CL_INVALID_ARG_SIZE, 0, pair, sizeof other, other},
      {"a null value", CL_INVALID_ARG_VALUE, 1, pair, sizeof(int), NULL},
      {"a value for local memory", CL_INVALID_ARG_VALUE, 2, spaces, sizeof(int), other},
  };
  for (size_t i = 0; i < T_COUNT(slips); ++i) {
    ROW("%s", slips[i].name);
    if (slips[i].code == CL_INVALID_ARG_VALUE && is_from_3_1())
      t_skip("OpenCL 3.1 lists no error for this");
    EXPECT_CL(slips[i].code,
              CL->clSetKernelArg(slips[i].kernel, slips[i].index, slips[i].size, slips[i].value));
  }
  expect_stores(pair, out, 1002);
}

CASE(empty_local_argument, RULE(argument_errors),
     "Local memory of size 0 is accepted, as in OpenCL 3.1, or refused for its size before that") {
  cl_kernel spaces = kernel_of(shared_program(), "spaces");
  EXPECT_CL_AMONG(CL->clSetKernelArg(spaces, 2, 0, NULL), CL_SUCCESS,
                  is_from_3_1() ? CL_SUCCESS : CL_INVALID_ARG_SIZE);
}

CASE(launch_outlives_kernel, RULE(kernel_lifetime),
     "A kernel works after its program is released, and a launch after its kernel is") {
  t_scope scope = t_scope_begin();
  cl_kernel pair = MAKE(clCreateKernel, shared_program(), "pair");
  t_scope_end(scope);
  t_mem out = set_pair(pair, 7, 8), spin = t_upload(T_SCRATCH(int, 2), 2 * sizeof(int));
  t_queue queue = t_queue_with(T_IN_ORDER);
  // Nothing may be released while a user event is pending, so a slow kernel goes first instead.
  t_launch(queue, "core.slow", RANGE(1), ARGS(spin, 500000U), NOW);
  CL_OK(CL->clEnqueueTask(t_native_queue(queue), pair, 0, NULL, NULL));
  release_kernel(pair);
  t_finish(queue);
  EXPECT_EACH(out, int, 7008);
}
