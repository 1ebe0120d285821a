// Buffers from each constructor, and where their contents go.
#include "only.hpp"

#include <algorithm>
#include <iterator>

namespace syclit {
namespace {

using Shared = std::shared_ptr<unsigned char>;

struct Container {
  unsigned char *first;
  size_t count;
  using value_type = unsigned char;
  unsigned char *data() const { return first; }
  size_t size() const { return count; }
};

// A shared_ptr to the test's memory, which the application keeps for as long as the buffer.
Shared share(Memory &memory, unsigned char *bytes) {
  Shared shared(bytes, [](unsigned char *) {});
  memory.kept->push_back(shared);
  return shared;
}

Shared abandoned_copy(const unsigned char *bytes, size_t size) {
  auto *copy = new unsigned char[size];
  std::copy_n(bytes, size, copy);
  return {copy, [size](unsigned char *dead) {
            std::fill_n(static_cast<volatile unsigned char *>(dead), size, 0xEE);
            delete[] dead;
          }};
}

Buffer construct(Memory &memory, t_source source, unsigned char *host, size_t size) {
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
    return {share(memory, host), range};
  case T_FROM_ABANDONED_PTR:
    return {abandoned_copy(host, size), range};
  default:
    return {range};
  }
}

void buffer_new(void *context, t_source source, void *host, size_t size, void **handle) {
  auto memory = std::make_unique<Memory>(as<Context>(context).context);
  memory->buffer = construct(*memory, source, static_cast<unsigned char *>(host), size);
  *handle = memory.release();
}

void buffer_share(void *original, void **handle) {
  auto &memory = as<Memory>(original);
  *handle = new Memory(memory, buffer_in(memory));
}

template <int dims, class Allocator>
Buffer sub_buffer_of(View<dims, Allocator> &parent, const t_accessor &box) {
  auto part = sub_buffer(parent, index_of<sycl::id, dims>(box.offset.global),
                         index_of<sycl::range, dims>(box.range.global));
  return part.template reinterpret<unsigned char, 1>(part.byte_size());
}

void sub_buffer_new(const t_accessor *box, void **handle) {
  with_view(*box, [&](auto &&view) {
    *handle = new Memory(as<Memory>(box->buffer.handle), sub_buffer_of(view, *box));
  });
}

void set_final_data(void *handle, t_destination destination, void *to) {
  auto &memory = as<Memory>(handle);
  Buffer &buffer = buffer_in(memory);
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
  case T_TO_EXPIRED_WEAK_PTR:
    buffer.set_final_data(std::weak_ptr<unsigned char>(share(memory, bytes)));
    if (destination == T_TO_EXPIRED_WEAK_PTR)
      memory.kept->pop_back();
#else
  default:
    lacks("final data that is not a pointer");
#endif
  }
}

void set_write_back(void *handle, bool wanted) {
  buffer_in(as<Memory>(handle)).set_write_back(wanted);
}

} // namespace

void enter_buffers(t_sycl_backend &table) {
  table.buffer_new = guarded<buffer_new>;
  table.buffer_share = guarded<buffer_share>;
  table.sub_buffer_new = guarded<sub_buffer_new>;
  table.set_final_data = guarded<set_final_data>;
  table.set_write_back = guarded<set_write_back>;
}

} // namespace syclit
