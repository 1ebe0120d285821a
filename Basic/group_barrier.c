// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// After a barrier, each item of a group sees what the others wrote before it.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
// Each round, every item folds in the value of the item opposite, so no order of running the items
// one after another gives the same result. Each group runs one round more than the group before.
#define EXCHANGE(slots)                                                                            \
  for (uint32_t round = 0; round < rounds + group_linear_id(); ++round) {                          \
    (slots)[mine] = value;                                                                         \
    group_barrier();                                                                               \
    value = value * 31 + (slots)[(size - 1 - mine + round) % size];                                \
    group_barrier();                                                                               \
  }
#define EXCHANGER(dims)                                                                            \
  ND_KERNEL(dims, exchange##dims, GLOBAL uint32_t *values, LOCAL_PTR(uint32_t) shared,             \
            uint32_t size, uint32_t rounds, int in_global) {                                       \
    GLOBAL uint32_t *ours = values + group_linear_id() * size;                                     \
    uint32_t mine = local_linear_id(), value = ours[mine];                                         \
    if (in_global) {                                                                               \
      EXCHANGE(ours)                                                                               \
    } else {                                                                                       \
      EXCHANGE(shared)                                                                             \
    }                                                                                              \
    ours[mine] = value;                                                                            \
  }
EXCHANGER(1)
EXCHANGER(3)
#else
#include <string.h>

enum { IN_LOCAL, IN_GLOBAL, GROUPS = 3 };

static void expect_exchange(t_shape group, uint32_t rounds, int space) {
  uint32_t size = t_shape_items(group);
  ROW_OR(return, "%u rounds in groups of %u", rounds, size);
  t_mem values = t_guarded(t_device_kind(), sizeof(uint32_t) * GROUPS * size);
  t_write_pattern(values, size);
  uint32_t *expected = t_download(values), *slots = T_SCRATCH(uint32_t, size);
  for (uint32_t g = 0, *ours = expected; g < GROUPS; ++g, ours += size)
    for (uint32_t round = 0; round < rounds + g; ++round) {
      memcpy(slots, ours, size * sizeof *slots);
      for (uint32_t i = 0; i < size; ++i)
        ours[i] = ours[i] * 31 + slots[(size - 1 - i + round) % size];
    }
  t_shape range = group;
  range.global[0] *= GROUPS;
  t_wait(t_launch(t_queue_new(), group.dims == 1 ? "exchange1" : "exchange3",
                  ND_RANGE(range, group),
                  ARGS(values, LOCAL_BYTES(size * sizeof(uint32_t)), size, rounds, space), NOW));
  EXPECT_ARRAY(values, uint32_t, expected);
}

CASE(local_writes_are_seen, RULE(work_group_barrier), "A barrier orders local memory") {
  expect_exchange(RANGE(67), 1, IN_LOCAL);
}

CASE(global_writes_are_seen, RULE(work_group_barrier), "A barrier orders global memory") {
  expect_exchange(RANGE(67), 1, IN_GLOBAL);
}

CASE(barriers_in_loops, RULE(work_group_barrier),
     "Barriers hold in a loop that each group runs a different number of times, or never") {
  expect_exchange(RANGE(67), 0, IN_LOCAL);
  expect_exchange(RANGE(67), 300, IN_LOCAL);
  expect_exchange(RANGE(67), 300, IN_GLOBAL);
}

CASE(three_dimensions, RULE(work_group_barrier), "A barrier spans every dimension of the group") {
  expect_exchange(RANGE(2, 3, 7), 2, IN_LOCAL);
  expect_exchange(RANGE(2, 3, 7), 2, IN_GLOBAL);
}

CASE(largest_group, RULE(work_group_barrier), "A barrier spans the largest group of the kernel") {
  size_t size = t_kernel_query("exchange1", RANGE(1)).max_group_size;
  size_t along = t_device_limits(1).item_sizes[0], room = t_device()->local_bytes / 8;
  size = size < along ? size : along;
  expect_exchange(RANGE(size < room ? size : room), 2, IN_LOCAL);
}
#endif
