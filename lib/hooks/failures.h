// How each API's hooks take part in hooks_fail_calls.
#ifndef SYCLIT_HOOKS_FAILURE_SWITCH_H
#define SYCLIT_HOOKS_FAILURE_SWITCH_H

#include "core.h"

#include <syclit/hooks_failures.h>

bool hooks_calls_may_fail(void);
// `codes` has the API's code for each hooks_failure_code, or 0 if this call has none. Gives the one
// to fail with, or 0. `call` is a string literal.
int hooks_call_fails(const char *call, const int codes[3]);

#endif
