// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Retaining and releasing. The objects are idle, so nothing else changes their counts.
#include "opencl_program.h"

// Past what 8 bits can count. The object must still answer after all the releases.
#define EXPECT_COUNTED(kind, object, name, retain, release)                                        \
  do {                                                                                             \
    cl_uint start = ANSWER(cl_uint, kind, object, name);                                           \
    EXPECT_GE(start, 1);                                                                           \
    for (cl_uint held = 1; held <= 300; ++held)                                                    \
      CL_OK(CL->retain(object));                                                                   \
    ASSERT(EXPECT_EQ(ANSWER(cl_uint, kind, object, name), start + 300));                           \
    for (cl_uint held = 300; held > 0; --held)                                                     \
      CL_OK(CL->release(object));                                                                  \
    EXPECT_EQ(ANSWER(cl_uint, kind, object, name), start);                                         \
  } while (0)

CASE(context_is_counted, RULE(reference_counts), "A context counts each retain and release") {
  cl_context context = new_context();
  EXPECT_COUNTED(CONTEXT, context, CL_CONTEXT_REFERENCE_COUNT, clRetainContext, clReleaseContext);
}

CASE(program_and_kernel_are_counted, RULE(reference_counts),
     "A program and a kernel each count every retain and release") {
  cl_program program = built(program_from(TINY_SOURCE), NULL);
  EXPECT_COUNTED(PROGRAM, program, CL_PROGRAM_REFERENCE_COUNT, clRetainProgram, clReleaseProgram);
  cl_kernel kernel = kernel_of(program, "tiny");
  EXPECT_COUNTED(KERNEL, kernel, CL_KERNEL_REFERENCE_COUNT, clRetainKernel, clReleaseKernel);
}

CASE(root_device_is_not_counted, RULE(sub_devices), "Retaining a root device changes nothing") {
  cl_device_id device = the_device();
  CL_OK(CL->clRetainDevice(device));
  EXPECT_EQ(ANSWER(cl_uint, DEVICE, device, CL_DEVICE_REFERENCE_COUNT), 1);
  CL_OK(CL->clReleaseDevice(device));
  EXPECT_EQ(ANSWER(cl_uint, DEVICE, device, CL_DEVICE_REFERENCE_COUNT), 1);
  EXPECT(ANSWER(cl_device_id, DEVICE, device, CL_DEVICE_PARENT_DEVICE) == NULL);
}

CASE(kernel_does_not_hold_arguments, RULE(kernel_state), "Setting a buffer does not retain it") {
  cl_kernel kernel = kernel_of(built(program_from(TINY_SOURCE), NULL), "tiny");
  cl_mem buffer = t_native_buffer(t_array(T_BUFFER, int, 1));
  cl_uint before = ANSWER(cl_uint, MEMORY, buffer, CL_MEM_REFERENCE_COUNT);
  SET(kernel, 0, cl_mem, buffer);
  EXPECT_EQ(ANSWER(cl_uint, MEMORY, buffer, CL_MEM_REFERENCE_COUNT), before);
}
