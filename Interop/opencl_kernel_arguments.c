// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Arguments that only OpenCL C has, and arguments at the device's limits.
#include "opencl_program.h"

#include <stdio.h>

CASE(vector_arguments, RULE(value_arguments), "Vectors of each width arrive whole") {
  struct {
    cl_ulong16 b;
    cl_uint8 e;
    cl_float4 d;
    cl_short3 c;
  } in = {.d = {{1.5F, -2.25F, 1e30F, 0.1F}}};
  t_pattern(&in, 160, 2, 0);
  t_pattern(&in.c, sizeof in.c, 3, 0);
  cl_kernel kernel = kernel_of(shared_program(), "vectors");
  t_mem out = bind_buffer(kernel, 0, 184);
  SET(kernel, 1, cl_char2, {-5, 77});
  CL_OK(CL->clSetKernelArg(kernel, 2, sizeof in.b, &in.b));
  CL_OK(CL->clSetKernelArg(kernel, 3, sizeof in.c, &in.c));
  CL_OK(CL->clSetKernelArg(kernel, 4, sizeof in.d, &in.d));
  CL_OK(CL->clSetKernelArg(kernel, 5, sizeof in.e, &in.e));
  CL_OK(run_group(kernel, 1));
  EXPECT_ARRAY(t_slice(out, 0, 182), uint8_t, &in);
  EXPECT_ARRAY(t_slice(out, 182, 2), int8_t, ((int8_t[]){-5, 77}));
}

// The kernel copies a constant table to local memory, fills a local array of its own from the
// program's constants, and folds both.
static void expect_folded(cl_kernel spaces, cl_uint count) {
  t_row("%u elements", count);
  static const int primes[] = {2, 3, 5, 7};
  t_mem out = bind_buffer(spaces, 0, 4 * sizeof(int));
  const int *table = t_download(bind_buffer(spaces, 1, count * sizeof(int)));
  CL_OK(CL->clSetKernelArg(spaces, 2, count * sizeof(int), NULL));
  SET(spaces, 3, cl_uint, count);
  CL_OK(run_group(spaces, 4));
  int expected[4] = {0};
  for (cl_uint i = 0; i < count; ++i)
    expected[3 - i % 4] ^= table[i];
  for (int i = 0; i < 256; ++i)
    expected[3 - i % 4] ^= primes[i % 4] * i;
  EXPECT_ARRAY(out, int, expected);
}

CASE(
    constant_and_static_local, RULE(address_spaces),
    "Constant arguments and variables, and static and given local arrays, all keep their own data") {
  cl_kernel spaces = kernel_of(shared_program(), "spaces");
  expect_folded(spaces, 5);
  expect_folded(spaces, 4099);
}

CASE(local_use_is_reported, RULE(kernel_queries),
     "A kernel's local memory counts its own arrays and the size last given") {
  cl_kernel spaces = kernel_of(shared_program(), "spaces");
  const size_t fixed = 256 * sizeof(int), given[] = {4, 20000, 260};
  EXPECT_GE(ANSWER(cl_ulong, GROUP, spaces, CL_KERNEL_LOCAL_MEM_SIZE), fixed);
  for (size_t i = 0; i < T_COUNT(given); ++i) {
    CL_OK(CL->clSetKernelArg(spaces, 2, given[i], NULL));
    EXPECT_GE(ANSWER(cl_ulong, GROUP, spaces, CL_KERNEL_LOCAL_MEM_SIZE), fixed + given[i]);
  }
}

CASE(largest_parameters, RULE(parameter_limit),
     "Arguments as large as the device reports, to the last byte, arrive") {
  // Some devices report a megabyte or more, which would take their compilers too long.
  size_t limit = t_device()->max_parameter_bytes < 32768 ? t_device()->max_parameter_bytes : 32768;
  size_t size = (limit - sizeof(cl_ulong)) / 8 * 8;
  char options[32];
  snprintf(options, sizeof options, "-D SIZE=%zu", size);
  cl_program program = program_from("typedef struct { uchar bytes[SIZE]; } blob;\n"
                                    "kernel void store(global blob *out, blob in) { *out = in; }");
  cl_kernel kernel = kernel_of(built(program, options), "store");
  t_mem out = bind_buffer(kernel, 0, size);
  void *bytes = t_scratch(size);
  t_pattern(bytes, size, 2, 0);
  CL_OK(CL->clSetKernelArg(kernel, 1, size, bytes));
  CL_OK(run_group(kernel, 1));
  EXPECT_PATTERN(out, 2, 0);
}
