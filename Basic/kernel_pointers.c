// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Memory as a kernel's argument: each kind, mixed, in part, twice, or none.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
RANGE_KERNEL(1, blend, GLOBAL uint8_t *to, GLOBAL const uint8_t *a, GLOBAL const uint8_t *b) {
  size_t i = global_id(0);
  to[i] = 3 * (a ? a[i] : 1) + (b ? b[i] : 2);
}

#else
enum { BYTES = 64 };
static const t_mem none;

static t_mem patterned(t_memory_kind kind, unsigned seed) {
  t_mem mem = t_guarded(kind, BYTES);
  t_write_pattern(mem, seed);
  return mem;
}

static void expect_blend(t_queue queue, t_mem to, t_mem a, t_mem b) {
  const uint8_t *first = t_download(a), *second = t_download(b);
  uint8_t expected[BYTES];
  for (size_t i = 0; i < BYTES; ++i)
    expected[i] = 3 * (a.size ? first[i] : 1) + (b.size ? second[i] : 2);
  t_wait(t_launch(queue, "blend", RANGE(BYTES), ARGS(to, a, b), NOW));
  EXPECT_ARRAY(to, uint8_t, expected);
}

#define EACH_KIND(kind)                                                                            \
  for (t_memory_kind kind = T_DEVICE; kind <= T_BUFFER; ++kind)                                    \
    if (t_has_kind(kind))

CASE(kinds_mix, RULE(memory_arguments),
     "Each parameter takes any kind of memory, whatever the others take and it took before") {
  t_queue queue = t_queue_new();
  unsigned seed = 0;
  EACH_KIND(to) EACH_KIND(from) {
    ROW("%s from %s", t_kind_name(to), t_kind_name(from));
    expect_blend(queue, patterned(to, seed), patterned(from, seed + 1), patterned(to, seed + 2));
    seed += 3;
  }
}

CASE(same_memory_twice, RULE(memory_arguments), "One allocation may be several of the arguments") {
  t_queue queue = t_queue_new();
  EACH_KIND(kind) {
    ROW("%s", t_kind_name(kind));
    t_mem one = patterned(kind, 1), other = patterned(kind, 2);
    expect_blend(queue, one, other, other);
    expect_blend(queue, one, other, one);
    expect_blend(queue, one, one, one);
  }
}

CASE(null_pointers, RULE(memory_arguments),
     "A null pointer arrives as null, also where the last launch had memory") {
  t_queue queue = t_queue_new();
  EACH_KIND(kind) {
    ROW("%s", t_kind_name(kind));
    t_mem to = patterned(kind, 1), from = patterned(kind, 2);
    expect_blend(queue, to, from, none);
    expect_blend(queue, to, none, from);
    expect_blend(queue, to, none, none);
  }
}

CASE(interior_pointers, RULE(memory_arguments),
     "A pointer into an allocation arrives unrounded, however far in it is", NEEDS(T_USM_DEVICE)) {
  static const size_t offsets[] = {1, 2, 4, 24, 255, 4097, 65539, (1 << 24) + 5};
  t_queue queue = t_queue_new();
  EACH_KIND(kind) {
    if (kind == T_BUFFER)
      continue;
    t_scope scope = t_scope_begin();
    t_mem whole = t_alloc(kind, offsets[T_COUNT(offsets) - 1] + 3UL * BYTES);
    for (size_t i = 0; i < T_COUNT(offsets); ++i) {
      ROW("%s at %zu", t_kind_name(kind), offsets[i]);
      size_t at = offsets[i];
      t_write_pattern(t_slice(whole, at, 3UL * BYTES), i);
      expect_blend(queue, t_slice(whole, at + BYTES, BYTES), t_slice(whole, at, BYTES),
                   t_slice(whole, at + 2UL * BYTES, BYTES));
    }
    t_scope_end(scope);
  }
}

#endif
