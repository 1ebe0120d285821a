// Every query of a program and of its build, judged by what is known of its state.
#ifndef SYCLIT_INTEROP_OPENCL_PROGRAM_FACTS_H
#define SYCLIT_INTEROP_OPENCL_PROGRAM_FACTS_H

#include "opencl_answers.h"
#include "opencl_stages.h"

typedef struct program_facts {
  cl_build_status status;
  cl_program_binary_type type;
  const char *source, *options; // Null where any will do.
  const char *kernel;           // Its one kernel, if it has an executable.
  binary il;
  bool loaded; // From a binary, and not yet built.
} program_facts;

static inline void expect_binaries(const about *it, program_facts has) {
  reply told = checked_answer(it, CL_PROGRAM_BINARY_SIZES, FIXED, sizeof(size_t));
  if (!told.value)
    return;
  size_t size = *(size_t *)told.value, array = 0;
  // A driver may take a program's IL for its binary.
  if (!has.il.size || has.type != CL_PROGRAM_BINARY_TYPE_NONE)
    EXPECT_EQ(size > 0, has.type != CL_PROGRAM_BINARY_TYPE_NONE);
  EXPECT_CL(CL_SUCCESS, put(it, CL_PROGRAM_BINARIES, 0, NULL, &array));
  EXPECT_EQ(array, sizeof(void *));
  unsigned char *bytes = t_scratch(size + SLACK);
  t_pattern(bytes + size, SLACK, 1, 0);
  unsigned char *given = bytes;
  EXPECT_CL(CL_INVALID_VALUE, put(it, CL_PROGRAM_BINARIES, sizeof bytes - 1, &given, NULL));
  EXPECT_CL(CL_SUCCESS, put(it, CL_PROGRAM_BINARIES, sizeof bytes, &given, NULL));
  EXPECT_PATTERN(t_plain(bytes + size, SLACK), 1, 0);
}

static inline void expect_program(const char *state, cl_program program, program_facts has) {
  about it = {.state = state, PROGRAM, program}, made = {.state = state, BUILD, program};
  cl_device_id device = the_device();
  int version = t_cl_device_version();
  IS(it, CL_PROGRAM_CONTEXT, cl_context, the_context());
  IS(it, CL_PROGRAM_NUM_DEVICES, cl_uint, 1);
  IS_ARRAY(it, CL_PROGRAM_DEVICES, cl_device_id, &device, 1);
  IS_AT_LEAST(it, CL_PROGRAM_REFERENCE_COUNT, cl_uint, 1);
  if (has.source)
    IS_TEXT(it, CL_PROGRAM_SOURCE, has.source);
  else // "A null string" is taken to be of size 0 by some, and 1 by others.
    ANSWER_ROW(it, "CL_PROGRAM_SOURCE") checked_answer(&it, CL_PROGRAM_SOURCE, ARRAY, 1);
  if (version >= 21 && (has.source || has.il.size))
    IS_ARRAY(it, CL_PROGRAM_IL, char, has.il.bytes, has.il.size);
  ANSWER_ROW(it, "CL_PROGRAM_BINARIES") expect_binaries(&it, has);

  if (has.kernel) {
    IS(it, CL_PROGRAM_NUM_KERNELS, size_t, 1);
    IS_TEXT(it, CL_PROGRAM_KERNEL_NAMES, has.kernel);
  } else if (!has.loaded) {
    IS_REFUSED(it, CL_PROGRAM_NUM_KERNELS, CL_INVALID_PROGRAM_EXECUTABLE);
    IS_REFUSED(it, CL_PROGRAM_KERNEL_NAMES, CL_INVALID_PROGRAM_EXECUTABLE);
    IN_ROW ("a kernel of %s", state) {
      cl_uint count = 0;
      EXPECT_CL(CL_INVALID_PROGRAM_EXECUTABLE,
                CL->clCreateKernelsInProgram(program, 0, NULL, &count));
    }
  }
  if (has.kernel && version >= 22) {
    IS(it, CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, cl_bool, CL_FALSE);
    IS(it, CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, cl_bool, CL_FALSE);
  }

  IS(made, CL_PROGRAM_BUILD_STATUS, cl_build_status, has.status);
  IS_TEXT(made, CL_PROGRAM_BUILD_OPTIONS, has.status == CL_BUILD_NONE ? "" : has.options);
  IS_TEXT(made, CL_PROGRAM_BUILD_LOG, has.status == CL_BUILD_NONE ? "" : NULL);
  // OpenCL 5.8.9 gives no type to IL or to an executable that is loaded and not built.
  bool untyped =
      has.status == CL_BUILD_NONE && (has.il.size || has.type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  if (!untyped)
    IS(made, CL_PROGRAM_BINARY_TYPE, cl_program_binary_type, has.type);
  if (has.kernel && version >= 20)
    IS_BETWEEN(made, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, size_t, 0,
               device_number(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE) ? SIZE_MAX : 0);
}

#endif
