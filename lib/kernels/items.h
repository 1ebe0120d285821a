// What one work-item of a kernel in items.c saw. A launch by range leaves the group's part alone.
typedef struct item_view {
  uint64_t global_id[3], global_size[3], offset[3], global_linear_id;
  uint64_t local_id[3], local_size[3], group_id[3], group_count[3];
  uint64_t local_linear_id, group_linear_id;
} item_view;
