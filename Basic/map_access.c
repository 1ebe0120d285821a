// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Mapping a buffer, or taking a host accessor to it, in each mode.
#include <syclit.h>
#include <syclit/model.h>

static void expect_each_span(t_access access) {
  static const struct {
    size_t offset, size;
  } spans[] = {{0, 1},       {1, 1},        {3, 61},      {64, 64},    {257, 255}, {4095, 2},
               {4096, 4096}, {1001, 65539}, {65537, 300}, {139999, 1}, {0, 140000}};
  t_mem buffer = t_model_new(T_BUFFER, 140000);
  t_queue queue = t_queue_new();
  for (size_t i = 0; i < T_COUNT(spans); ++i)
    EXPECT_MAPPING(queue, t_slice(buffer, spans[i].offset, spans[i].size), access);
}

CASE(read, RULE(map_contents), "A map for reading shows the span and changes nothing",
     NEEDS(T_MAPPING)) {
  expect_each_span(T_READ);
}

CASE(write, RULE(map_contents), "A map for writing keeps the bytes that the host leaves alone",
     NEEDS(T_MAPPING)) {
  expect_each_span(T_WRITE);
}

CASE(read_write, RULE(map_contents), "A map for both shows the old bytes and stores the new",
     NEEDS(T_MAPPING)) {
  expect_each_span(T_READ_WRITE);
}

CASE(overwrite, RULE(map_discard), "A map that discards its span keeps the rest of the buffer",
     NEEDS(T_MAPPING)) {
  expect_each_span(T_OVERWRITE);
}

CASE(first_use, RULE(map_contents), "A map may be the first use of a buffer", NEEDS(T_MAPPING)) {
  t_queue queue = t_queue_new();
  for (t_access access = T_WRITE; access <= T_OVERWRITE; ++access) {
    t_mem span = t_slice(t_alloc(T_BUFFER, 5000), 77, 4500);
    void *mapped = t_map(queue, span, access, NOW);
    t_pattern(mapped, span.size, access, 0);
    t_wait(t_unmap(queue, span, mapped, NOW));
    EXPECT_PATTERN(span, access, 0);
  }
}
