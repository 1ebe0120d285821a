// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A runtime may flatten a reduction's range and rebuild the ids, so each item reports its own.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
// Each item marks the cell that its ids name with its linear id, and adds that to the total.
#define VISIT(launch, dims, name)                                                                  \
  launch(dims, name, REDUCE(uint32_t, total, plus), PARAMETER(GLOBAL uint32_t *, cells)) {         \
    size_t cell = 0;                                                                               \
    for (int d = 0; d < dims; ++d)                                                                 \
      cell = cell * item_range(d) + item_id(d);                                                    \
    uint32_t mark = (uint32_t)item_linear_id() + 1;                                                \
    fetch_add(cells + cell, mark);                                                                 \
    COMBINE(total, mark);                                                                          \
  }
VISIT(RANGE_REDUCTION, 2, range_2)
VISIT(RANGE_REDUCTION, 3, range_3)
VISIT(ND_REDUCTION, 3, nd_range_3)

// The largest value wins in a tree through local memory, where a sum may use atomics.
ND_REDUCTION(2, nd_range_2, REDUCE(uint16_t, highest, maximum), PARAMETER(uint32_t, winner)) {
  size_t cell = (group_id(0) * local_size(0) + local_id(0)) * global_size(1) + global_id(1);
  COMBINE(highest, (uint16_t)(cell == winner ? 40000 + cell : cell));
}
#else
static void visit(const char *kernel, t_shape shape) {
  size_t items = t_shape_items(shape);
  ROW_OR(return, "%zu x %zu x %zu", shape.global[0], shape.global[1], shape.global[2]);
  uint32_t *marks = T_SCRATCH(uint32_t, items);
  t_mem cells = t_guarded(t_device_kind(), items * sizeof *marks);
  t_mem total = t_device_array(uint32_t, 1);
  t_write(cells, marks);
  t_wait(t_launch(t_queue_new(), kernel, shape, ARGS(INTO_FRESH(total), cells), NOW));
  for (size_t i = 0; i < items; ++i)
    marks[i] = (uint32_t)i + 1;
  EXPECT_ARRAY(cells, uint32_t, marks);
  EXPECT_EACH(total, uint32_t, (items + 1) * items / 2);
}

CASE(range_2d, RULE(reduction_items), "Each item of a 2D range runs once, with its own ids") {
  const t_shape shapes[] = {RANGE(1, 1), RANGE(1, 67), RANGE(67, 1), RANGE(3, 5), RANGE(131, 257)};
  for (size_t i = 0; i < T_COUNT(shapes); ++i)
    visit("range_2", shapes[i]);
}

CASE(range_3d, RULE(reduction_items), "Each item of a 3D range runs once, with its own ids") {
  const t_shape shapes[] = {RANGE(2, 3, 5), RANGE(67, 1, 1), RANGE(1, 67, 2), RANGE(17, 31, 37)};
  for (size_t i = 0; i < T_COUNT(shapes); ++i)
    visit("range_3", shapes[i]);
}

// https://github.com/AdaptiveCpp/AdaptiveCpp/issues/1789
CASE(nd_range_2d, RULE(reduction_value), "Any one item of a 2D nd_range can decide the result") {
  t_queue queue = t_queue_new();
  t_mem highest = t_guarded(t_device_kind(), sizeof(uint16_t));
  for (uint32_t winner = 0; winner < 6 * 15; ++winner) {
    ROW("item %u", winner);
    t_wait(t_launch(queue, "nd_range_2", ND_RANGE(RANGE(6, 15), RANGE(3, 5)),
                    ARGS(INTO_FRESH(highest), winner), NOW));
    if (!EXPECT_EACH(highest, uint16_t, 40000 + winner))
      break;
  }
}

CASE(nd_range_3d, RULE(reduction_items), "Groups that differ in each of 3 dimensions all count") {
  const t_shape shapes[] = {RANGE(2, 3, 5), RANGE(14, 3, 5), RANGE(2, 3, 35), RANGE(6, 15, 35)};
  for (size_t i = 0; i < T_COUNT(shapes); ++i)
    visit("nd_range_3", ND_RANGE(shapes[i], RANGE(2, 3, 5)));
}
#endif
