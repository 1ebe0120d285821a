// Listing, selecting and partitioning devices.
#include <algorithm>
#include <syclit/sycl.h>

using Devices = std::vector<sycl::device>;

size_t root_index(const sycl::device &device) {
  Devices all = sycl::device::get_devices();
  size_t index = std::find(all.begin(), all.end(), device) - all.begin();
  if (index == all.size())
    t_throw(T_ERR_PLATFORM, "a root device is missing from device::get_devices()");
  if (index >= T_MAX_ROOT_DEVICES)
    t_throw(T_UNSUPPORTED, "this many root devices");
  return index;
}

DEFINE_CALL(const t_root_devices *, t_list_devices, t_selector selector, bool by_platform) {
  using Type = sycl::info::device_type;
  Type type = selector == T_SELECT_CPU           ? Type::cpu
              : selector == T_SELECT_GPU         ? Type::gpu
              : selector == T_SELECT_ACCELERATOR ? Type::accelerator
                                                 : Type::all;
  auto *list = T_SCRATCH(t_root_devices, 1);
  auto append = [&](const Devices &devices) {
    for (const sycl::device &device : devices) {
      if (list->count == T_MAX_ROOT_DEVICES)
        t_throw(T_UNSUPPORTED, "this many root devices");
      t_device_type kind = device.is_cpu() ? T_CPU : device.is_gpu() ? T_GPU : T_ACCELERATOR;
      list->items[list->count++] = {root_index(device), kind, device.has(sycl::aspect::fp64)};
    }
  };
  if (by_platform)
    for (const sycl::platform &platform : sycl::platform::get_platforms())
      append(platform.get_devices(type));
  else
    append(sycl::device::get_devices(type));
  return list;
}

DEFINE_CALL(size_t, t_select_device, t_selector selector, t_scores *scores, bool for_queue) {
  auto choose = [&](const auto &by) {
    return root_index(for_queue ? sycl::queue(by).get_device() : sycl::device(by));
  };
  switch (selector) {
  case T_SELECT_CPU:
    return choose(sycl::cpu_selector_v);
  case T_SELECT_GPU:
    return choose(sycl::gpu_selector_v);
  case T_SELECT_ACCELERATOR:
    return choose(sycl::accelerator_selector_v);
  case T_SELECT_ANY:
    return choose(sycl::default_selector_v);
  case T_SELECT_FP64:
    return choose(sycl::aspect_selector(sycl::aspect::fp64));
  case T_SELECT_NO_FP64:
    return choose(
        sycl::aspect_selector(std::vector<sycl::aspect>{}, std::vector{sycl::aspect::fp64}));
  default:
    return choose([scores](const sycl::device &device) {
      size_t asked = root_index(device);
      ++scores->asked[asked];
      return scores->of[asked];
    });
  }
}

constexpr auto equally = sycl::info::partition_property::partition_equally;

DEFINE_CALL(size_t, t_partition_equally, size_t units) {
  return t_sycl_device().create_sub_devices<equally>(units).size();
}

Devices halves_of(const sycl::device &device) {
  auto ways = device.get_info<sycl::info::device::partition_properties>();
  size_t units = device.get_info<sycl::info::device::max_compute_units>();
  if (units < 2 || std::find(ways.begin(), ways.end(), equally) == ways.end())
    t_throw(T_UNSUPPORTED, "a device that can be halved");
  return device.create_sub_devices<equally>(units / 2);
}

DEFINE_CALL(t_context, t_context_derived, t_context from, t_derivation derivation) {
  const sycl::context &context = t_sycl(from);
  const sycl::device &device = t_sycl_device(from);
  if (derivation == T_SAME_CONTEXT_FIRST_PART)
    return t_keep(context, halves_of(device).at(0));
  if (derivation == T_SAME_CONTEXT_LAST_DEVICE)
    return t_keep(context, context.get_devices().back());
  if (derivation == T_WHOLE_DEVICE_IN_CONTEXT)
    return t_keep(context, device.get_info<sycl::info::device::parent_device>());
  Devices parts = halves_of(device);
  return t_keep(sycl::context(parts, t_sycl_async_handler()), parts.at(0));
}
