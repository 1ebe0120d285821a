// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Copies within one allocation, repeated, and on each kind of queue.
#include <syclit.h>
#include <syclit/model.h>

CASE(within_allocation, RULE(copy_bytes),
     "Disjoint parts of one allocation may be copied either way") {
  FOR_EACH_KIND (row, T_ALLOCATED) {
    t_mem block = t_model_new(row.kind, 3000);
    EXPECT_COMMAND(row.queue, COPY(t_slice(block, 2001, 900), t_slice(block, 3, 900)));
    EXPECT_COMMAND(row.queue, COPY(t_slice(block, 0, 333), t_slice(block, 1500, 333)));
  }
}

CASE(adjacent, RULE(copy_bytes), "Spans that touch do not count as overlapping") {
  FOR_EACH_KIND (row, T_ALLOCATED) {
    t_mem block = t_model_new(row.kind, 1000);
    EXPECT_COMMAND(row.queue, COPY(t_slice(block, 105, 100), t_slice(block, 5, 100)));
    EXPECT_COMMAND(row.queue, COPY(t_slice(block, 500, 101), t_slice(block, 601, 101)));
  }
}

CASE(each_queue, RULE(copy_bytes),
     "Transfers do the same on every kind of queue, with or without events") {
  static const unsigned flags[] = {0, T_SHORTCUTS, T_NO_EVENTS | T_IN_ORDER, T_NO_EVENTS,
                                   T_PROFILED};
  for (size_t i = 0; i < T_COUNT(flags); ++i) {
    t_queue queue = NULL;
    ROW("queue flags %u", flags[i]);
    if (flags[i] == T_PROFILED)
      t_require(T_PROFILING);
    if (!SUPPORTED(queue = t_queue_with(flags[i])))
      continue;
    FOR_EACH_KIND (row, T_RESIDENT)
      EXPECT_TRANSFERS(queue, t_model_new(row.kind, TRANSFER_BYTES));
  }
}

CASE(same_again, RULE(copy_bytes), "A copy that is repeated moves the source's new bytes") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  FOR_EACH_KIND (row, T_ALLOCATED) {
    t_mem host = t_model_new(T_PLAIN, 200), back = t_model_new(T_PLAIN, 200);
    t_mem first = t_model_new(row.kind, 200), second = t_model_new(row.kind, 200);
    for (int round = 0; round < 3; ++round) {
      t_model_store(host, t_pointer(host));
      t_model_submit(queue, COPY(first, host), NOW);
      t_model_submit(queue, COPY(second, first), NOW);
      t_wait(t_model_submit(queue, COPY(back, second), NOW));
      EXPECT_MODEL(back);
    }
  }
}

static void expect_relayed(t_kind_row row, size_t bytes) {
  t_row("%s to %s, %zu bytes", t_kind_name(row.from), t_kind_name(row.kind), bytes);
  t_mem first = t_model_new(row.kind, bytes), second = t_model_new(row.kind, bytes);
  t_mem host = t_model_new(row.from, bytes);
  t_gate gate = t_gate_closed();
  t_event down = t_model_submit(row.queue, COPY(host, first), AFTER(gate.event));
  t_event up = t_model_submit(row.queue, COPY(second, host), AFTER(down));
  t_gate_open(gate);
  t_wait(up);
  EXPECT_MODEL(second);
}

CASE(reads_when_it_runs, RULE(copy_source_time),
     "A copy reads its source when it runs, not when it is submitted") {
  FOR_EACH_PAIR (row, T_RESIDENT, T_ONLY(T_PLAIN) | T_ONLY(T_HOST)) {
    expect_relayed(row, 96);
    expect_relayed(row, ((size_t)2 << 20) + 4);
  }
}
