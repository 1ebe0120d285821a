// Turns a command's arguments into what a kernel's lambda captures.
//
// Binding<T>::capture<pointers, dims>(handler, arg) runs on the host, and unwrap(captured) gives
// the parameter of type T on the device. As Pointers::usm a pointer is plain USM, and needs no
// handler. Otherwise each travels as an accessor and an address, one of them empty, so that one
// kernel serves every mix of buffers and USM.
#ifndef SYCLIT_SYCL_ARGUMENTS_HPP
#define SYCLIT_SYCL_ARGUMENTS_HPP

#include "views.hpp"

#include <cstring>
#include <type_traits>

namespace syclit {

// The type of a LOCAL_PTR parameter.
template <class T> struct Local {
  T *address;
  operator T *() const { return address; }
};

enum class Pointers { usm, byte_accessors, typed_accessors };

template <class T> struct BufferOrPointer {
  std::conditional_t<std::is_const_v<T>, Reader, Updater> accessor;
  T *address;
};

// What a buffer of T holds: bytes, if T has no size.
template <class T, class = void> struct ElementOf { using type = unsigned char; };
template <class T> struct ElementOf<T, std::enable_if_t<(sizeof(T) > 0)>> {
  using type = std::remove_cv_t<std::remove_all_extents_t<T>>;
};

template <class T, int dims> struct TypedOrPointer {
  using Element = typename ElementOf<T>::type;
  static constexpr auto mode =
      std::is_const_v<T> ? sycl::access_mode::read : sycl::access_mode::read_write;
  static TypedOrPointer of(sycl::handler &handler, const t_mem &mem, T *address) {
    if (mem.kind != T_BUFFER)
      return {{}, address};
    return {TypedSpan<Element, dims>(mem, grain_of(mem)).template access<mode>(handler), address};
  }

  sycl::accessor<Element, dims, mode> accessor;
  T *address;
};

template <class T> struct Binding {
  static constexpr Parameter parameter{T_ARG_VALUE, sizeof(T)};
  template <Pointers, int> static T capture(sycl::handler *, const t_arg &arg) {
    T value;
    std::memcpy(&value, t_arg_bytes(&arg), sizeof value);
    return value;
  }
};

template <class T> struct Binding<T *> {
  static constexpr Parameter parameter{T_ARG_MEMORY, sizeof(typename ElementOf<T>::type)};
  template <Pointers pointers, int dims>
  static auto capture([[maybe_unused]] sycl::handler *handler, const t_arg &arg) {
    T *address = static_cast<T *>(t_address(arg.mem));
    if constexpr (pointers == Pointers::usm)
      return address;
    else if constexpr (pointers == Pointers::typed_accessors)
      return TypedOrPointer<T, dims>::of(*handler, arg.mem, address);
    else if constexpr (std::is_const_v<T>)
      return BufferOrPointer<T>{reader_of(*handler, arg.mem), address};
    else
      return BufferOrPointer<T>{updater_of(*handler, arg.mem), address};
  }
};

template <class T> struct Binding<Local<T>> {
  static constexpr Parameter parameter{T_ARG_LOCAL, sizeof(T)};
  template <Pointers, int>
  static sycl::local_accessor<T> capture(sycl::handler *handler, const t_arg &arg) {
    return {sycl::range<1>((arg.size + sizeof(T) - 1) / sizeof(T)), *handler};
  }
};

template <size_t count> constexpr bool has_local_memory(const Parameter (&parameters)[count]) {
  for (size_t i = 0; i < count; ++i)
    if (parameters[i].kind == T_ARG_LOCAL)
      return true;
  return false;
}

template <class T> T unwrap(const T &value) { return value; }

template <class T> T *unwrap(const BufferOrPointer<T> &memory) {
  return memory.accessor.empty() ? memory.address : reinterpret_cast<T *>(&memory.accessor[0]);
}

template <class T, int dims> T *unwrap(const TypedOrPointer<T, dims> &memory) {
  return memory.accessor.empty() ? memory.address
                                 : reinterpret_cast<T *>(&memory.accessor[sycl::id<dims>()]);
}

template <class T> Local<T> unwrap(const sycl::local_accessor<T> &memory) { return {&memory[0]}; }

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
