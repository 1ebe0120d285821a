// RUN: %{build} -fno-sycl-id-queries-fit-in-int -o %t.out
// RUN: %{run} %t.out
//
// Sizes, counts of groups and ids that do not fit 16, 24 or 32 bits. By default DPC++ refuses a
// range past INT_MAX, and documents that flag for programs that need one.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
// Each item adds a stamp of the first size to its own byte. Items past the range share the last.
#define TALLY(form, dims, name)                                                                    \
  form(dims, name, GLOBAL uint8_t *marks, uint64_t items) {                                        \
    uint64_t id = global_linear_id();                                                              \
    marks[id < items ? id : items] += 1 + global_size(0) % 127;                                    \
  }
TALLY(RANGE_KERNEL, 1, range1)
TALLY(RANGE_KERNEL, 2, range2)
TALLY(ND_KERNEL, 1, nd1)
TALLY(ND_KERNEL, 3, nd3)

// Only the last group does anything, so that billions of items take a CPU little time.
ND_KERNEL(1, last, GLOBAL uint64_t *seen, uint64_t last_group) {
  if (group_id(0) != last_group)
    return;
  if (local_id(0) + 1 == local_size(0)) {
    seen[0] = global_id(0);
    seen[1] = global_size(0);
    seen[2] = group_count(0);
    seen[3] = sizeof(size_t);
  }
}
#else
static void expect_each_once(const char *kernel, t_shape shape) {
  ROW_OR(return, "%s over {%zu, %zu, %zu}", kernel, shape.global[0], shape.global[1],
               shape.global[2]);
  t_scope scope = t_scope_begin();
  uint64_t items = t_shape_items(shape);
  t_mem marks = t_device_array(uint8_t, items + 1);
  t_queue queue = t_queue_new();
  t_event cleared = t_memset(queue, marks, 0, NOW);
  t_wait(t_launch(queue, kernel, shape, ARGS(marks, items), AFTER(cleared)));
  EXPECT_EACH(t_slice(marks, 0, items), uint8_t, 1 + shape.global[0] % 127);
  EXPECT_EACH(t_slice(marks, items, 1), uint8_t, 0);
  t_scope_end(scope);
}

// Launches whole groups over at least `items` ids from `offset`. Gives the size of a size_t there.
static uint64_t expect_last_item(uint64_t items, uint64_t offset) {
  size_t size = t_kernel_query("last", RANGE(1)).max_group_size;
  size_t along = t_device_limits(1).item_sizes[0];
  size = size < along ? size : along;
  uint64_t groups = items / size + 1;
  t_row("%zu groups of %zu from %zu", (size_t)groups, size, (size_t)offset);
  t_mem seen = t_upload(T_SCRATCH(uint64_t, 4), 4 * sizeof(uint64_t));
  t_shape shape = OFFSET(ND_RANGE(RANGE(groups * size), RANGE(size)), RANGE(offset));
  t_wait(t_launch(t_queue_new(), "last", shape, ARGS(seen, groups - 1), NOW));
  const uint64_t expected[] = {offset + groups * size - 1, groups * size, groups};
  EXPECT_ARRAY(t_elements(seen, uint64_t, 0, 3), uint64_t, expected);
  return t_element(seen, uint64_t, 3);
}

static void require_wide_ids(void) {
  if (expect_last_item(1, 0) != sizeof(uint64_t))
    t_skip("the device's size_t has 32 bits");
}

CASE(past_16_bits, RULE(range_items), "Each item of a range past 65,536 runs once") {
  expect_each_once("range1", RANGE(65537));
  expect_each_once("range1", RANGE(1048583));
  expect_each_once("range2", RANGE(3, 65600));
  expect_each_once("range2", RANGE(65600, 3));
}

CASE(past_24_bits, RULE(range_items), "Each item of a range that no float can count runs once") {
  expect_each_once("range1", RANGE((1 << 24) + 1));
}

CASE(many_groups, RULE(nd_range_items), "More than 65,536 groups all run, in a line or a box") {
  expect_each_once("nd1", ND_RANGE(RANGE(4 * 65537UL), RANGE(4)));
  expect_each_once("nd1", ND_RANGE(RANGE(4 * 262147UL), RANGE(4)));
  expect_each_once("nd3", ND_RANGE(RANGE(2 * 257UL, 263, 4), RANGE(2, 1, 2)));
  expect_each_once("nd3", ND_RANGE(RANGE(2, 1031, 2 * 67UL), RANGE(2, 1, 2)));
}

CASE(past_32_bits, RULE(wide_ids), "Ranges past 2^31 and 2^32 reach their last item") {
  require_wide_ids();
  expect_last_item(1ULL << 31, 0);
  expect_last_item(1ULL << 32, 0);
}

CASE(offsets_past_32_bits, RULE(wide_ids), "An offset may carry ids past 2^31 and 2^32",
     NEEDS(T_GLOBAL_OFFSETS)) {
  require_wide_ids();
  expect_last_item(1, (1ULL << 31) - 1);
  expect_last_item(1, (1ULL << 32) - 1);
  expect_last_item(1, (1ULL << 40) + 7);
}
#endif
