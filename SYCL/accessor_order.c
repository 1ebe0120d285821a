// Accessors alone order commands: no event and no in-order queue does it here.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

// Each pair runs in one out-of-order queue, and then in two.
#define EACH_PLACING(second)                                                                       \
  for (t_queue second = queue, other = t_queue_new(); second;                                      \
       second = second == other ? NULL : other)

#define PAIR_ROW(first, second, one_queue)                                                         \
  ROW("%s, then %s, in %s", use_names[first], use_names[second],                                   \
      (one_queue) ? "one queue" : "two queues")

CASE(read_after_write, RULE(sycl_read_after_write),
     "A command that reads a buffer waits for the one that writes it") {
  t_queue queue = t_queue_new();
  EACH_PLACING(later) EACH_WRITER(writer) EACH_READER(reader) {
    PAIR_ROW(writer, reader, later == queue);
    grid data = grid_new();
    t_gate gate = t_gate_closed();
    write_by(writer, queue, data, AFTER(gate.event));
    reading read = read_by(reader, later, data, NOW);
    EXPECT_HELD(read.event);
    t_gate_open(gate);
    EXPECT_READING(read);
  }
}

CASE(write_after_read, RULE(sycl_write_after_read),
     "A command that writes a buffer waits for the one that still reads it") {
  t_queue queue = t_queue_new();
  EACH_PLACING(later) EACH_READER(reader) EACH_WRITER(writer) {
    PAIR_ROW(reader, writer, later == queue);
    grid data = grid_new();
    t_gate gate = t_gate_closed();
    reading read = read_by(reader, queue, data, AFTER(gate.event));
    EXPECT_HELD(write_by(writer, later, data, NOW));
    t_gate_open(gate);
    EXPECT_READING(read);
    EXPECT_GRID(data);
  }
}

CASE(write_after_write, RULE(sycl_write_after_write),
     "Two commands that write a buffer run in the order of their submission") {
  t_queue queue = t_queue_new();
  EACH_PLACING(later) EACH_WRITER(first) EACH_WRITER(second) {
    PAIR_ROW(first, second, later == queue);
    grid data = grid_new();
    t_gate gate = t_gate_closed();
    write_by(first, queue, data, AFTER(gate.event));
    EXPECT_HELD(write_by(second, later, data, NOW));
    t_gate_open(gate);
    EXPECT_GRID(data);
  }
}

// A scheduler may track only a buffer's last few readers.
CASE(write_after_many_reads, RULE(sycl_write_after_read),
     "A writer waits for the slowest of many readers, wherever that stands among them") {
  enum { READERS = 33 };
  t_queue queue = t_queue_new();
  for (size_t slow = 0; slow < READERS; slow += READERS / 2) {
    ROW("reader %zu is held", slow);
    grid data = grid_new();
    t_gate gate = t_gate_closed();
    reading reads[READERS];
    for (size_t i = 0; i < READERS; ++i)
      reads[i] = read_by(BY_KERNEL, queue, data, i == slow ? AFTER(gate.event) : NOW);
    EXPECT_HELD(update(t_queue_new(), data, NOW));
    t_gate_open(gate);
    for (size_t i = 0; i < READERS; ++i)
      EXPECT_READING(reads[i]);
  }
}
