// What a buffer's destructor leaves in host memory.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

CASE(initial_contents, RULE(sycl_buffer_initial_data),
     "A buffer starts with the values that its constructor was given") {
  for (t_source source = T_FROM_POINTER; source <= T_FROM_ABANDONED_PTR; ++source)
    EACH_READER(reader) {
      ROW("%s, read by %s", source_names[source], use_names[reader]);
      reading read = read_by(reader, t_queue_new(), grid_from(source, INTS), NOW);
      EXPECT_READING(read);
    }
}

CASE(iterators_are_copied_at_once, RULE(sycl_buffer_from_iterators),
     "A buffer made from iterators does not see later changes to their range") {
  grid data = grid_from(T_FROM_ITERATORS, INTS);
  memset(data.host, 0, BYTES);
  EXPECT_GRID(data);
}

// The ways to write a buffer, as bits: each `use`, and a host accessor.
enum {
  BY_HOST_ACCESSOR = BY_FILL + 1,
  ON_HOST = 1 << BY_HOST_TASK | 1 << BY_HOST_ACCESSOR,
  ON_DEVICE = 1 << BY_KERNEL | 1 << BY_HOST_COPY | 1 << BY_BUFFER_COPY | 1 << BY_FILL,
  ANYWHERE = ON_HOST | ON_DEVICE
};

// Updates a buffer in each of these ways, destroys it, and looks at the constructor's memory.
static void expect_host_memory(t_source source, unsigned ways, bool written_back) {
  t_queue queue = t_queue_new();
  for (int way = BY_KERNEL; way <= BY_HOST_ACCESSOR; ++way) {
    if (!(ways >> way & 1))
      continue;
    ROW("%s, written by %s", source_names[source],
        way == BY_HOST_ACCESSOR ? "host accessor" : use_names[way]);
    grid data = grid_from(source, INTS);
    int *before = copy_of(data.model, INTS);
    if (way == BY_HOST_ACCESSOR)
      update_on_host(data);
    else
      write_by(way, queue, data, NOW);
    t_release(data.mem);
    if (!written_back)
      t_finish(queue);
    EXPECT_INTS(data.host, INTS, written_back ? data.model : before);
  }
}

CASE(pointer, RULE(sycl_write_back),
     "A buffer made from a pointer writes back what any command wrote") {
  expect_host_memory(T_FROM_POINTER, ANYWHERE, true);
  expect_host_memory(T_FROM_POINTER_IN_PLACE, ANYWHERE, true);
}

CASE(container, RULE(sycl_write_back), "A buffer made from a container writes back to it") {
  expect_host_memory(T_FROM_CONTAINER, ANYWHERE, true);
}

CASE(shared_pointer, RULE(sycl_shared_write_back),
     "A buffer writes back to a shared_ptr that the application still holds") {
  expect_host_memory(T_FROM_SHARED_PTR, ANYWHERE, true);
}

CASE(const_pointer, RULE(sycl_const_not_written),
     "What the device writes to a buffer made from a pointer to const never reaches that memory") {
  expect_host_memory(T_FROM_CONST_POINTER, ON_DEVICE, false);
}

CASE(const_pointer_on_host, RULE(sycl_const_host_writes),
     "What the host writes to a buffer made from a pointer to const never reaches that memory") {
  expect_host_memory(T_FROM_CONST_POINTER, ON_HOST, false);
}

CASE(iterators, RULE(sycl_buffer_from_iterators),
     "A buffer made from iterators does not write back to them") {
  expect_host_memory(T_FROM_ITERATORS, ANYWHERE, false);
}

CASE(stays_in_bounds, RULE(sycl_write_back),
     "Write-back to unaligned memory of an odd size touches no neighbour") {
  t_queue queue = t_queue_new();
  for (size_t size = 1; size < 5000; size = size * 8 + 1) {
    ROW("%zu bytes", size);
    t_mem host = t_slice(t_guarded(T_PLAIN, size + 1), 1, size);
    t_mem buffer = t_buffer_from(T_FROM_POINTER, t_pointer(host), size);
    t_memset(queue, buffer, 0x5A, NOW);
    t_release(buffer);
    EXPECT_EACH(host, uint8_t, 0x5A);
  }
}
