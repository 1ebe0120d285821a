// The bridge's entry points: a table for each backend of the runtime.
#include "bridge.hpp"

#include <array>

namespace syclit {
namespace {

void release(t_object_kind kind, void *handle) {
  switch (kind) {
  case T_OBJECT_DEVICE:
    break;
  case T_OBJECT_CONTEXT:
    delete static_cast<Context *>(handle);
    break;
  case T_OBJECT_QUEUE:
    delete static_cast<Queue *>(handle);
    break;
  case T_OBJECT_EVENT:
    delete static_cast<Event *>(handle);
    break;
  case T_OBJECT_MEMORY:
    memory_release(static_cast<Memory *>(handle));
    break;
  case T_OBJECT_MODULE:
    module_release(handle);
    break;
  case T_OBJECT_KERNEL:
    delete static_cast<LoadedKernel *>(handle);
    break;
  }
  throw_async_error();
}

template <sycl::backend backend> void device_list(t_handles *devices) {
  *devices = devices_of(backend);
}

// No queue_flush: SYCL has none, and DPC++'s ext_oneapi_prod waits for an OpenCL queue to empty.
template <sycl::backend backend> constexpr t_backend table_for() {
  t_backend table{};
  table.device_list = guarded<device_list<backend>>;
  table.device_info = guarded<device_info>;
  table.device_limits = guarded<device_limits>;
  table.context_new = guarded<context_new>;
  table.queue_new = guarded<queue_new>;
  table.queue_wait = guarded<queue_wait>;
  table.memory_new = guarded<memory_new>;
  table.pointer_kind = guarded<pointer_kind>;
  table.module_new = guarded<module_new>;
  table.kernel_new = guarded<kernel_new>;
  table.kernel_info = guarded<kernel_info>;
  table.submit = guarded<submit>;
  table.event_wait = guarded<event_wait>;
  table.event_status = guarded<event_status>;
  table.event_times = guarded<event_times>;
  table.gate_new = guarded<gate_new>;
  table.gate_open = guarded<gate_open>;
  table.native_of = guarded<native_of>;
  table.adopt = guarded<adopt>;
  table.release = guarded<release>;
  return table;
}

struct Platform {
  const char *name;
  t_api api;
  sycl::backend backend;
  t_backend table;
};

template <sycl::backend backend> constexpr Platform platform(const char *name, t_api api) {
  return {name, api, backend, table_for<backend>()};
}

constexpr Platform platforms[] = {
#ifdef SYCL_BACKEND_OPENCL
    platform<sycl::backend::opencl>("opencl", T_OPENCL),
#endif
#ifdef SYCL_EXT_ONEAPI_BACKEND_CUDA
    platform<sycl::backend::ext_oneapi_cuda>("cuda", T_CUDA),
#endif
#ifdef SYCL_EXT_ONEAPI_BACKEND_LEVEL_ZERO
    platform<sycl::backend::ext_oneapi_level_zero>("level_zero", T_LEVEL_ZERO),
#endif
#ifdef SYCL_EXT_ONEAPI_BACKEND_HIP
    platform<sycl::backend::ext_oneapi_hip>("hip", T_OTHER_API),
#endif
#ifdef SYCL_EXT_ACPP_BACKEND_OMP
    platform<sycl::backend::omp>("omp", T_OTHER_API),
#endif
};

} // namespace

t_api api_of(sycl::backend backend) {
  for (const Platform &platform : platforms)
    if (platform.backend == backend)
      return platform.api;
  return T_OTHER_API;
}

} // namespace syclit

const t_backend *syclit_sycl_backend(const char *name) {
  for (const auto &platform : syclit::platforms)
    if (std::strcmp(platform.name, name) == 0)
      return &platform.table;
  return nullptr;
}

const char *const *syclit_sycl_platforms(void) {
  static constexpr auto names = [] {
    std::array<const char *, std::size(syclit::platforms) + 1> list{};
    for (size_t i = 0; i + 1 < list.size(); ++i)
      list[i] = syclit::platforms[i].name;
    return list;
  }();
  return names.data();
}
