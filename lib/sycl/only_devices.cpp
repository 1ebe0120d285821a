// Listing, selecting and partitioning devices.
#include "only.hpp"

#include <algorithm>

namespace syclit {
namespace {

using Devices = std::vector<sycl::device>;

size_t root_index(const sycl::device &device) {
  Devices all = sycl::device::get_devices();
  size_t index = std::find(all.begin(), all.end(), device) - all.begin();
  if (index == all.size())
    throw Failure{T_ERR_PLATFORM, "a root device is missing from device::get_devices()"};
  if (index >= T_MAX_ROOT_DEVICES)
    lacks("this many root devices");
  return index;
}

void root_devices(t_selector selector, bool by_platform, t_root_devices *list) {
  using Type = sycl::info::device_type;
  Type type = selector == T_SELECT_CPU           ? Type::cpu
              : selector == T_SELECT_GPU         ? Type::gpu
              : selector == T_SELECT_ACCELERATOR ? Type::accelerator
                                                 : Type::all;
  list->count = 0;
  auto append = [&](const Devices &devices) {
    for (const sycl::device &device : devices) {
      if (list->count == T_MAX_ROOT_DEVICES)
        lacks("this many root devices");
      list->items[list->count++] = {root_index(device), type_of(device),
                                    device.has(sycl::aspect::fp64)};
    }
  };
  if (by_platform)
    for (const sycl::platform &platform : sycl::platform::get_platforms())
      append(platform.get_devices(type));
  else
    append(sycl::device::get_devices(type));
}

void select_device(t_selector selector, t_scores *scores, bool for_queue, size_t *index) {
  auto choose = [&](const auto &by) {
    *index = root_index(for_queue ? sycl::queue(by).get_device() : sycl::device(by));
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
  case T_SELECT_BY_SCORE:
    return choose([scores](const sycl::device &device) {
      size_t asked = root_index(device);
      ++scores->asked[asked];
      return scores->of[asked];
    });
  }
}

constexpr auto equally = sycl::info::partition_property::partition_equally;

void partition(void *handle, size_t units, size_t *parts) {
  *parts = as<sycl::device>(handle).create_sub_devices<equally>(units).size();
}

Devices halves_of(const sycl::device &device) {
  auto ways = device.get_info<sycl::info::device::partition_properties>();
  size_t units = device.get_info<sycl::info::device::max_compute_units>();
  if (units < 2 || std::find(ways.begin(), ways.end(), equally) == ways.end())
    lacks("a device that can be halved");
  return device.create_sub_devices<equally>(units / 2);
}

void context_derived(void *handle, t_derivation derivation, void **derived) {
  const auto &[context, device] = as<Context>(handle);
  if (derivation == T_SAME_CONTEXT_FIRST_PART) {
    *derived = new Context{context, halves_of(device).at(0)};
  } else if (derivation == T_CONTEXT_OF_PARTS) {
    Devices parts = halves_of(device);
    *derived = new Context{sycl::context(parts, keep_async_errors), parts.at(0)};
  } else if (derivation == T_SAME_CONTEXT_LAST_DEVICE) {
    *derived = new Context{context, context.get_devices().back()};
  } else {
    *derived = new Context{context, device.get_info<sycl::info::device::parent_device>()};
  }
}

} // namespace

void enter_devices(t_sycl_backend &table) {
  table.root_devices = guarded<root_devices>;
  table.select_device = guarded<select_device>;
  table.partition = guarded<partition>;
  table.context_derived = guarded<context_derived>;
}

} // namespace syclit
