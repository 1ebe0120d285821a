// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Launches that cannot be split into groups as asked.
#include "launch_items.h"

// OpenCL C 2.0 and later may end a dimension with a smaller group. Nothing may round the range.
static void expect_not_rounded(t_shape shape) {
  watched launch = watch(shape);
  t_queue queue = t_queue_new();
  t_error error = TRY(start(queue, launch, NOW));
  if (error == T_UNSUPPORTED)
    t_skip("%s", t_error_text());
  t_finish(queue);
  if (error != T_OK || t_is_sycl())
    EXPECT_THAT(error == T_ERR_ND_RANGE, "expected T_ERR_ND_RANGE, actual %s", t_error_name(error));
  EXPECT_EQ(items_run(launch), error == T_OK ? t_shape_items(shape) : 0);
}

CASE(indivisible_range, RULE(indivisible_range),
     "A range that its group does not divide, in any dimension, is never rounded") {
  expect_not_rounded(ND_RANGE(RANGE(33), RANGE(16)));
  expect_not_rounded(ND_RANGE(RANGE(7, 8), RANGE(3, 4)));
  expect_not_rounded(ND_RANGE(RANGE(6, 9), RANGE(3, 4)));
  expect_not_rounded(ND_RANGE(RANGE(3, 6, 8), RANGE(2, 3, 4)));
  expect_not_rounded(ND_RANGE(RANGE(4, 4, 12), RANGE(2, 3, 4)));
  expect_not_rounded(ND_RANGE(RANGE(4, 6, 6), RANGE(2, 3, 4)));
}

CASE(group_larger_than_range, RULE(indivisible_range),
     "A range smaller than one group is not grown to fill it") {
  expect_not_rounded(ND_RANGE(RANGE(5), RANGE(16)));
}

// Each size is within its own limit, and their product is not.
static t_shape too_many_items(void) {
  size_t most = t_kernel_query("items.nd2", RANGE(1, 1)).max_group_size;
  t_limits limits = t_device_limits(2);
  size_t wide = most < limits.item_sizes[1] ? most : limits.item_sizes[1], tall = most / wide + 1;
  if (tall > limits.item_sizes[0])
    t_skip("no group within the limit of each dimension is too large");
  return ND_RANGE(RANGE(tall, wide), RANGE(tall, wide));
}

CASE(product_past_limit, RULE(group_size_limit_enforced),
     "A group is refused for its total size, and none of it runs") {
  watched launch = watch(too_many_items());
  t_queue queue = t_queue_new();
  EXPECT_REFUSED(start(queue, launch, NOW));
  t_finish(queue);
  EXPECT_EQ(items_run(launch), 0);
}

CASE(queue_survives_refusal, RULE(refused_launch_harmless),
     "A refused launch disturbs neither the launch before it nor the one after") {
  t_shape good = ND_RANGE(RANGE(6, 12), RANGE(3, 4));
  watched before = watch(good), refused = watch(too_many_items()), after = watch(good);
  t_queue queue = t_queue_with(T_IN_ORDER);
  start(queue, before, NOW);
  EXPECT_REFUSED(start(queue, refused, NOW));
  t_wait(start(queue, after, NOW));
  expect_seen(before);
  expect_seen(after);
}
