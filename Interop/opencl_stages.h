// The stages of a program: compiled, linked, saved as a binary and loaded again.
#ifndef SYCLIT_INTEROP_OPENCL_STAGES_H
#define SYCLIT_INTEROP_OPENCL_STAGES_H

#include "opencl_program.h"
#include "opencl_table.h"

#include <stdarg.h>

// With CALLEE, its kernel `tiny` stores 77.
#define CALLER "int callee(int);\n#define VALUE callee(7)\n" TINY_SOURCE
#define CALLEE "int callee(int x) { return x * 11; }"

// The text lasts until the scope ends.
T_PRINTF(1) static inline char *formatted(const char *format, ...) {
  va_list arguments, again;
  va_start(arguments, format);
  va_copy(again, arguments);
  size_t size = vsnprintf(NULL, 0, format, arguments) + 1;
  char *text = t_scratch(size);
  vsnprintf(text, size, format, again);
  va_end(again);
  va_end(arguments);
  return text;
}

static inline cl_int compile(cl_program program, const char *options) {
  return CL->clCompileProgram(program, 0, NULL, options, 0, NULL, NULL, NULL, NULL);
}

static inline cl_program object_of(const char *source, const char *options) {
  cl_program program = program_from(source);
  CL_OK(compile(program, options));
  return program;
}

static inline cl_program linked(const char *options, cl_uint count, const cl_program *parts) {
  return own_program(
      MAKE(clLinkProgram, the_context(), 0, NULL, options, count, parts, NULL, NULL));
}

typedef struct binary {
  size_t size;
  unsigned char *bytes;
} binary;

// Of a program with one device.
static inline binary saved(cl_program program) {
  size_t size = ANSWER(size_t, PROGRAM, program, CL_PROGRAM_BINARY_SIZES);
  ASSERT(size > 0);
  unsigned char *bytes = t_scratch(size + 64);
  t_pattern(bytes + size, 64, 1, 0);
  CL_OK(ask(PROGRAM, program, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, NULL));
  EXPECT_PATTERN(t_plain(bytes + size, 64), 1, 0);
  return (binary){size, bytes};
}

static inline cl_program loaded(binary from) {
  cl_device_id device = the_device();
  cl_int status = 1;
  const unsigned char *bytes = from.bytes;
  cl_program program = own_program(
      MAKE(clCreateProgramWithBinary, the_context(), 1, &device, &from.size, &bytes, &status));
  EXPECT_CL(CL_SUCCESS, status);
  return program;
}

#endif
