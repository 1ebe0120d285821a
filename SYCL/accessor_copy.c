// Explicit copies and fills through ranged accessors.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

static void write_each_box(use writer) {
  t_queue queue = t_queue_new();
  EACH_BOX(box) {
    ROW("%s", box->name);
    grid data = grid_new();
    write_through(writer, queue, data, box_in(data, box, T_WRITE), NOW);
    EXPECT_GRID(data);
  }
}

CASE(fill_box, RULE(sycl_accessor_fill), "A fill sets the accessor's range and nothing else") {
  write_each_box(BY_FILL);
}

CASE(host_to_box, RULE(sycl_accessor_host_copy),
     "A copy from the host spreads dense values over the accessor's range") {
  write_each_box(BY_HOST_COPY);
}

CASE(box_to_host, RULE(sycl_accessor_host_copy),
     "A copy to the host packs the accessor's range, and writes no further") {
  t_queue queue = t_queue_new();
  grid data = grid_new();
  update(queue, data, NOW);
  EACH_BOX(box) {
    ROW("%s", box->name);
    t_group copy = {T_DO_COPY, .from = box_in(data, box, T_READ), .host = fresh_ints(INTS + 1)};
    int *expected = copy_of(copy.host, INTS + 1);
    memcpy(expected, model_read(data, copy.from), elements_of(copy.from) * sizeof(int));
    t_wait(t_submit_group(queue, copy, NOW));
    EXPECT_INTS(copy.host, INTS + 1, expected);
  }
}

static void copy_boxes(bool (*wanted)(t_accessor to, t_accessor from)) {
  t_queue queue = t_queue_new();
  grid source = grid_new();
  EACH_BOX(box) for (const struct box *other = boxes; other < boxes + T_COUNT(boxes); ++other) {
    if (!wanted(box_in(source, other, T_WRITE), box_in(source, box, T_READ)))
      continue;
    ROW("%s to %s", box->name, other->name);
    grid target = grid_new();
    t_group copy = {.action = T_DO_COPY,
                    .to = box_in(target, other, T_WRITE),
                    .from = box_in(source, box, T_READ)};
    model_write(target, copy.to, model_read(source, copy.from), elements_of(copy.from));
    t_submit_group(queue, copy, NOW);
    EXPECT_GRID(target);
  }
}

static bool same_range(t_accessor to, t_accessor from) {
  return to.range.dims == from.range.dims &&
         memcmp(to.range.global, from.range.global, sizeof to.range.global) == 0;
}
static bool same_size_only(t_accessor to, t_accessor from) {
  return elements_of(to) == elements_of(from) && !same_range(to, from);
}
// In more dimensions the specification does not say which of the destination's elements are
// written.
static bool larger(t_accessor to, t_accessor from) {
  return to.range.dims == 1 && elements_of(to) > elements_of(from);
}

CASE(same_shape, RULE(sycl_accessor_copy),
     "A copy between accessors of one shape honours both offsets") {
  copy_boxes(same_range);
}

CASE(other_shape, RULE(sycl_accessor_copy),
     "A copy between accessors of one size and different shapes keeps the elements' order") {
  copy_boxes(same_size_only);
}

CASE(larger_destination, RULE(sycl_accessor_copy),
     "A copy into a larger 1-D accessor fills its first elements and leaves the others") {
  copy_boxes(larger);
}

CASE(smaller_destination, RULE(sycl_accessor_copy_size),
     "A copy into an accessor that is too small is invalid, and writes nothing") {
  grid source = grid_new(), target = grid_new();
  t_group copy = {.action = T_DO_COPY,
                  .to = span_in(target, 3, 23, T_WRITE),
                  .from = span_in(source, 5, 24, T_READ)};
  EXPECT_ERROR(T_ERR_INVALID, t_submit_group(t_queue_new(), copy, NOW));
  EXPECT_GRID(target);
}

CASE(update_host, RULE(sycl_update_host),
     "update_host brings the memory of a use_host_ptr buffer up to date") {
  grid data = grid_from(T_FROM_POINTER_IN_PLACE, INTS);
  t_gate gate = t_gate_closed();
  update(t_queue_new(), data, AFTER(gate.event));
  t_event updated = t_submit_group(
      t_queue_new(), (t_group){.action = T_DO_UPDATE_HOST, .to = all_of(data, T_READ)}, NOW);
  EXPECT_HELD(updated);
  t_gate_open(gate);
  t_wait(updated);
  EXPECT_INTS(data.host, INTS, data.model);
}

CASE(update_host_waits_for_events, RULE(depends_on),
     "update_host completes only after the events that it depends on") {
  grid data = grid_new();
  t_gate gate = t_gate_closed();
  t_group group = {.action = T_DO_UPDATE_HOST, .to = all_of(data, T_READ)};
  t_event updated = t_submit_group(t_queue_new(), group, AFTER(gate.event));
  t_gate_open_later(gate);
  t_wait(updated);
  EXPECT(t_gate_is_open(gate));
}
