// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// What a kernel's body may do with its reducers, and beside them.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
// Item i combines `times[i]` values into variables of three sizes.
RANGE_REDUCTION(1, repeat, REDUCE(uint8_t, low_byte, plus), REDUCE(uint64_t, total, plus),
                REDUCE(int, most, WITH_IDENTITY(maximum, -2147483647 - 1)),
                PARAMETER(GLOBAL const uint32_t *, times)) {
  for (uint32_t i = 0; i < times[item_id(0)]; ++i) {
    COMBINE(low_byte, (uint8_t)1);
    COMBINE(total, (uint64_t)i << 24);
    COMBINE(most, (int)i - 100000);
  }
}

// Each item combines before a barrier, and after it what its mirror image in the group stored.
ND_REDUCTION(1, mirror, REDUCE(uint32_t, product, multiplies), PARAMETER(LOCAL_PTR(uint32_t), tile),
             PARAMETER(GLOBAL uint32_t *, seen)) {
  tile[local_id(0)] = 2 * (uint32_t)global_id(0) + 1;
  COMBINE(product, 3U);
  group_barrier();
  uint32_t other = tile[local_size(0) - 1 - local_id(0)];
  seen[global_id(0)] = other;
  COMBINE(product, other);
}
#else
enum { GROUP = 49, ITEMS = 21 * GROUP };

// Bit v of `fresh` initialises variable v to its identity.
static void repeat(const uint32_t *times, unsigned fresh) {
  uint8_t low_byte = 7;
  uint64_t total = 7;
  int most = 7;
  t_mem variables[] = {t_upload(&low_byte, sizeof low_byte), t_upload(&total, sizeof total),
                       t_upload(&most, sizeof most)};
  t_arg args[4] = {[3] = ARG(t_upload(times, ITEMS * sizeof *times))};
  for (int v = 0; v < 3; ++v)
    args[v] = fresh >> v & 1 ? INTO_FRESH(variables[v]) : INTO(variables[v]);
  t_wait(t_launch(t_queue_new(), "repeat", RANGE(ITEMS), ARGS_EACH(4, args), NOW));

  low_byte = fresh & 1 ? 0 : low_byte;
  total = fresh & 2 ? 0 : total;
  most = fresh & 4 ? INT32_MIN : most;
  for (size_t item = 0; item < ITEMS; ++item)
    for (uint32_t i = 0; i < times[item]; ++i) {
      ++low_byte;
      total += (uint64_t)i << 24;
      most = (int)i - 100000 > most ? (int)i - 100000 : most;
    }
  EXPECT_EACH(variables[0], uint8_t, low_byte);
  EXPECT_EACH(variables[1], uint64_t, total);
  EXPECT_EACH(variables[2], int, most);
}

static const uint32_t *uneven_times(void) {
  uint32_t *times = T_SCRATCH(uint32_t, ITEMS);
  for (size_t i = 0; i < ITEMS; ++i)
    times[i] = i * i % 7;
  return times;
}

CASE(never, RULE(reduction_combine), "If no item combines, every variable keeps its value") {
  repeat(T_SCRATCH(uint32_t, ITEMS), 0);
}

// https://github.com/AdaptiveCpp/AdaptiveCpp/issues/2005
CASE(unevenly, RULE(reduction_combine), "Items may combine different numbers of values, or none") {
  repeat(uneven_times(), 0);
}

CASE(one_item_many_times, RULE(reduction_combine), "The last item alone combines 70,000 values") {
  uint32_t *times = T_SCRATCH(uint32_t, ITEMS);
  times[ITEMS - 1] = 70000;
  repeat(times, 7);
}

CASE(each_variable_has_its_own_property, RULE(reduction_initialize),
     "initialize_to_identity on one variable of a kernel leaves the others' old values in") {
  for (unsigned fresh = 1; fresh < 8; ++fresh) {
    ROW("initialised: mask %u", fresh);
    repeat(uneven_times(), fresh);
  }
}

CASE(beside_local_memory, RULE(reduction_items),
     "A reduction shares neither local memory nor barriers with the kernel's own") {
  uint32_t expected[ITEMS], product = 1;
  for (uint32_t i = 0; i < ITEMS; ++i) {
    expected[i] = 2 * (i / GROUP * GROUP + GROUP - 1 - i % GROUP) + 1;
    product *= 3 * expected[i];
  }
  t_mem result = t_device_array(uint32_t, 1);
  t_mem seen = t_guarded(t_device_kind(), sizeof expected);
  t_wait(t_launch(t_queue_new(), "mirror", ND_RANGE(RANGE(ITEMS), RANGE(GROUP)),
                  ARGS(INTO_FRESH(result), LOCAL_BYTES(GROUP * sizeof(uint32_t)), seen), NOW));
  EXPECT_ARRAY(seen, uint32_t, expected);
  EXPECT_EACH(result, uint32_t, product);
}
#endif
