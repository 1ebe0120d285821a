// The devices and contexts of modes, and what their ways of submitting share.
#include "modes.hpp"

#include <algorithm>

namespace syclit {
namespace {

// Never destroyed: a runtime may shut down before our static objects do. The harness sets them
// between cases.
const sycl::context *default_context;
sycl::device *sub_device;

void require_extensions([[maybe_unused]] unsigned modes) {
#ifndef SYCL_EXT_ONEAPI_ENQUEUE_FUNCTIONS
  if (modes & T_MODE_FREE_FUNCTIONS)
    lacks("the runtime lacks sycl_ext_oneapi_enqueue_functions");
#endif
#ifndef SYCL_KHR_FREE_FUNCTION_COMMANDS
  if (modes & T_MODE_KHR_FUNCTIONS)
    lacks("the runtime lacks sycl_khr_free_function_commands");
#endif
#if !defined(SYCL_EXT_ONEAPI_DEFAULT_CONTEXT) && !defined(SYCL_KHR_DEFAULT_CONTEXT)
  if (modes & T_MODE_DEFAULT_CONTEXT)
    lacks("the runtime promises no default context");
#endif
#ifndef __LIBSYCL_MAJOR_VERSION
  if (modes & T_MODE_DISK_CACHE)
    lacks("only DPC++'s disk cache is known");
#endif
}

sycl::device first_part_of(const sycl::device &device) {
  constexpr auto equally = sycl::info::partition_property::partition_equally;
  auto ways = device.get_info<sycl::info::device::partition_properties>();
  size_t units = device.get_info<sycl::info::device::max_compute_units>();
  if (units >= 2 && std::count(ways.begin(), ways.end(), equally))
    return device.create_sub_devices<equally>(units / 2).at(0);
  constexpr auto by_domain = sycl::info::partition_property::partition_by_affinity_domain;
  if (!std::count(ways.begin(), ways.end(), by_domain))
    lacks("the device cannot be partitioned");
  return device
      .create_sub_devices<by_domain>(sycl::info::partition_affinity_domain::next_partitionable)
      .at(0);
}

void mode_device(unsigned modes, void *handle, void **device) {
  const auto &root = as<sycl::device>(handle);
  require_extensions(modes);
  if (modes & T_MODE_GRAPH)
    require_graphs(root);
  if ((modes & T_MODE_PROFILED) && !root.has(sycl::aspect::queue_profiling))
    lacks("the device lacks aspect::queue_profiling");
  if (modes & T_MODE_TYPED_ACCESSORS)
    need_reinterpreted_transfers();
  if ((modes & T_MODE_SUB_DEVICE) && !sub_device)
    sub_device = new sycl::device(first_part_of(root));
  *device = (modes & T_MODE_SUB_DEVICE) ? sub_device : handle;
}

void default_context_of(void *handle, void **context) {
  const auto &device = as<sycl::device>(handle);
  if (!default_context)
    default_context = new sycl::context(sycl::queue(device).get_context());
  *context = new Context{*default_context, device};
}

} // namespace

bool is_default_context(const sycl::context &context) {
  return default_context && context == *default_context;
}

bool has_argument(const t_command &launch, t_arg_kind kind) {
  return std::any_of(launch.args.items, launch.args.items + launch.args.count,
                     [=](const t_arg &arg) { return arg.kind == kind; });
}

const char *need_for_group(const t_command &launch) {
  if (t_uses_buffer(&launch))
    return "a launch with a buffer";
  if (has_argument(launch, T_ARG_LOCAL))
    return "a launch with local memory";
  return has_offset(launch.shape) ? "a launch with an offset" : nullptr;
}

std::string a_command(t_command_kind kind) {
#define NAME(enumerator, name) name,
  constexpr const char *names[] = {T_COMMAND_KINDS(NAME)};
#undef NAME
  return std::string(kind == T_CMD_ADVISE ? "" : "a ") + names[kind];
}

} // namespace syclit

t_error syclit_sycl_mode_device(unsigned modes, void *root, void **device) {
  return syclit::guarded<syclit::mode_device>(modes, root, device);
}

t_error syclit_sycl_default_context(void *device, void **context) {
  return syclit::guarded<syclit::default_context_of>(device, context);
}
