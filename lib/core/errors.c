// The last error on each thread.
#include "core/errors.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local int last_code;
static _Thread_local char last_text[4096];

t_error t_backend_error(t_error error, int native, const char *format, ...) {
  char text[sizeof last_text]; // An argument may be t_error_text().
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  memcpy(last_text, text, strlen(text) + 1);
  last_code = native;
  return error;
}

int t_error_code(void) { return last_code; }
const char *t_error_text(void) { return last_text; }

const char *t_error_name(t_error error) {
#define NAME(name) #name,
  static const char *const names[] = {T_ERRORS(NAME)};
#undef NAME
  return error == T_ANY_ERROR ? "an error" : names[error];
}
