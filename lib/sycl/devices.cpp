// Devices, and what they say of themselves.
#include "bridge.hpp"

#include <algorithm>
#include <cstdio>

namespace syclit {
namespace {

namespace about = sycl::info::device;

template <size_t size> void set_text(char (&to)[size], const std::string &text) {
  std::snprintf(to, size, "%s", text.c_str());
}

std::string dotted(int major, int minor, int patch) {
  return std::to_string(major) + "." + std::to_string(minor) + "." + std::to_string(patch);
}

void describe_runtime(t_device_info &info) {
#if defined(__INTEL_LLVM_COMPILER)
  constexpr int release = __INTEL_LLVM_COMPILER;
  set_text(info.runtime, "dpcpp");
  set_text(info.runtime_version, dotted(release / 10000, release / 100 % 100, release % 100));
#elif defined(__LIBSYCL_MAJOR_VERSION)
  // A build of intel/llvm has no oneAPI release number, and known failures go by those. It counts
  // as leading up to the last release that is based on its clang.
  const char *release = __clang_major__ <= 19   ? "2025.0"
                        : __clang_major__ == 20 ? "2025.1"
                        : __clang_major__ == 21 ? "2025.3"
                                                : "2026.0";
  set_text(info.runtime, "dpcpp");
  set_text(info.runtime_version,
           std::string(release) + "-pre (libsycl " +
               dotted(__LIBSYCL_MAJOR_VERSION, __LIBSYCL_MINOR_VERSION, __LIBSYCL_PATCH_VERSION) +
               ", clang " + std::to_string(__clang_major__) + ")");
#elif defined(ACPP_VERSION_MAJOR)
  set_text(info.runtime, "adaptivecpp");
  set_text(info.runtime_version,
           dotted(ACPP_VERSION_MAJOR, ACPP_VERSION_MINOR, ACPP_VERSION_PATCH));
#else
  set_text(info.runtime, "sycl");
#endif
}

void describe_features(const sycl::device &device, t_device_info &info) {
  constexpr std::pair<t_feature, sycl::aspect> aspects[] = {
      {T_USM_DEVICE, sycl::aspect::usm_device_allocations},
      {T_USM_HOST, sycl::aspect::usm_host_allocations},
      {T_USM_SHARED, sycl::aspect::usm_shared_allocations},
      {T_FP16, sycl::aspect::fp16},
      {T_FP64, sycl::aspect::fp64},
      {T_ATOMIC64, sycl::aspect::atomic64},
      {T_PROFILING, sycl::aspect::queue_profiling},
  };
  for (auto [feature, aspect] : aspects)
    info.features[feature] = device.has(aspect);
  for (t_feature core :
       {T_OUT_OF_ORDER, T_HOST_BACKED_BUFFERS, T_MAPPING, T_POINTER_QUERIES, T_GLOBAL_OFFSETS,
        T_REQUIRED_GROUPS, T_GROUP_ALGORITHMS, T_PICKS_GROUPS, T_EMPTY_LAUNCHES})
    info.features[core] = true;
  info.features[T_SUB_BUFFERS] = SYCLIT_HAS_SUB_BUFFERS;
  info.features[T_SUB_GROUPS] = info.features[T_REQUIRED_SUB_GROUPS] = info.sub_group_sizes[0] != 0;
  info.features[T_NATIVE_GATES] = info.api == T_OPENCL;
#ifdef SYCL_EXT_ONEAPI_ENQUEUE_BARRIER
  info.features[T_BARRIERS] = true;
#endif
}

template <int dims> t_limits limits_of(const sycl::device &device) {
  t_limits limits{};
  auto sizes = device.get_info<about::max_work_item_sizes<dims>>();
  for (int d = 0; d < dims; ++d)
    limits.item_sizes[d] = sizes[d];
#ifdef SYCL_EXT_ONEAPI_MAX_WORK_GROUP_QUERY
  auto counts =
      device.get_info<sycl::ext::oneapi::experimental::info::device::max_work_groups<dims>>();
  for (int d = 0; d < dims; ++d)
    limits.group_counts[d] = counts[d];
#endif
  return limits;
}

} // namespace

t_device_type type_of(const sycl::device &device) {
  return device.is_cpu() ? T_CPU : device.is_gpu() ? T_GPU : T_ACCELERATOR;
}

void device_info(void *handle, t_device_info *info) {
  const auto &device = as<sycl::device>(handle);
  *info = {};
  info->api = api_of(device.get_backend());
  info->type = type_of(device);
  set_text(info->platform, device.get_platform().get_info<sycl::info::platform::name>());
  set_text(info->platform_version, device.get_platform().get_info<sycl::info::platform::version>());
  set_text(info->name, device.get_info<about::name>());
  set_text(info->vendor, device.get_info<about::vendor>());
  set_text(info->driver_version, device.get_info<about::driver_version>());
  describe_runtime(*info);

  info->compute_units = device.get_info<about::max_compute_units>();
  info->max_group_size = device.get_info<about::max_work_group_size>();
  info->max_parameter_bytes = device.get_info<about::max_parameter_size>();
  info->buffer_alignment = device.get_info<about::mem_base_addr_align>() / 8;
  info->global_bytes = device.get_info<about::global_mem_size>();
  info->local_bytes = device.get_info<about::local_mem_size>();
  info->max_allocation_bytes = device.get_info<about::max_mem_alloc_size>();
#if SYCL_EXT_INTEL_DEVICE_INFO >= 4
  if (device.has(sycl::aspect::ext_intel_free_memory))
    info->free_bytes = device.get_info<sycl::ext::intel::info::device::free_memory>();
#endif
  auto sizes = device.get_info<about::sub_group_sizes>();
  std::copy_n(sizes.begin(), std::min(sizes.size(), std::size(info->sub_group_sizes) - 1),
              info->sub_group_sizes);
  describe_features(device, *info);
}

void device_limits(void *handle, int dims, t_limits *limits) {
  const auto &device = as<sycl::device>(handle);
  *limits = dims == 1   ? limits_of<1>(device)
            : dims == 2 ? limits_of<2>(device)
                        : limits_of<3>(device);
}

} // namespace syclit
