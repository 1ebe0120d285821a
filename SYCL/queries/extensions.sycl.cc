// NEEDS: SYCL_EXT_INTEL_DEVICE_INFO
#include "extensions.h"
#include "request.hpp"

#include <thread>

namespace oneapi = sycl::ext::oneapi;
namespace experimental = oneapi::experimental;

// These have no macro of their own. They are known to be in the release of 2025.3.
#define HAS_QUERIES_OF_2025_3 (SYCL_EXT_ONEAPI_MEMORY_EXPORT >= 1)

#ifdef SYCL_EXT_ONEAPI_CURRENT_DEVICE
// The current device of a new thread: at first, once it is set, and that of a further thread.
std::vector<sycl::device> current_devices(const sycl::device &wanted) {
  std::vector<sycl::device> seen;
  auto look = [&] { seen.push_back(experimental::this_thread::get_current_device()); };
  std::thread([&] {
    look();
    experimental::this_thread::set_current_device(wanted);
    look();
    std::thread(look).join();
  }).join();
  return seen;
}
#endif

#define INTEL(name) MEMBER(device, #name, self.get_info<sycl::ext::intel::info::device::name>()),
#define ONEAPI(name) MEMBER(device, #name, self.get_info<experimental::info::device::name>()),
#define PROGRESS(of, scope)                                                                        \
  MEMBER(device, #of "_progress_in_" #scope,                                                       \
         self.get_info<experimental::info::device::of##_progress_capabilities<                     \
             experimental::execution_scope::scope>>()),
#define ON_QUEUE(label, name, ...)                                                                 \
  MEMBER(kernel, label,                                                                            \
         self.ext_oneapi_get_info<experimental::info::kernel_queue_specific::name>(                \
             ARGUMENT(queue, 2), ##__VA_ARGS__)),
#define FOR_GROUP(name)                                                                            \
  ON_QUEUE(#name "<1>", name, sycl::range(r.number(3)))                                            \
  ON_QUEUE(#name "<2>", name, sycl::range(1, r.number(3)))                                         \
  ON_QUEUE(#name "<3>", name, sycl::range(1, 1, r.number(3)))

// clang-format off
constexpr Member members[] = {
#if SYCL_EXT_INTEL_DEVICE_INFO >= 6
  INTEL(device_id) INTEL(uuid) INTEL(pci_address) INTEL(gpu_eu_simd_width) INTEL(gpu_eu_count)
  INTEL(gpu_slices) INTEL(gpu_subslices_per_slice) INTEL(gpu_eu_count_per_subslice)
  INTEL(gpu_hw_threads_per_eu) INTEL(max_mem_bandwidth) INTEL(free_memory)
  INTEL(memory_clock_rate) INTEL(memory_bus_width)
#endif
#if SYCL_EXT_INTEL_DEVICE_INFO >= 7
  INTEL(current_clock_throttle_reasons) INTEL(fan_speed) INTEL(min_power_limit)
  INTEL(max_power_limit)
#endif
#ifdef SYCL_EXT_INTEL_QUEUE_INDEX
  INTEL(max_compute_queue_indices)
#endif
#ifdef SYCL_EXT_ONEAPI_MAX_WORK_GROUP_QUERY
  ONEAPI(max_global_work_groups) ONEAPI(max_work_groups<1>) ONEAPI(max_work_groups<2>)
  ONEAPI(max_work_groups<3>)
#endif
#ifdef SYCL_EXT_ONEAPI_DEVICE_ARCHITECTURE
  ONEAPI(architecture)
  MEMBER(device, "architecture_is",
         self.ext_oneapi_architecture_is(static_cast<experimental::architecture>(r.number(2)))),
#endif
#ifdef SYCL_EXT_ONEAPI_NUM_COMPUTE_UNITS
  MEMBER(device, "num_compute_units", self.get_info<oneapi::info::device::num_compute_units>()),
#endif
#ifdef SYCL_EXT_ONEAPI_MATRIX
  MEMBER(device, "matrix_combinations",
         self.get_info<experimental::info::device::matrix_combinations>().size()),
#endif
#ifdef SYCL_EXT_ONEAPI_BINDLESS_IMAGES
  ONEAPI(image_row_pitch_align) ONEAPI(max_image_linear_row_pitch) ONEAPI(max_image_linear_width)
  ONEAPI(max_image_linear_height) ONEAPI(mipmap_max_anisotropy)
#endif
#ifdef SYCL_EXT_ONEAPI_FORWARD_PROGRESS
  PROGRESS(work_group, root_group) PROGRESS(sub_group, root_group) PROGRESS(sub_group, work_group)
  PROGRESS(work_item, root_group) PROGRESS(work_item, work_group) PROGRESS(work_item, sub_group)
#endif
#ifdef SYCL_EXT_ONEAPI_COMPOSITE_DEVICE
  ONEAPI(component_devices) ONEAPI(composite_device)
  GETTER(platform, ext_oneapi_get_composite_devices)
  MEMBER(sycl, "get_composite_devices", experimental::get_composite_devices()),
#endif
#ifdef SYCL_EXT_ONEAPI_DEFAULT_CONTEXT
  GETTER(platform, ext_oneapi_get_default_context)
#endif
#ifdef SYCL_KHR_DEFAULT_CONTEXT
  GETTER(platform, khr_get_default_context)
#endif
#ifdef SYCL_EXT_ONEAPI_CURRENT_DEVICE
  MEMBER(device, "current_devices", current_devices(self)),
#endif
#if HAS_QUERIES_OF_2025_3
  INTEL(luid) INTEL(node_mask)
  MEMBER(kernel, "spill_memory_size",
         self.get_info<sycl::ext::intel::info::kernel_device_specific::spill_memory_size>(
             ARGUMENT(device, 2))),
  ON_QUEUE("max_work_group_size", max_work_group_size)
  ON_QUEUE("max_work_item_sizes<1>", max_work_item_sizes<1>)
  ON_QUEUE("max_work_item_sizes<2>", max_work_item_sizes<2>)
  ON_QUEUE("max_work_item_sizes<3>", max_work_item_sizes<3>)
  ON_QUEUE("max_num_work_groups", max_num_work_groups, sycl::range(r.number(3)), 0)
  FOR_GROUP(max_sub_group_size) FOR_GROUP(num_sub_groups)
#endif
  MEMBER(device, "can_access_peer", self.ext_oneapi_can_access_peer(ARGUMENT(device, 2))),
  MEMBER(device, "enable_peer_access", self.ext_oneapi_enable_peer_access(ARGUMENT(device, 2)), 1),
  MEMBER(device, "disable_peer_access", self.ext_oneapi_disable_peer_access(ARGUMENT(device, 2)), 1),
  MEMBER(sycl, "filter_selector", sycl::device(oneapi::filter_selector(r.words.at(2)))),
};
// clang-format on

DEFINE_CALL(const char *, extension_reply, void **known, const char *request) {
  return reply_from(members, known, request);
}
