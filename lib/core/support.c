// What backend.h gives every backend: errors, files and host memory.
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <syclit/backend.h>
#include <syclit/check.h>
#include <sys/stat.h>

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

void *t_backend_calloc(size_t count, size_t size) {
  void *block = calloc(count ? count : 1, size ? size : 1);
  if (!block) {
    fprintf(stderr, "syclit: out of host memory for %zu x %zu bytes\n", count, size);
    abort();
  }
  return block;
}

t_error t_backend_read(const char *stem, const char *suffix, char **bytes, size_t *size) {
  char path[4096];
  snprintf(path, sizeof path, "%s%s", stem, suffix);
  struct stat status;
  FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
  if (!file)
    return t_backend_error(T_ERR_BUILD, 0, "no device code at %s: %s", path, strerror(errno));
  *bytes = t_backend_calloc((size_t)status.st_size + 1, 1);
  *size = fread(*bytes, 1, (size_t)status.st_size, file);
  fclose(file);
  if (*size == (size_t)status.st_size)
    return T_OK;
  free(*bytes);
  return t_backend_error(T_ERR_BUILD, 0, "could not read all of %s", path);
}
