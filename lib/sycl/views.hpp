// A span of a byte buffer, seen as a box in a typed buffer of one to three dimensions.
#ifndef SYCLIT_SYCL_VIEWS_HPP
#define SYCLIT_SYCL_VIEWS_HPP

#include "registry.hpp"

namespace syclit {

// A range or an id from the first numbers of an array of three.
template <template <int> class Index, int dims> Index<dims> index_of(const size_t *numbers) {
  if constexpr (dims == 1)
    return {numbers[0]};
  else if constexpr (dims == 2)
    return {numbers[0], numbers[1]};
  else
    return {numbers[0], numbers[1], numbers[2]};
}

// In elements. The box is made of whole rows or planes, so it is contiguous.
struct Box {
  size_t extent[3], range[3], offset[3];
};

// The largest number of bytes that divides the span's offset, its size and its buffer's size.
size_t grain_of(const t_mem &span);
// `grain` is a multiple of `element`, and divides grain_of(span).
Box box_in(const t_mem &span, size_t grain, size_t element, int dims);

template <class Element, int dims> struct TypedSpan {
  TypedSpan(const t_mem &span, size_t grain)
      : TypedSpan(buffer_of(span), box_in(span, grain, sizeof(Element), dims)) {}
  TypedSpan(Buffer &bytes, const Box &box)
      : buffer(bytes.reinterpret<Element, dims>(index_of<sycl::range, dims>(box.extent))),
        range(index_of<sycl::range, dims>(box.range)),
        offset(index_of<sycl::id, dims>(box.offset)) {}

  template <sycl::access_mode mode>
  sycl::accessor<Element, dims, mode> access(sycl::handler &handler,
                                             const sycl::property_list &properties = {}) {
    return {buffer, handler, range, offset, properties};
  }

  // Runtimes differ in the allocator that reinterpret gives its result.
  decltype(std::declval<Buffer &>().template reinterpret<Element, dims>(
      std::declval<sycl::range<dims>>())) buffer;
  sycl::range<dims> range;
  sycl::id<dims> offset;
};

} // namespace syclit

#endif
