// Extensions whose macro an implementation defines for every device, on one that lacks the aspect.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "without_aspect.h"

static const char *const names[] = {"get_mem_granularity", "reserve_virtual_mem", "physical_mem",
                                    "memory_pool",         "the default pool",    "async_malloc",
                                    "alloc_image_mem"};

static void expect_works(t_queue queue) {
  t_mem data = t_device_array(uint8_t, 4);
  t_memset(queue, data, 7, NOW);
  t_finish(queue);
  EXPECT_EACH(data, uint8_t, 7);
}

CASE(virtual_memory, RULE(sycl_virtual_memory_aspect),
     "Virtual memory on a device without it is errc::feature_not_supported") {
  for (optional_call call = 0; call < MEMORY_POOL; ++call)
    IN_ROW ("%s", names[call])
      EXPECT_ERROR(T_ERR_FEATURE_NOT_SUPPORTED, CALL(call_without_aspect, t_queue_new(), call));
}

CASE(pools_and_images, RULE(sycl_missing_aspect),
     "A pool or a bindless image on a device without them is refused, and the queue still works") {
  for (optional_call call = MEMORY_POOL; call < OPTIONAL_CALL_COUNT; ++call) {
    ROW("%s", names[call]);
    t_queue queue = t_queue_with(T_IN_ORDER);
    EXPECT_REFUSED(CALL(call_without_aspect, queue, call));
    expect_works(queue);
  }
}

// This extension has no aspect, and names no error.
CASE(native_command, RULE(sycl_missing_aspect),
     "A native command is called once, or is refused and not called, and the queue still works") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  int *calls = T_SCRATCH(int, 1);
  *calls = 0;
  t_error error = TRY(CALL(count_by_native_command, queue, calls));
  EXPECT_EQ(*calls, error == T_OK);
  expect_works(queue);
}
