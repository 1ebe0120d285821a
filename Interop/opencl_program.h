// Programs and kernels made with OpenCL's own API. Tests share two sources, since a driver's cache
// then builds each once.
#ifndef SYCLIT_INTEROP_OPENCL_PROGRAM_H
#define SYCLIT_INTEROP_OPENCL_PROGRAM_H

#include "opencl_query.h"

#define TINY_SOURCE                                                                                \
  "#ifndef VALUE\n#define VALUE 42\n#endif\n"                                                      \
  "kernel void tiny(global int *out) { *out = VALUE; }\n"

#define SHARED_SOURCE                                                                              \
  "constant int primes[] = {2, 3, 5, 7};\n"                                                        \
  "int helper(int high, int low) { return 1000 * high + low; }\n"                                  \
  "kernel void pair(global int *out, int high, int low) { *out = helper(high, low); }\n"           \
  "kernel __attribute__((reqd_work_group_size(2, 3, 1))) void pair_sized(global int *out) {}\n"    \
  "#define SEE(d) *out++ = get_global_size(d), *out++ = get_local_size(d), "                       \
  "    *out++ = get_num_groups(d), *out++ = get_global_offset(d)\n"                                \
  "kernel void shape(global ulong *out) {\n"                                                       \
  "  if (get_global_id(0) || get_global_id(1) || get_global_id(2)) return;\n"                      \
  "  *out++ = get_work_dim(), SEE(0), SEE(1), SEE(2);\n"                                           \
  "}\n"                                                                                            \
  "kernel void shape_in_loop(global ulong *out) { for (uint d = 0; d < 3; ++d) SEE(d); }\n"        \
  "kernel void spaces(global volatile int *restrict out, constant int *table,\n"                   \
  "                   local int *given, const unsigned int count) {\n"                             \
  "  local int fixed[256];\n"                                                                      \
  "  uint mine = get_local_id(0), other = 3 - mine;\n"                                             \
  "  for (uint i = mine; i < count; i += 4) given[i] = table[i];\n"                                \
  "  for (uint i = mine; i < 256; i += 4) fixed[i] = primes[mine] * i;\n"                          \
  "  barrier(CLK_LOCAL_MEM_FENCE);\n"                                                              \
  "  int sum = 0;\n"                                                                               \
  "  for (uint i = other; i < count; i += 4) sum ^= given[i];\n"                                   \
  "  for (uint i = other; i < 256; i += 4) sum ^= fixed[i];\n"                                     \
  "  out[mine] = sum;\n"                                                                           \
  "}\n"                                                                                            \
  "kernel void vectors(global uchar *out, char2 a, ulong16 b, short3 c, float4 d, uint8 e) {\n"    \
  "  vstore16(b, 0, (global ulong *)out); vstore8(e, 0, (global uint *)(out + 128));\n"            \
  "  vstore4(d, 0, (global float *)(out + 160)); vstore3(c, 0, (global short *)(out + 176));\n"    \
  "  vstore2(a, 0, (global char *)(out + 182));\n"                                                 \
  "}\n"
#define SHARED_OPTIONS "-cl-kernel-arg-info"
#define SHARED_KERNELS "pair", "pair_sized", "shape", "shape_in_loop", "spaces", "vectors"

static inline cl_program program_from(const char *source) {
  if (!ANSWER(cl_bool, DEVICE, the_device(), CL_DEVICE_COMPILER_AVAILABLE))
    t_skip("the device has no compiler");
  return own_program(MAKE(clCreateProgramWithSource, the_context(), 1, &source, NULL));
}

static inline cl_int build(cl_program program, const char *options) {
  return CL->clBuildProgram(program, 0, NULL, options, NULL, NULL);
}

static inline cl_program built(cl_program program, const char *options) {
  CL_OK(build(program, options));
  return program;
}

static inline cl_program shared_program(void) {
  return built(program_from(SHARED_SOURCE), SHARED_OPTIONS);
}

static inline cl_kernel kernel_of(cl_program program, const char *name) {
  return own_kernel(MAKE(clCreateKernel, program, name));
}

// Gives the kernel a new buffer as an argument. It holds pattern 1.
static inline t_mem bind_buffer(cl_kernel kernel, cl_uint index, size_t bytes) {
  t_mem buffer = t_alloc(T_BUFFER, bytes);
  t_write_pattern(buffer, 1);
  cl_mem native = t_native_buffer(buffer);
  CL_OK(CL->clSetKernelArg(kernel, index, sizeof native, &native));
  return buffer;
}

#define SET(kernel, index, type, ...)                                                              \
  CL_OK(CL->clSetKernelArg(kernel, index, sizeof(type), &(type){__VA_ARGS__}))

// Launches one group, and waits for it if that succeeds.
static inline cl_int run_group(cl_kernel kernel, size_t items) {
  cl_command_queue queue = in_order_queue();
  cl_int code = CL->clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &items, 0, NULL, NULL);
  return code == CL_SUCCESS ? CL->clFinish(queue) : code;
}

// What the program's kernel `tiny` stores. The kernel is gone afterwards.
static inline int tiny_value(cl_program program) {
  t_scope scope = t_scope_begin();
  cl_kernel kernel = kernel_of(program, "tiny");
  t_mem out = bind_buffer(kernel, 0, sizeof(int));
  CL_OK(run_group(kernel, 1));
  int value = t_element(out, int, 0);
  t_scope_end(scope);
  return value;
}

static inline cl_build_status status_of(cl_program program) {
  return ANSWER(cl_build_status, BUILD, program, CL_PROGRAM_BUILD_STATUS);
}

static inline cl_program_binary_type binary_type_of(cl_program program) {
  return ANSWER(cl_program_binary_type, BUILD, program, CL_PROGRAM_BINARY_TYPE);
}

#endif
