// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// clCreateBufferWithProperties, which OpenCL 3.0 added.
#include "opencl_memory.h"

static cl_mem create(const cl_mem_properties *properties, cl_mem_flags flags, size_t size,
                     void *host, cl_int *code) {
  require_version(30);
  if (!CL->clCreateBufferWithProperties)
    t_skip("the loader is older than OpenCL 3.0");
  return CL->clCreateBufferWithProperties(the_context(), properties, flags, size, host, code);
}

static size_t properties_size(t_mem buffer, cl_mem_properties *first) {
  size_t size = 99;
  CL_OK(CL->clGetMemObjectInfo(t_native_buffer(buffer), CL_MEM_PROPERTIES, sizeof *first, first,
                               &size));
  return size;
}

CASE(like_any_buffer, RULE(opencl_buffer_flags),
     "A buffer made with no properties honours its flags, size and host data") {
  const cl_mem_flags flags = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
  const cl_mem_properties *given[] = {NULL, (cl_mem_properties[]){0}};
  for (size_t i = 0; i < T_COUNT(given); ++i) {
    t_mem host = t_model_new(T_PLAIN, 70001);
    cl_int code = CL_INVALID_VALUE;
    t_mem buffer = adopt(create(given[i], flags, host.size, host.base, &code), host.size, &code);
    EXPECT_MODEL(t_model_holding(buffer, host.base));
    EXPECT_INFO(t_native_buffer(buffer), CL_MEM_FLAGS, cl_mem_flags, flags);
    EXPECT_INFO(t_native_buffer(buffer), CL_MEM_SIZE, size_t, host.size);
    EXPECT_COMMAND(t_queue_new(), FILL(t_slice(buffer, 8, 800), 8));
    EXPECT_MODEL(host);
  }
}

CASE(reported, RULE(opencl_memory_queries),
     "A buffer reports the list that it was given, or none") {
  cl_int code = CL_INVALID_VALUE;
  cl_mem_properties first = 99;
  EXPECT_EQ(properties_size(adopt(create(NULL, 0, 64, NULL, &code), 64, &code), &first), 0);
  EXPECT_EQ(properties_size(buffer_with(0, 64, NULL), &first), 0);
  t_mem listed = adopt(create((cl_mem_properties[]){0}, 0, 64, NULL, &code), 64, &code);
  EXPECT_EQ(properties_size(listed, &first), sizeof first);
  EXPECT_EQ(first, 0);
}

CASE(unknown, RULE(opencl_buffer_creation), "A name that is no buffer property is refused") {
  cl_int code = CL_SUCCESS;
  const cl_mem_properties properties[] = {CL_DEVICE_TYPE, 1, 0};
  EXPECT_CL(CL_INVALID_PROPERTY, outcome(create(properties, 0, 64, NULL, &code), &code));
}
