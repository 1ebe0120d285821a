// Turns a command's arguments into what a kernel's lambda captures.
//
// Binding<T>::capture<buffered>(handler, arg) runs on the host, and unwrap(captured) gives the
// parameter of type T on the device. With `buffered` false a pointer is plain USM. With it true,
// each pointer travels as an accessor and an address, one of them empty, so that one kernel serves
// every mix of buffers and USM.
#ifndef SYCLIT_SYCL_ARGUMENTS_HPP
#define SYCLIT_SYCL_ARGUMENTS_HPP

#include "registry.hpp"

#include <cstring>
#include <type_traits>

namespace syclit {

// The type of a LOCAL_PTR parameter.
template <class T> struct Local {
  T *address;
  operator T *() const { return address; }
};

template <class T> struct BufferOrPointer {
  std::conditional_t<std::is_const_v<T>, Reader, Updater> accessor;
  T *address;
};

template <class T> struct Binding {
  static constexpr Parameter parameter{T_ARG_VALUE, sizeof(T)};
  template <bool> static T capture(sycl::handler &, const t_arg &arg) {
    T value;
    std::memcpy(&value, t_arg_bytes(&arg), sizeof value);
    return value;
  }
};

template <class T> struct Binding<T *> {
  static constexpr Parameter parameter{T_ARG_MEMORY, 0};
  template <bool buffered> static auto capture(sycl::handler &handler, const t_arg &arg) {
    T *address = static_cast<T *>(t_address(arg.mem));
    if constexpr (!buffered)
      return address;
    else if constexpr (std::is_const_v<T>)
      return BufferOrPointer<T>{reader_of(handler, arg.mem), address};
    else
      return BufferOrPointer<T>{updater_of(handler, arg.mem), address};
  }
};

template <class T> struct Binding<Local<T>> {
  static constexpr Parameter parameter{T_ARG_LOCAL, sizeof(T)};
  template <bool> static sycl::local_accessor<T> capture(sycl::handler &handler, const t_arg &arg) {
    return {sycl::range<1>((arg.size + sizeof(T) - 1) / sizeof(T)), handler};
  }
};

template <class T> T unwrap(const T &value) { return value; }

template <class T> T *unwrap(const BufferOrPointer<T> &memory) {
  return memory.accessor.empty() ? memory.address : reinterpret_cast<T *>(&memory.accessor[0]);
}

template <class T> Local<T> unwrap(const sycl::local_accessor<T> &memory) { return {&memory[0]}; }

// A range or an id from the first numbers of one of t_shape's arrays.
template <template <int> class Index, int dims> Index<dims> index_of(const size_t *numbers) {
  if constexpr (dims == 1)
    return {numbers[0]};
  else if constexpr (dims == 2)
    return {numbers[0], numbers[1]};
  else
    return {numbers[0], numbers[1], numbers[2]};
}

inline bool has_offset(const t_shape &shape) {
  return shape.offset[0] != 0 || shape.offset[1] != 0 || shape.offset[2] != 0;
}

template <int dims> sycl::nd_range<dims> nd_range_of(const t_shape &shape) {
  auto global = index_of<sycl::range, dims>(shape.global);
  auto local = index_of<sycl::range, dims>(shape.local);
  if (has_offset(shape))
    return {global, local, index_of<sycl::id, dims>(shape.offset)};
  return {global, local};
}

} // namespace syclit

#endif
