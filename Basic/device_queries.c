// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// What a device and its kernels report meets the specification's minima, and is consistent.
#include <string.h>
#include <syclit.h>
#include <syclit/opencl.h>

// SYCL has no such profile, so its minima hold on any device.
static bool is_embedded(void) {
  char profile[64] = "";
  if (!t_is_sycl() && t_device()->api == T_OPENCL)
    CL_OK(t_opencl()->clGetDeviceInfo(t_native_device(), CL_DEVICE_PROFILE, sizeof profile, profile,
                                      NULL));
  return strcmp(profile, "EMBEDDED_PROFILE") == 0;
}

// Begins a row, which is left out on CUDA: that has no such query, so the figure is our backend's.
static bool is_reported(const char *limit) {
  t_row("%s", limit);
  if (t_is_sycl() || t_device()->api != T_CUDA)
    return true;
  t_row_left_out("CUDA does not report this limit");
  return false;
}

CASE(limits_meet_minima, RULE(device_minima), "No limit is below what every device must have") {
  const t_device_info *device = t_device();
  EXPECT_GE(device->compute_units, 1);
  EXPECT_GE(device->max_group_size, 1);
  EXPECT_GE(device->local_bytes, is_embedded() ? 1024 : 32 * 1024);
  for (int dims = 1; dims <= 3; ++dims)
    for (int d = 0; d < dims; ++d)
      EXPECT_GE(t_device_limits(dims).item_sizes[d], 1);
  if (is_reported("bytes of arguments"))
    EXPECT_GE(device->max_parameter_bytes, is_embedded() ? 256 : 1024);
}

CASE(limits_are_consistent, RULE(device_limits_consistent),
     "No limit of a part is above that of the whole") {
  const t_device_info *device = t_device();
  EXPECT_GT(device->global_bytes, 0);
  EXPECT_LE(device->free_bytes, device->global_bytes);
  for (int d = 0; d < 3; ++d)
    EXPECT_LE(t_device_limits(3).item_sizes[d], device->max_group_size);
  for (size_t i = 0; i < T_COUNT(device->sub_group_sizes); ++i)
    EXPECT_LE(device->sub_group_sizes[i], device->max_group_size);
  if (is_reported("largest allocation")) {
    EXPECT_GT(device->max_allocation_bytes, 0);
    EXPECT_LE(device->max_allocation_bytes, device->global_bytes);
  }
}

CASE(kernel_limits_fit_device, RULE(kernel_limits),
     "A kernel's largest group is within the device's, and the same each time") {
  t_kernel_info kernel = t_kernel_query("core.set", RANGE(1));
  EXPECT_GE(kernel.max_group_size, 1);
  EXPECT_LE(kernel.max_group_size, t_device()->max_group_size);
  EXPECT_GE(kernel.preferred_multiple, 1);
  if (t_is_sycl())
    EXPECT_LE(kernel.preferred_multiple, kernel.max_group_size);
  t_mem data = t_device_array(int, 64);
  t_wait(t_launch(t_queue_new(), "core.set", RANGE(64), ARGS(data, 1), NOW));
  t_kernel_info again = t_kernel_query("core.set", RANGE(1));
  EXPECT_EQ(again.max_group_size, kernel.max_group_size);
}
