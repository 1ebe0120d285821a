// The kernel language of lib/device/language.h as SYCL kernels. A kernel unit includes this file.
#ifndef SYCLIT_SYCL_KERNEL_HPP
#define SYCLIT_SYCL_KERNEL_HPP

// Launch offsets are deprecated, but still part of SYCL 2020.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

#include "arguments.hpp"
#include "reduction.hpp"

#include <utility>

namespace syclit {

template <class Definition, Pointers pointers> class Name;

// Definition::wrap(captures...) gives the kernel's lambda, which calls Definition::body.
template <class Definition, Form form, int dims, class Body = decltype(Definition::body)>
struct Launcher;

template <class Definition, Form form, int dims, class Item, class... Types>
struct Launcher<Definition, form, dims, void(Item, Types...)> {
  static constexpr Parameter parameters[] = {Binding<Types>::parameter...};

  template <Pointers pointers, size_t... index>
  static void launch_as(Route &route, const t_command &command, std::index_sequence<index...>) {
    using KernelName = Name<Definition, pointers>;
    constexpr bool usm = pointers == Pointers::usm, in_group = !usm || has_local_memory(parameters);
    const t_shape &shape = command.shape;
    auto kernel = Definition::wrap(Binding<Types>::template capture<pointers, dims>(
        route.handler, command.args.items[index])...);
    if constexpr (form == Form::single_task)
      send<KernelName, in_group, usm>(route, SingleTask(), kernel);
    else if constexpr (form == Form::nd_range)
      send<KernelName, in_group, usm>(route, nd_range_of<dims>(shape), kernel);
    else if (has_offset(shape))
      route.handler->parallel_for<KernelName>(index_of<sycl::range, dims>(shape.global),
                                              index_of<sycl::id, dims>(shape.offset), kernel);
    else
      send<KernelName, in_group, usm>(route, index_of<sycl::range, dims>(shape.global), kernel);
  }

  static void launch(Route &route, const t_command &command) {
    constexpr std::index_sequence_for<Types...> indices;
    if constexpr ((std::is_pointer_v<Types> || ...)) {
      if (route.typed)
        return launch_as<Pointers::typed_accessors>(route, command, indices);
      if (has_buffer(command.args))
        return launch_as<Pointers::byte_accessors>(route, command, indices);
    }
    launch_as<Pointers::usm>(route, command, indices);
  }

  static Kernel describe(const char *module, const char *name) {
    constexpr auto id = kernel_id<Name<Definition, Pointers::usm>>;
    return {module, name, form, dims, sizeof...(Types), parameters, id, launch};
  }
};

} // namespace syclit

#include "builtins.hpp"

// `takes` is the lambda's parameter list and attributes, and `item` makes the body's Item from it.
#define SYCLIT_DEFINE(form, dims, name, Item, takes, item, ...)                                    \
  struct syclit_kernel_##name {                                                                    \
    static inline void body(Item syclit_item, __VA_ARGS__);                                        \
    template <class... Captures> static auto wrap(Captures... captures) {                          \
      return [=] takes { body(item, syclit::unwrap(captures)...); };                               \
    }                                                                                              \
  };                                                                                               \
  [[maybe_unused]] static const syclit::Registration syclit_registration_##name(                   \
      syclit::Launcher<syclit_kernel_##name, syclit::Form::form, dims>::describe(syclit_module,    \
                                                                                 #name));          \
  inline void syclit_kernel_##name::body([[maybe_unused]] Item syclit_item, __VA_ARGS__)

#define SYCLIT_ND_KERNEL(dims, name, attributes, ...)                                              \
  SYCLIT_DEFINE(nd_range, dims, name, sycl::nd_item<dims>, (sycl::nd_item<dims> item)attributes,   \
                item, __VA_ARGS__)

#define SINGLE_TASK(name, ...)                                                                     \
  SYCLIT_DEFINE(single_task, 1, name, syclit::SingleItem, (), {}, __VA_ARGS__)
#define RANGE_KERNEL(dims, name, ...)                                                              \
  SYCLIT_DEFINE(range, dims, name, syclit::RangeItem<dims>, (sycl::item<dims> item), {item},       \
                __VA_ARGS__)
#define ND_KERNEL(dims, name, ...) SYCLIT_ND_KERNEL(dims, name, , __VA_ARGS__)
#define SIZED_KERNEL(dims, name, group, ...)                                                       \
  SYCLIT_ND_KERNEL(dims, name, [[sycl::reqd_work_group_size group]], __VA_ARGS__)
#define SUB_GROUP_KERNEL(dims, name, size, ...)                                                    \
  SYCLIT_ND_KERNEL(dims, name, [[sycl::reqd_sub_group_size(size)]], __VA_ARGS__)

#endif
