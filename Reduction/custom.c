// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Operators and types of the user's own.
#include <syclit.h>

// The least value and the first place that holds it. The struct has padding.
typedef struct {
  int16_t value;
  uint64_t place;
} found;

// Three bytes, with no alignment.
typedef struct {
  uint8_t sum, parity, most;
} triple;

#ifdef SYCLIT_DEVICE
FUNCTION found earlier_least(found a, found b) {
  return a.value < b.value || (a.value == b.value && a.place < b.place) ? a : b;
}

FUNCTION found make_found(int16_t value, uint64_t place) {
  found result = {value, place};
  return result;
}

FUNCTION triple blend(triple a, triple b) {
  triple result = {(uint8_t)(a.sum + b.sum), (uint8_t)(a.parity ^ b.parity),
                   a.most > b.most ? a.most : b.most};
  return result;
}

// Values below zero stand for none.
#define FIND(launch, name, op)                                                                     \
  launch(1, name, REDUCE(found, best, op), PARAMETER(GLOBAL const int16_t *, values)) {            \
    if (values[item_id(0)] >= 0)                                                                   \
      COMBINE(best, make_found(values[item_id(0)], item_id(0)));                                   \
  }
FIND(RANGE_REDUCTION, find, WITH_IDENTITY(CUSTOM(earlier_least), make_found(9999, 77777)))
FIND(ND_REDUCTION, nd_find, WITH_IDENTITY(CUSTOM(earlier_least), make_found(9999, 77777)))
FIND(ND_REDUCTION, nd_find_bare, CUSTOM(earlier_least))

RANGE_REDUCTION(1, blend_all, REDUCE(triple, result, CUSTOM(blend)), PARAMETER(uint32_t, stride)) {
  uint8_t byte = (uint8_t)(item_id(0) % 251);
  triple own = {byte, byte, byte};
  if (item_id(0) % stride == stride - 1)
    COMBINE(result, own);
}
#else
enum { ITEMS = 201 * 49 };

// Items from `first` on give a value. The least, 3, stands at 5003 and at 9001.
static void find(const char *kernel, size_t first, found old, unsigned options, found expected) {
  ROW_OR(return, "%s, from item %zu", kernel, first);
  int16_t *values = T_SCRATCH(int16_t, ITEMS);
  for (size_t i = 0; i < ITEMS; ++i)
    values[i] = (int16_t)(i < first ? -1 : i == 5003 || i == 9001 ? 3 : 4 + (int)i % 1000);
  t_mem best = t_guarded(t_device_kind(), sizeof old);
  t_write(best, &old);
  t_wait(t_launch(t_queue_new(), kernel,
                  kernel[0] == 'n' ? ND_RANGE(RANGE(ITEMS), RANGE(49)) : RANGE(ITEMS),
                  ARGS(INTO_WITH(best, options), t_upload(values, ITEMS * sizeof *values)), NOW));
  EXPECT_EQ(t_element(best, found, 0).value, expected.value);
  EXPECT_EQ(t_element(best, found, 0).place, expected.place);
}

CASE(struct_with_identity, RULE(reduction_custom),
     "A struct is reduced whole, with its old value") {
  for (int grouped = 0; grouped < 2; ++grouped) {
    find(grouped ? "nd_find" : "find", 0, (found){8, 1}, 0, (found){3, 5003});
    find(grouped ? "nd_find" : "find", 0, (found){2, 1ULL << 40}, 0, (found){2, 1ULL << 40});
  }
}

CASE(given_identity_initialises, RULE(reduction_initialize),
     "initialize_to_identity stores the identity that the user gave") {
  for (int grouped = 0; grouped < 2; ++grouped) {
    const char *kernel = grouped ? "nd_find" : "find";
    find(kernel, 6000, (found){0, 0}, T_INITIALIZE_TO_IDENTITY, (found){3, 9001});
    find(kernel, ITEMS, (found){0, 0}, T_INITIALIZE_TO_IDENTITY, (found){9999, 77777});
  }
}

CASE(no_identity, RULE(reduction_custom),
     "With no identity, items and groups that give nothing add no made-up value") {
  find("nd_find_bare", 0, (found){8, 1}, 0, (found){3, 5003});
  find("nd_find_bare", 6000, (found){8, 1}, 0, (found){3, 9001});
  find("nd_find_bare", ITEMS - 1, (found){2000, 1}, 0, (found){852, ITEMS - 1});
}

CASE(no_identity_no_values, RULE(reduction_custom),
     "With no identity and nothing combined, the variable keeps its value") {
  find("nd_find_bare", ITEMS, (found){8, 1}, 0, (found){8, 1});
}

CASE(three_bytes, RULE(reduction_custom), "A type of three bytes at an odd address is reduced") {
  const uint32_t strides[] = {1, 7, 4999, ITEMS + 1};
  for (size_t s = 0; s < T_COUNT(strides); ++s) {
    ROW("one item in %u", strides[s]);
    uint8_t bytes[] = {0xEE, 9, 9, 9, 0xEE};
    t_mem memory = t_upload(bytes, sizeof bytes);
    t_wait(t_launch(t_queue_new(), "blend_all", RANGE(ITEMS),
                    ARGS(INTO(t_slice(memory, 1, sizeof(triple))), strides[s]), NOW));
    for (size_t i = strides[s] - 1; i < ITEMS; i += strides[s]) {
      uint8_t byte = i % 251;
      bytes[1] += byte;
      bytes[2] ^= byte;
      bytes[3] = byte > bytes[3] ? byte : bytes[3];
    }
    EXPECT_ARRAY(memory, uint8_t, bytes);
  }
}
#endif
