// What the tests of sub-group sizes share: a kernel's body, and the check of what it records.
typedef struct sub_group_view {
  uint32_t id, count, local_id, size, max_size;
} sub_group_view;

#ifdef SYCLIT_DEVICE
#define RECORD_SUB_GROUP(views)                                                                    \
  sub_group_view mine = {sub_group_id(), sub_group_count(), sub_group_local_id(),                  \
                         sub_group_size(), sub_group_max_size()};                                  \
  (views)[global_linear_id()] = mine
#else
// Launches one group, checks that its sub-groups partition it, and gives one item's view.
static inline sub_group_view expect_partition(const char *kernel, t_shape group) {
  size_t items = t_shape_items(group);
  t_row("%s in a group of %zu", kernel, items);
  t_mem out = t_guarded(t_device_kind(), items * sizeof(sub_group_view));
  t_write_pattern(out, 1);
  t_wait(t_launch(t_queue_new(), kernel, ND_RANGE(group, group), ARGS(out), NOW));
  const sub_group_view *views = t_download(out);
  size_t count = views->count, most = views->max_size;
  if (!EXPECT_GE(count, 1) || !EXPECT_LE(count, items))
    t_stop();
  uint32_t *members = T_SCRATCH(uint32_t, count);
  bool *taken = T_SCRATCH(bool, count *items);
  for (const sub_group_view *item = views; item < views + items; ++item) {
    if (!(EXPECT_EQ(item->count, count) && EXPECT_EQ(item->max_size, most) &&
          EXPECT_LT(item->id, count) && EXPECT_LT(item->local_id, item->size) &&
          EXPECT_LE(item->size, most) && EXPECT_LE(item->size, items)))
      t_stop();
    ASSERT(!taken[item->id * items + item->local_id]);
    taken[item->id * items + item->local_id] = true;
    ++members[item->id];
  }
  for (const sub_group_view *item = views; item < views + items; ++item)
    ASSERT(EXPECT_EQ(item->size, members[item->id]));
  for (size_t id = 0; id < count; ++id)
    EXPECT_GE(members[id], 1);
  return *views;
}
#endif
