// A placeholder accessor joins a command group through handler::require.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

static void expect_ordered(int times) {
  EACH_WRITER(writer) {
    ROW("%s", use_names[writer]);
    grid data = grid_new();
    t_accessor placeholder = all_of(data, T_READ_WRITE);
    placeholder.required = times;
    t_gate gate = t_gate_closed();
    update(t_queue_new(), data, AFTER(gate.event));
    EXPECT_HELD(write_through(writer, t_queue_new(), data, placeholder, NOW));
    reading read = read_by(BY_KERNEL, t_queue_new(), data, NOW);
    t_gate_open(gate);
    EXPECT_READING(read);
  }
}

CASE(required_once, RULE(sycl_require),
     "A required placeholder orders its command like any accessor") {
  expect_ordered(1);
}

CASE(required_twice, RULE(sycl_require_again), "Requiring a placeholder again changes nothing") {
  expect_ordered(2);
}

CASE(ranged_placeholder, RULE(sycl_range_offsets_index),
     "A placeholder keeps its range and offset when it is required") {
  t_queue queue = t_queue_new();
  EACH_BOX(box) EACH_WRITER(writer) {
    ROW("%s, by %s", box->name, use_names[writer]);
    grid data = grid_new();
    t_accessor placeholder = box_in(data, box, T_READ_WRITE);
    placeholder.required = 1;
    write_through(writer, queue, data, placeholder, NOW);
    EXPECT_GRID(data);
  }
}
