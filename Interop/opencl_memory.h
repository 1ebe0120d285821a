// Buffers and SVM made through OpenCL's own API, and released when the scope ends.
#ifndef SYCLIT_INTEROP_OPENCL_MEMORY_H
#define SYCLIT_INTEROP_OPENCL_MEMORY_H

#include "opencl_query.h"

#include <syclit.h>
#include <syclit/model.h>

// The last three arguments of a command with no wait list and no event.
#define UNORDERED 0, NULL, NULL
#define XYZ(x, y, z) ((const size_t[]){x, y, z})

// Failures name the test's line, not this file's.
#pragma push_macro("T_HERE")
#undef T_HERE
#define T_HERE ((void)0)

// `code` is what the creating call stored. The scope takes over the test's reference.
static inline t_mem adopt(cl_mem buffer, size_t size, const cl_int *code) {
  CL_OK(*code);
  t_mem adopted = t_adopt_buffer(buffer, size);
  CL_OK(CL->clReleaseMemObject(buffer));
  return adopted;
}

static inline t_mem buffer_with(cl_mem_flags flags, size_t size, void *host) {
  cl_int code = CL_INVALID_VALUE;
  return adopt(CL->clCreateBuffer(the_context(), flags, size, host, &code), size, &code);
}

static inline cl_mem sub_buffer_of(cl_mem parent, cl_mem_flags flags, size_t origin, size_t size,
                                   cl_int *code) {
  return CL->clCreateSubBuffer(parent, flags, CL_BUFFER_CREATE_TYPE_REGION,
                               &(cl_buffer_region){origin, size}, code);
}

static inline t_mem sub_buffer_with(t_mem parent, cl_mem_flags flags, size_t origin, size_t size) {
  cl_int code = CL_INVALID_VALUE;
  return adopt(sub_buffer_of(t_native_buffer(parent), flags, origin, size, &code), size, &code);
}

// The code that a creating call stored, once any buffer that it made is released.
static inline cl_int outcome(cl_mem made, const cl_int *code) {
  EXPECT_THAT((made != NULL) == (*code == CL_SUCCESS), "the handle disagrees with code %d", *code);
  if (made)
    CL_OK(CL->clReleaseMemObject(made));
  return *code;
}

static inline cl_int creation_code(cl_mem_flags flags, size_t size, void *host) {
  cl_int code = CL_SUCCESS;
  return outcome(CL->clCreateBuffer(the_context(), flags, size, host, &code), &code);
}

static inline cl_int sub_buffer_code(t_mem parent, cl_mem_flags flags, size_t origin, size_t size) {
  cl_int code = CL_SUCCESS;
  return outcome(sub_buffer_of(t_native_buffer(parent), flags, origin, size, &code), &code);
}

static inline void *map_now(cl_command_queue queue, cl_mem buffer, cl_map_flags flags,
                            size_t offset, size_t size) {
  cl_int code = CL_INVALID_VALUE;
  void *mapped =
      CL->clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, offset, size, UNORDERED, &code);
  CL_OK(code);
  return mapped;
}

static inline void unmap_now(cl_command_queue queue, cl_mem buffer, void *mapped) {
  CL_OK(CL->clEnqueueUnmapMemObject(queue, buffer, mapped, UNORDERED));
  CL_OK(CL->clFinish(queue));
}

static inline cl_int map_code(cl_command_queue queue, cl_mem buffer, cl_map_flags flags,
                              size_t offset, size_t size) {
  cl_int code = CL_SUCCESS;
  void *mapped =
      CL->clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, offset, size, UNORDERED, &code);
  if (code == CL_SUCCESS)
    unmap_now(queue, buffer, mapped);
  return code;
}

// An answer about a memory object has this value, and the size of `type`.
#define EXPECT_INFO(buffer, name, type, expected)                                                  \
  (T_HERE, check_info(#name, buffer, name, sizeof(type), expected))
static inline bool check_info(const char *text, cl_mem buffer, cl_mem_info name, size_t size,
                              uint64_t expected) {
  union {
    uint32_t narrow;
    uint64_t wide;
  } told = {.wide = 0xdeadbeefdeadbeef};
  size_t written = 0;
  CL_OK(CL->clGetMemObjectInfo(buffer, name, size, &told, &written));
  EXPECT_EQ(written, size);
  uint64_t actual = size == sizeof told.narrow ? told.narrow : told.wide;
  return t_check_relation(text, T_NUMBER(actual), T_EQ, T_NUMBER(expected));
}

static inline cl_device_svm_capabilities svm_capabilities(void) {
  cl_device_svm_capabilities has = 0;
  if (CL->clGetDeviceInfo(t_native_device(), CL_DEVICE_SVM_CAPABILITIES, sizeof has, &has, NULL) !=
          CL_SUCCESS ||
      !has)
    t_skip("the device has no SVM");
  return has;
}

static inline void svm_free(void *pointer) { CL->clSVMFree(the_context(), pointer); }

static inline uint8_t *svm_unowned(cl_svm_mem_flags flags, size_t size) {
  svm_capabilities();
  uint8_t *pointer = CL->clSVMAlloc(the_context(), flags, size, 0);
  ASSERT(pointer != NULL);
  return pointer;
}

// SVM that holds pattern `seed`.
static inline uint8_t *svm_with(cl_command_queue queue, cl_svm_mem_flags flags, size_t size,
                                unsigned seed) {
  uint8_t *pointer = svm_unowned(flags, size), *bytes = t_scratch(size);
  t_defer(svm_free, pointer);
  t_pattern(bytes, size, seed, 0);
  CL_OK(CL->clEnqueueSVMMemcpy(queue, CL_FALSE, pointer, bytes, size, UNORDERED));
  CL_OK(CL->clFinish(queue));
  return pointer;
}

// A copy on the host, for EXPECT_PATTERN and its kin.
static inline t_mem svm_read(cl_command_queue queue, const void *pointer, size_t size) {
  t_mem copy = t_alloc(T_PLAIN, size);
  CL_OK(CL->clEnqueueSVMMemcpy(queue, CL_FALSE, copy.base, pointer, size, UNORDERED));
  CL_OK(CL->clFinish(queue));
  return copy;
}

#pragma pop_macro("T_HERE")

#endif
