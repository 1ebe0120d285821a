// The halves of a device, as devices of their own.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

static size_t units_to_share(void) {
  if (TRY(t_partition_equally(1)) == T_ERR_FEATURE_NOT_SUPPORTED)
    t_skip("the device cannot be partitioned equally");
  return t_device()->compute_units;
}

CASE(equal_parts, RULE(sycl_partition_equally),
     "Partitioning gives as many whole parts as fit, and refuses a part larger than the device") {
  size_t units = units_to_share();
  // Each size gives two parts or more.
  for (size_t size = units / 2; size > 0; size /= 2) {
    ROW("parts of %zu of %zu units", size, units);
    size_t parts = units / size;
    EXPECT_EQ(t_partition_equally(size), parts);
  }
  EXPECT_ERROR(T_ERR_INVALID, t_partition_equally(units + 1));
}

CASE(one_part, RULE(sycl_partition_equally), "A part may be as large as the device") {
  EXPECT_EQ(t_partition_equally(units_to_share()), 1);
}

CASE(buffer_between_parts, RULE(sycl_buffer_across_devices),
     "Kernels on two devices of one context take turns on a buffer") {
  grid data = grid_new();
  t_context parts = t_context_derived(t_context_current(), T_CONTEXT_OF_PARTS);
  t_queue first = t_queue_new();
  t_context_derived(parts, T_SAME_CONTEXT_LAST_DEVICE);
  t_queue last = t_queue_new();
  for (int round = 0; round < 10; ++round)
    update(round % 2 ? last : first, data, NOW);
  EXPECT_GRID(data);
}

CASE(queue_on_a_descendant, RULE(sycl_queue_device_in_context),
     "A context takes a queue on a sub-device of its device") {
  t_context_derived(t_context_current(), T_SAME_CONTEXT_FIRST_PART);
  grid data = grid_new();
  write_by(BY_FILL, t_queue_new(), data, NOW);
  EXPECT_GRID(data);
}

CASE(queue_on_a_stranger, RULE(sycl_queue_device_in_context),
     "A queue on a device outside the context is invalid") {
  t_context_derived(t_context_derived(t_context_current(), T_CONTEXT_OF_PARTS),
                    T_WHOLE_DEVICE_IN_CONTEXT);
  EXPECT_ERROR(T_ERR_INVALID, t_queue_new());
}
