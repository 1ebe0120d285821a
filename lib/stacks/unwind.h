// libsyclit-stacks describes the stacks of another process, with elfutils' libdw. It is opened only
// once a case has crashed or hung, so no other run needs libdw or pays for it.
#ifndef SYCLIT_STACKS_UNWIND_H
#define SYCLIT_STACKS_UNWIND_H

#include <stdio.h>
#include <sys/types.h>

#define STACKS_LIBRARY "libsyclit-stacks.so"

typedef struct stacks_thread {
  pid_t id;
  const char *role; // Its heading, or NULL for a thread like any other.
} stacks_thread;

// The caller must have stopped each thread with ptrace. Those with no role and the same stack are
// written once.
void syclit_write_stacks(FILE *out, pid_t process, const stacks_thread *threads, size_t count);

#endif
