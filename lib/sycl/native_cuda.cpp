// CUDA's handles, through DPC++'s CUDA backend.
#include "native.hpp"

#ifdef SYCL_EXT_ONEAPI_BACKEND_CUDA
namespace syclit {
namespace {

constexpr sycl::backend cuda = sycl::backend::ext_oneapi_cuda;

// A CUdevice and a CUdeviceptr are integers.
void *as_pointer(uintptr_t number) {
  return reinterpret_cast<void *>(number); // NOLINT(performance-no-int-to-ptr)
}

void *cuda_handle_of(t_object_kind kind, void *object) {
  switch (kind) {
  case T_OBJECT_DEVICE:
    return as_pointer(sycl::get_native<cuda>(as<sycl::device>(object)));
  case T_OBJECT_CONTEXT:
    return sycl::get_native<cuda>(as<Context>(object).context);
  case T_OBJECT_QUEUE:
    return sycl::get_native<cuda>(as<Queue>(object).queue);
  case T_OBJECT_EVENT:
    return sycl::get_native<cuda>(as<Event>(object).event);
  default:
    lacks("a buffer's native handle outside a host task");
  }
}

// DPC++ offers make_queue and make_event for CUDA only in an experimental header that changes the
// types of the other calls.
void *cuda_adopt(t_object_kind, const sycl::device &, const sycl::context *, void *) {
  lacks("adopting CUDA objects");
}

t_interop cuda_task_handles(const sycl::interop_handle &handle) {
  return {as_pointer(handle.get_native_device<cuda>()), handle.get_native_context<cuda>(),
          handle.get_native_queue<cuda>(), nullptr};
}

void *cuda_task_memory(const sycl::interop_handle &handle, const Updater &accessor, size_t offset) {
  return as_pointer(handle.get_native_mem<cuda>(accessor) + offset);
}

} // namespace

const Native native_cuda = {cuda_handle_of, cuda_adopt, cuda_task_handles, cuda_task_memory};

} // namespace syclit
#endif
