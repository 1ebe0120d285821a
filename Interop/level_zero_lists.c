// REQUIRES: level_zero
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Barriers, fills and timeouts, through Level Zero's own calls.
#include <syclit.h>
#include <syclit/level_zero.h>

enum { COUNT = 67 };

static void fill(ze_command_list_handle_t list, t_mem to, int value) {
  ZE_OK(t_level_zero()->zeCommandListAppendMemoryFill(list, t_pointer(to), &value, sizeof value,
                                                      to.size, NULL, 0, NULL));
}

static void copy(ze_command_list_handle_t list, t_mem to, t_mem from, ze_event_handle_t signal) {
  ZE_OK(t_level_zero()->zeCommandListAppendMemoryCopy(list, t_pointer(to), t_pointer(from), to.size,
                                                      signal, 0, NULL));
}

CASE(barrier_orders, RULE(level_zero_barrier), "What follows a barrier reads what came before it") {
  const t_level_zero_api *ze = t_level_zero();
  t_mem data = t_array(T_DEVICE, int, COUNT), result = t_array(T_HOST, int, COUNT);
  ze_command_list_handle_t list = t_level_zero_list();
  ze_event_handle_t copied = t_level_zero_event();
  t_gate gate = t_level_zero_gate(list);
  fill(list, data, 5);
  ZE_OK(ze->zeCommandListAppendBarrier(list, NULL, 0, NULL));
  copy(list, result, data, copied);
  t_gate_open(gate);
  ZE_OK(ze->zeEventHostSynchronize(copied, UINT64_MAX));
  EXPECT_EACH(result, int, 5);
}

CASE(pattern_is_copied, RULE(level_zero_fill), "A held fill writes the pattern that it was given") {
  const t_level_zero_api *ze = t_level_zero();
  t_mem data = t_array(T_DEVICE, int, COUNT);
  ze_command_list_handle_t list = t_level_zero_list();
  ze_event_handle_t done = t_level_zero_event();
  t_gate gate = t_level_zero_gate(list);
  fill(list, t_elements(data, int, 0, 1), 1);
  fill(list, t_elements(data, int, 1, COUNT - 1), 2);
  ZE_OK(ze->zeCommandListAppendBarrier(list, done, 0, NULL));
  t_gate_open(gate);
  ZE_OK(ze->zeEventHostSynchronize(done, UINT64_MAX));
  EXPECT_EQ(t_element(data, int, 0), 1);
  EXPECT_EACH(t_elements(data, int, 1, COUNT - 1), int, 2);
}

CASE(timeouts, RULE(level_zero_timeout),
     "A wait for an event that is not set ends with its timeout") {
  const t_level_zero_api *ze = t_level_zero();
  ze_event_handle_t event = t_level_zero_event();
  EXPECT_ZE(ZE_RESULT_NOT_READY, ze->zeEventQueryStatus(event));
  EXPECT_ZE(ZE_RESULT_NOT_READY, ze->zeEventHostSynchronize(event, 0));
  EXPECT_ZE(ZE_RESULT_NOT_READY, ze->zeEventHostSynchronize(event, 1000000));
  ZE_OK(ze->zeEventHostSignal(event));
  EXPECT_ZE(ZE_RESULT_SUCCESS, ze->zeEventHostSynchronize(event, UINT64_MAX));
  EXPECT_ZE(ZE_RESULT_SUCCESS, ze->zeEventHostSynchronize(event, 0));
}

static void fill_natively(void *done, const t_interop *interop) {
  const t_level_zero_api *ze = t_level_zero();
  EXPECT_ZE(ZE_RESULT_SUCCESS,
            ze->zeCommandListAppendMemoryFill(interop->queue, interop->memory[0], &(int){5},
                                              sizeof(int), COUNT * sizeof(int), done, 0, NULL));
  EXPECT_ZE(ZE_RESULT_SUCCESS, ze->zeEventHostSynchronize(done, UINT64_MAX));
}

CASE(native_task, RULE(level_zero_handles),
     "A host task's native work lies between its neighbours") {
  t_mem data = t_array(T_DEVICE, int, COUNT);
  ze_event_handle_t done = t_level_zero_event();
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_launch(queue, "core.set", RANGE(COUNT), ARGS(data, 1), NOW);
  t_native_task(queue, fill_natively, done, ARGS(data), NOW);
  t_wait(t_launch(queue, "core.add", RANGE(COUNT), ARGS(data, 2), NOW));
  EXPECT_EACH(data, int, 7);
}
