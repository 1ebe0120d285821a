// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Many arguments and large ones, close to the 1,024 bytes that every device takes.
#include <syclit.h>

#define EACH_SIZE(X) X(1) X(3) X(5) X(7) X(12) X(16) X(17) X(33) X(65) X(257)
#define BLOB(size)                                                                                 \
  typedef struct blob##size {                                                                      \
    uint8_t bytes[size];                                                                           \
  } blob##size;
EACH_SIZE(BLOB)
BLOB(961)

#ifdef SYCLIT_DEVICE
#define TAKE_BLOB(size) , blob##size in##size
#define STORE_BLOB(size)                                                                           \
  for (int i = 0; i < size; ++i)                                                                   \
    *out++ = in##size.bytes[i];
SINGLE_TASK(blobs, GLOBAL uint8_t *out EACH_SIZE(TAKE_BLOB)) { EACH_SIZE(STORE_BLOB); }

SINGLE_TASK(large, GLOBAL uint8_t *out, blob961 in961) { STORE_BLOB(961); }

// Each item spoils its neighbour's byte, in what must be its own copy.
RANGE_KERNEL(1, spoil, GLOBAL uint8_t *out, blob65 in) {
  in.bytes[(global_id(0) + 1) % 65] ^= 0xff;
  out[global_id(0)] = in.bytes[global_id(0)];
}

#define TEN(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define THIRTY(X) TEN(X, a) TEN(X, b) TEN(X, c)
#define TAKE_FOUR(name) , uint8_t name##w, uint64_t name##x, uint16_t name##y, uint32_t name##z
#define STORE(name) out = store(out, name, sizeof(name));
#define STORE_FOUR(name) STORE(name##w) STORE(name##x) STORE(name##y) STORE(name##z)

FUNCTION GLOBAL uint8_t *store(GLOBAL uint8_t *out, uint64_t value, int size) {
  for (int i = 0; i < size; ++i)
    out[i] = value >> 8 * i;
  return out + size;
}

SINGLE_TASK(many, GLOBAL uint8_t *out THIRTY(TAKE_FOUR)) { THIRTY(STORE_FOUR); }

#define TAKE_POINTER(name) , GLOBAL uint32_t *name
#define STAMP(name) *name = ++stamp;
SINGLE_TASK(pointers, uint32_t stamp TEN(TAKE_POINTER, a) TEN(TAKE_POINTER, b)) {
  TEN(STAMP, a) TEN(STAMP, b)
}
#else
// Cuts a pattern into values of these sizes, and expects the kernel to join them again.
static void expect_joined(const char *kernel, t_shape shape, size_t count, const size_t *sizes) {
  size_t total = 0;
  for (size_t i = 0; i < count; ++i)
    total += sizes[i];
  t_arg *args = T_SCRATCH(t_arg, count + 1);
  t_mem out = t_guarded(t_device_kind(), total);
  args[0] = ARG(out);
  char *bytes = t_scratch(total);
  for (size_t i = 0, at = 0; i < count; at += sizes[i++])
    args[i + 1] = (t_arg){.kind = T_ARG_VALUE, .size = sizes[i], .large = bytes + at};
  t_queue queue = t_queue_new();
  for (unsigned round = 0; round < 3; ++round) {
    t_row("launch %u", round);
    t_pattern(bytes, total, round > 0, 0);
    bytes[total - 1] ^= round == 2; // The last launch differs from the one before in one bit.
    t_wait(t_launch(queue, kernel, shape, ARGS_EACH(count + 1, args), NOW));
    EXPECT_ARRAY(out, uint8_t, bytes);
  }
}

CASE(structs_of_odd_sizes, RULE(value_arguments),
     "Structs of any size arrive whole, side by side") {
#define SIZE(size) size,
  static const size_t sizes[] = {EACH_SIZE(SIZE)};
  expect_joined("blobs", RANGE(1), T_COUNT(sizes), sizes);
}

CASE(large_struct, RULE(value_arguments), "A large struct arrives whole") {
  expect_joined("large", RANGE(1), 1, &(size_t){sizeof(blob961)});
}

CASE(struct_is_private, RULE(private_arguments),
     "An item that changes a struct changes only its copy") {
  expect_joined("spoil", RANGE(sizeof(blob65)), 1, &(size_t){sizeof(blob65)});
}

CASE(many_values, RULE(value_arguments),
     "Each of 120 values of mixed sizes reaches its parameter") {
  static const size_t four[] = {1, 8, 2, 4};
  size_t sizes[120];
  for (size_t i = 0; i < T_COUNT(sizes); ++i)
    sizes[i] = four[i % 4];
  expect_joined("many", RANGE(1), T_COUNT(sizes), sizes);
}

CASE(twenty_allocations, RULE(memory_arguments),
     "Each of twenty allocations reaches its own parameter") {
  const t_memory_kind kinds[] = {t_device_kind(), T_BUFFER};
  for (size_t k = 0; k < T_COUNT(kinds); ++k) {
    t_arg args[21] = {ARG(1000U)};
    for (size_t i = 1; i < T_COUNT(args); ++i)
      args[i] = ARG(t_array(kinds[k], uint32_t, 1));
    t_wait(t_launch(t_queue_new(), "pointers", RANGE(1), ARGS_EACH(T_COUNT(args), args), NOW));
    for (size_t i = 1; i < T_COUNT(args); ++i) {
      t_row("%s, argument %zu", t_kind_name(kinds[k]), i);
      EXPECT_EACH(args[i].mem, uint32_t, 1000 + i);
    }
  }
}
#endif
