// Buffers from each constructor, and where their contents go.
#include "views.hpp"

#include <algorithm>
#include <iterator>

using syclit::Buffer;
using Shared = std::shared_ptr<unsigned char>;

struct Container {
  unsigned char *first;
  size_t count;
  using value_type = unsigned char;
  unsigned char *data() const { return first; }
  size_t size() const { return count; }
};

// A shared_ptr to the test's memory, of which the application always keeps a copy.
Shared share(unsigned char *bytes) {
  static const auto owner = std::make_shared<char>();
  return {owner, bytes};
}

Shared abandoned_copy(const unsigned char *bytes, size_t size) {
  auto *copy = new unsigned char[size];
  std::copy_n(bytes, size, copy);
  return {copy, [size](unsigned char *dead) {
            std::fill_n(static_cast<volatile unsigned char *>(dead), size, 0xEE);
            delete[] dead;
          }};
}

Buffer construct(t_source source, unsigned char *host, size_t size) {
  sycl::range<1> range(size);
  Container container{host, size};
  switch (source) {
  case T_FROM_POINTER:
    return {host, range};
  case T_FROM_POINTER_IN_PLACE:
    return {host, range, {sycl::property::buffer::use_host_ptr()}};
  case T_FROM_CONST_POINTER:
    return {static_cast<const unsigned char *>(host), range};
  case T_FROM_CONTAINER:
    return {container};
  case T_FROM_ITERATORS:
    return {host, host + size};
  case T_FROM_SHARED_PTR:
    return {share(host), range};
  case T_FROM_ABANDONED_PTR:
    return {abandoned_copy(host, size), range};
  default:
    return {range};
  }
}

DEFINE_CALL(t_mem, t_buffer_from, t_source source, void *host, size_t bytes) {
  return t_keep(construct(source, static_cast<unsigned char *>(host), bytes));
}

DEFINE_CALL(t_mem, t_buffer_share, t_mem buffer) { return t_keep(t_sycl(buffer)); }

template <int dims, class Allocator>
Buffer sub_buffer_of(View<dims, Allocator> &parent, const t_accessor &box) {
  auto part = syclit::sub_buffer(parent, index_of<sycl::id, dims>(box.offset.global),
                                 index_of<sycl::range, dims>(box.range.global));
  return part.template reinterpret<unsigned char, 1>(part.byte_size());
}

DEFINE_CALL(t_mem, t_sub_buffer_of, t_accessor box) {
  t_mem part{};
  with_view(box, [&](auto &&view) { part = t_keep(sub_buffer_of(view, box)); });
  return part;
}

DEFINE_CALL(void, t_set_final_data, t_mem mem, t_destination destination, void *to) {
  Buffer &buffer = t_sycl(mem);
  auto *bytes = static_cast<unsigned char *>(to);
  switch (destination) {
  case T_TO_NULLPTR:
    return buffer.set_final_data(nullptr);
  case T_TO_POINTER:
    return buffer.set_final_data(bytes);
#if SYCLIT_HAS_FINAL_ITERATORS
  case T_TO_REVERSE_ITERATOR:
    return buffer.set_final_data(std::make_reverse_iterator(bytes + buffer.size()));
  case T_TO_WEAK_PTR:
    return buffer.set_final_data(std::weak_ptr<unsigned char>(share(bytes)));
  case T_TO_EXPIRED_WEAK_PTR:
    return buffer.set_final_data(std::weak_ptr<unsigned char>(Shared(bytes, [](auto *) {})));
#else
  default:
    syclit::lacks("final data that is not a pointer");
#endif
  }
}

DEFINE_CALL(void, t_set_write_back, t_mem buffer, bool wanted) {
  t_sycl(buffer).set_write_back(wanted);
}
