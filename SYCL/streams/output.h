// Catches what the process writes to its standard output.
#ifndef SYCL_STREAMS_OUTPUT_H
#define SYCL_STREAMS_OUTPUT_H

#include "stream.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// A token leaves out what its kind does not use, and `printed` fills in the sizes.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

typedef struct capture {
  int file, saved;
} capture;

static inline void capture_end(void *data) {
  const capture *caught = data;
  fflush(stdout);
  dup2(caught->saved, STDOUT_FILENO);
  close(caught->saved);
  close(caught->file);
}

// Until the scope ends.
static inline const capture *capture_begin(void) {
  fflush(stdout);
  capture *caught = T_SCRATCH(capture, 1);
  *caught = (capture){memfd_create("output", 0), dup(STDOUT_FILENO)};
  ASSERT(fcntl(caught->file, F_SETFL, O_APPEND) == 0); // Or threads overwrite each other's text.
  ASSERT(caught->saved >= 0 && dup2(caught->file, STDOUT_FILENO) >= 0);
  t_defer(capture_end, caught);
  return caught;
}

// All that was written since the last call.
static inline char *captured(const capture *caught) {
  fflush(stdout);
  off_t size = lseek(caught->file, 0, SEEK_END);
  char *text = t_scratch(size + 1);
  ASSERT(pread(caught->file, text, size, 0) == size && ftruncate(caught->file, 0) == 0);
  lseek(caught->file, 0, SEEK_SET);
  return text;
}

// The output once the queue is idle.
static inline char *printed(const capture *caught, t_queue queue, printing what) {
  what.items += !what.items;
  what.total_bytes = what.total_bytes ? what.total_bytes : 4096;
  what.item_bytes = what.item_bytes ? what.item_bytes : 256;
  CALL(print_tokens, queue, what, NOW);
  t_finish(queue);
  return captured(caught);
}

#endif
