// NEEDS: SYCLIT_HAS_BUNDLES
#include "core.h"
#include "request.hpp"

namespace info = sycl::info;
using Partition = info::partition_property;
using InOrder = sycl::property::queue::in_order;
using Profiling = sycl::property::queue::enable_profiling;

// Gives `make` the selector that the words from `at` on describe.
template <class Make> auto selected(Request &r, size_t at, Make make) {
  using sycl::aspect;
  const std::string &word = r.words.at(at);
  std::function<int(const sycl::device &)> selector = sycl::default_selector_v;
  if (word == "cpu" || word == "gpu")
    selector = word == "cpu" ? sycl::cpu_selector_v : sycl::gpu_selector_v;
  else if (word == "accelerator")
    selector = sycl::accelerator_selector_v;
  else if (word == "with")
    selector = sycl::aspect_selector(r.each(at + 1, &Request::named<aspect>));
  else if (word == "without")
    selector = sycl::aspect_selector({}, r.each(at + 1, &Request::named<aspect>));
  else if (word == "with_both")
    selector = sycl::aspect_selector(r.named<aspect>(at + 1), r.named<aspect>(at + 2));
  else if (word == "with_gpu_fp64")
    selector = sycl::aspect_selector<aspect::gpu, aspect::fp64>();
  else if (word == "with_none")
    selector = sycl::aspect_selector();
  else if (word != "default")
    selector = [wanted = r.object<sycl::device>(at)](const sycl::device &device) {
      return device == wanted ? 0 : -1;
    };
  return make(selector);
}
#define SELECTED(at, ...) selected(r, at, [&](const auto &selector) { return __VA_ARGS__; })

sycl::property_list properties_from(Request &r) {
  auto has = [&](const char *word) { return std::count(r.words.begin(), r.words.end(), word); };
  if (has("in_order"))
    return has("enable_profiling") ? sycl::property_list{InOrder{}, Profiling{}} : InOrder{};
  return has("enable_profiling") ? Profiling{} : sycl::property_list{};
}

sycl::kernel kernel_in(const sycl::context &context, const sycl::kernel_id &id) {
  return sycl::get_kernel_bundle<sycl::bundle_state::executable>(context, {id}).get_kernel(id);
}

sycl::device root_of(const sycl::device &device) {
  bool is_root =
      device.get_info<info::device::partition_type_property>() == Partition::no_partition;
  return is_root ? device : device.get_info<info::device::parent_device>();
}

#define INFO(type, name) MEMBER(type, #name, self.get_info<info::type::name>()),
#define DEVICE(name) INFO(device, name)
#define WIDTHS(type) DEVICE(preferred_vector_width_##type) DEVICE(native_vector_width_##type)
#define ATOMICS(type)                                                                              \
  INFO(type, atomic_memory_order_capabilities)                                                     \
  INFO(type, atomic_fence_order_capabilities)                                                      \
  INFO(type, atomic_memory_scope_capabilities) INFO(type, atomic_fence_scope_capabilities)
#define ON_DEVICE(name)                                                                            \
  MEMBER(kernel, #name, self.get_info<info::kernel_device_specific::name>(ARGUMENT(device, 2))),
#define HANDLER t_sycl_async_handler()

// clang-format off
constexpr Member members[] = {
  INFO(platform, version) INFO(platform, name) INFO(platform, vendor) INFO(platform, extensions)
  GETTER(platform, get_backend)
  MEMBER(platform, "get_devices", self.get_devices(r.named<info::device_type>(2))),
  MEMBER(platform, "has", self.has(r.named<sycl::aspect>(2))),
  MEMBER(platform, "has_extension", self.has_extension(r.words.at(2))),

  DEVICE(device_type) DEVICE(vendor_id) DEVICE(max_compute_units) DEVICE(max_work_item_dimensions)
  DEVICE(max_work_item_sizes<1>) DEVICE(max_work_item_sizes<2>) DEVICE(max_work_item_sizes<3>)
  DEVICE(max_work_group_size) DEVICE(max_num_sub_groups) DEVICE(sub_group_sizes)
  WIDTHS(char) WIDTHS(short) WIDTHS(int) WIDTHS(long) WIDTHS(float) WIDTHS(double) WIDTHS(half)
  DEVICE(max_clock_frequency) DEVICE(address_bits) DEVICE(max_mem_alloc_size) DEVICE(image_support)
  DEVICE(max_read_image_args) DEVICE(max_write_image_args) DEVICE(image2d_max_width)
  DEVICE(image2d_max_height) DEVICE(image3d_max_width) DEVICE(image3d_max_height)
  DEVICE(image3d_max_depth) DEVICE(image_max_buffer_size) DEVICE(max_samplers)
  DEVICE(max_parameter_size) DEVICE(mem_base_addr_align) DEVICE(half_fp_config)
  DEVICE(single_fp_config) DEVICE(double_fp_config) DEVICE(global_mem_cache_type)
  DEVICE(global_mem_cache_line_size) DEVICE(global_mem_cache_size) DEVICE(global_mem_size)
  DEVICE(max_constant_buffer_size) DEVICE(max_constant_args) DEVICE(local_mem_type)
  DEVICE(local_mem_size) DEVICE(error_correction_support) DEVICE(host_unified_memory)
  ATOMICS(device) DEVICE(profiling_timer_resolution) DEVICE(is_endian_little) DEVICE(is_available)
  DEVICE(is_compiler_available) DEVICE(is_linker_available) DEVICE(execution_capabilities)
  DEVICE(queue_profiling) DEVICE(built_in_kernel_ids) DEVICE(built_in_kernels) DEVICE(platform)
  DEVICE(name) DEVICE(vendor) DEVICE(driver_version) DEVICE(profile) DEVICE(version)
  DEVICE(backend_version) DEVICE(aspects) DEVICE(extensions) DEVICE(printf_buffer_size)
  DEVICE(preferred_interop_user_sync) DEVICE(parent_device) DEVICE(partition_max_sub_devices)
  DEVICE(partition_properties) DEVICE(partition_affinity_domains) DEVICE(partition_type_property)
  DEVICE(partition_type_affinity_domain)
  GETTER(device, get_backend) GETTER(device, get_platform) GETTER(device, is_cpu)
  GETTER(device, is_gpu) GETTER(device, is_accelerator)
  MEMBER(device, "has", self.has(r.named<sycl::aspect>(2))),
  MEMBER(device, "has_extension", self.has_extension(r.words.at(2))),
  MEMBER(device, "partition_equally",
         self.create_sub_devices<Partition::partition_equally>(r.number(2))),
  MEMBER(device, "partition_by_counts",
         self.create_sub_devices<Partition::partition_by_counts>(r.each(2, &Request::number))),
  MEMBER(device, "partition_by_affinity_domain",
         self.create_sub_devices<Partition::partition_by_affinity_domain>(
             r.named<info::partition_affinity_domain>(2))),

  INFO(context, platform) INFO(context, devices) ATOMICS(context)
  GETTER(context, get_backend) GETTER(context, get_platform) GETTER(context, get_devices)
  MEMBER(context, "get_pointer_type", sycl::get_pointer_type(r.pointer<void *>(2), self)),
  MEMBER(context, "get_pointer_device", sycl::get_pointer_device(r.pointer<void *>(2), self)),
  MEMBER(context, "kernel", kernel_in(self, t_sycl_kernel_id(r.words.at(2).c_str()))),

  INFO(queue, context) INFO(queue, device) GETTER(queue, get_backend) GETTER(queue, get_context)
  GETTER(queue, get_device) GETTER(queue, is_in_order)
  MEMBER(queue, "has_in_order", self.has_property<InOrder>()),
  MEMBER(queue, "has_enable_profiling", self.has_property<Profiling>()),
  MEMBER(queue, "get_in_order", (void)self.get_property<InOrder>(), true),
  MEMBER(queue, "get_enable_profiling", (void)self.get_property<Profiling>(), true),

  INFO(event, command_execution_status) GETTER(event, get_backend)

  INFO(kernel, num_args) INFO(kernel, attributes) GETTER(kernel, get_backend)
  GETTER(kernel, get_context) GETTER(kernel, get_kernel_bundle)
  ON_DEVICE(global_work_size) ON_DEVICE(work_group_size) ON_DEVICE(compile_work_group_size)
  ON_DEVICE(preferred_work_group_size_multiple) ON_DEVICE(private_mem_size)
  ON_DEVICE(max_num_sub_groups) ON_DEVICE(compile_num_sub_groups) ON_DEVICE(max_sub_group_size)
  ON_DEVICE(compile_sub_group_size)
  GETTER(executable, get_backend) GETTER(executable, get_context) GETTER(executable, get_devices)

  MEMBER(sycl, "get_platforms", sycl::platform::get_platforms()),
  MEMBER(sycl, "get_devices", sycl::device::get_devices(r.named<info::device_type>(2))),
  MEMBER(sycl, "platform()", sycl::platform()),
  MEMBER(sycl, "platform(selector)", SELECTED(2, sycl::platform(selector))),
  MEMBER(sycl, "device()", sycl::device()),
  MEMBER(sycl, "device(selector)", SELECTED(2, sycl::device(selector))),
  MEMBER(sycl, "context()", sycl::context()),
  MEMBER(sycl, "context(handler)", sycl::context(HANDLER)),
  MEMBER(sycl, "context(device)", sycl::context(ARGUMENT(device, 2))),
  MEMBER(sycl, "context(device,handler)", sycl::context(ARGUMENT(device, 2), HANDLER)),
  MEMBER(sycl, "context(list)", sycl::context(r.each(2, &Request::object<sycl::device>))),
  MEMBER(sycl, "context(list,handler)",
         sycl::context(r.each(2, &Request::object<sycl::device>), HANDLER)),
  // Each takes a device, a context and properties, and passes on those that it names.
#define QUEUE(name, ...) \
  MEMBER(sycl, "queue(" name ")", SELECTED(2, (void)selector, sycl::queue(__VA_ARGS__))),
#define PROPERTIES properties_from(r)
  QUEUE("", PROPERTIES) QUEUE("handler", HANDLER, PROPERTIES)
  QUEUE("selector", selector, PROPERTIES) QUEUE("selector,handler", selector, HANDLER, PROPERTIES)
  QUEUE("device", ARGUMENT(device, 2), PROPERTIES)
  QUEUE("device,handler", ARGUMENT(device, 2), HANDLER, PROPERTIES)
  QUEUE("context,selector", ARGUMENT(context, 3), selector, PROPERTIES)
  QUEUE("context,selector,handler", ARGUMENT(context, 3), selector, HANDLER, PROPERTIES)
  QUEUE("context,device", ARGUMENT(context, 3), ARGUMENT(device, 2), PROPERTIES)
  QUEUE("context,device,handler", ARGUMENT(context, 3), ARGUMENT(device, 2), HANDLER, PROPERTIES)
  MEMBER(sycl, "event()", sycl::event()),

  // The harness's objects, in and out.
  MEMBER(sycl, "tested_device", t_sycl_device()),
  MEMBER(sycl, "tested_root", root_of(t_sycl_device())),
  MEMBER(sycl, "t_context", t_sycl(r.pointer<t_context>(2))),
  MEMBER(sycl, "t_queue", t_sycl(r.pointer<t_queue>(2))),
  MEMBER(sycl, "t_event", t_sycl(r.pointer<t_event>(2))),
  MEMBER(queue, "keep", t_keep(self)),
  MEMBER(event, "keep", t_keep(self)),
  MEMBER(buffer, "keep", &(*T_SCRATCH(t_mem, 1) = t_keep(self))),
  MEMBER(sycl, "t_mem", t_sycl(*r.pointer<t_mem *>(2))),
  MEMBER(sycl, "drop", r.any(2) = kind::sycl{}, true),
};
// clang-format on

DEFINE_CALL(const char *, core_reply, void **known, const char *request) {
  return reply_from(members, known, request);
}
