// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Prefetches and advice are hints: no byte changes, inside the span or outside it.
#include <syclit.h>
#include <syclit/model.h>

enum { SIZE = 3 * 4096 + 100 };

static void expect_harmless(t_command_kind hint, unsigned kinds) {
  static const size_t spans[][2] = {{0, SIZE},    {0, 1},     {4095, 2},
                                    {4096, 4096}, {77, 9001}, {SIZE - 1, 1}};
  FOR_EACH_KIND (row, kinds) {
    t_mem block = t_model_new(row.kind, SIZE);
    for (size_t i = 0; i < T_COUNT(spans); ++i)
      EXPECT_COMMAND(row.queue, HINT(hint, t_slice(block, spans[i][0], spans[i][1])));
  }
}

CASE(any_span, RULE(prefetch_keeps_data), "Prefetching any span keeps the contents") {
  expect_harmless(T_CMD_PREFETCH, T_ONLY(T_SHARED) | T_ONLY(T_BUFFER));
}

CASE(advice, RULE(advice_keeps_data), "Advice about any span keeps the contents") {
  expect_harmless(T_CMD_ADVISE, T_ONLY(T_SHARED));
}

CASE(between_commands, RULE(prefetch_keeps_data),
     "A prefetch loses no store made just before or after it") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  FOR_EACH_KIND (row, T_ONLY(T_SHARED) | T_ONLY(T_BUFFER)) {
    t_mem block = t_model_new(row.kind, SIZE);
    for (size_t turn = 0; turn < 10 && SUPPORTED(t_prefetch(queue, block, NOW)); ++turn) {
      t_model_submit(queue, MEMSET(t_slice(block, turn * 1100, 1000)), NOW);
      EXPECT_COMMAND(queue, HINT(T_CMD_PREFETCH, block));
      if (row.kind == T_SHARED)
        t_model_store(t_slice(block, turn * 900, 50), block.base + turn * 900);
    }
  }
}

static void need_prefetch_of_any_usm(void) {
  if (!t_is_sycl() && t_device()->api != T_OPENCL)
    t_inapplicable("the driver prefetches only shared memory");
}

CASE(other_kinds, RULE(prefetch_any_usm), "Device and host USM may be prefetched too") {
  need_prefetch_of_any_usm();
  expect_harmless(T_CMD_PREFETCH, T_ONLY(T_DEVICE) | T_ONLY(T_HOST));
}

CASE(ignored_keeps_order, RULE(depends_on),
     "A prefetch of memory that cannot move still has an event that waits for its dependency") {
  need_prefetch_of_any_usm();
  FOR_EACH_KIND (row, T_ONLY(T_DEVICE) | T_ONLY(T_HOST)) {
    t_mem block = t_array(row.kind, int, 64);
    t_wait(t_prefetch(row.queue, block, NOW));
    t_gate gate = t_gate_closed();
    t_event filled = t_fill(row.queue, block, int, 5, AFTER(gate.event));
    t_event hint = t_prefetch(t_queue_new(), block, AFTER(filled));
    EXPECT_HELD(hint);
    t_gate_open(gate);
    t_wait(hint);
    EXPECT_EACH(block, int, 5);
  }
}
