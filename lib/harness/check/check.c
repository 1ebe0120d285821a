// Checks on values and on errors.
#include "harness/check/check.h"
#include "harness/api/signature.h"
#include "harness/runner/verdict.h"

#include <math.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <syclit/journal.h>

static _Thread_local int try_depth;
static _Thread_local t_error try_error;
static _Thread_local bool check_failed;

// The checks whose arguments are being worked out, outermost first.
enum { NESTED_CHECKS = 8 };
static _Thread_local struct {
  const char *file;
  int line;
} open_checks[NESTED_CHECKS];
static _Thread_local int check_depth;

void t_cannot_test(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  verdict_vfail(FAILURE_ERROR, format, arguments);
  va_end(arguments);
  t_stop();
}

void t_try_begin(void) {
  if (try_depth++ == 0) {
    try_error = T_OK;
    signature_forget_misfit();
  }
}

t_error t_try_end(void) {
  --try_depth;
  return try_error;
}

bool try_is_open(void) { return try_depth > 0; }
bool try_has_failed(void) { return try_depth > 0 && try_error != T_OK; }
void try_abandon(void) { try_depth = check_depth = 0; }

bool succeeded(const char *what, t_error error) {
  if (error == T_OK)
    return true;
  if (try_depth > 0) {
    try_error = try_error == T_OK ? error : try_error;
    return false;
  }
  if (error == T_UNSUPPORTED)
    t_skip("%s", t_error_text());
  verdict_fail(FAILURE_REFUSED, "%s failed with %s: %s", what, t_error_name(error), t_error_text());
  worker_give_up();
}

bool t_supported(t_error error) {
  signature_raise_misfit();
  if (error == T_UNSUPPORTED)
    t_row_left_out("%s", t_error_text());
  return error != T_UNSUPPORTED && succeeded("a call", error);
}

void t_assert_begin(void) { check_failed = false; }

void t_assert_fail(const char *text) {
  if (!check_failed) // A check inside the assertion has said it better.
    t_check(false, "expected %s", text);
  worker_give_up();
}

void t_check_begin(const char *file, int line) {
  hooks_journal_boundary();
  t_at(file, line);
  if (check_depth < NESTED_CHECKS) {
    open_checks[check_depth].file = file;
    open_checks[check_depth].line = line;
  }
  ++check_depth;
}

bool t_check_end(bool held) {
  check_depth -= check_depth > 0;
  return held;
}

bool t_check(bool holds, const char *format, ...) {
  atomic_fetch_add_explicit(&shared->checks, 1, memory_order_relaxed);
  if (!holds) {
    check_failed = true;
    if (check_depth > 0 && check_depth <= NESTED_CHECKS)
      t_at(open_checks[check_depth - 1].file, open_checks[check_depth - 1].line);
    va_list arguments;
    va_start(arguments, format);
    verdict_vfail(FAILURE_VALUE, format, arguments);
    va_end(arguments);
  }
  hooks_journal_boundary();
  return holds;
}

number_text number_format(t_number number) {
  number_text out;
  snprintf(out.text, sizeof out.text, number.floating ? "%.17Lg" : "%.0Lf", number.value);
  return out;
}

bool t_check_relation(const char *text, t_number actual, t_relation relation, t_number expected) {
  static const char *const words[] = {
      [T_EQ] = "",         [T_NE] = "anything but ", [T_LT] = "less than ",
      [T_LE] = "at most ", [T_GT] = "more than ",    [T_GE] = "at least "};
  long double a = actual.value, b = expected.value;
  const bool holds[] = {[T_EQ] = a == b, [T_NE] = a != b,  [T_LT] = (a < b),
                        [T_LE] = a <= b, [T_GT] = (a > b), [T_GE] = a >= b};
  if (holds[relation])
    return CHECK_HOLDS();
  return t_check(false, "%s: expected %s%s, actual %s", text, words[relation],
                 number_format(expected).text, number_format(actual).text);
}

bool t_check_near(const char *text, double actual, double expected, double tolerance) {
  return t_check(actual == expected || fabs(actual - expected) <= tolerance,
                 "%s: expected %.17g within %.3g, actual %.17g", text, expected, tolerance, actual);
}

bool t_check_error(const char *text, t_error actual, t_error expected) {
  if (actual == T_UNSUPPORTED && expected != T_UNSUPPORTED)
    t_skip("%s", t_error_text());
  bool refused = actual != T_OK;
  // A SYCL runtime builds a kernel at its launch, and a broken compiler is not that launch's
  // refusal.
  return t_check(expected == T_ANY_ERROR ? refused && actual != T_ERR_BUILD : actual == expected,
                 "%s: expected %s, actual %s%s%s", text, t_error_name(expected),
                 t_error_name(actual), refused ? ": " : "", refused ? t_error_text() : "");
}
