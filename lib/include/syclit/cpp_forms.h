// The C++ forms of the macros that rest on _Generic or on the address of a compound literal.
// <syclit.h> includes this file. A list lives in scratch memory, since a temporary would die with
// its statement.
#ifndef SYCLIT_CPP_FORMS_H
#define SYCLIT_CPP_FORMS_H

#include <syclit/case.h>
#include <syclit/check.h>
#include <syclit/command.h>
#include <syclit/kernel.h>

#ifdef __cplusplus
#include <algorithm>
#include <initializer_list>
#include <type_traits>

namespace syclit::forms {

template <class Item> const Item *in_scratch(std::initializer_list<Item> items) {
  auto *copy = static_cast<Item *>(t_scratch(sizeof(Item) * items.size()));
  std::copy(items.begin(), items.end(), copy);
  return copy;
}

inline t_after after(std::initializer_list<t_event> events) {
  return {events.size(), in_scratch(events)};
}

template <class... Sizes> t_shape range(Sizes... sizes) {
  return {sizeof...(sizes), {static_cast<size_t>(sizes)...}, false, {}, {}};
}

inline t_arg arg(t_arg given) { return given; }
inline t_arg arg(t_mem mem) { return t_arg_of_mem(mem, sizeof mem); }
template <class Number> t_arg arg(Number number) {
  if constexpr (std::is_floating_point_v<Number>)
    return t_arg_of_floating(number, sizeof number);
  else
    return t_arg_of_integer(static_cast<uint64_t>(number), sizeof number);
}

template <class... Values> t_args args(Values... values) {
  return {sizeof...(values), in_scratch<t_arg>({arg(values)...})};
}

inline t_object *object_of(t_mem mem) { return t_object_of_mem(mem); }
inline t_object *object_of(void *handle) { return t_object_of_handle(handle); }

} // namespace syclit::forms

#undef AFTER
#define AFTER(...) syclit::forms::after({__VA_ARGS__})
#undef AFTER_EACH
#define AFTER_EACH(count, events) (t_after{static_cast<size_t>(count), events})
#undef ARG
#define ARG(x) syclit::forms::arg(x)
#undef ARGS
#define ARGS(...) syclit::forms::args(__VA_ARGS__)
#undef ARGS_EACH
#define ARGS_EACH(count, items) (t_args{static_cast<size_t>(count), items})
#undef LOCAL_BYTES
#define LOCAL_BYTES(bytes) (t_arg{T_ARG_LOCAL, static_cast<size_t>(bytes), 0, nullptr, {}, 0})
#undef RANGE
#define RANGE(...) syclit::forms::range(__VA_ARGS__)
#undef T_IS_FLOATING
#define T_IS_FLOATING(x) std::is_floating_point_v<std::decay_t<decltype(x)>>
#undef t_fill
#define t_fill(queue, to, type, value, after)                                                      \
  t_fill_bytes(queue, to, syclit::forms::in_scratch({static_cast<type>(value)}), sizeof(type),     \
               after)
#undef t_release
#define t_release(thing) t_release_object(syclit::forms::object_of(thing))
#endif

#endif
