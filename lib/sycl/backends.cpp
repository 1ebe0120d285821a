// The runtime's backends: what each is called in a selector, and its devices.
#include "bridge.hpp"

#include <cctype>
#include <sstream>

namespace syclit {
namespace {

template <class Backend, class = void> constexpr bool is_printable = false;
template <class Backend>
constexpr bool is_printable<
    Backend, std::void_t<decltype(std::declval<std::ostream &>() << std::declval<Backend>())>> =
    true;

// SYCL gives a backend no name, but implementations print one: "ext_oneapi_hip", "Level Zero".
template <class Backend> std::string backend_name(Backend backend) {
#ifdef SYCL_EXT_ACPP_BACKEND_OMP
  if (backend == Backend::omp)
    return "omp";
#endif
  std::ostringstream printed;
  if constexpr (is_printable<Backend>)
    printed << backend;
  std::string name = printed.str();
  if (name.rfind("ext_", 0) == 0)
    name.erase(0, name.find('_', sizeof "ext") + 1);
  for (char &letter : name) {
    auto byte = static_cast<unsigned char>(letter);
    letter = std::isalnum(byte) ? static_cast<char>(std::tolower(byte)) : '_';
  }
  return name.empty() ? "backend" + std::to_string(static_cast<int>(backend)) : name;
}

} // namespace

// A driver counts as beneath the device only where the runtime also gives out its handles.
t_api api_of([[maybe_unused]] sycl::backend backend) {
#ifdef SYCL_BACKEND_OPENCL
  if (backend == sycl::backend::opencl)
    return T_OPENCL;
#endif
#ifdef SYCL_EXT_ONEAPI_BACKEND_CUDA
  if (backend == sycl::backend::ext_oneapi_cuda)
    return T_CUDA;
#endif
#ifdef SYCL_EXT_ONEAPI_BACKEND_LEVEL_ZERO
  if (backend == sycl::backend::ext_oneapi_level_zero)
    return T_LEVEL_ZERO;
#endif
  return T_OTHER_API;
}

const std::map<std::string, std::vector<void *>> &devices_by_backend() {
  // Never destroyed: a runtime may shut down before our static objects do.
  static const auto &lists = *[] {
    std::map<std::string, std::vector<void *>> found;
    for (const sycl::platform &platform : sycl::platform::get_platforms())
      for (const sycl::device &device : platform.get_devices())
        found[backend_name(device.get_backend())].push_back(new sycl::device(device));
    return new auto(std::move(found));
  }();
  return lists;
}

t_handles devices_of(const std::string &backend) {
  auto found = devices_by_backend().find(backend);
  if (found == devices_by_backend().end())
    return {};
  return {found->second.size(), const_cast<void **>(found->second.data())};
}

} // namespace syclit
