// What the harness needs of the Level Zero backend, to give tests Level Zero's own API.
#ifndef SYCLIT_BACKENDS_LEVEL_ZERO_PUBLIC_H
#define SYCLIT_BACKENDS_LEVEL_ZERO_PUBLIC_H

#include <syclit/level_zero_calls.h>
#include <syclit/types.h>

extern t_level_zero_api zero_api;
t_error zero_load(void);
t_error zero_result(const char *call, ze_result_t code);
#define ZERO(name, ...) zero_result(#name, zero_api.name(__VA_ARGS__))

ze_event_desc_t zero_event_description(void);
// An immediate list that is not in order, on the device's next engine.
t_error zero_list_new(ze_device_handle_t native, ze_context_handle_t context,
                      ze_command_list_handle_t *list);

#endif
