// OpenCL C that a test writes as it runs, and what the device claims of the language.
#ifndef SYCLIT_BUILTINS_SOURCE_H
#define SYCLIT_BUILTINS_SOURCE_H

#include "../opencl_program.h"
#include "../opencl_table.h"
#include "numbers.h"

#include <stdarg.h>

typedef struct source {
  char *text;
  size_t length;
} source;
enum { SOURCE_ROOM = 1 << 19 };

T_PRINTF(2) static inline void append(source *to, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  to->length += vsnprintf(to->text + to->length, SOURCE_ROOM - to->length, format, arguments);
  va_end(arguments);
  if (to->length >= SOURCE_ROOM)
    abort();
}

// An optional feature of OpenCL C 3.0, by the name of its macro.
static inline bool claims_feature(const char *macro) {
  if (t_cl_device_version() < 30)
    return false;
  const cl_name_version *features = answer(DEVICE, the_device(), CL_DEVICE_OPENCL_C_FEATURES);
  size_t bytes = answer_size(DEVICE, the_device(), CL_DEVICE_OPENCL_C_FEATURES);
  for (size_t i = 0; i < bytes / sizeof *features; ++i)
    if (strcmp(features[i].name, macro) == 0)
      return true;
  return false;
}

// The option that selects OpenCL C 3.0 or 2.0. It is empty if the device has neither.
static inline const char *newest_language(void) {
  if (t_cl_device_version() < 30)
    return strstr(TEXT(DEVICE, the_device(), CL_DEVICE_OPENCL_C_VERSION), "OpenCL C 2.")
               ? "-cl-std=CL2.0"
               : "";
  const cl_name_version *all = answer(DEVICE, the_device(), CL_DEVICE_OPENCL_C_ALL_VERSIONS);
  size_t bytes = answer_size(DEVICE, the_device(), CL_DEVICE_OPENCL_C_ALL_VERSIONS);
  for (size_t i = 0; i < bytes / sizeof *all; ++i)
    if (all[i].version == CL_MAKE_VERSION(3, 0, 0))
      return "-cl-std=CL3.0";
  return "";
}

static inline bool has_type(number_type type) {
  return type == HALF ? t_has(T_FP16) : type != DOUBLE || t_has(T_FP64);
}

// It starts by enabling the optional types that the device has.
static inline source new_source(void) {
  if (strcmp(TEXT(DEVICE, the_device(), CL_DEVICE_PROFILE), "FULL_PROFILE") != 0)
    t_skip("the embedded profile has other types and bounds");
  source made = {t_scratch(SOURCE_ROOM), 0};
  static const char *const extensions[] = {"cl_khr_fp16",
                                           "cl_khr_fp64",
                                           "cl_khr_3d_image_writes",
                                           "cl_khr_int64_base_atomics",
                                           "cl_khr_int64_extended_atomics",
                                           "cl_khr_global_int32_base_atomics",
                                           "cl_khr_global_int32_extended_atomics",
                                           "cl_khr_local_int32_base_atomics",
                                           "cl_khr_local_int32_extended_atomics",
                                           "cl_khr_subgroups"};
  for (size_t i = 0; i < T_COUNT(extensions); ++i)
    if (has_extension(extensions[i]))
      append(&made, "#pragma OPENCL EXTENSION %s : enable\n", extensions[i]);
  return made;
}

static inline bool check_build(cl_program program, cl_int code) {
  return t_check(code == CL_SUCCESS, "clBuildProgram gave %s: %.1500s", t_opencl_error_name(code),
                 code ? TEXT(BUILD, program, CL_PROGRAM_BUILD_LOG) : "");
}

// A build that fails ends the case or row, and shows its log.
static inline cl_program program_of(const char *text, const char *options) {
  cl_program program = program_from(text);
  cl_int code = build(program, options);
  if (code != CL_SUCCESS)
    ASSERT(check_build(program, code));
  return program;
}

static inline void bind(cl_kernel kernel, cl_uint index, t_mem buffer) {
  SET(kernel, index, cl_mem, t_native_buffer(buffer));
}

static inline t_mem buffer_of(const void *bytes, size_t size) {
  t_mem buffer = t_alloc(T_BUFFER, size);
  t_write(buffer, bytes);
  return buffer;
}

// Launches and waits. The sizes are in OpenCL's order. Skips if the kernel's groups are smaller.
static inline void launch(cl_command_queue queue, cl_kernel kernel, cl_uint dims,
                          const size_t *offset, const size_t *global, const size_t *local) {
  size_t items = 1, limit = 0;
  for (cl_uint d = 0; local && d < dims; ++d)
    items *= local[d];
  CL_OK(ask(GROUP, kernel, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL));
  if (items > limit)
    t_skip("the kernel allows groups of only %zu", limit);
  CL_OK(CL->clEnqueueNDRangeKernel(queue, kernel, dims, offset, global, local, 0, NULL, NULL));
  CL_OK(CL->clFinish(queue));
}

#endif
