// A buffer belongs to no context: the runtime moves its data to wherever it is used.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

CASE(data_follows, RULE(sycl_buffer_across_contexts),
     "A reader sees what a writer in another context left, in either direction") {
  t_queue here = t_queue_new(), there = queue_elsewhere();
  EACH_WRITER(writer) EACH_READER(reader) {
    ROW("%s, then %s", use_names[writer], use_names[reader]);
    grid data = grid_new();
    write_by(writer, writer == BY_KERNEL || reader != BY_KERNEL ? here : there, data, NOW);
    reading read = read_by(reader, reader == BY_KERNEL ? here : there, data, NOW);
    EXPECT_READING(read);
  }
}

CASE(copies_go_stale, RULE(sycl_buffer_across_contexts),
     "A copy that a context read earlier is not reused after a write elsewhere") {
  t_queue queues[] = {t_queue_new(), queue_elsewhere(), queue_elsewhere()};
  grid data = grid_new();
  for (size_t round = 0; round < 2 * T_COUNT(queues); ++round) {
    t_row("round %zu", round);
    write_through(BY_HOST_COPY, queues[round % T_COUNT(queues)], data,
                  span_in(data, 50 * round, 70, T_WRITE), NOW);
    for (size_t i = 0; i < T_COUNT(queues); ++i) {
      reading read = read_by(BY_HOST_COPY, queues[i], data, NOW);
      EXPECT_READING(read);
    }
  }
}

CASE(order_holds, RULE(sycl_submission_order),
     "Commands in two contexts wait for each other through a buffer") {
  t_queue here = t_queue_new(), there = queue_elsewhere();
  grid data = grid_new();
  t_gate gate = t_gate_closed();
  update(here, data, AFTER(gate.event));
  reading read = read_by(BY_HOST_COPY, there, data, NOW);
  t_event last = update(here, data, NOW);
  EXPECT_HELD(read.event);
  EXPECT_HELD(last);
  t_gate_open(gate);
  EXPECT_READING(read);
  EXPECT_GRID(data);
}

CASE(write_back_from_last_writer, RULE(sycl_write_back),
     "Write-back takes the last writer's values, though another context read them later") {
  t_queue queues[] = {t_queue_new(), queue_elsewhere()};
  for (int last = 0; last < 2; ++last) {
    ROW("context %d writes last", last);
    grid data = grid_new();
    write_by(BY_FILL, queues[!last], data, NOW);
    write_by(BY_HOST_COPY, queues[last], data, NOW);
    read_by(BY_HOST_COPY, queues[!last], data, NOW);
    t_release(data.mem);
    EXPECT_INTS(data.host, INTS, data.model);
  }
}

CASE(outlives_context, RULE(sycl_buffer_outlives_context),
     "A buffer keeps its data when the queue and context that wrote it are gone") {
  grid data = grid_new();
  t_scope scope = t_scope_begin();
  write_by(BY_FILL, queue_elsewhere(), data, NOW);
  t_scope_end(scope);
  update(t_queue_new(), data, NOW);
  EXPECT_GRID(data);
}

CASE(parts_in_two_contexts, RULE(sycl_sub_buffer_window),
     "Sub-buffers written in different contexts both reach their parent") {
  t_queue here = t_queue_new(), there = queue_elsewhere();
  size_t part = aligned_ints();
  grid whole = grid_from(T_FROM_POINTER, 4 * part);
  update(here, grid_part(whole, part, part), NOW);
  write_by(BY_HOST_COPY, there, grid_part(whole, 2 * part, part), NOW);
  update(here, grid_part(whole, 3 * part, part), NOW);
  EXPECT_GRID(whole);
}
