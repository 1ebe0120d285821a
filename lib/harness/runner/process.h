// The supervisor's side of <syclit/process.h>. It is the one that forks, since it has loaded no
// driver, and it watches the new process as it does a worker.
#ifndef SYCLIT_HARNESS_RUNNER_PROCESS_H
#define SYCLIT_HARNESS_RUNNER_PROCESS_H

#include <stdbool.h>

// Before each worker is forked.
void process_prepare(void);
bool process_is_wanted(void);
// In the new process.
_Noreturn void process_main(void);
// Whether it should have ended with this status.
bool process_ended_well(int status);
// Lets the worker go on.
void process_answer(bool ended_well);

#endif
