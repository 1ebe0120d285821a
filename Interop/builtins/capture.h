// Catches what the process writes to its standard output.
#ifndef SYCLIT_BUILTINS_CAPTURE_H
#define SYCLIT_BUILTINS_CAPTURE_H

#include <fcntl.h>
#include <stdio.h>
#include <syclit.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct capture {
  int file, saved;
} capture;

static inline void capture_end(void *data) {
  capture *caught = data;
  if (caught->file < 0)
    return;
  fflush(stdout);
  dup2(caught->saved, STDOUT_FILENO);
  close(caught->saved);
  close(caught->file);
  caught->file = -1;
}

// Until captured_last, or the end of the scope.
static inline capture *capture_begin(void) {
  fflush(stdout);
  capture *caught = T_SCRATCH(capture, 1);
  *caught = (capture){memfd_create("output", 0), dup(STDOUT_FILENO)};
  // Threads that write to such a file at once overwrite each other's text, unless they append.
  if (fcntl(caught->file, F_SETFL, O_APPEND) < 0 || caught->saved < 0 ||
      dup2(caught->file, STDOUT_FILENO) < 0)
    t_cannot_test("the standard output cannot be captured");
  t_defer(capture_end, caught);
  return caught;
}

// All that was written since the last call.
static inline char *captured(const capture *caught) {
  fflush(stdout);
  off_t size = lseek(caught->file, 0, SEEK_END);
  char *text = t_scratch(size + 1);
  if (pread(caught->file, text, size, 0) != size || ftruncate(caught->file, 0) != 0)
    t_cannot_test("the captured output cannot be read");
  return text;
}

static inline char *captured_last(capture *caught) {
  char *text = captured(caught);
  capture_end(caught);
  return text;
}

#endif
