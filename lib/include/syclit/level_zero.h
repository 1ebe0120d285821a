// Level Zero's own API, opened at run time: `ze->zeEventHostSignal(event)`. A native queue is an
// immediate command list.
#ifndef SYCLIT_LEVEL_ZERO_H
#define SYCLIT_LEVEL_ZERO_H

#include <syclit/check.h>
#include <syclit/gate.h>
#include <syclit/level_zero_calls.h>

T_BEGIN_C

// The loader's entry points. Skips the case on another driver.
const t_level_zero_api *t_level_zero(void);
// An event or an immediate list of the test's own in the current context, destroyed when the scope
// ends. The host can see the event.
ze_event_handle_t t_level_zero_event(void);
ze_command_list_handle_t t_level_zero_list(void);
// A closed gate that all later commands of the list wait for.
t_gate t_level_zero_gate(ze_command_list_handle_t list);

bool t_check_level_zero(const char *text, ze_result_t actual, ze_result_t expected);
#define EXPECT_ZE(expected, call) T_CHECK(t_check_level_zero(#call, call, expected))
// Ends the case unless the call gives ZE_RESULT_SUCCESS. Counts as no check.
void t_level_zero_ok(const char *text, ze_result_t code);
#define ZE_OK(call) (T_HERE, t_level_zero_ok(#call, call))

T_END_C

#endif
