// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Small reductions a second. Each has four groups, so it needs scratch memory.
#include "figures.h"

enum { ITEMS = 256, BATCH = 200, BATCHES = 15 };

static void measure(const char *name, bool wait_for_each) {
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem words = t_device_array(uint32_t, ITEMS), total = t_device_array(uint32_t, 1);
  t_fill(queue, words, uint32_t, 1, NOW);
  t_wait(t_launch(queue, "reduce.sum", RANGE(ITEMS), ARGS(INTO_FRESH(total), words), NOW));
  double rates[BATCHES];
  for (size_t batch = 0; batch < BATCHES; ++batch) {
    t_scope scope = t_scope_begin();
    uint64_t start = t_now_ns();
    for (int i = 0; i < BATCH; ++i) {
      t_event done = t_launch(queue, "reduce.sum", RANGE(ITEMS), ARGS(INTO(total), words), NOW);
      if (wait_for_each || i == BATCH - 1)
        t_wait(done);
    }
    rates[batch] = BATCH * 1e9 / (double)(t_now_ns() - start);
    t_scope_end(scope);
  }
  EXPECT_EACH(total, uint32_t, (1 + BATCHES * BATCH) * ITEMS);
  write_figures(name, rates, BATCHES);
}

CASE(rates, RULE(reduction_value), "Many small reductions into one variable add up") {
  measure("awaited", true);
  measure("queued", false);
}
