// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// printf: each conversion, flag, width, precision, length and vector form, against the host's.
#include "operation.h"
#include "printing.h"
#include "source.h"

typedef struct printing {
  cl_command_queue queue;
  cl_kernel kernel;
  t_mem values, returned;
} printing;

// The kernel runs `cases`, a switch's body, for each value. `at` points to it.
static printing printing_with(const char *cases) {
  source text = new_source();
  append(&text,
         "#define PRINTED_INT(value) (int)*at\n#define PRINTED_LETTER PRINTED_INT\n"
         "#define PRINTED_LONG(value) *at\n#define PRINTED_DOUBLE(value) as_double(*at)\n"
         "#define PRINTED_FLOAT(value) as_float((int)*at)\n#define PRINTED_SPECIAL PRINTED_FLOAT\n"
         "kernel void print(global long *at, int count, int which, global int *returned) {\n"
         "for (; count--; ++at) switch (which) {\n%s}}\n",
         cases);
  printing made = {in_order_queue(), kernel_of(program_of(text.text, ""), "print"),
                   t_array(T_BUFFER, long, 16), t_array(T_BUFFER, int, 1)};
  bind(made.kernel, 0, made.values);
  bind(made.kernel, 3, made.returned);
  return made;
}

static void launch_print(const printing *with, int which, size_t count, size_t items) {
  SET(with->kernel, 1, cl_int, count);
  SET(with->kernel, 2, cl_int, which);
  launch(with->queue, with->kernel, 1, NULL, &items, &(size_t){1});
}

static void print(void *state, int which, const printed_value *values, size_t count) {
  const printing *with = state;
  t_write(t_elements(with->values, long, 0, count), values);
  launch_print(with, which, count, 1);
}

CASE(scalars, RULE(kernel_printf), "Each conversion of a scalar prints as in C99") {
  source cases = {t_scratch(SOURCE_ROOM), 0};
  for (size_t i = 0; i < T_COUNT(print_calls); ++i)
    if (print_calls[i].values != &values_DOUBLE || t_has(T_FP64))
      append(&cases, "case %zu: printf(\"<\" %s \">\\n\", %s); break;\n", i, print_calls[i].format,
             print_calls[i].arguments);
  printing with = printing_with(cases.text);
  check_print_calls(print, &with);
}

static const struct vector_form {
  number_type type;
  const char *flags, *length, *conversion;
} vector_forms[] = {{CHAR, "", "hh", "d"},     {UCHAR, "#", "hh", "x"}, {SHORT, "+7", "h", "i"},
                    {USHORT, "", "h", "o"},    {INT, "-6", "hl", "d"},  {UINT, "012", "hl", "u"},
                    {LONG, "", "l", "d"},      {ULONG, ".4", "l", "X"}, {HALF, ".3", "h", "f"},
                    {FLOAT, "8.3", "hl", "f"}, {FLOAT, "", "hl", "g"},  {DOUBLE, "", "l", "e"}};
static const int widths[] = {2, 3, 4, 8, 16};

static real lane_value(number_type type, int lane) {
  real value = (lane % 2 ? -1 : 1) * (lane * 7 + 3);
  return is_floating(type) ? value / 8
                           : wrapped(type, (wide)value * (bits_in(type) == 64 ? 1L << 33 : 1));
}

// A scalar on each side shows whether the vector takes its own room among the arguments.
CASE(vectors, RULE(opencl_printf), "A vector prints as its lanes, with commas between them") {
  source cases = {t_scratch(SOURCE_ROOM), 0};
  for (size_t i = 0; i < T_COUNT(vector_forms) * T_COUNT(widths); ++i) {
    struct vector_form form = vector_forms[i / T_COUNT(widths)];
    int width = widths[i % T_COUNT(widths)];
    if (has_type(form.type))
      append(&cases,
             "case %zu: printf(\"%%d %%%sv%d%s%s %%d\\n\", 1, *(global %s *)at, 2); break;\n", i,
             form.flags, width, form.length, form.conversion, vector_name(form.type, width));
  }
  printing with = printing_with(cases.text);
  bool has_faulted = false;
  for (size_t i = 0; i < T_COUNT(vector_forms) * T_COUNT(widths); ++i) {
    struct vector_form form = vector_forms[i / T_COUNT(widths)];
    int width = widths[i % T_COUNT(widths)];
    if (!has_type(form.type))
      continue;
    T_ROW_STATE(row) = t_row_begin("%%%sv%d%s%s", form.flags, width, form.length, form.conversion);
    has_faulted |= row.was_cut_short;
    if (!row.runs)
      continue;
    // Each fault on a GPU costs a process and a context, and stalls the device's other users.
    if (has_faulted && t_device()->type != T_CPU && !t_thorough()) {
      t_row_left_out("an earlier row faulted on the device; --thorough runs the rest");
      continue;
    }
    source expected = {t_scratch(SOURCE_ROOM), 0};
    long lanes[16] = {0};
    char format[32];
    snprintf(format, sizeof format, "%%s%%%s%s%s", form.flags, is_floating(form.type) ? "" : "l",
             form.conversion);
    for (int lane = 0; lane < width; ++lane) {
      real value = lane_value(form.type, lane);
      store(form.type, lanes, lane, value);
      if (is_floating(form.type))
        append(&expected, format, lane ? "," : "1 ", (double)value);
      else
        append(&expected, format, lane ? "," : "1 ", (long)(wide)value);
    }
    append(&expected, " 2\n");
    t_write(with.values, lanes);
    capture *active = capture_begin();
    launch_print(&with, i, 1, 1);
    const char *printed = captured_last(active);
    EXPECT_TEXT(printed, expected.text);
  }
}

#define TEN_TIMES(text) text text text text text text text text text text
#define LONG_TEXT TEN_TIMES(TEN_TIMES(TEN_TIMES("abc")))

CASE(calls, RULE(opencl_printf),
     "printf returns 0, and its output is there when the kernel is complete") {
  static const struct {
    const char *name, *arguments, *expected;
  } calls[] = {{"no arguments", "\"text\\n\"", "text\n"},
               {"no arguments and no new line", "\"100%%\"", "100%"},
               {"nothing", "\"\"", ""},
               {"one letter", "\"x\"", "x"},
               {"a line of text", "\"%s\\n\", \"text\"", "text\n"},
               {"a spare argument", "\"%d\", 1, 2", "1"},
               {"a long format", "\"" LONG_TEXT "%d\", 1", LONG_TEXT "1"},
               {"a long string", "\"%s\", \"" LONG_TEXT "\"", LONG_TEXT}};
  source cases = {t_scratch(SOURCE_ROOM), 0};
  for (size_t i = 0; i < T_COUNT(calls); ++i)
    append(&cases, "case %zu: *returned = printf(%s); break;\n", i, calls[i].arguments);
  append(
      &cases,
      "case -1: printf(\"%%d:%%d\\n\", (int)get_global_id(0), count); break;\n"
      "case -2: printf(\"%%p\\n%%p\\n%%p\\n\", (global void *)at, (global void *)at, (global void *)(at + 1)); break;\n");
  printing with = printing_with(cases.text);
  for (size_t i = 0; i < T_COUNT(calls); ++i) {
    ROW("%s", calls[i].name);
    t_write(with.returned, &(int){7});
    capture *active = capture_begin();
    launch_print(&with, i, 1, 1);
    const char *printed = captured_last(active);
    if (strlen(calls[i].expected) >= sizeof LONG_TEXT - 1 &&
        t_element(with.returned, int, 0) == -1) {
      t_row_left_out("printf said that it failed, as it may");
      continue;
    }
    EXPECT_TEXT(printed, calls[i].expected);
    EXPECT_EACH(with.returned, int, 0);
  }
  // Items may interleave even within a line, so only the letters are counted.
  IN_ROW ("many items") {
    int counts[256] = {0};
    capture *active = capture_begin();
    launch_print(&with, -1, 3, 500);
    for (const char *at = captured_last(active); *at; ++at)
      ++counts[(unsigned char)*at];
    EXPECT_EQ(counts['\n'], 1500);
    EXPECT_EQ(counts[':'], 1500);
    EXPECT_EQ(counts['7'], 300);
  }
  IN_ROW ("pointers") {
    char seen[3][64] = {""};
    capture *active = capture_begin();
    launch_print(&with, -2, 1, 1);
    EXPECT_EQ(sscanf(captured_last(active), "%63s %63s %63s", seen[0], seen[1], seen[2]), 3);
    EXPECT_TEXT(seen[1], seen[0]);
    EXPECT(strcmp(seen[2], seen[0]) != 0);
  }
}
