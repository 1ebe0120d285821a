// When a buffer's destructor must wait, and what lives on when it need not.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

CASE(waits_for_writer, RULE(sycl_destructor_waits),
     "The destructor of a buffer over host memory waits for its writer") {
  t_queue queue = t_queue_new();
  EACH_WRITER(writer) {
    ROW("%s", use_names[writer]);
    grid data = grid_new();
    t_gate gate = t_gate_closed();
    write_by(writer, queue, data, AFTER(gate.event));
    t_gate_open_later(gate);
    t_release(data.mem);
    EXPECT(t_gate_is_open(gate));
    EXPECT_INTS(data.host, INTS, data.model);
  }
}

CASE(waits_for_reader, RULE(sycl_destructor_waits),
     "Host memory is free for reuse after the destructor, even with nothing to write back") {
  t_queue queue = t_queue_new();
  for (t_source source = T_FROM_POINTER; source <= T_FROM_CONTAINER; ++source)
    EACH_READER(reader) {
      ROW("%s, %s", source_names[source], use_names[reader]);
      grid data = grid_from(source, INTS);
      t_gate gate = t_gate_closed();
      reading read = read_by(reader, queue, data, AFTER(gate.event));
      t_gate_open_later(gate);
      t_release(data.mem);
      EXPECT(t_gate_is_open(gate));
      memset(data.host, 0, BYTES);
      EXPECT_READING(read);
    }
}

CASE(waits_for_final_data, RULE(sycl_final_data_waits),
     "Final data makes the destructor of a buffer with no host memory wait") {
  grid data = grid_from(T_FROM_RANGE, INTS);
  t_set_final_data(data.mem, T_TO_POINTER, data.host);
  t_gate gate = t_gate_closed();
  write_by(BY_FILL, t_queue_new(), data, AFTER(gate.event));
  t_gate_open_later(gate);
  t_release(data.mem);
  EXPECT_INTS(data.host, INTS, data.model);
}

CASE(storage_outlives_object, RULE(sycl_buffer_outlives_object),
     "Commands still have a buffer's storage after its object and its shared_ptr are gone") {
  static const t_source sources[] = {T_FROM_ITERATORS, T_FROM_ABANDONED_PTR};
  t_queue queue = t_queue_new();
  for (size_t i = 0; i < T_COUNT(sources); ++i)
    EACH_READER(reader) {
      ROW("%s, %s", source_names[sources[i]], use_names[reader]);
      grid data = grid_from(sources[i], INTS);
      t_gate gate = t_gate_closed();
      update(queue, data, AFTER(gate.event));
      reading read = read_by(reader, queue, data, NOW);
      t_gate_open_later(gate);
      t_release(data.mem);
      EXPECT_READING(read);
    }
}

CASE(no_host_memory_no_wait, RULE(sycl_destructor_does_not_block),
     "The destructor of a buffer with no host memory returns while its work is held") {
  t_queue queue = t_queue_new();
  grid data = grid_from(T_FROM_RANGE, INTS);
  t_gate gate = t_gate_closed();
  write_by(BY_HOST_COPY, queue, data, AFTER(gate.event));
  reading read = read_by(BY_HOST_COPY, queue, data, NOW);
  t_release(data.mem);
  t_gate_open(gate);
  EXPECT_READING(read);
}

CASE(storage_is_freed, RULE(sycl_buffer_storage_freed),
     "Buffers that come and go do not pile up in the driver") {
  enum { BUFFERS = 200, MAY_LINGER = 50 };
  t_queue queue = t_queue_new();
  t_counts begin = t_count_begin();
  for (int i = 0; i < BUFFERS; ++i) {
    grid data = grid_from(i % 2 ? T_FROM_RANGE : T_FROM_POINTER, INTS);
    t_event filled = write_by(BY_FILL, queue, data, NOW);
    t_wait(filled);
    t_release(filled); // A driver's event may hold on to its command's memory.
    t_release(data.mem);
  }
  t_counts used = t_count_since(begin);
  EXPECT_LT(used.allocations, used.frees + MAY_LINGER);
}
