// FLAGS:
// NEEDS: SYCL_EXT_ONEAPI_DEVICE_GLOBAL, aspect-usm_device_allocations
#include "third.h"

namespace experimental = sycl::ext::oneapi::experimental;

constexpr int base = 3000;
constexpr sycl::specialization_id<int> amount(0);
experimental::device_global<int> total;
class Stateful;

#ifdef SYCL_EXT_ONEAPI_FREE_FUNCTION_KERNELS
SYCL_EXTERNAL
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((experimental::single_task_kernel))
void store_sum(int *to, int argument) { *to = base + argument; }
#endif

static bool launch(sycl::queue &queue, plugin_kernel kernel, int *out, int argument) {
  if (kernel == STATEFUL)
    queue.submit([&](sycl::handler &handler) {
      handler.set_specialization_constant<amount>(argument);
      handler.single_task<Stateful>([=](sycl::kernel_handler constants) {
        auto given = static_cast<float>(constants.get_specialization_constant<amount>());
        total.get() += static_cast<int>(static_cast<float>(sycl::ext::oneapi::bfloat16(given)));
        *out = base + total.get();
      });
    });
    // get_kernel_id needs the integration header, which only a SYCL compiler's host pass has.
#if defined(SYCL_EXT_ONEAPI_FREE_FUNCTION_KERNELS) && !defined(__SYCL_DEVICE_ONLY__) &&            \
    !defined(__clang_analyzer__)
  if (kernel == FREE_FUNCTION) {
    sycl::kernel_id id = experimental::get_kernel_id<store_sum>();
    auto bundle =
        sycl::get_kernel_bundle<sycl::bundle_state::executable>(queue.get_context(), {id});
    queue.submit([&](sycl::handler &handler) {
      handler.set_args(out, argument);
      handler.single_task(bundle.get_kernel(id));
    });
    return true;
  }
#endif
  return kernel == STATEFUL;
}

int plugin_run(t_queue handle, plugin_kernel kernel, int argument, mishap *error) {
  int result = PLUGIN_LACKS_IT;
  catching(error, [&] {
    sycl::queue &queue = t_sycl(handle);
    int *out = sycl::malloc_device<int>(1, queue);
    bool launched = launch(queue, kernel, out, argument);
    queue.wait_and_throw();
    if (launched)
      queue.copy(out, &result, 1).wait();
    sycl::free(out, queue);
  });
  return result;
}
