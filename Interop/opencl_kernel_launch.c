// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// What clEnqueueNDRangeKernel takes and refuses.
#include "opencl_program.h"

enum { FIELDS = 1 + 3 * 4 };

static cl_int launch(cl_kernel kernel, cl_uint dims, const size_t *offset, const size_t *global,
                     const size_t *local) {
  cl_command_queue queue = in_order_queue();
  cl_int code =
      CL->clEnqueueNDRangeKernel(queue, kernel, dims, offset, global, local, 0, NULL, NULL);
  CL_OK(CL->clFinish(queue));
  return code;
}

CASE(dimensions_are_as_given, RULE(work_dimensions),
     "A kernel has the dimensions given, even of size one, and reads no size past them") {
  cl_kernel shape = kernel_of(shared_program(), "shape");
  static const size_t globals[][3] = {{6, 1, 1}, {1, 1, 1}, {4, 5, 3}}, local[] = {1, 1, 1};
  for (cl_uint dims = 1; dims <= 3; ++dims)
    for (size_t i = 0; i < T_COUNT(globals); ++i) {
      ROW("range %zu in %u dimensions", i, dims);
      size_t offset[] = {0, 0, 0};
      cl_ulong expected[FIELDS] = {dims};
      for (cl_uint d = 0; d < 3; ++d) {
        expected[1 + 4 * d] = expected[3 + 4 * d] = d < dims ? globals[i][d] : 1;
        expected[2 + 4 * d] = 1;
        offset[d] = d < dims ? 0 : 9;
      }
      t_mem out = bind_buffer(shape, 0, sizeof expected);
      CL_OK(launch(shape, dims, offset, globals[i], local));
      EXPECT_ARRAY(out, cl_ulong, expected);
    }
}

CASE(task_is_one_item, RULE(work_dimensions), "clEnqueueTask runs one item in one dimension") {
  cl_kernel shape = kernel_of(shared_program(), "shape");
  const cl_ulong expected[FIELDS] = {1, 1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0};
  t_mem out = bind_buffer(shape, 0, sizeof expected);
  cl_command_queue queue = in_order_queue();
  CL_OK(CL->clEnqueueTask(queue, shape, 0, NULL, NULL));
  CL_OK(CL->clFinish(queue));
  EXPECT_ARRAY(out, cl_ulong, expected);
}

CASE(dimension_is_a_variable, RULE(work_dimensions),
     "A kernel may ask for the sizes of a dimension that a loop counts") {
  cl_kernel kernel = kernel_of(shared_program(), "shape_in_loop");
  const cl_ulong expected[] = {1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0};
  t_mem out = bind_buffer(kernel, 0, sizeof expected);
  CL_OK(run_group(kernel, 1));
  EXPECT_ARRAY(out, cl_ulong, expected);
}

CASE(invalid_shapes, RULE(launch_errors),
     "Each invalid shape gives its own error and runs nothing") {
  cl_kernel shape = kernel_of(shared_program(), "shape");
  t_mem out = bind_buffer(shape, 0, FIELDS * sizeof(cl_ulong));
  cl_uint most = ANSWER(cl_uint, DEVICE, the_device(), CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS);
  size_t *ones = T_SCRATCH(size_t, most + 1);
  for (cl_uint d = 0; d <= most; ++d)
    ones[d] = 1;
  EXPECT_CL(CL_INVALID_WORK_DIMENSION, launch(shape, 0, NULL, ones, ones));
  EXPECT_CL(CL_INVALID_WORK_DIMENSION, launch(shape, most + 1, NULL, ones, ones));
  // The program is OpenCL C 1.x, whose groups are all of one size.
  EXPECT_CL(CL_INVALID_WORK_GROUP_SIZE, launch(shape, 1, NULL, (size_t[]){5}, (size_t[]){2}));
  EXPECT_CL(CL_INVALID_WORK_GROUP_SIZE, launch(shape, 2, NULL, (size_t[]){4, 5}, (size_t[]){2, 2}));
  EXPECT_PATTERN(out, 1, 0);
}

// The kernel `pair`, with each argument set but the one of this index.
static cl_kernel pair_without(cl_program program, cl_uint unset) {
  cl_kernel pair = kernel_of(program, "pair");
  if (unset != 0)
    bind_buffer(pair, 0, sizeof(int));
  for (cl_uint index = 1; index < 3; ++index)
    if (index != unset)
      SET(pair, index, int, 1);
  return pair;
}

CASE(offset_overflows, RULE(launch_errors), "An offset that takes ids past size_t is refused") {
  cl_kernel pair = pair_without(shared_program(), CL_UINT_MAX);
  EXPECT_CL(CL_INVALID_GLOBAL_OFFSET,
            launch(pair, 1, (size_t[]){SIZE_MAX - 1}, (size_t[]){4}, (size_t[]){1}));
}

CASE(incomplete_or_foreign, RULE(launch_errors),
     "A kernel is refused while any one argument is unset, and in a queue of another context") {
  cl_program program = shared_program();
  for (cl_uint unset = 0; unset < 3; ++unset) {
    ROW("argument %u", unset);
    EXPECT_CL(CL_INVALID_KERNEL_ARGS, run_group(pair_without(program, unset), 1));
  }
  t_row("another context");
  cl_kernel whole = pair_without(program, CL_UINT_MAX);
  t_context_new();
  EXPECT_CL(CL_INVALID_CONTEXT, run_group(whole, 1));
}
