// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A driver picks a transfer's route by its size: inline, through a kernel, or on a copy engine.
// Every route must keep the order.
#include <syclit.h>
#include <syclit/model.h>

static const size_t sizes[] = {1, 4, 8, 60, 4096, 70000, (2 << 20) + 4};

// Two commands write the same bytes, and the first is held. Only the second's may remain.
static void expect_last_wins(t_kind_row row, bool by_event) {
  for (size_t i = 0; i < T_COUNT(sizes); ++i) {
    ROW("%zu bytes, %s from %s", sizes[i], t_kind_name(row.kind),
        row.from_kinds ? t_kind_name(row.from) : "a pattern");
    t_scope scope = t_scope_begin();
    t_queue first = t_queue_with(T_IN_ORDER), second = by_event ? row.queue : first;
    t_mem to = t_model_new(row.kind, sizes[i]);
    t_command writes[2];
    for (size_t w = 0; w < 2; ++w)
      writes[w] = row.from_kinds ? COPY(to, t_model_new(row.from, sizes[i]))
                                 : FILL(to, sizes[i] % 4 ? 1 : 4);

    t_gate gate = t_gate_closed();
    t_event held = t_model_submit(first, writes[0], AFTER(gate.event));
    t_event last = t_model_submit(second, writes[1], by_event ? AFTER(held) : NOW);
    EXPECT_HELD(last);
    t_gate_open(gate);
    t_wait_all(AFTER(held, last));
    EXPECT_MODEL(to);
    t_scope_end(scope);
  }
}

static void sweep_copies(bool by_event) {
  FOR_EACH_PAIR (row, T_RESIDENT | T_ONLY(T_PLAIN), T_RESIDENT | T_ONLY(T_PLAIN)) {
    if (row.kind != T_PLAIN || row.from != T_PLAIN)
      expect_last_wins(row, by_event);
  }
}

CASE(copies_by_event, RULE(depends_on), "A copy, tiny or large, waits for its wait list") {
  sweep_copies(true);
}

CASE(copies_in_order, RULE(in_order),
     "A copy, tiny or large, keeps its place in an in-order queue") {
  sweep_copies(false);
}

CASE(fills_by_event, RULE(depends_on), "A fill, tiny or large, waits for its wait list") {
  FOR_EACH_KIND (row, T_RESIDENT)
    expect_last_wins(row, true);
}

CASE(fills_in_order, RULE(in_order),
     "A fill, tiny or large, keeps its place in an in-order queue") {
  FOR_EACH_KIND (row, T_RESIDENT)
    expect_last_wins(row, false);
}
