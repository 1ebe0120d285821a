// The files named only_*.cpp fill the table of syclit/sycl_backend.h, each its own part.
#ifndef SYCLIT_SYCL_ONLY_HPP
#define SYCLIT_SYCL_ONLY_HPP

#include "bridge.hpp"

#include <syclit/sycl_backend.h>

namespace syclit {

void enter_buffers(t_sycl_backend &table);
void enter_groups(t_sycl_backend &table);
void enter_queues(t_sycl_backend &table);
void enter_devices(t_sycl_backend &table);
void enter_bundles(t_sycl_backend &table);

// What T_DO_THROW throws.
struct Thrown : sycl::exception {
  explicit Thrown(int value)
      : sycl::exception(sycl::errc::accessor, "thrown on purpose"), value(value) {}
  int value;
};

// Runtimes differ in the allocator that reinterpret gives its result.
template <int dims, class Allocator> using View = sycl::buffer<int, dims, Allocator>;

// Calls `use` with the accessor's buffer, reinterpreted as ints in its number of dimensions.
template <class Use> void with_view(const t_accessor &wanted, Use use) {
  Buffer &bytes = buffer_of(wanted.buffer);
  const size_t *extent = wanted.extent.global;
  switch (wanted.extent.dims) {
  case 0:
    return use(bytes.reinterpret<int, 1>(bytes.size() / sizeof(int)));
  case 1:
    return use(bytes.reinterpret<int, 1>(index_of<sycl::range, 1>(extent)));
  case 2:
    return use(bytes.reinterpret<int, 2>(index_of<sycl::range, 2>(extent)));
  default:
    return use(bytes.reinterpret<int, 3>(index_of<sycl::range, 3>(extent)));
  }
}

} // namespace syclit

#endif
