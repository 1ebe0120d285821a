// Part of a case in a process of its own: for what a runtime does only once, reads from its
// environment, or does as the process ends. docs/guide/processes.md is the guide.
#ifndef SYCLIT_PROCESS_H
#define SYCLIT_PROCESS_H

#include <syclit.h>

T_BEGIN_C

typedef struct t_process {
  void (*body)(void *data); // A function of the test's own C file.
  // Copied to the process, and back however it ends. Of pointers, only those to the test's
  // functions and constants mean the same there.
  void *data;
  size_t bytes;
  const char *const *environment; // Changes to the run's own: see ENVIRONMENT.
  bool bare;                      // No driver or runtime is loaded before the body runs.
  bool exits;                     // The body need not return: `exit(0)` will do.
  int signal;                     // If not 0, the process must die of this signal.
} t_process;

// ENVIRONMENT("NAME=value", "OTHER") sets NAME and unsets OTHER.
#define ENVIRONMENT(...) ((const char *const[]){__VA_ARGS__, NULL})

// Runs the body in a new process, and waits for that to end. Its checks and skips are the case's.
// It is also a check that the process ends as it should, with no crash or hang. If it does not, or
// a refused call or an ASSERT cuts the body short, the case has failed, and goes on with `false`.
bool t_process_run(t_process process);
#define IN_PROCESS(...) (T_HERE, t_process_run((t_process){.body = __VA_ARGS__}))

// In a bare process: opens the device under test, after which any call may be made.
void t_process_open_device(void);

T_END_C

#endif
