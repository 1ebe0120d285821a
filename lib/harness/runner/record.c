#include "harness/runner/record.h"

#include <link.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

void record_begin(record *out, const char *kind) {
  out->stream = open_memstream(&out->bytes, &out->size);
  if (!out->stream)
    abort();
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
  fclose(out->stream);
  if (descriptor >= 0 && write(descriptor, out->bytes, out->size) != (ssize_t)out->size) {
    perror("syclit: could not write a result");
    _exit(2);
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
