// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Many items apply one atomic operation to one cell. Whatever their order, each value that the cell
// held was replaced exactly once, except the last.
#include <syclit.h>

#define OPERATIONS(X) X(add) X(sub) X(min) X(max) X(and) X(or) X(xor) X(set)
#define NUMBER(name) op_##name,
enum { OPERATIONS(NUMBER) op_compare_swap };

#ifdef SYCLIT_DEVICE
#define TRY_OPERATION(name)                                                                        \
  if (op == op_##name)                                                                             \
    *old = fetch_##name(cell, operand[1]);
#define APPLY                                                                                      \
  OPERATIONS(TRY_OPERATION)                                                                        \
  if (op == op_compare_swap)                                                                       \
    *old = compare_swap(cell, operand[0], operand[1]);

// values[0] is the cell's first value, and olds[0] receives its last.
#define ATOMICS(type)                                                                              \
  ND_KERNEL(1, on_##type, GLOBAL type *olds, GLOBAL const type *values, LOCAL_PTR(type) shared,    \
            int op, int in_local) {                                                                \
    GLOBAL type *old = olds + 1 + global_id(0);                                                    \
    GLOBAL const type *operand = values + global_id(0);                                            \
    if (local_id(0) == 0)                                                                          \
      shared[0] = values[0];                                                                       \
    group_barrier();                                                                               \
    if (in_local) {                                                                                \
      LOCAL type *cell = shared;                                                                   \
      APPLY                                                                                        \
    } else {                                                                                       \
      GLOBAL type *cell = olds;                                                                    \
      APPLY                                                                                        \
    }                                                                                              \
    group_barrier();                                                                               \
    if (in_local && local_id(0) == 0)                                                              \
      olds[0] = shared[0];                                                                         \
  }
ATOMICS(int32_t)
ATOMICS(uint32_t)
#if HAS_ATOMIC64
ATOMICS(int64_t)
ATOMICS(uint64_t)
#endif
#else
#include <stdlib.h>
#include <string.h>

enum { GROUP = 64 };

// Extends the sign of a signed type, so that the host can work in 64 bits.
static uint64_t widen(uint64_t bits, t_type type) {
  return type.size == 8 ? bits : type.is_signed ? (uint64_t)(int32_t)bits : (uint32_t)bits;
}

static uint64_t *download(t_mem mem, t_type type) {
  const char *bytes = t_download(mem);
  uint64_t *wide = T_SCRATCH(uint64_t, mem.size / type.size);
  for (size_t i = 0; i < mem.size / type.size; ++i) {
    memcpy(&wide[i], bytes + i * type.size, type.size);
    wide[i] = widen(wide[i], type);
  }
  return wide;
}

static uint64_t apply(int op, t_type type, uint64_t old, const uint64_t operand[2]) {
  uint64_t value = operand[1];
  bool less = type.is_signed ? (int64_t)value < (int64_t)old : value < old;
  const uint64_t results[] = {old + value,        old - value, less ? value : old,
                              less ? old : value, old & value, old | value,
                              old ^ value,        value,       old == operand[0] ? value : old};
  return widen(results[op], type);
}

static int compare(const void *a, const void *b) { return memcmp(a, b, sizeof(uint64_t)); }

static void expect_atomic(const char *kernel, t_type type, int in_local) {
#define NAME(name) #name,
  static const char *const names[] = {OPERATIONS(NAME) "compare_swap"};
  size_t items = in_local ? GROUP : 8 * GROUP;
  t_mem cells = t_guarded(t_device_kind(), (items + 1) * type.size);
  t_mem operands = t_alloc(t_device_kind(), cells.size);
  t_queue queue = t_queue_new();
  for (int op = 0; op <= op_compare_swap; ++op) {
    ROW("%s %s", names[op], kernel);
    t_write_pattern(cells, op);
    t_write_pattern(operands, op);
    t_wait(t_launch(queue, kernel, ND_RANGE(RANGE(items), RANGE(GROUP)),
                    ARGS(cells, operands, LOCAL_BYTES(type.size), op, in_local), NOW));
    uint64_t *olds = download(cells, type), *values = download(operands, type);
    uint64_t *held = T_SCRATCH(uint64_t, items + 1), last = held[0] = values[0];
    for (size_t i = 0; i < items; ++i) {
      held[i + 1] = apply(op, type, olds[i + 1], &values[i]);
      last = apply(op, type, last, &values[i]);
    }
    if (op < op_set) // The others end with a value that depends on the order.
      EXPECT_EQ(olds[0], last);
    qsort(olds, items + 1, sizeof *olds, compare);
    qsort(held, items + 1, sizeof *held, compare);
    EXPECT_THAT(memcmp(olds, held, (items + 1) * sizeof *olds) == 0,
                "the old values are not those that the cell held");
  }
}
#define EXPECT_ATOMIC(type, in_local) expect_atomic("on_" #type, T_TYPE(type), in_local)

CASE(global_32, RULE(atomics), "Each operation on a 32-bit integer in global memory is atomic") {
  EXPECT_ATOMIC(int32_t, false);
  EXPECT_ATOMIC(uint32_t, false);
}

CASE(local_32, RULE(atomics), "Each operation on a 32-bit integer in local memory is atomic") {
  EXPECT_ATOMIC(int32_t, true);
  EXPECT_ATOMIC(uint32_t, true);
}

CASE(global_64, RULE(atomics64), "Each operation on a 64-bit integer in global memory is atomic",
     NEEDS(T_ATOMIC64)) {
  EXPECT_ATOMIC(int64_t, false);
  EXPECT_ATOMIC(uint64_t, false);
}

CASE(local_64, RULE(atomics64), "Each operation on a 64-bit integer in local memory is atomic",
     NEEDS(T_ATOMIC64)) {
  EXPECT_ATOMIC(int64_t, true);
  EXPECT_ATOMIC(uint64_t, true);
}
#endif
