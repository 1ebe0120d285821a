// syclit/level_zero.h: Level Zero's own API as tests use it.
#include "backends/level_zero/public.h"
#include "harness/check/check.h"

#include <syclit/level_zero.h>

static void require(t_error error) { succeeded("Level Zero", error); }

const t_level_zero_api *t_level_zero(void) {
  if (t_device()->api != T_LEVEL_ZERO)
    t_inapplicable("the device's driver is not Level Zero");
  require(zero_load());
  return &zero_api;
}

static void destroy_pool(void *pool) { zero_api.zeEventPoolDestroy(pool); }
static void destroy_event(void *event) { zero_api.zeEventDestroy(event); }
static void destroy_list(void *list) { zero_api.zeCommandListDestroy(list); }

ze_event_handle_t t_level_zero_event(void) {
  t_level_zero();
  const ze_event_pool_desc_t one = {.stype = ZE_STRUCTURE_TYPE_EVENT_POOL_DESC,
                                    .flags = ZE_EVENT_POOL_FLAG_HOST_VISIBLE,
                                    .count = 1};
  ze_event_pool_handle_t pool = NULL;
  require(ZERO(zeEventPoolCreate, t_native_context(t_context_current()), &one, 0, NULL, &pool));
  t_defer(destroy_pool, pool);
  const ze_event_desc_t description = zero_event_description();
  ze_event_handle_t event = NULL;
  require(ZERO(zeEventCreate, pool, &description, &event));
  t_defer(destroy_event, event);
  return event;
}

ze_command_list_handle_t t_level_zero_list(void) {
  t_level_zero();
  ze_command_list_handle_t list = NULL;
  require(zero_list_new(t_native_device(), t_native_context(t_context_current()), &list));
  t_defer(destroy_list, list);
  return list;
}

t_gate t_level_zero_gate(ze_command_list_handle_t list) {
  // The scope's end waits for a queue, and so for the list, before it releases the gate's event.
  t_adopt_queue(list);
  t_gate gate = t_gate_of(T_GATE_NATIVE);
  ze_event_handle_t opened = t_native_event(gate.event);
  require(ZERO(zeCommandListAppendWaitOnEvents, list, 1, &opened));
  return gate;
}

bool t_check_level_zero(const char *text, ze_result_t actual, ze_result_t expected) {
  return t_check(actual == expected, "%s gave %s, expected %s", text,
                 t_level_zero_result_name(actual), t_level_zero_result_name(expected));
}

void t_level_zero_ok(const char *text, ze_result_t code) { require(zero_result(text, code)); }
