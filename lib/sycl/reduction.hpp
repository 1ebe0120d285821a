// The reductions of lib/device/reduction_syntax.h as sycl::reduction, with SYCL's own functors.
#ifndef SYCLIT_SYCL_REDUCTION_HPP
#define SYCLIT_SYCL_REDUCTION_HPP

#include "../device/reduction_syntax.h"
#include "arguments.hpp"

namespace syclit {

template <auto function> struct Custom {
  template <class T> T operator()(const T &a, const T &b) const { return function(a, b); }
};

enum class Storage { pointer, buffer, span };

template <class T, size_t count, Storage storage> struct Variable {
  template <class Combiner>
  static auto reduction(sycl::handler *handler, const t_arg &arg, Combiner combiner) {
    if constexpr (storage == Storage::buffer) {
      auto variable = buffer(arg.mem); // First: with no buffer there may be no handler.
      return sycl::reduction(variable, *handler, combiner, properties(arg));
    } else {
      return sycl::reduction(usm(arg.mem), combiner, properties(arg));
    }
  }

  template <class Combiner>
  static auto reduction(sycl::handler *handler, const t_arg &arg, T identity, Combiner combiner) {
    if constexpr (storage == Storage::buffer) {
      auto variable = buffer(arg.mem);
      return sycl::reduction(variable, *handler, identity, combiner, properties(arg));
    } else {
      return sycl::reduction(usm(arg.mem), identity, combiner, properties(arg));
    }
  }

private:
  static sycl::property_list properties(const t_arg &arg) {
    if (arg.options & T_INITIALIZE_TO_IDENTITY)
      return {sycl::property::reduction::initialize_to_identity()};
    return {};
  }

  // A size other than one element is the runtime's to refuse.
  static auto buffer(const t_mem &mem) {
    if (mem.kind != T_BUFFER)
      lacks("USM for a variable that REDUCE_BUFFER declares");
    Buffer &whole = buffer_of(mem);
    Buffer bytes =
        mem.size == whole.size() ? whole : sub_buffer<Buffer, 1>(whole, mem.offset, mem.size);
    return bytes.reinterpret<T, 1>(sycl::range<1>(mem.size / sizeof(T)));
  }

  static auto usm(const t_mem &mem) {
    if (mem.kind == T_BUFFER)
      lacks("a buffer for a variable that REDUCE or REDUCE_SPAN declares");
    T *address = static_cast<T *>(t_address(mem));
#if SYCLIT_HAS_SPANS
    if constexpr (storage == Storage::span)
      return sycl::span<T, count>(address, count);
    else
      return address;
#else
    if (storage == Storage::span)
      lacks("reductions of a span");
    return address;
#endif
  }
};

// An instantiation is slow to compile, so only one with a buffer variable takes other buffers too.
inline void check_reduction(const t_command &command, bool buffered) {
  if (has_offset(command.shape))
    lacks("a reduction with a global offset");
  if (!buffered && has_buffer(command.args))
    lacks("buffer arguments to a reduction with no REDUCE_BUFFER variable");
}

inline KernelId reduction_id() { lacks("a kernel id for a reduction"); }

} // namespace syclit

// Each takes the type and gives the arguments of sycl::reduction that follow the variable.
#define SYCLIT_COMBINER_plus(type) sycl::plus<type>()
#define SYCLIT_COMBINER_multiplies(type) sycl::multiplies<type>()
#define SYCLIT_COMBINER_bit_and(type) sycl::bit_and<type>()
#define SYCLIT_COMBINER_bit_or(type) sycl::bit_or<type>()
#define SYCLIT_COMBINER_bit_xor(type) sycl::bit_xor<type>()
#define SYCLIT_COMBINER_logical_and(type) sycl::logical_and<type>()
#define SYCLIT_COMBINER_logical_or(type) sycl::logical_or<type>()
#define SYCLIT_COMBINER_minimum(type) sycl::minimum<type>()
#define SYCLIT_COMBINER_maximum(type) sycl::maximum<type>()
#define SYCLIT_COMBINER_CUSTOM(function) syclit::Custom<function>() SYCLIT_NOTHING
#define SYCLIT_COMBINER_WITH_IDENTITY(op, value) value, SYCLIT_COMBINER_##op

#define SYCLIT_TEMPLATE_VARIABLE(kernel, index, type, name, ...) class syclit_##name##_reducer,
#define SYCLIT_TEMPLATE_PLAIN SYCLIT_NOTHING
#define SYCLIT_IN_BODY_VARIABLE(kernel, index, type, name, ...) , syclit_##name##_reducer &name
#define SYCLIT_IN_BODY_PLAIN(kernel, index, type, name) , type name
#define SYCLIT_IN_LAMBDA_VARIABLE(kernel, index, type, name, ...) , auto &name
#define SYCLIT_IN_LAMBDA_PLAIN SYCLIT_NOTHING
#define SYCLIT_PASS_VARIABLE(kernel, index, type, name, ...) , name
#define SYCLIT_PASS_PLAIN(kernel, index, type, name) , syclit::unwrap(name)

#define SYCLIT_DESCRIBE_VARIABLE(kernel, index, type, ...) {T_ARG_REDUCTION, sizeof(type)},
#define SYCLIT_DESCRIBE_PLAIN(kernel, index, type, name) syclit::Binding<type>::parameter,
#define SYCLIT_BUFFERED_VARIABLE(kernel, index, type, name, op, count, storage)                    \
  || syclit::Storage::storage == syclit::Storage::buffer
#define SYCLIT_BUFFERED_PLAIN SYCLIT_NOTHING

#define SYCLIT_CAPTURE_VARIABLE SYCLIT_NOTHING
#define SYCLIT_CAPTURE_PLAIN(kernel, index, type, name)                                            \
  auto name = syclit::Binding<type>::capture<syclit_pointers, 1>(syclit_route.handler,             \
                                                                 syclit_args[index]);
#define SYCLIT_REDUCE_VARIABLE(kernel, index, type, name, op, count, storage)                      \
  , syclit::Variable<type, count, syclit::Storage::storage>::reduction(                            \
        syclit_route.handler, syclit_args[index], SYCLIT_COMBINER_##op(type))
#define SYCLIT_REDUCE_PLAIN SYCLIT_NOTHING

#define SYCLIT_BODY(kernel, Item, ...)                                                             \
  template <SYCLIT_ENTRIES(SYCLIT_TEMPLATE, kernel, __VA_ARGS__) class...>                         \
  void kernel##_body(                                                                              \
      [[maybe_unused]] Item syclit_item SYCLIT_ENTRIES(SYCLIT_IN_BODY, kernel, __VA_ARGS__))

// `Given` is the item that the runtime passes, and `Item` the body's view of it.
#define SYCLIT_REDUCTION(form, dims, kernel, Given, Item, space, ...)                              \
  SYCLIT_BODY(kernel, Item, __VA_ARGS__);                                                          \
  struct syclit_kernel_##kernel {                                                                  \
    static constexpr syclit::Parameter parameters[] = {                                            \
        SYCLIT_ENTRIES(SYCLIT_DESCRIBE, kernel, __VA_ARGS__)};                                     \
    static void launch(syclit::Route &syclit_route, const t_command &syclit_command) {             \
      constexpr bool syclit_buffered = false SYCLIT_ENTRIES(SYCLIT_BUFFERED, kernel, __VA_ARGS__); \
      [[maybe_unused]] constexpr auto syclit_pointers =                                            \
          syclit_buffered ? syclit::Pointers::byte_accessors : syclit::Pointers::usm;              \
      syclit::check_reduction(syclit_command, syclit_buffered);                                    \
      const t_arg *syclit_args = syclit_command.args.items;                                        \
      SYCLIT_ENTRIES(SYCLIT_CAPTURE, kernel, __VA_ARGS__)                                          \
      auto syclit_kernel =                                                                         \
          [=](Given syclit_given SYCLIT_ENTRIES(SYCLIT_IN_LAMBDA, kernel, __VA_ARGS__)) {          \
            kernel##_body(Item{syclit_given} SYCLIT_ENTRIES(SYCLIT_PASS, kernel, __VA_ARGS__));    \
          };                                                                                       \
      constexpr bool syclit_in_group = syclit_buffered || syclit::has_local_memory(parameters);    \
      syclit::send<syclit_kernel_##kernel, syclit_in_group, false>(                                \
          syclit_route, space, syclit_kernel SYCLIT_ENTRIES(SYCLIT_REDUCE, kernel, __VA_ARGS__));  \
    }                                                                                              \
  };                                                                                               \
  [[maybe_unused]] static const syclit::Registration syclit_registration_##kernel(                 \
      {syclit_module, #kernel, syclit::Form::form, dims,                                           \
       std::size(syclit_kernel_##kernel::parameters), syclit_kernel_##kernel::parameters,          \
       syclit::reduction_id, syclit_kernel_##kernel::launch});                                     \
  SYCLIT_BODY(kernel, Item, __VA_ARGS__)

#define RANGE_REDUCTION(dims, kernel, ...)                                                         \
  SYCLIT_REDUCTION(range, dims, kernel, sycl::item<dims>, syclit::RangeItem<dims>,                 \
                   (syclit::index_of<sycl::range, dims>(syclit_command.shape.global)),             \
                   __VA_ARGS__)
#define ND_REDUCTION(dims, kernel, ...)                                                            \
  SYCLIT_REDUCTION(nd_range, dims, kernel, sycl::nd_item<dims>, sycl::nd_item<dims>,               \
                   syclit::nd_range_of<dims>(syclit_command.shape), __VA_ARGS__)

#define item_id global_id
#define item_range global_size
#define item_linear_id global_linear_id
#define COMBINE(name, value) name.combine(value)
#if SYCLIT_HAS_SPANS
#define COMBINE_AT(name, index, value) name[index].combine(value)
#else
#define COMBINE_AT(name, index, value) name.combine(value) // Compiled, but never launched.
#endif

#endif
