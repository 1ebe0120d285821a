// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A program's binary, out and in again.
#include "opencl_stages.h"

// The program is gone when this returns.
static binary binary_of(const char *options) {
  const char *source = TINY_SOURCE;
  cl_program program = MAKE(clCreateProgramWithSource, the_context(), 1, &source, NULL);
  binary made = saved(built(program, options));
  release_program(program);
  return made;
}

CASE(binaries_round_trip, RULE(program_binary),
     "Each binary runs as the program that it came from") {
  binary first = binary_of("-D VALUE=1001"), second = binary_of("-D VALUE=1002");
  cl_program programs[] = {loaded(first), loaded(second)};
  EXPECT_EQ(tiny_value(built(programs[0], NULL)), 1001);
  EXPECT_EQ(tiny_value(built(programs[1], NULL)), 1002);
  EXPECT_EQ(binary_type_of(programs[0]), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  EXPECT_TEXT(TEXT(PROGRAM, programs[0], CL_PROGRAM_KERNEL_NAMES), "tiny");
}

CASE(binary_in_other_context, RULE(program_binary),
     "A binary is copied when it is loaded, and runs in another context") {
  binary kept = binary_of("-D VALUE=1001");
  t_context_new();
  cl_program program = loaded(kept);
  memset(kept.bytes, 0, kept.size);
  EXPECT_EQ(tiny_value(built(program, NULL)), 1001);
}

CASE(not_a_binary, RULE(program_binary), "Bytes that are no binary never become an executable") {
  cl_device_id device = the_device();
  size_t size = 1000;
  const unsigned char *bytes = memset(t_scratch(size), 0x5a, size);
  cl_int code = CL_SUCCESS;
  cl_program program = own_program(
      CL->clCreateProgramWithBinary(the_context(), 1, &device, &size, &bytes, NULL, &code));
  if (program) // A driver may look at the bytes only when it builds them.
    EXPECT_NE(build(program, NULL), CL_SUCCESS);
  else
    EXPECT_CL(CL_INVALID_BINARY, code);
  size = 0;
  EXPECT_CL_AMONG(
      REFUSAL(clCreateProgramWithBinary, the_context(), 1, &device, &size, &bytes, NULL),
      CL_INVALID_VALUE, CL_INVALID_BINARY);
}
