// The parts of SYCL 2020 that a runtime may have yet to implement. They are core, so no
// feature-test macro tells. The build compiles each file of probes/, and sets the macro of one that
// fails to 0. A case that needs a missing part skips, and says which.
#ifndef SYCLIT_SYCL_SUPPORT_HPP
#define SYCLIT_SYCL_SUPPORT_HPP

// DPC++ has the khr free functions only with this, though it always defines their macro.
#define __DPCPP_ENABLE_UNFINISHED_KHR_EXTENSIONS // NOLINT(*-reserved-identifier)
#include <sycl/sycl.hpp>

#ifndef SYCLIT_HAS_BACKEND_QUERIES
#define SYCLIT_HAS_BACKEND_QUERIES 1
#endif
#ifndef SYCLIT_HAS_BUNDLES
#define SYCLIT_HAS_BUNDLES 1
#endif
#ifndef SYCLIT_HAS_FINAL_ITERATORS
#define SYCLIT_HAS_FINAL_ITERATORS 1
#endif
#ifndef SYCLIT_HAS_HOST_TASKS
#define SYCLIT_HAS_HOST_TASKS 1
#endif
#ifndef SYCLIT_HAS_REINTERPRETED_TRANSFERS
#define SYCLIT_HAS_REINTERPRETED_TRANSFERS 1
#endif
#ifndef SYCLIT_HAS_SPANS
#define SYCLIT_HAS_SPANS 1
#endif
#ifndef SYCLIT_HAS_SUB_BUFFERS
#define SYCLIT_HAS_SUB_BUFFERS 1
#endif

namespace syclit {

// Ends the submission with T_UNSUPPORTED: SYCL, or this runtime, cannot express `what`.
[[noreturn]] void lacks(const char *what);

#if SYCLIT_HAS_BUNDLES
using KernelId = sycl::kernel_id;
template <class Name> KernelId kernel_id() { return sycl::get_kernel_id<Name>(); }
#else
struct KernelId {};
template <class Name> KernelId kernel_id() { lacks("kernel bundles"); }
#endif

template <class Task>
void add_host_task([[maybe_unused]] sycl::handler &handler, [[maybe_unused]] Task task) {
#if SYCLIT_HAS_HOST_TASKS
  handler.host_task(task);
#else
  lacks("host tasks");
#endif
}

template <class Whole, int dims>
Whole sub_buffer([[maybe_unused]] Whole &whole, [[maybe_unused]] sycl::id<dims> offset,
                 [[maybe_unused]] sycl::range<dims> range) {
#if SYCLIT_HAS_SUB_BUFFERS
  return {whole, offset, range};
#else
  lacks("sub-buffers");
#endif
}

inline void need_reinterpreted_transfers() {
  if (!SYCLIT_HAS_REINTERPRETED_TRANSFERS)
    lacks("copies and fills of a reinterpreted buffer");
}

} // namespace syclit

#endif
