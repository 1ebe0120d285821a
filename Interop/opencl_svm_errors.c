// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// What clSVMAlloc promises, and the SVM requests that OpenCL refuses.
#include "opencl_memory.h"

enum { SIZE = 512 };

static bool allocates(cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  svm_capabilities();
  void *pointer = CL->clSVMAlloc(the_context(), flags, size, alignment);
  svm_free(pointer);
  return pointer != NULL;
}

CASE(alignment, RULE(opencl_svm_allocation),
     "Alignments up to the largest type's are honoured, and that is the default") {
  // Only the embedded profile may lack 64-bit integers, and so long16.
  char profile[64] = "";
  CL_OK(CL->clGetDeviceInfo(t_native_device(), CL_DEVICE_PROFILE, sizeof profile, profile, NULL));
  cl_uint largest = profile[0] == 'F' ? sizeof(cl_long16) : sizeof(cl_int16);
  svm_capabilities();
  for (cl_uint alignment = 0; alignment <= largest; alignment = alignment ? 2 * alignment : 1) {
    for (size_t size = 1; size < 5000; size *= 3) {
      ROW("%zu bytes aligned to %u", size, alignment);
      void *pointer = CL->clSVMAlloc(the_context(), CL_MEM_READ_WRITE, size, alignment);
      ASSERT(pointer != NULL);
      t_defer(svm_free, pointer);
      EXPECT_EQ((uintptr_t)pointer % (alignment ? alignment : largest), 0);
    }
  }
}

CASE(allocation, RULE(opencl_svm_allocation),
     "A bad size, alignment or set of flags gives a null pointer") {
  EXPECT(!allocates(CL_MEM_READ_WRITE, 0, 0));
  EXPECT(!allocates(CL_MEM_READ_WRITE, t_device()->max_allocation_bytes + 1, 0));
  EXPECT(!allocates(CL_MEM_READ_WRITE, SIZE, 3));
  EXPECT(!allocates(CL_MEM_READ_WRITE, SIZE, 24));
  EXPECT(!allocates(CL_MEM_READ_WRITE | CL_MEM_READ_ONLY, SIZE, 0));
  EXPECT(!allocates(CL_MEM_READ_WRITE | CL_MEM_SVM_ATOMICS, SIZE, 0));
}

CASE(capabilities, RULE(opencl_svm_allocation),
     "Fine grain and atomics are granted exactly when the device reports them") {
  const cl_svm_mem_flags fine = CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER;
  cl_device_svm_capabilities has = svm_capabilities();
  bool has_fine = has & CL_DEVICE_SVM_FINE_GRAIN_BUFFER;
  EXPECT_EQ(allocates(fine, SIZE, 0), has_fine);
  EXPECT_EQ(allocates(fine | CL_MEM_SVM_ATOMICS, SIZE, 0),
            has_fine && (has & CL_DEVICE_SVM_ATOMICS));
}

CASE(copy, RULE(opencl_svm_commands), "A copy with a null or overlapping side is refused") {
  cl_command_queue queue = in_order_queue();
  uint8_t *svm = svm_with(queue, CL_MEM_READ_WRITE, SIZE, 1);
  EXPECT_CL(CL_INVALID_VALUE, CL->clEnqueueSVMMemcpy(queue, CL_TRUE, NULL, svm, 8, UNORDERED));
  EXPECT_CL(CL_INVALID_VALUE, CL->clEnqueueSVMMemcpy(queue, CL_TRUE, svm, NULL, 8, UNORDERED));
  EXPECT_CL(CL_MEM_COPY_OVERLAP,
            CL->clEnqueueSVMMemcpy(queue, CL_TRUE, svm + 99, svm, 100, UNORDERED));
  EXPECT_CL(CL_MEM_COPY_OVERLAP,
            CL->clEnqueueSVMMemcpy(queue, CL_TRUE, svm, svm + 99, 100, UNORDERED));
  EXPECT_PATTERN(svm_read(queue, svm, SIZE), 1, 0);
}

CASE(fill_and_map, RULE(opencl_svm_commands),
     "A fill that its pattern does not fit, and an empty map, are refused") {
  cl_command_queue queue = in_order_queue();
  uint8_t *svm = svm_with(queue, CL_MEM_READ_WRITE, SIZE, 1), *pattern = t_scratch(256);
  EXPECT_CL(CL_INVALID_VALUE, CL->clEnqueueSVMMemFill(queue, svm + 2, pattern, 4, 8, UNORDERED));
  EXPECT_CL(CL_INVALID_VALUE, CL->clEnqueueSVMMemFill(queue, svm, pattern, 8, 20, UNORDERED));
  EXPECT_CL(CL_INVALID_VALUE, CL->clEnqueueSVMMemFill(queue, svm, pattern, 3, 24, UNORDERED));
  EXPECT_CL(CL_INVALID_VALUE, CL->clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, svm, 0, UNORDERED));
  EXPECT_CL(CL_INVALID_VALUE, CL->clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, NULL, 8, UNORDERED));
  EXPECT_PATTERN(svm_read(queue, svm, SIZE), 1, 0);
}

CASE(no_pattern, RULE(opencl_svm_commands), "A fill with a null pattern is refused") {
  cl_command_queue queue = in_order_queue();
  uint8_t *svm = svm_with(queue, CL_MEM_READ_WRITE, SIZE, 1);
  EXPECT_CL(CL_INVALID_VALUE, CL->clEnqueueSVMMemFill(queue, svm, NULL, 4, 8, UNORDERED));
}

CASE(buffer_too_long, RULE(opencl_svm_buffer), "A buffer may not be longer than the SVM under it") {
  uint8_t *svm = svm_with(in_order_queue(), CL_MEM_READ_WRITE, SIZE, 1);
  EXPECT_CL(CL_INVALID_BUFFER_SIZE, creation_code(CL_MEM_USE_HOST_PTR, SIZE + 1, svm));
}
