// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Buffers and sub-buffers that cannot be made, each with its code.
#include "opencl_memory.h"

enum { SIZE = 256 };

CASE(conflicting_flags, RULE(opencl_buffer_creation), "Flags that exclude each other are refused") {
  static const cl_mem_flags conflicts[] = {
      CL_MEM_READ_WRITE | CL_MEM_READ_ONLY,          CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY,
      CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY,          CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY,
      CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS,
      CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR,   CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR};
  for (size_t i = 0; i < T_COUNT(conflicts); ++i) {
    ROW("flags %#x", (unsigned)conflicts[i]);
    void *host = conflicts[i] & CL_MEM_USE_HOST_PTR ? t_scratch(SIZE) : NULL;
    EXPECT_CL(CL_INVALID_VALUE, creation_code(conflicts[i], SIZE, host));
  }
}

CASE(host_pointer, RULE(opencl_buffer_creation),
     "A host pointer is given exactly when a flag asks for one") {
  EXPECT_CL(CL_INVALID_HOST_PTR, creation_code(CL_MEM_USE_HOST_PTR, SIZE, NULL));
  EXPECT_CL(CL_INVALID_HOST_PTR, creation_code(CL_MEM_COPY_HOST_PTR, SIZE, NULL));
  EXPECT_CL(CL_INVALID_HOST_PTR, creation_code(CL_MEM_READ_WRITE, SIZE, t_scratch(SIZE)));
  EXPECT_CL(CL_INVALID_HOST_PTR, creation_code(CL_MEM_ALLOC_HOST_PTR, SIZE, t_scratch(SIZE)));
}

static void expect_too_large(const char *row, size_t size) {
  ROW_OR(return, "%s", row);
  EXPECT_CL_AMONG(creation_code(0, size, NULL), CL_INVALID_BUFFER_SIZE,
                  CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES, CL_OUT_OF_HOST_MEMORY);
}

CASE(size, RULE(opencl_buffer_creation),
     "A size is invalid exactly when it is zero or past the reported limit") {
  size_t limit = t_device()->max_allocation_bytes;
  EXPECT_CL(CL_INVALID_BUFFER_SIZE, creation_code(0, 0, NULL));
  expect_too_large("one byte past the limit", limit + 1);
  expect_too_large("2^60 bytes", ((size_t)1 << 60) + SIZE);
  t_row("at the limit"); // This one may fail for want of memory.
  EXPECT_NE(creation_code(0, limit, NULL), CL_INVALID_BUFFER_SIZE);
}

CASE(reported_limits, RULE(opencl_memory_limits),
     "The allocation limit and the base alignment reach their minimums") {
  const uint64_t mib = 1 << 20, quarter = t_device()->global_bytes / 4;
  EXPECT_GE(t_device()->max_allocation_bytes, quarter < 1024 * mib ? quarter : 1024 * mib);
  size_t unit = t_device()->buffer_alignment;
  EXPECT_GE(unit, sizeof(cl_int16));
  EXPECT_EQ(unit & (unit - 1), 0);
}

CASE(sub_buffer_region, RULE(opencl_sub_buffer_creation),
     "A sub-buffer is not empty, and is not cut from another") {
  t_mem parent = buffer_with(0, SIZE, NULL);
  EXPECT_CL_AMONG(sub_buffer_code(parent, 0, 0, 0), CL_INVALID_BUFFER_SIZE, CL_INVALID_VALUE);
  EXPECT_CL(CL_INVALID_MEM_OBJECT, sub_buffer_code(sub_buffer_with(parent, 0, 0, SIZE), 0, 0, 1));
  cl_int code = CL_SUCCESS;
  cl_mem made =
      CL->clCreateSubBuffer(t_native_buffer(parent), 0, CL_BUFFER_CREATE_TYPE_REGION, NULL, &code);
  EXPECT_CL(CL_INVALID_VALUE, outcome(made, &code));
}

CASE(sub_buffer_origin, RULE(opencl_sub_buffer_creation),
     "An origin is valid exactly when it has the reported alignment") {
  size_t unit = t_device()->buffer_alignment;
  t_mem parent = buffer_with(0, 4 * unit, NULL);
  EXPECT_CL(CL_SUCCESS, sub_buffer_code(parent, 0, unit, 1));
  for (size_t origin = 1; origin < unit; origin *= 2) {
    ROW("origin %zu", unit + origin);
    EXPECT_CL_AMONG(sub_buffer_code(parent, 0, unit + origin, 1), CL_MISALIGNED_SUB_BUFFER_OFFSET,
                    CL_INVALID_VALUE);
  }
}

CASE(sub_buffer_widens, RULE(opencl_sub_buffer_flags),
     "A sub-buffer may not allow more than its parent, or choose a store") {
  static const cl_mem_flags pairs[][2] = {{CL_MEM_READ_ONLY, CL_MEM_READ_WRITE},
                                          {CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY},
                                          {CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE},
                                          {CL_MEM_WRITE_ONLY, CL_MEM_READ_ONLY},
                                          {CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY},
                                          {CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_READ_ONLY},
                                          {CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY},
                                          {CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_WRITE_ONLY},
                                          {0, CL_MEM_USE_HOST_PTR},
                                          {0, CL_MEM_ALLOC_HOST_PTR},
                                          {0, CL_MEM_COPY_HOST_PTR}};
  for (size_t i = 0; i < T_COUNT(pairs); ++i) {
    ROW("parent %#x, sub-buffer %#x", (unsigned)pairs[i][0], (unsigned)pairs[i][1]);
    EXPECT_CL(CL_INVALID_VALUE,
              sub_buffer_code(buffer_with(pairs[i][0], SIZE, NULL), pairs[i][1], 0, 1));
  }
}
