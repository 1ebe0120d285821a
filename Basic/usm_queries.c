// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// What the subject says of an address.
#include <syclit.h>
#include <syclit/model.h>

static void expect_kind(const void *address, t_memory_kind expected, const char *where) {
  t_memory_kind actual = t_pointer_kind(address);
  EXPECT_THAT(actual == expected, "%s: expected %s, actual %s", where, t_kind_name(expected),
              t_kind_name(actual));
}

CASE(each_kind, RULE(usm_query), "The start of an allocation has the kind that was asked for",
     NEEDS(T_POINTER_QUERIES)) {
  FOR_EACH_KIND (row, T_USM)
    for (size_t size = 1; size < 1 << 23; size *= 11)
      expect_kind(t_alloc(row.kind, size).base, row.kind, "the start");
}

CASE(interior, RULE(usm_query), "Every address inside an allocation has its kind",
     NEEDS(T_POINTER_QUERIES)) {
  FOR_EACH_KIND (row, T_USM) {
    t_mem block = t_alloc(row.kind, (1 << 20) + 3);
    for (size_t offset = 1; offset < block.size; offset *= 3)
      expect_kind(block.base + offset, row.kind, "the inside");
    expect_kind(block.base + block.size - 1, row.kind, "the last byte");
  }
}

CASE(foreign, RULE(usm_query), "Stack, heap, static and null addresses are unknown",
     NEEDS(T_POINTER_QUERIES)) {
  static int fixed = 1;
  int local = 1;
  FOR_EACH_KIND (row, T_USM) {
    t_alloc(row.kind, 64);
    expect_kind(&local, T_PLAIN, "the stack");
    expect_kind(&fixed, T_PLAIN, "static data");
    expect_kind(t_scratch(64), T_PLAIN, "the heap");
    expect_kind(NULL, T_PLAIN, "null");
  }
}

CASE(among_many, RULE(usm_query), "Answers stay right while allocations of other kinds come and go",
     NEEDS(T_POINTER_QUERIES, T_USM_DEVICE)) {
  enum { LIVE = 40, ROUNDS = 400 };
  t_mem blocks[LIVE] = {0};
  for (size_t i = 0; i < ROUNDS; ++i) {
    t_memory_kind kind = T_DEVICE + i % 3;
    t_release(blocks[i % LIVE]);
    blocks[i % LIVE] = t_alloc(t_has_kind(kind) ? kind : T_DEVICE, 256);
    for (size_t k = i % 7; k <= i && k < LIVE; k += 7)
      expect_kind(blocks[k].base + 255, blocks[k].kind, "a live allocation");
  }
}
