// Launches a shape and checks that each of its items ran once and saw the right ids and sizes.
#ifndef SYCLIT_BASIC_LAUNCH_ITEMS_H
#define SYCLIT_BASIC_LAUNCH_ITEMS_H

#include <syclit.h>

#include "../lib/kernels/items.h"

typedef struct watched {
  t_shape shape;
  const char *kernel;
  t_mem count, views;
} watched;

#define SHAPE_ROW(shape)                                                                           \
  "%dD range {%zu, %zu, %zu}, group {%zu, %zu, %zu}, offset {%zu, %zu, %zu}", (shape).dims,        \
      EACH_OF((shape).global), EACH_OF((shape).local), EACH_OF((shape).offset)
#define EACH_OF(sizes) (sizes)[0], (sizes)[1], (sizes)[2]

// Does all that must not happen behind a closed gate.
static inline watched watch(t_shape shape) {
  static const char *const kernels[2][3] = {{"items.range1", "items.range2", "items.range3"},
                                            {"items.nd1", "items.nd2", "items.nd3"}};
  t_row(SHAPE_ROW(shape));
  watched launch = {shape, kernels[shape.grouped][shape.dims - 1],
                    t_upload(T_SCRATCH(uint32_t, 1), sizeof(uint32_t)),
                    t_device_array(item_view, t_shape_items(shape) + 1)};
  t_kernel_load(launch.kernel);
  return launch;
}

static inline t_event start(t_queue queue, watched launch, t_after after) {
  uint32_t room = t_shape_items(launch.shape);
  return t_launch(queue, launch.kernel, launch.shape, ARGS(launch.count, launch.views, room),
                  after);
}

static inline uint32_t items_run(watched launch) { return t_element(launch.count, uint32_t, 0); }

static inline bool expect_group_view(const item_view *item, t_shape shape) {
  size_t local_linear = 0, group_linear = 0;
  for (int d = 0; d < shape.dims; ++d) {
    size_t id = item->global_id[d] - shape.offset[d];
    size_t size = shape.local[d], groups = shape.global[d] / size, group = id / size;
    if (!EXPECT_EQ(item->local_size[d], size) || !EXPECT_EQ(item->group_count[d], groups) ||
        !EXPECT_EQ(item->local_id[d], id % size) || !EXPECT_EQ(item->group_id[d], group))
      return false;
    local_linear = local_linear * size + id % size;
    group_linear = group_linear * groups + group;
  }
  return EXPECT_EQ(item->local_linear_id, local_linear) &&
         EXPECT_EQ(item->group_linear_id, group_linear);
}

static inline bool expect_view(const item_view *item, t_shape shape, bool *seen) {
  size_t linear = 0, offsets = 0;
  for (int d = 0; d < shape.dims; ++d) {
    if (!EXPECT_EQ(item->global_size[d], shape.global[d]) ||
        !EXPECT_EQ(item->offset[d], shape.offset[d]) ||
        !EXPECT_GE(item->global_id[d], shape.offset[d]) ||
        !EXPECT_LT(item->global_id[d], shape.offset[d] + shape.global[d]))
      return false;
    linear = linear * shape.global[d] + item->global_id[d] - shape.offset[d];
    offsets |= shape.offset[d];
  }
  if (!EXPECT_THAT(!seen[linear], "item %zu ran twice", linear))
    return false;
  seen[linear] = true;
  // SYCL does not say whether the linear id of an `item` counts from the offset.
  if ((shape.grouped || !offsets) && !EXPECT_EQ(item->global_linear_id, linear))
    return false;
  return !shape.grouped || expect_group_view(item, shape);
}

static inline void expect_seen(watched launch) {
  t_row(SHAPE_ROW(launch.shape));
  size_t items = t_shape_items(launch.shape);
  if (!EXPECT_EQ(items_run(launch), items) || items == 0)
    return;
  const item_view *views = t_download(launch.views);
  bool *seen = T_SCRATCH(bool, items);
  for (size_t i = 0; i < items && expect_view(&views[i], launch.shape, seen); ++i)
    continue;
}

static inline void expect_items(t_shape shape) {
  ROW_OR(return, SHAPE_ROW(shape));
  t_scope scope = t_scope_begin();
  watched launch = watch(shape);
  t_wait(start(t_queue_new(), launch, NOW));
  expect_seen(launch);
  t_scope_end(scope);
}

// Holds all the launches behind one gate, and then lets them run.
static inline void expect_seen_after_waiting(const watched *launches, size_t count) {
  t_queue queue = t_queue_new();
  t_gate gate = t_gate_closed();
  for (size_t i = 0; i < count; ++i)
    start(queue, launches[i], AFTER(gate.event));
  t_gate_open(gate);
  t_finish(queue);
  for (size_t i = 0; i < count; ++i)
    expect_seen(launches[i]);
}

#endif
