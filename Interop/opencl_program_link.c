// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Separate compilation: objects, headers, libraries and the linker.
#include "opencl_stages.h"

static cl_program callee(void) {
  return object_of("int callee(int x) { return x * FACTOR; }", "-D FACTOR=11");
}

CASE(objects_link, RULE(compile_and_link), "Objects link into an executable, and are none before") {
  const cl_program parts[] = {object_of(CALLER, NULL), callee()};
  EXPECT_EQ(status_of(parts[0]), CL_BUILD_SUCCESS);
  EXPECT_EQ(binary_type_of(parts[0]), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
  cl_program whole = linked(NULL, 2, parts);
  EXPECT_EQ(binary_type_of(whole), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  EXPECT_EQ(tiny_value(whole), 77);
}

CASE(library_links, RULE(compile_and_link), "A library made of objects links like one") {
  cl_program object = callee();
  const cl_program parts[] = {object_of(CALLER, NULL), linked("-create-library", 1, &object)};
  EXPECT_EQ(binary_type_of(parts[1]), CL_PROGRAM_BINARY_TYPE_LIBRARY);
  EXPECT_EQ(tiny_value(linked(NULL, 2, parts)), 77);
}

CASE(embedded_headers, RULE(compile_and_link), "Each embedded header is found by its own name") {
  const cl_program headers[] = {program_from("#define LOW 5\n"), program_from("#define HIGH 9\n")};
  const char *names[] = {"low.h", "high.h"};
  cl_program program =
      program_from("#include \"high.h\"\n#ifdef LOW\n#error\n#endif\n"
                   "#include \"low.h\"\n#define VALUE HIGH * 10 + LOW\n" TINY_SOURCE);
  CL_OK(CL->clCompileProgram(program, 0, NULL, NULL, 2, headers, names, NULL, NULL));
  EXPECT_EQ(tiny_value(linked(NULL, 1, &program)), 95);
}

CASE(failed_compile, RULE(compile_and_link), "A source with an error does not compile") {
  cl_program program = program_from(TINY_SOURCE);
  EXPECT_CL(CL_COMPILE_PROGRAM_FAILURE, compile(program, "-D VALUE=no_such_name"));
  EXPECT_EQ(status_of(program), CL_BUILD_ERROR);
}

CASE(failed_link, RULE(compile_and_link), "A call to a function that is nowhere does not link") {
  cl_program caller = object_of(CALLER, NULL);
  cl_int code = CL_SUCCESS;
  own_program(CL->clLinkProgram(the_context(), 0, NULL, NULL, 1, &caller, NULL, NULL, &code));
  EXPECT_CL(CL_LINK_PROGRAM_FAILURE, code);
  EXPECT_CL_AMONG(REFUSAL(clLinkProgram, the_context(), 0, NULL, NULL, 0, NULL, NULL, NULL),
                  CL_INVALID_VALUE, CL_LINK_PROGRAM_FAILURE);
}
