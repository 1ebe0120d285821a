// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Broadcasts, votes and sub-group barriers: one item's value reaches the others.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
#if HAS_GROUP_ALGORITHMS
ND_KERNEL(3, broadcast, GLOBAL uint64_t *values, uint32_t source) {
  values[global_linear_id()] = group_broadcast(values[global_linear_id()], source);
}

// One item of the first group votes against all the others.
ND_KERNEL(3, vote, GLOBAL int *results, uint32_t dissenter, int majority) {
  int mine = (global_linear_id() == dissenter) != majority;
  int any = group_any(mine);
  int all = group_all(mine);
  results[global_linear_id()] = 2 * any + all;
}
#endif

#if HAS_SUB_GROUPS
// Each item counts the members of its sub-group whose value it gets wrong.
ND_KERNEL(1, pick, GLOBAL int *missed) {
  uint64_t stamp = (uint64_t)(sub_group_id() + 1) << 40;
  int wrong = 0;
  for (uint32_t source = 0; source < sub_group_size(); ++source)
    wrong += sub_group_pick(stamp + sub_group_local_id(), source) != stamp + source;
  missed[global_id(0)] = wrong;
}

ND_KERNEL(1, mirror, GLOBAL int *missed, LOCAL_PTR(uint32_t) shared) {
  uint32_t first = sub_group_id() * local_size(0), mine = sub_group_local_id();
  uint32_t opposite = sub_group_size() - 1 - mine;
  shared[first + mine] = ~(first + mine);
  sub_group_sync();
  missed[global_id(0)] = shared[first + opposite] != ~(first + opposite);
}
#endif
#else
enum { GROUP = 2 * 3 * 7, ITEMS = 2 * GROUP };

static t_shape two_boxes(void) { return ND_RANGE(RANGE(4, 3, 7), RANGE(2, 3, 7)); }
static t_shape one_line(void) { return ND_RANGE(RANGE(GROUP), RANGE(GROUP)); }

CASE(broadcast, RULE(group_algorithms), "A broadcast gives a group the value of the item named",
     NEEDS(T_GROUP_ALGORITHMS)) {
  t_mem values = t_device_array(uint64_t, ITEMS);
  t_queue queue = t_queue_new();
  for (uint32_t source = 0; source < GROUP; source += 5) {
    ROW("from item %u", source);
    t_write_pattern(values, source);
    const uint64_t *before = t_download(values);
    t_wait(t_launch(queue, "broadcast", two_boxes(), ARGS(values, source), NOW));
    for (size_t first = 0; first < ITEMS; first += GROUP)
      EXPECT_EACH(t_elements(values, uint64_t, first, GROUP), uint64_t, before[first + source]);
  }
}

CASE(votes, RULE(group_algorithms), "One item decides its own group's any and all, and no other",
     NEEDS(T_GROUP_ALGORITHMS)) {
  t_mem results = t_device_array(int, ITEMS);
  t_queue queue = t_queue_new();
  static const uint32_t dissenters[] = {0, 17, GROUP - 1};
  for (size_t i = 0; i < T_COUNT(dissenters); ++i)
    for (int majority = 0; majority <= 1; ++majority) {
      ROW("item %u against %d", dissenters[i], majority);
      t_wait(t_launch(queue, "vote", two_boxes(), ARGS(results, dissenters[i], majority), NOW));
      EXPECT_EACH(t_elements(results, int, 0, GROUP), int, 2);
      EXPECT_EACH(t_elements(results, int, GROUP, GROUP), int, 3 * majority);
    }
}

CASE(sub_group_broadcast, RULE(sub_group_algorithms),
     "Each member of a sub-group, full or not, can broadcast to it", NEEDS(T_SUB_GROUPS)) {
  t_mem missed = t_device_array(int, GROUP);
  t_write_pattern(missed, 1);
  t_wait(t_launch(t_queue_new(), "pick", one_line(), ARGS(missed), NOW));
  EXPECT_EACH(missed, int, 0);
}

CASE(sub_group_barrier, RULE(sub_group_barrier), "A sub-group's barrier orders its local memory",
     NEEDS(T_SUB_GROUPS)) {
  t_mem missed = t_device_array(int, GROUP);
  t_write_pattern(missed, 1);
  t_wait(t_launch(t_queue_new(), "mirror", one_line(),
                  ARGS(missed, LOCAL_BYTES(sizeof(uint32_t) * GROUP * GROUP)), NOW));
  EXPECT_EACH(missed, int, 0);
}
#endif
