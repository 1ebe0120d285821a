// Files that the hooks write for the syclit command. Each line is written as it happens, so a crash
// loses nothing, and the file is opened each time, so the program cannot close it under us.
#include "core.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const char *ledger_path;

// `syclit trace` preloads this library into a program that knows nothing of it.
__attribute__((constructor(300))) static void install_if_traced(void) {
  ledger_path = getenv("SYCLIT_LEDGER");
  if (ledger_path)
    hooks_install();
}

const char *hooks_ledger_path(void) { return ledger_path; }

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
