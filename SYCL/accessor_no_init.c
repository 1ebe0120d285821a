// no_init gives up the old values inside its range, and nothing else.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

static t_accessor without_init(t_accessor accessor) {
  accessor.no_init = true;
  return accessor;
}

// Leaves the only current copy of the buffer in the constructor's memory, on the device, behind a
// host accessor or in another context.
static const char *const places[] = {"host memory", "the device", "a host accessor",
                                     "another context"};
static grid grid_last_in(size_t place, t_queue here, t_queue elsewhere) {
  grid data = grid_new();
  if (place > 0)
    update(here, data, NOW);
  if (place == 2)
    update_on_host(data);
  if (place == 3)
    write_by(BY_HOST_COPY, elsewhere, data, NOW);
  return data;
}

static void expect_rest_kept(bool no_init) {
  t_queue elsewhere = queue_elsewhere(), queue = t_queue_new();
  for (size_t place = 0; place < T_COUNT(places); ++place)
    for (use writer = BY_KERNEL; writer <= BY_FILL + 1; ++writer) {
      ROW("from %s, by %s", places[place], writer > BY_FILL ? "host accessor" : use_names[writer]);
      grid data = grid_last_in(place, queue, elsewhere);
      t_accessor part = span_in(data, 13, 101, T_WRITE);
      part.no_init = no_init;
      if (writer > BY_FILL)
        t_visit_on_host(modelled(data, (t_group){.to = part}));
      else
        write_through(writer, queue, data, part, NOW);
      EXPECT_GRID(data);
    }
}

CASE(write_mode_keeps_the_rest, RULE(sycl_write_keeps_data),
     "A write-only accessor keeps the elements that it does not write") {
  expect_rest_kept(false);
}

CASE(no_init_keeps_the_rest, RULE(sycl_no_init_range),
     "A ranged no_init accessor keeps the elements outside its range") {
  expect_rest_kept(true);
}

CASE(no_init_waits_for_readers, RULE(sycl_write_after_read),
     "A no_init writer still waits for earlier readers") {
  EACH_WRITER(writer) {
    ROW("%s", use_names[writer]);
    grid data = grid_new();
    t_gate gate = t_gate_closed();
    reading read = read_by(BY_KERNEL, t_queue_new(), data, AFTER(gate.event));
    EXPECT_HELD(
        write_through(writer, t_queue_new(), data, without_init(all_of(data, T_WRITE)), NOW));
    t_gate_open(gate);
    EXPECT_READING(read);
    EXPECT_GRID(data);
  }
}

CASE(
    no_init_beside_a_reader, RULE(sycl_modes_combine),
    "A group that reads one part of a buffer and writes another with no_init sees the old values") {
  t_queue queue = t_queue_new();
  grid data = grid_new();
  update(queue, data, NOW);
  update_on_host(data);
  t_group copy = {.action = T_DO_COPY,
                  .to = without_init(span_in(data, 200, 100, T_WRITE)),
                  .from = span_in(data, 0, 100, T_READ)};
  model_write(data, copy.to, model_read(data, copy.from), 100);
  t_submit_group(queue, copy, NOW);
  EXPECT_GRID(data);
}

CASE(no_init_with_read, RULE(sycl_no_init_needs_write),
     "no_init on a read-only accessor is invalid") {
  t_group group = {T_DO_HOST_TASK, without_init(all_of(grid_new(), T_READ)),
                   .host = fresh_ints(INTS)};
  EXPECT_ERROR(T_ERR_INVALID, t_submit_group(t_queue_new(), group, NOW));
  EXPECT_ERROR(T_ERR_INVALID, t_visit_on_host(group));
}

// https://github.com/AdaptiveCpp/AdaptiveCpp/pull/38
CASE(no_init_in_turns, RULE(sycl_host_accessor_waits),
     "When host and device overwrite a buffer in turn, each next reader sees the last") {
  t_queue queue = t_queue_new();
  grid data = grid_new();
  t_group overwrite = {.action = T_DO_KERNEL, .to = without_init(all_of(data, T_WRITE))};
  for (int round = 0; round < 4; ++round) {
    t_row("the %s writes last", round % 2 ? "device" : "host");
    for (int turn = 0; turn < 2; ++turn) {
      ++overwrite.value;
      if (turn == round % 2)
        t_submit_group(queue, modelled(data, overwrite), NOW);
      else
        t_visit_on_host(modelled(data, overwrite));
    }
    reading read = read_by(round % 2 ? BY_HOST_TASK : BY_KERNEL, queue, data, NOW);
    EXPECT_READING(read);
  }
}
