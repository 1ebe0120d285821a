#include "harness/runner/record.h"

#include "harness/runner/verdict.h"

#include <errno.h>
#include <link.h>
#include <stdarg.h>
#include <stdlib.h>
#include <syclit/hooks.h>
#include <unistd.h>

void record_begin(record *out, const char *kind) {
  out->stream = open_memstream(&out->bytes, &out->size);
  if (!out->stream)
    hooks_out_of_memory();
  record_field(out, "record=%s", kind);
}

void record_field(record *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfprintf(out->stream, format, arguments);
  va_end(arguments);
  fputc('\0', out->stream);
}

void record_end(record *out, int descriptor) {
  fputc('\0', out->stream);
  if (ferror(out->stream) || fclose(out->stream) != 0)
    hooks_out_of_memory();
  // After a short write, the next one tells why.
  for (size_t done = 0; descriptor >= 0 && done < out->size;) {
    ssize_t written = write(descriptor, out->bytes + done, out->size - done);
    if (written < 0 && errno != EINTR) {
      perror("syclit: cannot write a result");
      if (shared)
        shared->cannot_run = true;
      _exit(2);
    }
    done += written > 0 ? (size_t)written : 0;
  }
  free(out->bytes);
}

static int add_library(struct dl_phdr_info *library, size_t size, void *out) {
  (void)size;
  if (library->dlpi_name[0] == '/')
    record_field(out, "library=%s", library->dlpi_name);
  return 0;
}

void record_libraries(int descriptor) {
  record out;
  record_begin(&out, "libraries");
  dl_iterate_phdr(add_library, &out);
  record_end(&out, descriptor);
}
