// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The host reaches SVM through maps, through a buffer made over it, and through commands.
#include "opencl_memory.h"

enum { SIZE = 70000, OFFSET_IN = 65600, LENGTH = 1024 };

// All is pattern 1, but for the span under test, which holds `seed` from its byte `first` on.
static void expect_only_span(cl_command_queue queue, const uint8_t *svm, unsigned seed,
                             size_t first) {
  t_mem all = svm_read(queue, svm, SIZE);
  const size_t end = OFFSET_IN + LENGTH;
  EXPECT_PATTERN(t_slice(all, 0, OFFSET_IN), 1, 0);
  EXPECT_PATTERN(t_slice(all, OFFSET_IN, LENGTH), seed, first);
  EXPECT_PATTERN(t_slice(all, end, SIZE - end), 1, end);
}

CASE(map, RULE(opencl_svm_map),
     "A mapped span shows the latest bytes, and its stores outlast the unmap") {
  static const cl_map_flags flags[] = {CL_MAP_READ | CL_MAP_WRITE, CL_MAP_WRITE,
                                       CL_MAP_WRITE_INVALIDATE_REGION};
  cl_command_queue queue = in_order_queue();
  for (size_t i = 0; i < T_COUNT(flags); ++i) {
    ROW("flags %#x", (unsigned)flags[i]);
    uint8_t *svm = svm_with(queue, CL_MEM_READ_WRITE, SIZE, 1), *span = svm + OFFSET_IN;
    CL_OK(CL->clEnqueueSVMMap(queue, CL_TRUE, flags[i], span, LENGTH, UNORDERED));
    if (flags[i] != CL_MAP_WRITE_INVALIDATE_REGION)
      EXPECT_PATTERN(t_plain(span, LENGTH), 1, OFFSET_IN);
    t_pattern(span, LENGTH, 2, 0);
    CL_OK(CL->clEnqueueSVMUnmap(queue, span, UNORDERED));
    expect_only_span(queue, svm, 2, 0);
  }
}

CASE(map_blocks, RULE(opencl_svm_map),
     "A blocking map waits for the commands before it, at either grain") {
  bool has_fine = svm_capabilities() & CL_DEVICE_SVM_FINE_GRAIN_BUFFER;
  cl_command_queue queue = in_order_queue();
  for (int fine = 0; fine <= has_fine; ++fine) {
    uint8_t *svm =
        svm_with(queue, CL_MEM_READ_WRITE | (fine ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0), LENGTH, 1);
    t_gate gate = t_gate_closed();
    cl_event closed = t_native_event(gate.event);
    CL_OK(CL->clEnqueueSVMMemFill(queue, svm, &(int){7}, sizeof(int), LENGTH, 1, &closed, NULL));
    t_gate_open_later(gate);
    CL_OK(CL->clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, svm, LENGTH, UNORDERED));
    EXPECT_EACH(t_plain(svm, LENGTH), int, 7);
    CL_OK(CL->clEnqueueSVMUnmap(queue, svm, UNORDERED));
  }
}

CASE(copy_and_migrate, RULE(opencl_svm_commands),
     "A copy between interior addresses survives migration in each form") {
  cl_command_queue queue = in_order_queue();
  uint8_t *to = svm_with(queue, CL_MEM_READ_WRITE, SIZE, 1),
          *from = svm_with(queue, CL_MEM_READ_ONLY, SIZE, 2);
  CL_OK(CL->clEnqueueSVMMemcpy(queue, CL_FALSE, to + OFFSET_IN, from + 3, LENGTH, UNORDERED));
  expect_only_span(queue, to, 2, 3);
  if (t_cl_device_version() < 21)
    return;
  const void *pointers[] = {from + 5, to + OFFSET_IN};
  CL_OK(CL->clEnqueueSVMMigrateMem(queue, 2, pointers, (size_t[]){100, LENGTH},
                                   CL_MIGRATE_MEM_OBJECT_HOST, UNORDERED));
  CL_OK(CL->clEnqueueSVMMigrateMem(queue, 2, pointers, (size_t[]){0, 1}, 0, UNORDERED));
  CL_OK(CL->clEnqueueSVMMigrateMem(queue, 2, pointers, NULL, 0, UNORDERED));
  expect_only_span(queue, to, 2, 3);
}

CASE(under_a_buffer, RULE(opencl_svm_buffer),
     "A buffer made over SVM shares its bytes both ways, and says so") {
  cl_command_queue queue = in_order_queue();
  uint8_t *svm = svm_with(queue, CL_MEM_READ_WRITE, SIZE, 1);
  t_mem buffer = buffer_with(CL_MEM_USE_HOST_PTR, SIZE, svm);
  EXPECT_PATTERN(buffer, 1, 0);
  t_write_pattern(t_slice(buffer, OFFSET_IN, LENGTH), 2);
  expect_only_span(queue, svm, 2, 0);
  CL_OK(CL->clEnqueueSVMMemFill(queue, svm, &(int){7}, sizeof(int), SIZE, UNORDERED));
  CL_OK(CL->clFinish(queue));
  EXPECT_EACH(buffer, int, 7);
  EXPECT_INFO(t_native_buffer(buffer), CL_MEM_USES_SVM_POINTER, cl_bool, CL_TRUE);
  EXPECT_INFO(t_native_buffer(t_alloc(T_BUFFER, 8)), CL_MEM_USES_SVM_POINTER, cl_bool, CL_FALSE);
}
