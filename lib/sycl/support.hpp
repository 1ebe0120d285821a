// The parts of SYCL 2020 that a runtime has yet to implement. They are core, so no feature-test
// macro tells. A case that needs a missing one skips, and says which.
#ifndef SYCLIT_SYCL_SUPPORT_HPP
#define SYCLIT_SYCL_SUPPORT_HPP

#include <sycl/sycl.hpp>

#ifdef SYCL_IMPLEMENTATION_ACPP
#define SYCLIT_UNLESS_ADAPTIVECPP 0
#else
#define SYCLIT_UNLESS_ADAPTIVECPP 1
#endif

#define SYCLIT_HAS_HOST_TASKS SYCLIT_UNLESS_ADAPTIVECPP
#define SYCLIT_HAS_SUB_BUFFERS SYCLIT_UNLESS_ADAPTIVECPP
#define SYCLIT_HAS_SPANS SYCLIT_UNLESS_ADAPTIVECPP
// With kernel ids and specialization constants.
#define SYCLIT_HAS_BUNDLES SYCLIT_UNLESS_ADAPTIVECPP
// get_backend() of objects other than a device.
#define SYCLIT_HAS_BACKEND_QUERIES SYCLIT_UNLESS_ADAPTIVECPP
// handler::copy and handler::fill on an accessor to a reinterpreted buffer.
#define SYCLIT_HAS_REINTERPRETED_TRANSFERS SYCLIT_UNLESS_ADAPTIVECPP
// set_final_data to anything but a pointer.
#define SYCLIT_HAS_FINAL_ITERATORS SYCLIT_UNLESS_ADAPTIVECPP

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
