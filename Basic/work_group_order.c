// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// SYCL's last index is the fastest and a driver's first. Launch sizes are flipped on the way down,
// so limits must be flipped on the way up.
#include <syclit.h>
#include <syclit/process.h>

typedef struct view {
  uint32_t global_id[3], local_id[3], local_size[3], group_id[3], group_count[3];
} view;

#ifdef SYCLIT_DEVICE
#define SEE(d)                                                                                     \
  mine->global_id[d] = global_id(d);                                                               \
  mine->local_id[d] = local_id(d);                                                                 \
  mine->local_size[d] = local_size(d);                                                             \
  mine->group_id[d] = group_id(d);                                                                 \
  mine->group_count[d] = group_count(d);

// The items from `first` on record what they see.
#define LOOK(dims, seeing)                                                                         \
  ND_KERNEL(dims, look##dims, GLOBAL view *views, uint64_t first) {                                \
    if (global_linear_id() < first)                                                                \
      return;                                                                                      \
    GLOBAL view *mine = views + (global_linear_id() - first);                                      \
    seeing                                                                                         \
  }
LOOK(1, SEE(0))
LOOK(2, SEE(0) SEE(1))
LOOK(3, SEE(0) SEE(1) SEE(2))
#else
static const char *const kernels[] = {NULL, "look1", "look2", "look3"};

// `groups` groups of `size` items along dimension `along`, and one item in the others.
static t_shape line_of(int dims, int along, size_t groups, size_t size) {
  t_shape shape = {dims, {1, 1, 1}, true, {1, 1, 1}, {0}};
  shape.global[along] = groups * size;
  shape.local[along] = size;
  t_row("%zu groups of %zu in dimension %d of %d", groups, size, along, dims);
  return shape;
}

// Launches the line and checks its last items, up to 8192 of them.
static void expect_ids(t_shape line, int along) {
  size_t items = line.global[along], count = items < 8192 ? items : 8192, size = line.local[along];
  view *expected = T_SCRATCH(view, count);
  t_mem views = t_guarded(t_device_kind(), count * sizeof(view));
  t_write(views, expected);
  t_wait(t_launch(t_queue_new(), kernels[line.dims], line, ARGS(views, items - count), NOW));
  for (size_t i = 0, id = items - count; i < count; ++i, ++id) {
    for (int d = 0; d < line.dims; ++d)
      expected[i].local_size[d] = expected[i].group_count[d] = 1;
    expected[i].global_id[along] = id;
    expected[i].local_id[along] = id % size;
    expected[i].local_size[along] = size;
    expected[i].group_id[along] = id / size;
    expected[i].group_count[along] = items / size;
  }
  EXPECT_ARRAY(views, uint32_t, expected);
}

static void expect_refusal(t_shape line) {
  t_mem views = t_device_array(view, 1);
  t_queue queue = t_queue_new();
  EXPECT_REFUSED(t_launch(queue, kernels[line.dims], line, ARGS(views, UINT64_MAX), NOW),
                 t_finish(queue));
}

static size_t largest_group(int dims, int along) {
  size_t own =
      t_kernel_query(kernels[dims], (t_shape){.dims = dims, .global = {1, 1, 1}}).max_group_size;
  size_t device = t_device_limits(dims).item_sizes[along];
  return own < device ? own : device;
}

#define EACH_DIMENSION(dims, d)                                                                    \
  for (int dims = 1; dims <= 3; ++dims)                                                            \
    for (int d = 0; d < dims; ++d)

static void expect_item_sizes_reversed(const size_t driver[3]) {
  EACH_DIMENSION(dims, d) {
    ROW("dimension %d of %d", d, dims);
    EXPECT_EQ(t_device_limits(dims).item_sizes[d], driver[dims - 1 - d]);
  }
}

static void require_group_counts(void) {
  if (!t_driver_limits().group_counts[0] || !t_device_limits(3).group_counts[0])
    t_skip("the subject or its driver states no limit on the number of groups");
}

CASE(item_sizes_are_reversed, RULE(limits_order),
     "The maximum work-item sizes are the driver's own for the dimensions in use, reversed") {
  t_limits driver = t_driver_limits();
  expect_item_sizes_reversed(driver.item_sizes);
}

// An adapter may read the limits once, as it opens the device.
static void open_with_unequal_sizes(void *unused) {
  (void)unused;
  static const size_t unequal[] = {32, 16, 8};
  hooks_present_item_sizes(unequal);
  t_process_open_device();
  ASSERT(t_driver_limits().item_sizes[2] == unequal[2]);
  expect_item_sizes_reversed(unequal);
}

CASE(unequal_item_sizes_are_reversed, RULE(limits_order),
     "The order holds where the driver's three limits all differ") {
  IN_PROCESS(open_with_unequal_sizes, .bare = true);
}

CASE(largest_group_launches, RULE(group_size_limit_usable),
     "A group at each reported maximum launches and sees the right ids and sizes") {
  EACH_DIMENSION(dims, d) { expect_ids(line_of(dims, d, 2, largest_group(dims, d)), d); }
}

CASE(larger_group_is_refused, RULE(group_size_limit_enforced),
     "A group one item past a reported maximum is refused") {
  EACH_DIMENSION(dims, d) { expect_refusal(line_of(dims, d, 1, largest_group(dims, d) + 1)); }
}

CASE(group_counts_are_reversed, RULE(group_count_order),
     "The maximum numbers of groups are the driver's own for the dimensions in use, reversed") {
  require_group_counts();
  EACH_DIMENSION(dims, d) {
    ROW("dimension %d of %d", d, dims);
    size_t stated = t_device_limits(dims).group_counts[d];
    size_t driver = t_driver_limits().group_counts[dims - 1 - d];
    // The extension bounds each number by INT_MAX.
    EXPECT_EQ(stated, stated == INT32_MAX && driver > stated ? stated : driver);
  }
}

CASE(most_groups_launch, RULE(group_count_limit_usable),
     "As many groups as reported launch, and the last ones see the right ids") {
  require_group_counts();
  EACH_DIMENSION(dims, d) {
    // Billions of groups take a GPU seconds, so the fastest dimension's limit is launched once.
    size_t most = t_device_limits(dims).group_counts[d];
    size_t affordable = dims == 1 && t_device()->type == T_GPU ? INT32_MAX : 1 << 17;
    expect_ids(line_of(dims, d, most < affordable ? most : affordable, 1), d);
  }
}

CASE(more_groups_are_refused, RULE(group_count_limit_enforced),
     "One group more than reported is refused") {
  require_group_counts();
  EACH_DIMENSION(dims, d) {
    expect_refusal(line_of(dims, d, t_device_limits(dims).group_counts[d] + 1, 1));
  }
}
#endif
