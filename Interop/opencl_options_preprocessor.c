// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// -D and -I, in each spelling. A source that does not compile unless the option had its effect
// needs no launch.
#include "folders.h"
#include "opencl_stages.h"

#include <sys/stat.h>

static void expect_compiled(const char *options, const char *lines, const char *condition) {
  cl_program program = program_from(formatted("%s\n#if !(%s)\n#error\n#endif\n", lines, condition));
  EXPECT_CL(CL_SUCCESS, compile(program, options));
}

static void expect_macros(const char *const (*rows)[3], size_t count) {
  for (size_t i = 0; i < count; ++i)
    IN_ROW ("%s", rows[i][0])
      expect_compiled(rows[i][1], "", rows[i][2]);
}

CASE(macros, RULE(opencl_preprocessor_options), "-D defines a macro as a #define would") {
  static const char *const rows[][3] = {
      {"each form", "-D ONE -D SEVEN=7 -D EMPTY= -D SUM=SEVEN+LATER -D LATER=-2 -D SAME=3==3",
       "ONE == 1 && SEVEN == 7 && EMPTY + 2 == 2 && SUM * 2 == 3 && SAME"},
      {"a name twice", "-D A=1 -D A=2", "A == 2"},
      {"spare spaces", "   -D   A=1    -D  B=2   ", "A == 1 && B == 2"},
      {"a value that reads as an option", "-D g=5 -D w=7 -D A=-g -D B=-w", "A + B == -12"},
      {"only spaces", "  ", "!defined(A)"},
  };
  expect_macros(rows, T_COUNT(rows));
  IN_ROW ("a value of 6000 letters") {
    char *sum = t_scratch(6001);
    for (size_t i = 0; i < 6000; i += 2)
      sum[i] = '+', sum[i + 1] = '1';
    expect_compiled(formatted("-D A=%s -D B=2", sum), "", "A == 3000 && B == 2");
  }
}

CASE(macro_spellings, RULE(opencl_usual_spellings), "-D takes the spellings of other compilers") {
  static const char *const rows[][3] = {
      {"no space", "-DA -DB=2", "A == 1 && B == 2"},
      {"parameters", "-D TWICE(x)=x*2", "TWICE(4) == 8"},
      {"a quoted value with spaces", "-D A=\"1 + 2\" -D B=4", "A * B == 9"},
  };
  expect_macros(rows, T_COUNT(rows));
}

// A folder with a header, which defines FOUND as `value`.
static const char *write_header(const char *folder, int value) {
  FILE *file = fopen(formatted("%s/found.h", folder), "w");
  if (!file)
    t_cannot_test("cannot write a header in TMPDIR");
  fprintf(file, "#define FOUND %d\n", value);
  fclose(file);
  return folder;
}

static const char *folder_in(const char *parent, const char *name, int value) {
  char *path = formatted("%s/%s", parent, name);
  mkdir(path, 0700);
  return write_header(path, value);
}

static const char *unquoted_folder(void) {
  const char *folder = new_folder();
  if (strpbrk(folder, " \""))
    t_skip("needs a TMPDIR with no space or quote in its path");
  return folder;
}

#define FINDS(row, value, header, ...)                                                             \
  IN_ROW (row)                                                                                     \
  expect_compiled(formatted(__VA_ARGS__), "#include " header, "FOUND == " #value)

CASE(folders, RULE(opencl_preprocessor_options), "-I adds a folder, with or without quotes") {
  const char *top = unquoted_folder(), *plain = folder_in(top, "plain", 1);
  const char *spaced = folder_in(top, "with  spaces -w", 2);
  FINDS("a folder, after one without it", 1, "\"found.h\"", "-I %s -I %s", top, plain);
  FINDS("a path in the folder", 1, "<plain/found.h>", "-I %s/", top);
  FINDS("quotes", 1, "\"found.h\"", "-I \"%s\"", plain);
  FINDS("quotes and spaces", 2, "\"found.h\"", "-I \"%s\" -I \"%s\" -w", top, spaced);
}

// https://github.com/pocl/pocl/issues/1141
CASE(folder_spellings, RULE(opencl_usual_spellings),
     "-I needs no space after it, and its folders are searched in order") {
  const char *top = unquoted_folder(), *plain = folder_in(top, "plain", 1);
  const char *spaced = folder_in(top, "with spaces", 2), *other = folder_in(top, "other", 3);
  FINDS("no space", 3, "\"found.h\"", "-I%s -I%s", other, plain);
  FINDS("no space, and quotes", 1, "\"found.h\"", "-I\"%s\"", plain);
  FINDS("no space, and quoted spaces", 2, "\"found.h\"", "-I\"%s\"", spaced);
}

// A driver that caches programs must key them on their headers too.
CASE(changed_header, RULE(opencl_preprocessor_options),
     "The same source and options give another program once a header has changed") {
  const char *folder = unquoted_folder(),
             *source = "#include \"found.h\"\n#if FOUND != 1\n#error\n#endif\n";
  for (int value = 1; value <= 2; ++value)
    EXPECT_CL(value == 1 ? CL_SUCCESS : CL_COMPILE_PROGRAM_FAILURE,
              compile(program_from(source), formatted("-I %s", write_header(folder, value))));
}
