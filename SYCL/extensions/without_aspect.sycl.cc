// NEEDS: SYCL_EXT_ONEAPI_VIRTUAL_MEM, SYCL_EXT_ONEAPI_ASYNC_MEMORY_ALLOC
// NEEDS: SYCL_EXT_ONEAPI_BINDLESS_IMAGES, SYCL_EXT_ONEAPI_ENQUEUE_NATIVE_COMMAND
#include "without_aspect.h"
#include "../dpcpp_release.hpp"

#include <sycl/ext/oneapi/experimental/async_alloc/async_alloc.hpp>
#include <sycl/ext/oneapi/experimental/async_alloc/memory_pool.hpp>

DEFINE_CALL(void, call_without_aspect, t_queue handle, optional_call call) {
  sycl::queue &queue = t_sycl(handle);
  sycl::device device = queue.get_device();
  if (device.has(call < MEMORY_POOL    ? sycl::aspect::ext_oneapi_virtual_mem
                 : call < IMAGE_MEMORY ? sycl::aspect::ext_oneapi_async_memory_alloc
                                       : sycl::aspect::ext_oneapi_bindless_images))
    t_throw(T_UNSUPPORTED, "the device has the aspect");
  constexpr size_t bytes = 1 << 21;
  constexpr auto kind = sycl::usm::alloc::device;
  switch (call) {
  case GRANULARITY:
    return (void)experimental::get_mem_granularity(device, queue.get_context());
  case RESERVE_ADDRESSES:
    return (void)experimental::reserve_virtual_mem(bytes, queue.get_context());
  case PHYSICAL_MEMORY:
    return (void)experimental::physical_mem(queue, bytes);
  case MEMORY_POOL:
    return (void)experimental::memory_pool(queue, kind);
  case DEFAULT_POOL:
    return (void)queue.get_context().ext_oneapi_get_default_memory_pool(device, kind);
  case ASYNCHRONOUS_ALLOCATION:
    return (void)experimental::async_malloc(queue, kind, bytes);
  default:
    experimental::alloc_image_mem({sycl::range<2>(4, 4), 4, sycl::image_channel_type::fp32}, queue);
  }
}

DEFINE_CALL(void, count_by_native_command, t_queue queue, int *calls) {
  t_sycl(queue).submit([&](sycl::handler &handler) {
    handler.ext_codeplay_enqueue_native_command([=](const sycl::interop_handle &) { ++*calls; });
  });
  t_sycl(queue).wait_and_throw();
}
