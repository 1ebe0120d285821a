// A host accessor waits for earlier commands on its buffer and holds later ones. t_map makes one.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

CASE(waits_for_writers, RULE(sycl_host_accessor_waits),
     "A host accessor's constructor waits for any writer, and shows its values") {
  t_queue queue = t_queue_new();
  EACH_WRITER(writer) {
    ROW("%s", use_names[writer]);
    grid data = grid_new();
    int *seen = fresh_ints(INTS);
    t_gate gate = t_gate_closed();
    write_by(writer, queue, data, AFTER(gate.event));
    t_gate_open_later(gate);
    t_visit_on_host((t_group){.to = all_of(data, T_READ), .host = seen});
    EXPECT(t_gate_is_open(gate));
    EXPECT_INTS(seen, INTS, data.model);
  }
}

CASE(waits_for_readers, RULE(sycl_write_after_read),
     "A writable host accessor waits for earlier readers, with no_init too") {
  t_queue queue = t_queue_new();
  for (int no_init = 0; no_init < 2; ++no_init)
    EACH_READER(reader) {
      ROW("%s%s", use_names[reader], no_init ? ", no_init" : "");
      grid data = grid_new();
      t_gate gate = t_gate_closed();
      reading read = read_by(reader, queue, data, AFTER(gate.event));
      t_gate_open_later(gate);
      t_visit_on_host(modelled(
          data, (t_group){.to = {.buffer = data.mem, .mode = T_WRITE, .no_init = no_init}}));
      EXPECT_READING(read);
      EXPECT_GRID(data);
    }
}

CASE(holds_readers, RULE(sycl_host_accessor_holds),
     "A reader waits until a writable host accessor is gone, and sees its last writes") {
  t_queue queue = t_queue_new();
  EACH_READER(reader) {
    ROW("%s", use_names[reader]);
    grid data = grid_new();
    update(queue, data, NOW);
    int *mapped = t_map(queue, data.mem, T_READ_WRITE, NOW);
    data.model = fresh_ints(INTS);
    reading read = read_by(reader, queue, data, NOW);
    EXPECT_HELD(read.event);
    memcpy(mapped, data.model, BYTES);
    t_unmap(queue, data.mem, mapped, NOW);
    EXPECT_READING(read);
  }
}

CASE(holds_writers, RULE(sycl_host_accessor_holds),
     "A writer waits until the last of two read-only host accessors is gone") {
  t_queue queue = t_queue_new();
  EACH_WRITER(writer) {
    ROW("%s", use_names[writer]);
    grid data = grid_new();
    update(queue, data, NOW);
    int *before = copy_of(data.model, INTS);
    int *first = t_map(queue, data.mem, T_READ, NOW), *second = t_map(queue, data.mem, T_READ, NOW);
    t_event written = write_by(writer, queue, data, NOW);
    t_unmap(queue, data.mem, first, NOW);
    EXPECT_HELD(written);
    EXPECT_INTS(second, INTS, before);
    t_unmap(queue, data.mem, second, NOW);
    EXPECT_GRID(data);
  }
}

CASE(holds_dependants, RULE(sycl_host_accessor_holds),
     "What comes after a command that a host accessor holds is held too") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  grid data = grid_new(), other = grid_new();
  int *mapped = t_map(queue, data.mem, T_READ_WRITE, NOW);
  t_event held = update(queue, data, NOW);
  EXPECT_HELD(update(queue, other, NOW));
  EXPECT_HELD(update(t_queue_new(), grid_new(), AFTER(held)));
  t_unmap(queue, data.mem, mapped, NOW);
  EXPECT_GRID(other);
  EXPECT_GRID(data);
}

CASE(release_starts_held_work, RULE(sycl_progress),
     "Work behind a host accessor, and what depends on it, starts when the accessor goes") {
  t_queue queue = t_queue_new();
  grid data = grid_new();
  int *mapped = t_map(queue, data.mem, T_READ_WRITE, NOW);
  t_event held = update(queue, data, NOW), dependant = update(queue, grid_new(), AFTER(held));
  t_unmap(queue, data.mem, mapped, NOW);
  EXPECT(t_completes(held));
  EXPECT(t_completes(dependant));
}

CASE(ignores_other_buffers, RULE(sycl_no_false_dependency),
     "A host accessor does not wait for work on another buffer") {
  t_queue queue = t_queue_new();
  grid data = grid_new(), other = grid_new();
  update(queue, data, NOW);
  t_gate gate = t_gate_closed();
  update(queue, other, AFTER(gate.event));
  int *seen = fresh_ints(INTS);
  t_visit_on_host((t_group){.to = all_of(data, T_READ), .host = seen});
  EXPECT_INTS(seen, INTS, data.model);
}

CASE(use_host_ptr_address, RULE(sycl_use_host_ptr),
     "With use_host_ptr a host accessor refers to the constructor's memory, however aligned") {
  t_queue queue = t_queue_new();
  for (size_t shift = 0; shift < 3; ++shift) {
    ROW("shifted by %zu ints", shift);
    grid data = grid_shifted(T_FROM_POINTER_IN_PLACE, INTS, shift);
    update(queue, data, NOW);
    int *mapped = t_map(queue, data.mem, T_READ, NOW);
    EXPECT(mapped == data.host);
    EXPECT_INTS(mapped, INTS, data.model);
    t_unmap(queue, data.mem, mapped, NOW);
  }
}
