// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A program's source is its strings, joined.
#include "opencl_program.h"

static const char source[] = TINY_SOURCE;

static cl_program joined(cl_uint count, const char **strings, const size_t *lengths) {
  return own_program(MAKE(clCreateProgramWithSource, the_context(), count, strings, lengths));
}

static void expect_tiny(cl_program program) {
  EXPECT_TEXT(TEXT(PROGRAM, program, CL_PROGRAM_SOURCE), source);
  EXPECT_EQ(answer_size(PROGRAM, program, CL_PROGRAM_SOURCE), sizeof source);
  EXPECT_EQ(tiny_value(built(program, NULL)), 42);
}

static char *copy_of(size_t first, size_t length) {
  return memcpy(t_scratch(length + 1), source + first, length);
}

CASE(terminated_strings, RULE(program_source),
     "Strings with no lengths are copied and joined, even in the middle of a word") {
  char *first = copy_of(0, 4);
  const char *strings[] = {first, "", copy_of(4, 41), source + 45};
  cl_program program = joined(T_COUNT(strings), strings, NULL);
  first[0] = '!';
  expect_tiny(program);
}

CASE(strings_with_lengths, RULE(program_source),
     "A string ends at its length, or at its terminator where the length is zero") {
  const char *strings[] = {source, copy_of(10, 20), source + 30, source + 31};
  const size_t lengths[] = {10, 0, 1, sizeof source - 32};
  expect_tiny(joined(T_COUNT(strings), strings, lengths));
}

CASE(long_source, RULE(program_source), "Hundreds of strings, and one past 64 KiB, all count") {
  enum { STRINGS = 300, LONG = 70001 };
  char *comment = memset(t_scratch(LONG + 1), '/', LONG);
  const char *strings[STRINGS] = {comment, "\n"};
  size_t lengths[STRINGS] = {LONG, 1}, first = STRINGS - strlen(source);
  for (size_t i = 2; i < STRINGS; ++i) {
    strings[i] = i < first ? " " : &source[i - first];
    lengths[i] = 1;
  }
  cl_program program = joined(STRINGS, strings, lengths);
  EXPECT_EQ(strlen(TEXT(PROGRAM, program, CL_PROGRAM_SOURCE)), LONG + STRINGS - 1);
  EXPECT_EQ(tiny_value(built(program, NULL)), 42);
}

CASE(missing_strings, RULE(program_source), "No strings, or a null one, is an invalid value") {
  const char *strings[] = {source, NULL};
  IN_ROW ("no strings")
    EXPECT_NOT_MADE(CL_INVALID_VALUE, clCreateProgramWithSource, the_context(), 0, strings, NULL);
  IN_ROW ("a null string")
    EXPECT_NOT_MADE(CL_INVALID_VALUE, clCreateProgramWithSource, the_context(), 2, strings, NULL);
}

CASE(missing_array, RULE(program_source), "A null array of strings is an invalid value") {
  EXPECT_NOT_MADE(CL_INVALID_VALUE, clCreateProgramWithSource, the_context(), 1, NULL, NULL);
}

CASE(program_knows_its_owners, RULE(program_queries), "A program names its context and device") {
  cl_program program = program_from(source);
  EXPECT(ANSWER(cl_context, PROGRAM, program, CL_PROGRAM_CONTEXT) == the_context());
  EXPECT_EQ(ANSWER(cl_uint, PROGRAM, program, CL_PROGRAM_NUM_DEVICES), 1);
  EXPECT(ANSWER(cl_device_id, PROGRAM, program, CL_PROGRAM_DEVICES) == the_device());
}
