// What every way of starting a run does first.
#ifndef SYCLIT_HARNESS_RUNNER_OPTIONS_H
#define SYCLIT_HARNESS_RUNNER_OPTIONS_H

#include <syclit/common.h>

// Prints the message and exits with 2.
_Noreturn void options_refuse(const char *format, ...) T_PRINTF(1);
void options_read_environment(void);
// Once a program's cases have registered. Its device code lies beside `path`.
void options_take_program(const char *path);
// Sets up what a supervisor and its workers have in common.
void options_prepare_workers(void);

#endif
