// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Thousands of transfers in a row. Each writes a slot of its own, so one that is lost stays
// visible.
#include <syclit.h>
#include <syclit/model.h>
#include <syclit/specimen.h>

enum { SLOT = 24, RUN = 4200 };

static t_mem slot(t_mem block, size_t index) { return t_slice(block, index * SLOT, SLOT); }

CASE(copies, RULE(copy_bytes), "None of thousands of queued copies is lost, in any direction") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  FOR_EACH_PAIR (row, T_RESIDENT | T_ONLY(T_PLAIN), T_RESIDENT | T_ONLY(T_PLAIN)) {
    if (row.kind == T_PLAIN && row.from == T_PLAIN)
      continue;
    t_mem to = t_model_new(row.kind, RUN * SLOT), from = t_model_new(row.from, RUN * SLOT);
    for (size_t i = 0; i < RUN; ++i)
      t_model_submit(queue, COPY(slot(to, i), slot(from, RUN - 1 - i)), NOW);
    t_finish(queue);
    EXPECT_MODEL(to);
  }
}

CASE(fills, RULE(fill_pattern), "Each of thousands of queued fills keeps its own pattern") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  FOR_EACH_KIND (row, T_RESIDENT) {
    t_mem block = t_model_new(row.kind, RUN * SLOT);
    for (size_t i = 0; i < RUN; ++i)
      t_model_submit(queue, FILL(slot(block, i), (size_t)1 << i % 4), NOW);
    EXPECT_COMMAND(queue, COPY(t_model_new(T_PLAIN, block.size), block));
  }
}

CASE(boxes, RULE(copy_strided), "None of a thousand queued strided copies is lost") {
  enum { BOXES = 1100 };
  const t_layout dense = {0, 0, 0, 4, 8};
  const unsigned kinds = T_ONLY(T_BUFFER) | T_ONLY(T_PLAIN);
  t_queue queue = t_queue_with(T_IN_ORDER);
  FOR_EACH_PAIR (row, kinds, kinds) {
    if (row.kind == T_PLAIN && row.from == T_PLAIN)
      continue;
    t_mem to = t_model_new(row.kind, BOXES * SLOT), from = t_model_new(row.from, BOXES * SLOT);
    for (size_t i = 0; i < BOXES; ++i)
      t_model_submit(
          queue,
          COPY_RECT(slot(to, i), slot(from, BOXES - 1 - i), ((t_rect){4, 2, 2, dense, dense})),
          NOW);
    t_finish(queue);
    EXPECT_MODEL(to);
  }
}

CASE(relay, RULE(copy_bytes), "Bytes handed on through a long chain of copies arrive intact") {
  enum { HOPS = 300 };
  FOR_EACH_KIND (row, T_RESIDENT) {
    t_mem blocks[] = {t_model_new(row.kind, HOPS * SLOT), t_model_new(T_PLAIN, HOPS * SLOT),
                      t_model_new(row.kind, HOPS * SLOT)};
    t_event last = NULL;
    for (size_t i = 1; i < HOPS; ++i) {
      t_command hop = COPY(slot(blocks[i % 3], i), slot(blocks[(i - 1) % 3], i - 1));
      if (hop.from.kind == T_PLAIN && t_host_sources_must_be_ready())
        t_wait(last);
      last = t_model_submit(row.queue, hop, last ? AFTER(last) : NOW);
    }
    t_wait(last);
    for (size_t i = 0; i < T_COUNT(blocks); ++i)
      EXPECT_MODEL(blocks[i]);
  }
}
