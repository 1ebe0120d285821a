// Copies and reinterpretations of a buffer object are the same buffer.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

CASE(reinterpreted_views, RULE(sycl_reinterpret),
     "Commands on views of different shapes share one order and one set of values") {
  grid data = grid_new();
  t_gate gate = t_gate_closed();
  t_event last = update(t_queue_new(), data, AFTER(gate.event));
  EACH_BOX(box) {
    last = write_through(BY_KERNEL, t_queue_new(), data, box_in(data, box, T_READ_WRITE), NOW);
  }
  EXPECT_HELD(last);
  t_gate_open(gate);
  EXPECT_GRID(data);
}

CASE(copies_share_order, RULE(sycl_buffer_reference),
     "A command on a copy of a buffer object waits for one on the original") {
  grid data = grid_new(), copy = {.mem = t_buffer_share(data.mem), .model = data.model};
  t_gate gate = t_gate_closed();
  update(t_queue_new(), data, AFTER(gate.event));
  EXPECT_HELD(update(t_queue_new(), copy, NOW));
  t_gate_open(gate);
  EXPECT_GRID(data);
}

CASE(last_copy_writes_back, RULE(sycl_buffer_last_copy),
     "Only the last copy's destructor waits and writes back") {
  grid data = grid_new(), copy = {.mem = t_buffer_share(data.mem), .model = data.model};
  t_queue queue = t_queue_new();
  t_gate gate = t_gate_closed();
  update(queue, data, AFTER(gate.event));
  t_release(data.mem);
  update(queue, copy, NOW);
  t_gate_open(gate);
  t_release(copy.mem);
  EXPECT_INTS(data.host, INTS, data.model);
}

CASE(settings_are_shared, RULE(sycl_buffer_reference),
     "Final data set through one copy holds for the buffer") {
  grid data = grid_new();
  int *final = fresh_ints(INTS);
  t_mem copy = t_buffer_share(data.mem);
  t_set_final_data(copy, T_TO_POINTER, final);
  t_release(copy);
  update(t_queue_new(), data, NOW);
  t_release(data.mem);
  EXPECT_INTS(final, INTS, data.model);
}

CASE(part_outlives_parent, RULE(sycl_sub_buffer_window),
     "A sub-buffer still works when its parent's object is gone") {
  grid whole = grid_from(T_FROM_ITERATORS, 3 * aligned_ints());
  grid part = grid_part(whole, aligned_ints(), aligned_ints());
  t_wait(update(t_queue_new(), whole, NOW));
  t_release(whole.mem);
  update(t_queue_new(), part, NOW);
  EXPECT_GRID(part);
}

CASE(large_box, RULE(sycl_range_offsets_index),
     "Boxes deep in a buffer of many pages move between host and device intact") {
  const struct box large = {"large", 3, {67, 129, 131}, {31, 65, 67}, {35, 63, 61}};
  grid data = grid_from(T_FROM_POINTER, (size_t)67 * 129 * 131);
  t_queue queue = t_queue_new();
  t_accessor box = box_in(data, &large, T_READ_WRITE);
  EACH_WRITER(writer) {
    box.offset.global[0] -= 7;
    write_through(writer, queue, data, box, NOW);
  }
  t_release(data.mem);
  EXPECT_INTS(data.host, ints_in(data), data.model);
}
