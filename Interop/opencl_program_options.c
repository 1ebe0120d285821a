// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Build options reach the compiler, and belong to one build.
#include "opencl_program.h"

#include <stdio.h>

CASE(options_make_another_program, RULE(build_options),
     "One source built with other options, or none, is another program") {
  cl_program first = built(program_from(TINY_SOURCE), "-D VALUE=1001");
  cl_program second = built(program_from(TINY_SOURCE), "-D VALUE=1002");
  cl_program plain = built(program_from(TINY_SOURCE), NULL);
  EXPECT_EQ(tiny_value(first), 1001);
  EXPECT_EQ(tiny_value(second), 1002);
  EXPECT_EQ(tiny_value(plain), 42);
  EXPECT_TEXT(TEXT(BUILD, first, CL_PROGRAM_BUILD_OPTIONS), "-D VALUE=1001");
}

CASE(rebuilding_replaces_options, RULE(build_options),
     "A program that is built again forgets the options of the last build") {
  cl_program program = program_from(TINY_SOURCE);
  EXPECT_EQ(tiny_value(built(program, "-D VALUE=1001")), 1001);
  EXPECT_EQ(tiny_value(built(program, "-D VALUE=1002")), 1002);
  EXPECT_TEXT(TEXT(BUILD, program, CL_PROGRAM_BUILD_OPTIONS), "-D VALUE=1002");
  EXPECT_EQ(tiny_value(built(program, "")), 42);
}

CASE(null_options_are_none, RULE(build_options),
     "Building a source again with null options is building it with none") {
  cl_program program = built(program_from(TINY_SOURCE), "-D VALUE=1001");
  EXPECT_EQ(tiny_value(built(program, NULL)), 42);
}

CASE(many_macros, RULE(build_options), "Each of 300 macros counts, with a value or with none") {
  enum { MACROS = 300, ROOM = 32 * MACROS, SUM = 1 + MACROS * (MACROS - 1) / 2 };
  char *options = t_scratch(ROOM), *end = options;
  end += sprintf(end, "-D M0");
  for (int i = 1; i < MACROS; ++i)
    end += sprintf(end, " -D M%d=%d+M%d", i, i, i - 1);
  sprintf(end, " -D VALUE=M%d", MACROS - 1);
  cl_program program = built(program_from(TINY_SOURCE), options);
  EXPECT_EQ(tiny_value(program), SUM);
  EXPECT_TEXT(TEXT(BUILD, program, CL_PROGRAM_BUILD_OPTIONS), options);
}

CASE(language_options, RULE(build_options),
     "Options for the language's version and arithmetic take effect together") {
  cl_program program =
      program_from("#ifndef __FAST_RELAXED_MATH__\n#error\n#endif\n"
                   "#define VALUE __OPENCL_C_VERSION__ + sizeof(1.0)\n" TINY_SOURCE);
  built(program, "-cl-single-precision-constant -cl-fast-relaxed-math -cl-std=CL1.2");
  EXPECT_EQ(tiny_value(program), 120 + sizeof(float));
}

CASE(unknown_option, RULE(build_errors), "An option that does not exist fails the build") {
  EXPECT_CL_AMONG(build(program_from(TINY_SOURCE), "-cl-no-such-option"), CL_INVALID_BUILD_OPTIONS,
                  CL_BUILD_PROGRAM_FAILURE);
}
