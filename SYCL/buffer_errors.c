// Sub-buffers and reinterpretations that must be refused.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "grid.h"

CASE(part_of_a_part, RULE(sycl_sub_buffer_of_sub_buffer),
     "A sub-buffer of a sub-buffer is invalid") {
  grid part = grid_part(grid_new(), 0, 64);
  EXPECT_ERROR(T_ERR_INVALID, grid_part(part, 0, 32));
}

CASE(part_with_gaps, RULE(sycl_sub_buffer_contiguous),
     "A sub-buffer is valid exactly when it is one run of its parent's elements") {
  grid data = grid_new();
  EACH_BOX(box) {
    ROW("%s", box->name);
    t_accessor cut = box_in(data, box, T_READ);
    bool contiguous =
        place_of(cut, elements_of(cut) - 1) - place_of(cut, 0) + 1 == elements_of(cut);
    EXPECT_ERROR(contiguous ? T_OK : T_ERR_INVALID, t_sub_buffer_of(cut));
  }
}

CASE(start_of_a_row, RULE(sycl_sub_buffer_contiguous),
     "The first elements of a row, and the first rows of a slice, are valid sub-buffers") {
  grid data = grid_new();
  const t_accessor cuts[] = {
      {data.mem, .extent = RANGE(35, 11), .range = RANGE(1, 4), .offset = RANGE(3, 0)},
      {data.mem, .extent = RANGE(5, 7, 11), .range = RANGE(1, 3, 11), .offset = RANGE(2, 0, 0)}};
  for (size_t i = 0; i < T_COUNT(cuts); ++i) {
    ROW("%d dimensions", cuts[i].extent.dims);
    EXPECT_ERROR(T_OK, t_sub_buffer_of(cuts[i]));
  }
}

CASE(part_past_the_end, RULE(sycl_sub_buffer_bounds),
     "A sub-buffer that passes its parent's end in any dimension is invalid") {
  grid data = grid_new();
  EXPECT_ERROR(T_ERR_INVALID, grid_part(data, 1, INTS));
  EXPECT_ERROR(T_ERR_INVALID,
               t_sub_buffer_of((t_accessor){data.mem, .extent = RANGE(35, 11), .range = RANGE(1, 4),
                                            .offset = RANGE(0, 8)}));
  EXPECT_ERROR(T_ERR_INVALID,
               t_sub_buffer_of((t_accessor){data.mem, .extent = RANGE(5, 7, 11),
                                            .range = RANGE(1, 2, 11), .offset = RANGE(0, 6, 0)}));
}

CASE(misaligned_part, RULE(sycl_sub_buffer_alignment),
     "An accessor to a sub-buffer whose origin the device cannot address is invalid") {
  if (aligned_ints() == 1)
    t_skip("the device takes a sub-buffer at any int");
  for (int required = 0; required < 2; ++required) {
    ROW("%s", required ? "a placeholder" : "a bound accessor");
    t_group group = {.action = T_DO_KERNEL,
                     .to = all_of(grid_part(grid_new(), 1, 8), T_READ_WRITE)};
    group.to.required = required;
    EXPECT_ERROR(T_ERR_INVALID, t_submit_group(t_queue_new(), group, NOW));
  }
}

CASE(reinterpret_to_another_size, RULE(sycl_reinterpret_size),
     "A reinterpretation with more or fewer bytes than the buffer is invalid") {
  grid data = grid_new();
  const t_accessor views[] = {{data.mem, .extent = RANGE(INTS - 1)},
                              {data.mem, .extent = RANGE(35, 12)},
                              {data.mem, .extent = RANGE(5, 7, 10)},
                              {grid_part(data, 0, 64).mem, .extent = RANGE(INTS)}};
  for (size_t i = 0; i < T_COUNT(views); ++i) {
    ROW("view %zu", i);
    EXPECT_ERROR(T_ERR_INVALID, t_submit_group(t_queue_new(), (t_group){.unused = views[i]}, NOW));
  }
}
