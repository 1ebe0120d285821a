// set_final_data and set_write_back choose where a destructor copies to.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

static void update_and_destroy(grid data) {
  update(t_queue_new(), data, NOW);
  t_release(data.mem);
}

CASE(to_pointer, RULE(sycl_final_data),
     "Final data gets the result, whichever constructor made the buffer") {
  for (t_source source = T_FROM_RANGE; source <= T_FROM_ABANDONED_PTR; ++source) {
    ROW("%s", source_names[source]);
    int *final = fresh_ints(INTS); // First, so that it outlives the buffer if the row is skipped.
    grid data = grid_from(source, INTS);
    t_set_final_data(data.mem, T_TO_POINTER, final);
    write_by(BY_HOST_COPY, t_queue_new(), data, NOW);
    update_and_destroy(data);
    EXPECT_INTS(final, INTS, data.model);
  }
}

CASE(to_iterator, RULE(sycl_final_data),
     "Final data may be an output iterator that is no pointer") {
  grid data = grid_new();
  uint8_t *final = T_SCRATCH(uint8_t, BYTES), *reversed = T_SCRATCH(uint8_t, BYTES);
  t_set_final_data(data.mem, T_TO_REVERSE_ITERATOR, final);
  update_and_destroy(data);
  for (size_t i = 0; i < BYTES; ++i)
    reversed[i] = ((const uint8_t *)data.model)[BYTES - 1 - i];
  EXPECT_ARRAY(t_plain(final, BYTES), uint8_t, reversed);
}

CASE(to_weak_pointer, RULE(sycl_final_weak_ptr),
     "A weak_ptr gets the result unless it has expired") {
  for (int expired = 0; expired < 2; ++expired) {
    ROW("%s", expired ? "expired" : "live");
    grid data = grid_new();
    int *final = fresh_ints(INTS), *before = copy_of(final, INTS);
    t_set_final_data(data.mem, expired ? T_TO_EXPIRED_WEAK_PTR : T_TO_WEAK_PTR, final);
    update_and_destroy(data);
    EXPECT_INTS(final, INTS, expired ? before : data.model);
  }
}

// These buffers own their storage, so nothing but write-back can touch the destinations.
CASE(last_setting_wins, RULE(sycl_final_data_replaced),
     "Later final data, or nullptr, replaces the earlier") {
  for (t_destination later = T_TO_NULLPTR; later <= T_TO_POINTER; ++later) {
    ROW("replaced by %s", later == T_TO_NULLPTR ? "nullptr" : "a pointer");
    grid data = grid_from(T_FROM_ITERATORS, INTS);
    int *first = T_SCRATCH(int, INTS), *second = T_SCRATCH(int, INTS);
    t_set_final_data(data.mem, T_TO_POINTER, first);
    t_wait(update(t_queue_new(), data, NOW));
    t_set_final_data(data.mem, later, second);
    t_release(data.mem);
    EXPECT_EACH(ints_at(first, INTS), int, 0);
    if (later == T_TO_POINTER)
      EXPECT_INTS(second, INTS, data.model);
  }
}

CASE(write_back_switch, RULE(sycl_set_write_back),
     "set_write_back cancels the copy, and can restore it") {
  for (int restored = 0; restored < 2; ++restored) {
    ROW("%s", restored ? "restored" : "cancelled");
    grid data = grid_from(T_FROM_ITERATORS, INTS);
    int *final = fresh_ints(INTS), *before = copy_of(final, INTS);
    t_set_final_data(data.mem, T_TO_POINTER, final);
    t_set_write_back(data.mem, false);
    t_wait(update(t_queue_new(), data, NOW));
    t_set_write_back(data.mem, restored);
    t_release(data.mem);
    EXPECT_INTS(final, INTS, restored ? data.model : before);
  }
}

CASE(nowhere_to_write, RULE(sycl_set_write_back),
     "set_write_back has no effect on a buffer with nowhere to write to") {
  grid data = grid_from(T_FROM_CONST_POINTER, INTS);
  int *before = copy_of(data.model, INTS);
  t_set_write_back(data.mem, true);
  update_and_destroy(data);
  EXPECT_INTS(data.host, INTS, before);
}

CASE(written_on_host_only, RULE(sycl_final_data),
     "Final data gets what only a host accessor wrote") {
  grid data = grid_from(T_FROM_RANGE, INTS);
  int *final = fresh_ints(INTS);
  t_visit_on_host(modelled(data, (t_group){.to = all_of(data, T_WRITE)}));
  t_set_final_data(data.mem, T_TO_POINTER, final);
  t_release(data.mem);
  EXPECT_INTS(final, INTS, data.model);
}
