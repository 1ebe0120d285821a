// Ranged accessors: https://github.com/AdaptiveCpp/AdaptiveCpp/issues/837
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "grid.h"

static const char *const walk_names[] = {"id", "subscripts", "iterator", "reverse iterator",
                                         "pointer"};

// In each box, changes the elements from a kernel, a host task and a host accessor in turn, and
// reads them back through the last two.
static void walk_each_box(t_walk walk) {
  t_queue queue = t_queue_new();
  EACH_BOX(box) {
    grid data = grid_new();
    for (int place = 0; place < 3; ++place) {
      ROW("%s, by %s in a %s", box->name, walk_names[walk],
          (const char *[]){"kernel", "host task", "host accessor"}[place]);
      t_group change = modelled(data, (t_group){place ? T_DO_HOST_TASK : T_DO_KERNEL,
                                                box_in(data, box, T_READ_WRITE), .walk = walk,
                                                .value = 100 * place});
      t_group read = {T_DO_HOST_TASK, box_in(data, box, T_READ), .walk = walk,
                      .host = fresh_ints(INTS)};
      if (place == 2) {
        t_visit_on_host(change);
        t_visit_on_host(read);
      } else {
        t_submit_group(queue, change, NOW);
        t_wait(t_submit_group(queue, read, NOW));
      }
      EXPECT_INTS(read.host, elements_of(read.to), model_read(data, read.to));
      EXPECT_GRID(data);
    }
  }
}

CASE(indexed_by_id, RULE(sycl_range_offsets_index),
     "An id counts from a ranged accessor's offset") {
  walk_each_box(T_BY_ID);
}

CASE(indexed_by_subscripts, RULE(sycl_subscripts),
     "a[i][j][k] is the element that the id (i, j, k) names") {
  walk_each_box(T_BY_SUBSCRIPTS);
}

CASE(iterated, RULE(sycl_accessor_iterators),
     "Iterators pass over just the range, last index fastest, in both directions") {
  walk_each_box(T_BY_ITERATOR);
  walk_each_box(T_BY_REVERSE_ITERATOR);
}

CASE(pointer_ignores_offset, RULE(sycl_accessor_pointer),
     "An accessor's pointer is to the start of the buffer, not of the range") {
  walk_each_box(T_BY_POINTER);
}

CASE(range_past_the_end, RULE(sycl_range_within_buffer),
     "A range that passes the buffer's end in any one dimension is invalid") {
  grid data = grid_new();
  t_queue queue = t_queue_new();
  EACH_BOX(box) for (int d = 0; d < box->dims; ++d) {
    t_group group = {T_DO_HOST_TASK, box_in(data, box, T_READ), .host = fresh_ints(INTS)};
    group.to.offset.global[d] = box->extent[d] - box->range[d] + 1;
    ROW("%s, one too far in dimension %d", box->name, d);
    EXPECT_ERROR(T_ERR_INVALID, t_submit_group(queue, group, NOW));
    EXPECT_ERROR(T_ERR_INVALID, t_visit_on_host(group));
    group.to.required = 1;
    EXPECT_ERROR(T_ERR_INVALID, t_submit_group(queue, group, NOW));
  }
}

CASE(offset_that_wraps, RULE(sycl_range_check_overflow),
     "An offset so large that adding the range wraps round is invalid") {
  t_group group = {T_DO_NOTHING, .unused = span_in(grid_new(), SIZE_MAX, 2, T_READ)};
  EXPECT_ERROR(T_ERR_INVALID, t_submit_group(t_queue_new(), group, NOW));
}
