// Compares what a kernel prints with what the host's printf does.
#ifndef SYCLIT_BUILTINS_PRINTING_H
#define SYCLIT_BUILTINS_PRINTING_H

#include "capture.h"
#include "print_formats.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <syclit.h>

typedef struct printed_values {
  size_t count;
  printed_value at[12];
} printed_values;

// No number is halfway between two of its decimal forms, or asks for digits that C leaves open.
// clang-format off
static const printed_values
    values_INT = {8, {{0}, {12}, {-12}, {255}, {0x12f4c1}, {-0x8000}, {INT32_MAX}, {INT32_MIN}}},
    values_LONG = {5, {{0}, {-1}, {0x123456789abc}, {INT64_MAX}, {INT64_MIN}}},
    values_LETTER = {3, {{'a'}, {'%'}, {256 + 'b'}}},
    values_FLOAT = {12, {{.single = 0}, {.single = -0.0F}, {.single = 1}, {.single = -3.14159274F},
                         {.single = 0.75F}, {.single = 9.9996F}, {.single = 0.000123456F},
                         {.single = 0.0000123456F}, {.single = 100000}, {.single = 1234567},
                         {.single = 1e10F}, {.single = 1e-10F}}},
    values_SPECIAL = {3, {{.single = INFINITY}, {.single = -INFINITY}, {.single = NAN}}},
    values_DOUBLE = {6, {{.twice = 0.1}, {.twice = -1.0 / 3}, {.twice = 1e100}, {.twice = 1.5e-300},
                         {.twice = 1.7976931348623157e308}, {.twice = 123456789.123456789}}},
    values_LITERAL = {1, {{0}}};
// clang-format on

typedef struct print_call {
  const char *format, *arguments; // As source text.
  const printed_values *values;
} print_call;
#define CALL_WITH_VALUE(kind, format) {#format, "PRINTED_" #kind "(value)", &values_##kind},
#define CALL_WITH_LITERALS(format, ...) {#format, #__VA_ARGS__, &values_LITERAL},
static const print_call print_calls[] = {PRINT_FORMATS(CALL_WITH_VALUE, CALL_WITH_LITERALS)};

// A kernel prints each call's text between "<" and ">\n".
static inline void print_on_host(char *to, size_t room, int which, printed_value value) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat" // Some flags are there to be ignored.
#define HOST_LITERALS(format, ...)                                                                 \
  (void)(which-- || snprintf(to, room, "<" format ">\n", __VA_ARGS__));
#define HOST_VALUE(kind, format) HOST_LITERALS(format, PRINTED_##kind(value))
  PRINT_FORMATS(HOST_VALUE, HOST_LITERALS)
#pragma GCC diagnostic pop
}

// %a may start with any digit, and an infinity may be spelt out. So such a text must have the same
// value, letter case and sign, and fill the same field from the same side.
static inline bool is_other_spelling(const char *format, const char *actual, const char *expected) {
  char *end = NULL, *expected_end = NULL;
  double value = strtod(actual + 1, &end), wanted = strtod(expected + 1, &expected_end);
  const char *digits = strpbrk(actual, "0iInN"), *expected_digits = strpbrk(expected, "0iInN");
  if (!digits || !expected_digits || end == actual + 1 ||
      strcmp(end + strspn(end, " "), ">\n") != 0)
    return false;
  if (value != wanted && !(isnan(value) && isnan(wanted)))
    return false;
  bool is_padded = strpbrk(format, "123456789") && !strstr(format, "%.");
  if (is_padded ? strlen(actual) != strlen(expected) || (*end == ' ') != (*expected_end == ' ')
                : digits - actual != expected_digits - expected)
    return false;
  const char *point = strchr(actual, '.'), *expected_point = strchr(expected, '.');
  if (strchr(format, '.') && isfinite(value) &&
      (!point || strcspn(point, "pP") != strcspn(expected_point, "pP")))
    return false;
  return digits[-1] == expected_digits[-1] && strncmp(digits, expected_digits, 2) == 0 &&
         (!isfinite(value) || digits[1] == 'x' || digits[1] == 'X');
}

// `print` makes call `which` in a kernel, once for each value in order, and waits for it.
typedef void printer(void *state, int which, const printed_value *values, size_t count);

static inline void check_print_calls(printer *print, void *state) {
  for (size_t which = 0; which < T_COUNT(print_calls); ++which) {
    const print_call *call = &print_calls[which];
    if (call->values == &values_DOUBLE && !t_has(T_FP64))
      continue;
    char format[128] = "", *end = format;
    for (const char *at = call->format; *at; ++at)
      if (strncmp(at, "\" \"", 3) == 0)
        at += 2;
      else
        *end++ = *at;
    const char *of = call->values == &values_SPECIAL   ? "infinities and NaN"
                     : call->values == &values_DOUBLE  ? "doubles"
                     : call->values == &values_LITERAL ? call->arguments
                                                       : NULL;
    ROW("%s%s%s", format, of ? " of " : "", of ? of : "");
    t_scope scope = t_scope_begin();
    capture *active = capture_begin();
    print(state, which, call->values->at, call->values->count);
    const char *rest = captured_last(active);
    for (size_t i = 0; i < call->values->count; ++i) {
      char expected[256], actual[256];
      print_on_host(expected, sizeof expected, which, call->values->at[i]);
      const char *close = i + 1 < call->values->count ? strstr(rest, ">\n") : NULL;
      size_t length = close ? (size_t)(close + 2 - rest) : strlen(rest);
      snprintf(actual, sizeof actual, "%.*s", (int)length, rest);
      rest += length;
      bool holds =
          strcmp(actual, expected) == 0 || (*actual && is_other_spelling(format, actual, expected));
      if (!EXPECT_THAT(holds, "expected %.*s, actual %s", (int)strlen(expected) - 1, expected,
                       actual))
        break;
    }
    t_scope_end(scope);
  }
}

#endif
