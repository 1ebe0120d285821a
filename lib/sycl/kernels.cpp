// Loads kernel units, finds their kernels, and checks launches against them.
#include "bridge.hpp"

#include <dlfcn.h>
#include <filesystem>
#include <fstream>

namespace syclit {
namespace {

struct Module {
  Context context;
  std::string key;
};

std::mutex registry_mutex;
std::vector<Kernel> registry;

const char *describe(t_arg_kind kind) {
  constexpr const char *names[] = {"a value", "memory", "local memory", "a reduction"};
  return names[kind];
}

// In SYCL these mistakes would not compile, so they are the test's and never the runtime's.
[[noreturn]] void wrong_launch(t_error error, const Kernel &kernel, const std::string &rule) {
  throw Failure{error, std::string("the test's launch is wrong: ") + kernel.name + " " + rule};
}

void check_shape(const Kernel &kernel, const t_shape &shape) {
  if (shape.dims != kernel.dims)
    wrong_launch(T_ERR_INVALID, kernel,
                 "has " + std::to_string(kernel.dims) + " dimensions, not " +
                     std::to_string(shape.dims));
  if (shape.grouped != (kernel.form == Form::nd_range))
    wrong_launch(T_ERR_INVALID, kernel, shape.grouped ? "takes a RANGE" : "takes an ND_RANGE");
  if (kernel.form == Form::single_task && (shape.global[0] != 1 || has_offset(shape)))
    wrong_launch(T_ERR_INVALID, kernel, "is a single task, and takes RANGE(1)");
}

void check_arguments(const Kernel &kernel, const t_args &args) {
  if (args.count != kernel.parameter_count)
    wrong_launch(T_ERR_KERNEL_ARGUMENT, kernel,
                 "takes " + std::to_string(kernel.parameter_count) + " arguments, not " +
                     std::to_string(args.count));
  for (size_t i = 0; i < args.count; ++i) {
    const t_arg &arg = args.items[i];
    const Parameter &parameter = kernel.parameters[i];
    if (arg.kind != parameter.kind)
      wrong_launch(T_ERR_KERNEL_ARGUMENT, kernel,
                   "takes " + std::string(describe(parameter.kind)) + " as argument " +
                       std::to_string(i + 1) + ", not " + describe(arg.kind));
    if (arg.kind == T_ARG_VALUE && arg.size != parameter.size)
      wrong_launch(T_ERR_KERNEL_ARGUMENT, kernel,
                   "takes " + std::to_string(parameter.size) + " bytes as argument " +
                       std::to_string(i + 1) + ", not " + std::to_string(arg.size));
  }
}

} // namespace

Registration::Registration(const Kernel &kernel) {
  std::lock_guard lock(registry_mutex);
  registry.push_back(kernel);
}

// A unit stays loaded, since the runtime keeps pointers into it.
void module_new(void *context, const char *stem, void **module) {
  std::filesystem::path listing = std::string(stem) + ".sycl";
  std::ifstream lines(listing);
  std::string unit, key;
  if (!std::getline(lines, unit) || !std::getline(lines, key))
    throw Failure{T_ERR_BUILD, "cannot read a unit's path and a key from " + listing.string()};
  if (!dlopen(std::filesystem::absolute(listing.parent_path() / unit).c_str(), RTLD_NOW))
    throw Failure{T_ERR_BUILD, dlerror()};
  *module = new Module{as<Context>(context), key};
}

void module_release(void *module) { delete static_cast<Module *>(module); }

// Builds nothing: the runtime does that at the first launch, as it would for any program.
void kernel_new(void *handle, const char *name, void **loaded) {
  const auto &module = as<Module>(handle);
  std::lock_guard lock(registry_mutex);
  for (const Kernel &kernel : registry)
    if (module.key == kernel.module && std::strcmp(name, kernel.name) == 0) {
      *loaded = new LoadedKernel{module.context, kernel};
      return;
    }
  throw Failure{T_ERR_KERNEL, std::string("no kernel is named ") + name};
}

// SYCL 2020 does not say in which order compile_work_group_size lists fewer than three dimensions,
// and has no query about a given group.
void kernel_info([[maybe_unused]] void *handle, const t_shape *,
                 [[maybe_unused]] t_kernel_info *info) {
#if SYCLIT_HAS_BUNDLES
  namespace about = sycl::info::kernel_device_specific;
  const auto &loaded = as<LoadedKernel>(handle);
  const auto &[context, device] = loaded.context;
  sycl::kernel_id id = loaded.kernel.id();
  sycl::kernel kernel =
      sycl::get_kernel_bundle<sycl::bundle_state::executable>(context, {device}, {id})
          .get_kernel(id);
  *info = {};
  info->max_group_size = kernel.get_info<about::work_group_size>(device);
  info->preferred_multiple = kernel.get_info<about::preferred_work_group_size_multiple>(device);
  info->required_sub_group = kernel.get_info<about::compile_sub_group_size>(device);
  info->max_sub_group_size = kernel.get_info<about::max_sub_group_size>(device);
#else
  lacks("kernel bundles, through which a kernel is queried");
#endif
}

const Kernel &kernel_of(const t_command &launch) {
  const Kernel &kernel = as<LoadedKernel>(launch.kernel).kernel;
  check_shape(kernel, launch.shape);
  check_arguments(kernel, launch.args);
  return kernel;
}

void add_launch(sycl::handler &handler, const t_command &command) {
  Route route{Calls::members, &handler};
  kernel_of(command).launch(route, command);
}

} // namespace syclit
