// The calls of printf that OpenCL C and SYCL share. Each is X(kind, format) with an argument from
// a list of that kind's values, or L(format, arguments...) with literals.
#ifndef SYCLIT_BUILTINS_PRINT_FORMATS_H
#define SYCLIT_BUILTINS_PRINT_FORMATS_H

// clang-format off
#define WITH_FLAGS(X, kind, c) \
  X(kind, "%" c) X(kind, "%+" c) X(kind, "% " c) X(kind, "%+ " c) X(kind, "%14" c) \
  X(kind, "%-14" c) X(kind, "%014" c) X(kind, "%-014" c) X(kind, "%+014" c) X(kind, "%.0" c) \
  X(kind, "%." c) X(kind, "%.3" c) X(kind, "%.10" c) X(kind, "%014.3" c) X(kind, "%-+14.3" c)
#define WITH_HASH(X, kind, c) X(kind, "%#" c) X(kind, "%#.0" c) X(kind, "%#014" c) X(kind, "%#14.3" c)
#define WITH_LENGTHS(X, c) \
  X(INT, "%hh" c) X(INT, "%h" c) X(LONG, "%l" c) X(LONG, "%024l" c) X(LONG, "%.22l" c)
#define WITH_CAPITAL(X, c) X(FLOAT, "%" c) X(FLOAT, "%+14.3" c)

#define PRINT_FORMATS(X, L) \
  WITH_FLAGS(X, INT, "d") WITH_FLAGS(X, INT, "u") WITH_FLAGS(X, INT, "o") WITH_FLAGS(X, INT, "x") \
  X(INT, "%i") X(INT, "%+014.3i") X(INT, "%X") X(INT, "%#14.3X") X(INT, "%70d") X(INT, "%.70d") \
  WITH_HASH(X, INT, "o") WITH_HASH(X, INT, "x") \
  WITH_LENGTHS(X, "d") WITH_LENGTHS(X, "u") WITH_LENGTHS(X, "o") WITH_LENGTHS(X, "x") \
  WITH_FLAGS(X, FLOAT, "f") WITH_FLAGS(X, FLOAT, "e") WITH_FLAGS(X, FLOAT, "g") \
  WITH_HASH(X, FLOAT, "f") WITH_HASH(X, FLOAT, "e") WITH_HASH(X, FLOAT, "g") \
  WITH_CAPITAL(X, "F") WITH_CAPITAL(X, "E") WITH_CAPITAL(X, "G") \
  X(FLOAT, "%a") X(FLOAT, "%A") X(FLOAT, "%.10a") X(FLOAT, "%+24a") \
  X(SPECIAL, "%f") X(SPECIAL, "%F") X(SPECIAL, "%e") X(SPECIAL, "%G") X(SPECIAL, "%a") \
  X(SPECIAL, "%+f") X(SPECIAL, "% e") X(SPECIAL, "%014f") X(SPECIAL, "%-14.1g") \
  X(DOUBLE, "%e") X(DOUBLE, "%.14e") X(DOUBLE, "%g") X(DOUBLE, "%.15g") X(DOUBLE, "%a") \
  X(LETTER, "%c") X(LETTER, "%4c") X(LETTER, "%-4c") \
  L("%s", "text") L("%s", "") L("%9s", "text") L("%-9s", "text") L("%2s", "text") \
  L("%.2s", "text") L("%.0s", "text") L("%9.3s", "text") L("%.9s", "text") L("%s", "%d %s %%") \
  L("%s and %s", "one", "another") L("%d%%", 5) L("%%%d%%%%d", 5) L("\t\"\\\101%d\n", 5) \
  L("%d %s %c %.2f %lu %x", -1, "two", '3', 4.5F, 5000000000UL, 6U) \
  L("%hhd %.1f %hd %ld %.1f", (signed char)-1, 2.5F, (short)-3, -4L, 5.5F) \
  L("%d %d %d %d %d %d %d %d %d %d %d %d", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12) \
  L("%.0f %.0f %.0f %.0f %.0f %.0f %.0f %.0f %.0f %.0f", 1.F, 2.F, 3.F, 4.F, 5.F, 6.F, 7.F, 8.F, 9.F, 10.F)
// clang-format on

// The field of a printed_value that each kind takes.
#define PRINTED_INT(value) (int)(value).integer
#define PRINTED_LETTER PRINTED_INT
#define PRINTED_LONG(value) (value).integer
#define PRINTED_FLOAT(value) (value).single
#define PRINTED_SPECIAL PRINTED_FLOAT
#define PRINTED_DOUBLE(value) (value).twice

typedef union printed_value {
  long integer;
  float single;
  double twice;
} printed_value;

#endif
