// The calls by which one kernel can be launched: a member of a handler or of a queue, or a free
// function on either. See docs/reference/modes.md.
#ifndef SYCLIT_SYCL_ROUTES_HPP
#define SYCLIT_SYCL_ROUTES_HPP

#include "support.hpp"

#include <optional>
#include <type_traits>
#include <vector>

namespace syclit {

enum class Calls { members, oneapi_functions, khr_functions };

// The bridge picks only a route that the kernel and the runtime have.
struct Route {
  Calls calls;
  sycl::handler *handler; // Or, outside a command group, null and a queue.
  sycl::queue *queue = nullptr;
  bool typed = false;                              // Buffers go as typed accessors.
  const std::vector<sycl::event> *after = nullptr; // What a queue's member is given...
  std::optional<sycl::event> event{};              // ...and what it gives.
};

// Stands where other kernels have a range or an nd_range.
struct SingleTask {};

template <class Name, class Target, class Space, class... Rest>
auto call_member(Target &target, [[maybe_unused]] const Space &space, Rest &...rest) {
  if constexpr (std::is_same_v<Space, SingleTask>)
    return target.template single_task<Name>(rest...);
  else
    return target.template parallel_for<Name>(space, rest...);
}

template <class Name, class Space, class... Rest>
void call_shortcut(Route &route, const Space &space, Rest &...rest) {
  const std::vector<sycl::event> &after = *route.after;
  if (after.empty())
    route.event = call_member<Name>(*route.queue, space, rest...);
  else if (after.size() == 1)
    route.event = call_member<Name>(*route.queue, space, after[0], rest...);
  else
    route.event = call_member<Name>(*route.queue, space, after, rest...);
}

#ifdef SYCL_EXT_ONEAPI_ENQUEUE_FUNCTIONS
namespace oneapi = sycl::ext::oneapi::experimental;

template <class Name, class Target, class Body>
void call_oneapi(Target &target, SingleTask, const Body &body) {
  oneapi::single_task<Name>(target, body);
}
template <class Name, class Target, int dims, class... Rest>
void call_oneapi(Target &target, sycl::range<dims> range, Rest &...rest) {
  oneapi::parallel_for<Name>(target, range, rest...);
}
template <class Name, class Target, int dims, class... Rest>
void call_oneapi(Target &target, sycl::nd_range<dims> range, Rest &...rest) {
  oneapi::nd_launch<Name>(target, range, rest...);
}
#endif

#ifdef SYCL_KHR_FREE_FUNCTION_COMMANDS
// These take no kernel name, so each is one more kernel to compile.
template <class Target, class Body> void call_khr(Target &target, SingleTask, const Body &body) {
  sycl::khr::launch_task(target, body);
}
template <class Target, int dims, class Body>
void call_khr(Target &target, sycl::range<dims> range, const Body &body) {
  sycl::khr::launch(target, range, body);
}
template <class Target, int dims, class Body>
void call_khr(Target &target, sycl::nd_range<dims> range, const Body &body) {
  sycl::khr::launch_grouped(target, range.get_global_range(), range.get_local_range(), body);
}
#endif

// With `in_group`, the kernel has accessors, and so no route but through a handler.
template <bool in_group, class Call> void with_target(const Route &route, Call call) {
  if constexpr (!in_group)
    if (!route.handler)
      return call(*route.queue);
  call(*route.handler);
}

template <class Name, bool in_group, bool has_khr_form, class Space, class Body,
          class... Reductions>
void send(Route &route, const Space &space, const Body &body, Reductions... reductions) {
#ifdef SYCL_KHR_FREE_FUNCTION_COMMANDS
  if constexpr (has_khr_form)
    if (route.calls == Calls::khr_functions)
      return with_target<in_group>(route, [&](auto &target) { call_khr(target, space, body); });
#endif
#ifdef SYCL_EXT_ONEAPI_ENQUEUE_FUNCTIONS
  if (route.calls == Calls::oneapi_functions)
    return with_target<in_group>(
        route, [&](auto &target) { call_oneapi<Name>(target, space, body, reductions...); });
#endif
  if constexpr (!in_group)
    if (!route.handler)
      return call_shortcut<Name>(route, space, reductions..., body);
  call_member<Name>(*route.handler, space, reductions..., body);
}

} // namespace syclit

#endif
