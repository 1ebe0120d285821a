// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Freeing SVM as a command.
#include "opencl_memory.h"

#include <string.h>

enum { COUNT = 5, SIZE = 256 };

struct freed {
  int calls;
  cl_command_queue queue;
  cl_uint count;
  void *pointers[COUNT];
};

static void CL_CALLBACK note(cl_command_queue queue, cl_uint count, void **pointers, void *data) {
  struct freed *freed = data;
  ++freed->calls;
  freed->queue = queue;
  freed->count = count;
  memcpy(freed->pointers, pointers, (count < COUNT ? count : COUNT) * sizeof *pointers);
}

CASE(callback, RULE(opencl_svm_free),
     "The callback gets the queue and the list as it was, in its turn, and does the freeing") {
  cl_command_queue queue = in_order_queue();
  struct freed *freed = T_SCRATCH(struct freed, 1);
  void *pointers[COUNT], **list = T_SCRATCH(void *, COUNT);
  for (unsigned i = 0; i < COUNT; ++i)
    list[i] = pointers[i] = svm_with(queue, CL_MEM_READ_WRITE, SIZE, i);
  t_gate gate = t_gate_closed();
  cl_event closed = t_native_event(gate.event);
  CL_OK(CL->clEnqueueSVMFree(queue, COUNT, list, note, freed, 1, &closed, NULL));
  memset(list, 0, sizeof pointers);
  EXPECT_HELD(t_marker(t_adopt_queue(queue), NOW));
  EXPECT_EQ(freed->calls, 0);
  t_gate_open(gate);
  CL_OK(CL->clFinish(queue));
  EXPECT_EQ(freed->calls, 1);
  EXPECT(freed->queue == queue);
  EXPECT_EQ(freed->count, COUNT);
  // This callback frees nothing, so the memory is still there.
  for (unsigned i = 0; i < COUNT; ++i) {
    EXPECT(freed->pointers[i] == pointers[i]);
    EXPECT_PATTERN(svm_read(queue, pointers[i], SIZE), i, 0);
  }
}

CASE(after_earlier_commands, RULE(opencl_svm_free),
     "With no callback the driver frees the memory, once earlier commands are done") {
  cl_command_queue queue = in_order_queue();
  void *pointers[] = {svm_unowned(CL_MEM_READ_WRITE, SIZE), svm_unowned(CL_MEM_READ_WRITE, SIZE)};
  t_mem host = t_alloc(T_PLAIN, SIZE);
  CL_OK(CL->clEnqueueSVMMemFill(queue, pointers[1], &(int){7}, sizeof(int), SIZE, UNORDERED));
  CL_OK(CL->clFinish(queue));
  t_gate gate = t_gate_closed();
  cl_event closed = t_native_event(gate.event);
  CL_OK(CL->clEnqueueSVMMemcpy(queue, CL_FALSE, host.base, pointers[1], SIZE, 1, &closed, NULL));
  CL_OK(CL->clEnqueueSVMFree(queue, 2, pointers, NULL, NULL, UNORDERED));
  t_gate_open(gate);
  CL_OK(CL->clFinish(queue));
  EXPECT_EACH(host, int, 7);
}

CASE(null_and_mismatched, RULE(opencl_svm_free),
     "Freeing null does nothing, and a count that disagrees with its list is refused") {
  cl_command_queue queue = in_order_queue();
  void *pointer = svm_with(queue, CL_MEM_READ_WRITE, SIZE, 1);
  svm_free(NULL);
  EXPECT_CL(CL_INVALID_VALUE, CL->clEnqueueSVMFree(queue, 0, &pointer, NULL, NULL, UNORDERED));
  EXPECT_CL(CL_INVALID_VALUE, CL->clEnqueueSVMFree(queue, 1, NULL, NULL, NULL, UNORDERED));
  EXPECT_PATTERN(svm_read(queue, pointer, SIZE), 1, 0);
}
