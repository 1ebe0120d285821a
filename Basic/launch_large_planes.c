// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Ranges whose sides are modest and whose product is not.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
RANGE_KERNEL(2, plane, GLOBAL uint8_t *runs) { runs[global_linear_id()] += 1; }
RANGE_KERNEL(3, volume, GLOBAL uint8_t *runs) { runs[global_linear_id()] += 1; }
#else
static void expect_each_once(const char *kernel, t_shape range) {
  t_mem runs = t_guarded(t_device_kind(), t_shape_items(range));
  t_write(runs, t_scratch(runs.size));
  t_wait(t_launch(t_queue_new(), kernel, range, ARGS(runs), NOW));
  EXPECT_EACH(runs, uint8_t, 1);
}

CASE(plane, RULE(range_items), "Each item of a 2D range of millions runs once") {
  expect_each_once("plane", RANGE(1531, 1400));
}

CASE(volume, RULE(range_items), "Each item of a 3D range of millions runs once") {
  expect_each_once("volume", RANGE(131, 127, 136));
}
#endif
