// Runs a small program again and again, while each driver call that it makes fails in turn.
// docs/guide/leaks.md is the guide.
#ifndef SYCLIT_FAILURES_H
#define SYCLIT_FAILURES_H

#include <syclit.h>

T_BEGIN_C

// Makes its own queues and memory, and leaves a number in `result`, which outlives them. It runs
// inside TRY, so any handle may be null.
typedef void t_fallible(int *result);

// Each way of failing is a ROW. The subject must report an error or give `expected`, must neither
// crash, hang, retry without end nor leak, and must run the program afterwards. Skips the case on
// a driver whose calls cannot be made to fail.
void t_sweep_failures(t_fallible *program, int expected);

T_END_C

#endif
