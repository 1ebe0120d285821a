// A sub-buffer is a window on its parent, in data and in order.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

static grid parent_new(void) { return grid_from(T_FROM_POINTER, 5 * aligned_ints()); }
// From the second aligned place to a little past the third.
static grid middle_of(grid whole) { return grid_part(whole, aligned_ints(), aligned_ints() + 3); }

static void write_each_part(size_t shift) {
  EACH_WRITER(writer) {
    ROW("%s", use_names[writer]);
    grid whole = grid_shifted(T_FROM_POINTER, 5 * aligned_ints(), shift);
    write_by(writer, t_queue_new(), middle_of(whole), NOW);
    EXPECT_GRID(whole);
  }
}

CASE(parent_sees_part, RULE(sycl_sub_buffer_window),
     "What any command writes to a sub-buffer is in its parent, at its origin") {
  write_each_part(0);
}

CASE(unaligned_host_memory, RULE(sycl_sub_buffer_window),
     "A sub-buffer's origin must be aligned within its parent, and not in host memory") {
  write_each_part(1);
}

CASE(part_sees_parent, RULE(sycl_sub_buffer_window),
     "Any command that reads a sub-buffer sees its parent's latest values") {
  t_queue queue = t_queue_new();
  EACH_WRITER(writer) EACH_READER(reader) {
    ROW("%s, then %s", use_names[writer], use_names[reader]);
    grid whole = parent_new(), part = middle_of(whole);
    EXPECT_GRID(part);
    write_by(writer, queue, whole, NOW);
    reading read = read_by(reader, queue, part, NOW);
    EXPECT_READING(read);
  }
}

// https://github.com/intel/llvm/pull/21022
CASE(range_within_part, RULE(sycl_range_offsets_index),
     "An accessor's offset counts from the sub-buffer's origin, up to its last element") {
  t_queue queue = t_queue_new();
  EACH_WRITER(writer) {
    ROW("%s", use_names[writer]);
    grid whole = parent_new(), part = middle_of(whole);
    write_through(writer, queue, part, span_in(part, ints_in(part) - 3, 3, T_READ_WRITE), NOW);
    write_through(writer, queue, part, span_in(part, 1, 2, T_READ_WRITE), NOW);
    EXPECT_GRID(whole);
  }
}

CASE(overlaps_are_ordered, RULE(sycl_sub_buffer_order),
     "Commands on overlapping parts, or on a part and its parent, run in order") {
  static const char *const names[] = {"the parent", "a part", "an overlapping part"};
  for (size_t first = 0; first < 3; ++first)
    for (size_t second = 0; second < 3; ++second) {
      ROW("%s, then %s", names[first], names[second]);
      grid whole = parent_new();
      grid views[] = {whole, middle_of(whole),
                      grid_part(whole, 2 * aligned_ints(), aligned_ints())};
      t_gate gate = t_gate_closed();
      update(t_queue_new(), views[first], AFTER(gate.event));
      EXPECT_HELD(update(t_queue_new(), views[second], NOW));
      t_gate_open(gate);
      EXPECT_GRID(whole);
    }
}

CASE(parts_on_host_and_device, RULE(sycl_sub_buffer_window),
     "Parts written in turn on the host and on the device all reach the parent's memory") {
  grid whole = parent_new();
  t_queue queue = t_queue_new();
  for (size_t i = 0; i < 5; ++i) {
    grid part = grid_part(whole, i * aligned_ints(), aligned_ints());
    if (i % 2)
      update_on_host(part);
    else
      update(queue, part, NOW);
    t_release(part.mem);
  }
  t_release(whole.mem);
  EXPECT_INTS(whole.host, ints_in(whole), whole.model);
}

// https://github.com/intel/llvm/pull/584
CASE(rows_of_a_grid, RULE(sycl_sub_buffer_reinterpret),
     "Rows and slices cut from 2-D and 3-D buffers keep their place when reinterpreted") {
  size_t row = aligned_ints();
  const t_accessor cuts[] = {
      {.extent = RANGE(12, row), .range = RANGE(3, row), .offset = RANGE(4, 0)},
      {.extent = RANGE(3, 4, row), .range = RANGE(1, 3, row), .offset = RANGE(1, 1, 0)},
      {.extent = RANGE(6, 2, row), .range = RANGE(3, 2, row), .offset = RANGE(2, 0, 0)}};
  for (size_t i = 0; i < T_COUNT(cuts); ++i) {
    ROW("cut %zu", i);
    grid whole = grid_from(T_FROM_POINTER, 12 * row);
    t_accessor cut = cuts[i];
    cut.buffer = whole.mem;
    grid part = {.mem = t_sub_buffer_of(cut), .model = whole.model + place_of(cut, 0)};
    t_accessor view = {part.mem, T_READ_WRITE, .extent = RANGE(ints_in(part) / 3, 3)};
    write_through(BY_KERNEL, t_queue_new(), part, view, NOW);
    EXPECT_GRID(whole);
  }
}
