// Files that the hooks write for the syclit command. Each line is written as it happens, so a crash
// loses nothing, and the file is opened each time, so the program cannot close it under us.
#include "core.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

void hooks_log(const char *path, const char *format, ...) {
  if (!path)
    return;
  int program_errno = errno;
  FILE *log = fopen(path, "ae");
  if (log) {
    va_list values;
    va_start(values, format);
    vfprintf(log, format, values);
    va_end(values);
    fclose(log);
  }
  errno = program_errno;
}
