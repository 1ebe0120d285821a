// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// What clGetMemObjectInfo says of buffers and sub-buffers.
#include "opencl_memory.h"

CASE(buffer, RULE(opencl_memory_queries),
     "A buffer reports its type, exact size and context, and no parent") {
  for (size_t size = 1; size < 1 << 25; size = size * 17 + 2) {
    ROW("%zu bytes", size);
    cl_mem buffer = t_native_buffer(buffer_with(0, size, NULL));
    EXPECT_INFO(buffer, CL_MEM_TYPE, cl_mem_object_type, CL_MEM_OBJECT_BUFFER);
    EXPECT_INFO(buffer, CL_MEM_SIZE, size_t, size);
    EXPECT_INFO(buffer, CL_MEM_CONTEXT, cl_context, (uintptr_t)the_context());
    EXPECT_INFO(buffer, CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem, 0);
    EXPECT_INFO(buffer, CL_MEM_OFFSET, size_t, 0);
  }
}

CASE(flags, RULE(opencl_memory_queries),
     "A buffer reports its flags, and a host pointer only if it uses one") {
  static const cl_mem_flags given[] = {
      CL_MEM_READ_WRITE,
      CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY,
      CL_MEM_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_ALLOC_HOST_PTR,
      CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_NO_ACCESS,
      CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR,
      CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR};
  for (size_t i = 0; i < T_COUNT(given); ++i) {
    ROW("flags %#x", (unsigned)given[i]);
    void *host = given[i] & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR) ? t_scratch(100) : NULL;
    cl_mem buffer = t_native_buffer(buffer_with(given[i], 100, host));
    EXPECT_INFO(buffer, CL_MEM_FLAGS, cl_mem_flags, given[i]);
    EXPECT_INFO(buffer, CL_MEM_HOST_PTR, void *,
                given[i] & CL_MEM_USE_HOST_PTR ? (uintptr_t)host : 0);
  }
}

CASE(sub_buffer, RULE(opencl_memory_queries),
     "A sub-buffer reports its parent, origin, size and host address") {
  size_t origin = 1025 * t_device()->buffer_alignment;
  char *host = t_scratch(origin + 1000);
  t_mem parent = buffer_with(CL_MEM_USE_HOST_PTR, origin + 1000, host);
  cl_mem part = t_native_buffer(sub_buffer_with(parent, 0, origin, 301));
  EXPECT_INFO(part, CL_MEM_TYPE, cl_mem_object_type, CL_MEM_OBJECT_BUFFER);
  EXPECT_INFO(part, CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem, (uintptr_t)t_native_buffer(parent));
  EXPECT_INFO(part, CL_MEM_OFFSET, size_t, origin);
  EXPECT_INFO(part, CL_MEM_SIZE, size_t, 301);
  EXPECT_INFO(part, CL_MEM_HOST_PTR, void *, (uintptr_t)(host + origin));
  EXPECT_INFO(part, CL_MEM_CONTEXT, cl_context, (uintptr_t)the_context());
}

CASE(inherited_flags, RULE(opencl_memory_queries),
     "A sub-buffer reports its own flags and those that it inherits") {
  const cl_mem_flags all = CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR | CL_MEM_HOST_WRITE_ONLY;
  t_mem narrow = buffer_with(all, 100, NULL),
        wide = buffer_with(CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, 100, NULL);
  cl_mem inheriting = t_native_buffer(sub_buffer_with(narrow, 0, 0, 10));
  cl_mem narrowing =
      t_native_buffer(sub_buffer_with(wide, CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY, 0, 10));
  EXPECT_INFO(inheriting, CL_MEM_FLAGS, cl_mem_flags, all);
  EXPECT_INFO(narrowing, CL_MEM_FLAGS, cl_mem_flags, all);
}
