// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Several maps at once, and maps between other commands.
#include <syclit.h>
#include <syclit/model.h>

static void expect_shows(const void *mapped, t_mem span) {
  EXPECT_ARRAY(t_plain(mapped, span.size), uint8_t, t_model_bytes(span));
}

CASE(overlapping_readers, RULE(map_readers),
     "Overlapping maps for reading stay good until each is unmapped", NEEDS(T_MAPPING)) {
  enum { COUNT = 20 };
  t_mem buffer = t_model_new(T_BUFFER, 4000), spans[COUNT];
  t_queue queue = t_queue_new();
  void *mapped[COUNT];
  for (size_t i = 0; i < COUNT; ++i) {
    spans[i] = t_slice(buffer, i / 2 * 101, 2000); // Each span is mapped twice.
    mapped[i] = t_map(queue, spans[i], T_READ, NOW);
  }
  for (size_t turn = 0; turn < COUNT; ++turn) {
    size_t i = turn * 7 % COUNT;
    expect_shows(mapped[i], spans[i]);
    t_wait(t_unmap(queue, spans[i], mapped[i], NOW));
  }
  EXPECT_MAPPING(queue, buffer, T_READ_WRITE);
}

CASE(several_buffers, RULE(map_contents),
     "Maps of different buffers may be open together and end in any order", NEEDS(T_MAPPING)) {
  enum { COUNT = 20 };
  t_mem spans[COUNT];
  t_queue queue = t_queue_new();
  void *mapped[COUNT];
  for (size_t i = 0; i < COUNT; ++i) {
    spans[i] = t_slice(t_model_new(T_BUFFER, 600), 3 * i, 500);
    mapped[i] = t_map(queue, spans[i], T_READ_WRITE, NOW);
  }
  for (size_t turn = 0; turn < COUNT; ++turn) {
    size_t i = turn * 7 % COUNT;
    expect_shows(mapped[i], spans[i]);
    t_model_store(spans[i], mapped[i]);
    t_wait(t_unmap(queue, spans[i], mapped[i], NOW));
    EXPECT_MODEL(spans[i]);
  }
}

CASE(other_queue_unmaps, RULE(map_contents), "A map may be ended on another queue",
     NEEDS(T_MAPPING)) {
  t_mem span = t_slice(t_model_new(T_BUFFER, 600), 33, 500);
  void *mapped = t_map(t_queue_new(), span, T_WRITE, NOW);
  t_model_store(span, mapped);
  t_wait(t_unmap(t_queue_new(), span, mapped, NOW));
  EXPECT_MODEL(span);
}

CASE(between_kernels, RULE(map_contents),
     "Each of many maps sees the kernel before it and is seen by the next", NEEDS(T_MAPPING)) {
  t_mem buffer = t_model_new(T_BUFFER, AFFINE_BYTES);
  t_queue queue = t_queue_with(T_IN_ORDER);
  for (size_t turn = 0; turn < 300; ++turn) {
    t_mem span = t_slice(buffer, turn % 5 * 40, 40);
    t_row("turn %zu", turn);
    t_model_submit(queue, AFFINE(buffer, buffer), NOW);
    void *mapped = t_map(queue, span, T_READ_WRITE, NOW);
    expect_shows(mapped, span);
    t_model_store(span, mapped);
    t_unmap(queue, span, mapped, NOW);
  }
  t_finish(queue);
  EXPECT_MODEL(buffer);
}

CASE(as_source, RULE(map_contents), "A mapped address serves as host memory in a copy",
     NEEDS(T_MAPPING)) {
  t_mem span = t_slice(t_model_new(T_BUFFER, 600), 33, 500), other = t_model_new(T_BUFFER, 500);
  t_queue queue = t_queue_new();
  void *mapped = t_map(queue, span, T_READ, NOW);
  EXPECT_COMMAND(queue, COPY(other, t_model_holding(t_plain(mapped, 500), t_model_bytes(span))));
  t_wait(t_unmap(queue, span, mapped, NOW));
}
