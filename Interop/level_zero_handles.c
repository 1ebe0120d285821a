// REQUIRES: level_zero
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Level Zero's handles, out and in. What a test lends stays the test's.
#include <syclit.h>
#include <syclit/kinds.h>
#include <syclit/level_zero.h>

enum { COUNT = 67 };

CASE(handles_agree, RULE(level_zero_handles), "The native context knows our memory") {
  const t_level_zero_api *ze = t_level_zero();
  t_mem data = t_array(T_DEVICE, int, COUNT);
  ze_memory_allocation_properties_t found = {.stype =
                                                 ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES};
  ZE_OK(ze->zeMemGetAllocProperties(t_native_context(t_context_current()), t_pointer(data), &found,
                                    NULL));
  EXPECT_EQ(found.type, ZE_MEMORY_TYPE_DEVICE);
}

CASE(native_event, RULE(level_zero_handles),
     "A command's native event is set when it has finished") {
  const t_level_zero_api *ze = t_level_zero();
  t_mem data = t_array(T_DEVICE, int, COUNT);
  t_event set = t_launch(t_queue_new(), "core.set", RANGE(COUNT), ARGS(data, 4), NOW);
  EXPECT_ZE(ZE_RESULT_SUCCESS, ze->zeEventHostSynchronize(t_native_event(set), UINT64_MAX));
  EXPECT_EACH(data, int, 4);
}

// A native fill with 5, which the gate holds.
static t_event adopt_held_fill(t_mem data, t_gate *gate) {
  const t_level_zero_api *ze = t_level_zero();
  ze_command_list_handle_t list = t_level_zero_list();
  ze_event_handle_t filled = t_level_zero_event();
  *gate = t_level_zero_gate(list);
  ZE_OK(ze->zeCommandListAppendMemoryFill(list, t_pointer(data), &(int){5}, sizeof(int), data.size,
                                          filled, 0, NULL));
  return t_adopt_event(filled);
}

CASE(adopted_event, RULE(level_zero_adoption), "A command waits for an adopted event") {
  t_mem data = t_array(T_DEVICE, int, COUNT);
  t_queue queue = t_queue_new();
  t_gate gate;
  t_event filled = adopt_held_fill(data, &gate);
  t_event added = t_launch(queue, "core.add", RANGE(COUNT), ARGS(data, 2), AFTER(filled));
  EXPECT_HELD(added);
  t_gate_open(gate);
  t_wait(added);
  EXPECT_EACH(data, int, 7);
}

CASE(wait_for_adopted_event, RULE(level_zero_adoption),
     "The host can wait for an adopted event, which belongs to no queue") {
  t_mem data = t_array(T_DEVICE, int, COUNT);
  t_gate gate;
  t_event filled = adopt_held_fill(data, &gate);
  t_gate_open_later(gate);
  t_wait(filled);
  EXPECT(t_gate_is_open(gate));
  EXPECT_EACH(data, int, 5);
}

CASE(adopted_list, RULE(level_zero_adoption),
     "An adopted list takes our work and outlives its queue") {
  const t_level_zero_api *ze = t_level_zero();
  t_mem data = t_array(T_DEVICE, int, COUNT);
  ze_command_list_handle_t list = t_level_zero_list();
  ze_event_handle_t done = t_level_zero_event();
  t_queue queue = t_adopt_queue(list);
  t_gate gate = t_level_zero_gate(list);
  t_event set = t_launch(queue, "core.set", RANGE(COUNT), ARGS(data, 7), NOW);
  EXPECT_HELD(set);
  t_gate_open(gate);
  t_wait(set);
  t_release(queue);
  ZE_OK(ze->zeCommandListAppendMemoryFill(list, t_pointer(data), &(int){9}, sizeof(int),
                                          sizeof(int), done, 0, NULL));
  ZE_OK(ze->zeEventHostSynchronize(done, UINT64_MAX));
  EXPECT_EQ(t_element(data, int, 0), 9);
  EXPECT_EACH(t_elements(data, int, 1, COUNT - 1), int, 7);
}

CASE(adopted_memory, RULE(level_zero_adoption),
     "Adopted memory of each kind keeps its data, gets the result, and is not freed") {
  FOR_EACH_KIND (row, T_USM) {
    t_mem data = t_array(row.kind, int, COUNT);
    t_wait(t_fill(row.queue, data, int, 40, NOW));
    t_scope scope = t_scope_begin();
    t_mem buffer = t_adopt_buffer(t_pointer(data), data.size);
    t_wait(t_launch(t_queue_new(), "core.add", RANGE(COUNT), ARGS(buffer, 2), NOW));
    t_scope_end(scope);
    EXPECT_EQ(t_pointer_kind(t_pointer(data)), row.kind);
    EXPECT_EACH(data, int, 42);
  }
}

CASE(adopted_context, RULE(level_zero_adoption),
     "An adopted context is the same context, and outlives its wrapper") {
  t_level_zero();
  t_mem data = t_array(T_DEVICE, int, COUNT);
  t_scope scope = t_scope_begin();
  t_adopt_context(t_native_context(t_context_current()));
  EXPECT_EQ(t_pointer_kind(t_pointer(data)), T_DEVICE);
  t_wait(t_fill(t_queue_new(), data, int, 3, NOW));
  t_scope_end(scope);
  EXPECT_EACH(data, int, 3);
}
