// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// SVM addresses mean the same to the host and to a kernel, so they may be stored in SVM.
#include "opencl_memory.h"
#include "opencl_program.h"

enum { LINKS = 20, SIZE = 256 };

struct link {
  const struct link *next;
  cl_uint value;
};

static const char *source = "struct link { global const struct link *next; uint value; };\n"
                            "kernel void walk(global const struct link *at, global uint *out) {\n"
                            "  for (uint i = 0; at && i < 64; ++i, at = at->next)\n"
                            "    out[i] = at->value;\n"
                            "}\n";

// Each link lies inside an allocation of its own, and only the first is an argument.
static void expect_walk(cl_command_queue queue, cl_kernel kernel, cl_svm_mem_flags flags) {
  struct link *links[LINKS + 1] = {0};
  cl_uint values[LINKS];
  t_pattern(values, sizeof values, (unsigned)flags, 0);
  for (size_t i = LINKS; i-- > 0;) {
    links[i] = (struct link *)svm_with(queue, flags, SIZE, 1) + i % 7;
    CL_OK(CL->clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, links[i], sizeof *links[i], UNORDERED));
    *links[i] = (struct link){links[i + 1], values[i]};
    CL_OK(CL->clEnqueueSVMUnmap(queue, links[i], UNORDERED));
  }
  uint8_t *out = svm_with(queue, flags, SIZE, 2);
  CL_OK(CL->clSetKernelArgSVMPointer(kernel, 0, links[0]));
  CL_OK(CL->clSetKernelArgSVMPointer(kernel, 1, out));
  CL_OK(CL->clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, (LINKS - 1) * sizeof(void *),
                                links + 1));
  CL_OK(CL->clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1}, &(size_t){1}, UNORDERED));
  EXPECT_ARRAY(svm_read(queue, out, sizeof values), cl_uint, values);
}

CASE(linked_list, RULE(opencl_svm_indirect),
     "A kernel follows a list through allocations that are not its arguments") {
  cl_device_svm_capabilities has = svm_capabilities();
  cl_kernel kernel = kernel_of(built(program_from(source), ""), "walk");
  cl_command_queue queue = in_order_queue();
  t_row("coarse grain");
  expect_walk(queue, kernel, CL_MEM_READ_WRITE);
  t_row("fine grain");
  if (has & CL_DEVICE_SVM_FINE_GRAIN_BUFFER)
    expect_walk(queue, kernel, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER);
}
