// Writes the records of docs/internals/protocol.md.
#ifndef SYCLIT_RECORD_H
#define SYCLIT_RECORD_H

#include <stdio.h>
#include <syclit/types.h>

typedef struct record {
  FILE *stream;
  char *bytes;
  size_t size;
} record;

void record_begin(record *out, const char *kind);
// `format` gives the whole field, such as "line=%d".
void record_field(record *out, const char *format, ...) T_PRINTF(2);
// Appends the record to a file, unless `descriptor` is negative. Exits with 2 if it cannot.
void record_end(record *out, int descriptor);

void record_libraries(int descriptor);

#endif
