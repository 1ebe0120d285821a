// The body of plugin.h. PLUGIN is the library's own namespace, and PLUGIN_NUMBER its number.
#include "plugin.h"

#include <cstring>

using Out = sycl::accessor<int, 1, sycl::access_mode::write>;

class Namesake;

namespace PLUGIN {

constexpr int base = 1000 * PLUGIN_NUMBER;

struct Own {
  Out out;
  int argument;
  void operator()() const { out[0] = base + argument; }
};

inline sycl::event launch_own(sycl::queue &queue, sycl::buffer<int> &out, int argument,
                              [[maybe_unused]] bool bundled = false) {
  return queue.submit([&](sycl::handler &handler) {
#if SYCLIT_HAS_BUNDLES
    if (bundled)
      handler.use_kernel_bundle(sycl::get_kernel_bundle<Own, sycl::bundle_state::executable>(
          queue.get_context(), {queue.get_device()}));
#endif
    handler.single_task(Own{Out(out, handler), argument});
  });
}

inline bool launch(sycl::queue &queue, plugin_kernel kernel, sycl::buffer<int> &out, int argument) {
  if (kernel == BUNDLED && !SYCLIT_HAS_BUNDLES)
    return false;
  if (kernel == NAMESAKE)
    queue.submit([&](sycl::handler &handler) {
      Out to(out, handler);
      handler.single_task<Namesake>([=] { to[0] = base + argument; });
    });
  else
    launch_own(queue, out, argument, kernel == BUNDLED);
  return true;
}

} // namespace PLUGIN

// NOLINTBEGIN(misc-definitions-in-headers)
int plugin_run(t_queue queue, plugin_kernel kernel, int argument, mishap *error) {
  int result = PLUGIN_LACKS_IT;
  catching(error, [&] {
    sycl::buffer<int> out(1);
    if (PLUGIN::launch(t_sycl(queue), kernel, out, argument))
      result = sycl::host_accessor(out)[0];
    t_sycl(queue).wait_and_throw();
  });
  return result;
}

int plugin_count_kernels([[maybe_unused]] const char *part, [[maybe_unused]] mishap *error) {
  int count = SYCLIT_HAS_BUNDLES ? 0 : PLUGIN_LACKS_IT;
#if SYCLIT_HAS_BUNDLES
  catching(error, [&] {
    for (const sycl::kernel_id &id : sycl::get_kernel_ids())
      count += std::strstr(id.get_name(), part) != nullptr;
  });
#endif
  return count;
}
// NOLINTEND(misc-definitions-in-headers)
