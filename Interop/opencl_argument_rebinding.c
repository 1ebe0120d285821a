// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// One argument of one kernel object, bound to SVM and to a buffer in turn.
#include "opencl_memory.h"
#include "opencl_program.h"

// Stores 1 through the first binding and 2 through the second.
static void expect_rebinding(bool pointer_first) {
  cl_command_queue queue = in_order_queue();
  void *pointer = svm_with(queue, CL_MEM_READ_WRITE, sizeof(int), 1);
  t_mem buffer = t_array(T_BUFFER, int, 1);
  t_write_pattern(buffer, 2);
  cl_mem native = t_native_buffer(buffer);
  cl_kernel kernel = kernel_of(shared_program(), "pair");
  SET(kernel, 1, int, 0);
  for (int value = 1; value <= 2; ++value) {
    if (pointer_first == (value == 1))
      CL_OK(CL->clSetKernelArgSVMPointer(kernel, 0, pointer));
    else
      CL_OK(CL->clSetKernelArg(kernel, 0, sizeof(cl_mem), &native));
    SET(kernel, 2, int, value);
    CL_OK(CL->clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1}, NULL, UNORDERED));
    CL_OK(CL->clFinish(queue));
  }
  EXPECT_EACH(svm_read(queue, pointer, sizeof(int)), int, pointer_first ? 1 : 2);
  EXPECT_EACH(buffer, int, pointer_first ? 2 : 1);
}

CASE(pointer_after_buffer, RULE(opencl_rebinding), "An argument that held a buffer may take SVM") {
  expect_rebinding(false);
}

CASE(buffer_after_pointer, RULE(opencl_rebinding), "An argument that held SVM may take a buffer") {
  expect_rebinding(true);
}
