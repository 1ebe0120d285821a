// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Each of many launches runs once, with the arguments that it was given.
#include <syclit.h>

enum { ITEMS = 64, THREADS = 4 };

static t_mem zeros(void) { return t_upload(T_SCRATCH(uint32_t, ITEMS), ITEMS * sizeof(uint32_t)); }

// One step of a sequence that a lost, repeated, swapped or altered step would change for good.
static t_event step(t_queue queue, t_mem data, uint32_t *expected, uint32_t index, t_after after) {
  uint32_t factor = 2 * index + 3, amount = index * 2654435761U;
  *expected = *expected * factor + amount;
  return t_launch(queue, "core.affine", RANGE(ITEMS), ARGS(data, data, factor, amount), after);
}

static void expect_sequence(unsigned flags, uint32_t first, uint32_t launches) {
  t_mem data = zeros();
  t_queue queue = t_queue_with(T_IN_ORDER | flags);
  uint32_t expected = 0;
  for (uint32_t i = 0; i < launches; ++i)
    step(queue, data, &expected, first + i, NOW);
  t_finish(queue);
  EXPECT_EACH(data, uint32_t, expected);
}

CASE(thousands_of_launches, RULE(arguments_captured),
     "Each of 4,200 launches of one kernel runs once, with its own values") {
  expect_sequence(T_NO_EVENTS, 0, 4200);
}

CASE(identical_launches, RULE(range_items), "Launches that are alike in every way all run") {
  t_mem data = zeros();
  t_queue queue = t_queue_with(T_IN_ORDER);
  for (int i = 0; i < 300; ++i)
    t_launch(queue, "core.add", RANGE(ITEMS), ARGS(data, 3), NOW);
  t_finish(queue);
  EXPECT_EACH(data, int, 900);
}

CASE(held_launches_keep_their_values, RULE(arguments_captured),
     "A waiting launch keeps its values while later launches of the kernel set others") {
  t_mem data = zeros();
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_kernel_load("core.affine");
  t_gate gate = t_gate_closed();
  uint32_t expected = 0;
  for (uint32_t i = 0; i < 70; ++i)
    step(queue, data, &expected, i, i == 0 ? AFTER(gate.event) : NOW);
  t_gate_open(gate);
  t_finish(queue);
  EXPECT_EACH(data, uint32_t, expected);
}

CASE(held_launches_keep_their_memory, RULE(arguments_captured),
     "A waiting launch keeps its memory while the kernel is launched on other memory elsewhere") {
  const t_memory_kind kinds[] = {t_device_kind(), T_BUFFER};
  for (size_t k = 0; k < T_COUNT(kinds); ++k) {
    ROW("%s", t_kind_name(kinds[k]));
    t_mem data[20];
    for (size_t i = 0; i < T_COUNT(data); ++i)
      t_write_pattern(data[i] = t_array(kinds[k], int, ITEMS), 1);
    t_queue queues[] = {t_queue_new(), t_queue_new()};
    t_gate gate = t_gate_closed();
    for (size_t i = 0; i < T_COUNT(data); ++i)
      t_launch(queues[i % 2], "core.set", RANGE(ITEMS), ARGS(data[i], (int)i), AFTER(gate.event));
    t_gate_open(gate);
    t_finish(queues[0]);
    t_finish(queues[1]);
    for (size_t i = 0; i < T_COUNT(data); ++i)
      EXPECT_EACH(data[i], int, i);
  }
}

static void launch_own_sequence(size_t thread, void *unused) {
  (void)unused;
  t_row("thread %zu", thread);
  expect_sequence(0, 1000 * thread, 150);
}

CASE(one_kernel_from_threads, RULE(arguments_captured),
     "Threads that launch one kernel at once each get their own arguments") {
  t_parallel(THREADS, launch_own_sequence, NULL);
}
