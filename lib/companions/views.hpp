// A buffer of bytes, seen as the ints of a t_accessor.
#ifndef SYCLIT_COMPANIONS_VIEWS_HPP
#define SYCLIT_COMPANIONS_VIEWS_HPP

#include "sycl/arguments.hpp"

#include <syclit/sycl.h>

using syclit::index_of;

// Runtimes differ in the allocator that reinterpret gives its result.
template <int dims, class Allocator> using View = sycl::buffer<int, dims, Allocator>;

// Calls `use` with the accessor's buffer, reinterpreted as ints in its number of dimensions.
template <class Use> void with_view(const t_accessor &wanted, Use use) {
  auto &bytes = t_sycl(wanted.buffer);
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

#endif
