// NEEDS: SYCL_BACKEND_OPENCL, aspect-usm_device_allocations
#include "set_args.h"
#include "../dpcpp_release.hpp"

#include <cstring>
#include <memory>

using Reader = sycl::accessor<int, 1, sycl::access_mode::read>;
using Slots = sycl::local_accessor<int, 1>;

#if HAS_FUNCTION_KERNELS
// As the OpenCL C of set_args.c.
template <class Memory>
void echo_body(echo *to, Memory memory, int count, const Slots &first, int8_t small,
               const Slots &second, int64_t wide, float ratio, record given) {
  auto item = sycl::ext::oneapi::this_work_item::get_nd_item<1>();
  int id = item.get_local_linear_id();
  first[id] = id;
  second[id] = ~id;
  sycl::group_barrier(item.get_group());
  if (id != 0)
    return;
  *to = {
      0, 0, small, wide, static_cast<int64_t>(2 * ratio), given.tag + given.wide + given.taps[2]};
  for (int i = 0; i < count; ++i)
    to->memory_sum += memory[i];
  for (int i = 0; i < ECHO_GROUP; ++i)
    to->local_errors += (first[i] != i) + (second[i] != ~i);
}

// The unused parameter must keep its place.
#define DEFINE_ECHO(name, Memory)                                                                  \
  SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((experimental::nd_range_kernel<1>))                            \
  void name(echo *to, Memory memory, int count, sycl::local_accessor<int, 1> first, int8_t small,  \
            sycl::local_accessor<int, 1> second, int, int64_t wide, float ratio, record given) {   \
    echo_body(to, memory, count, first, small, second, wide, ratio, given);                        \
  }
DEFINE_ECHO(echo_pointer, const int *)
DEFINE_ECHO(echo_accessor, Reader)

template <auto *function> sycl::kernel kernel_of(const sycl::context &context) {
  return experimental::get_kernel_bundle<function, sycl::bundle_state::executable>(context)
      .template ext_oneapi_get_kernel<function>();
}
#endif

sycl::kernel echo_kernel(const echo_launch &launch, const sycl::context &context) {
  if (launch.opencl_kernel)
    return sycl::make_kernel<sycl::backend::opencl>(static_cast<cl_kernel>(launch.opencl_kernel),
                                                    context);
#if HAS_FUNCTION_KERNELS
  return launch.memory <= NO_POINTER ? kernel_of<echo_pointer>(context)
                                     : kernel_of<echo_accessor>(context);
#else
  release_lacks_call();
#endif
}

// Takes back what the arguments' objects freed, so that a runtime which still points there fails.
std::vector<std::unique_ptr<char[]>> reuse_freed_memory() {
  std::vector<std::unique_ptr<char[]>> blocks;
  blocks.reserve(256);
  for (size_t block = 0; block < 256; ++block) {
    size_t bytes = 8 + block / 8 * 16;
    std::memset(blocks.emplace_back(new char[bytes]).get(), 0x5a, bytes);
  }
  return blocks;
}

template <int index, class Tuple> void set_one(sycl::handler &handler, setting how, Tuple &makers) {
  auto value = std::get<index>(makers)();
  using Value = decltype(value);
  if constexpr (std::is_trivially_copyable_v<Value> && !std::is_pointer_v<Value>) {
    if (how != RAW_VALUES)
      handler.set_arg(index, value);
    else
#ifdef SYCL_EXT_ONEAPI_RAW_KERNEL_ARG
      handler.set_arg(index, experimental::raw_kernel_arg(&value, sizeof value));
#else
      release_lacks_call();
#endif
    std::memset(&value, 0x5a, sizeof value);
  } else {
    handler.set_arg(index, std::move(value));
  }
}

template <class... Makers, int... index>
void set_and_launch(sycl::handler &handler, const sycl::kernel &kernel, setting how,
                    std::tuple<Makers...> makers, std::integer_sequence<int, index...>) {
  const sycl::nd_range<1> range(ECHO_GROUP, ECHO_GROUP);
  std::optional<std::tuple<std::invoke_result_t<Makers>...>> lasting;
  if (how == ALL_AT_ONCE) {
    lasting.emplace(std::get<index>(makers)()...);
    handler.set_args(std::get<index>(*lasting)...);
  } else if (how == ALL_TEMPORARY) {
    handler.set_args(std::get<index>(makers)()...);
  } else if (how == LAST_FIRST) {
    (set_one<sizeof...(index) - 1 - index>(handler, how, makers), ...);
  } else if (how != ENQUEUE_FUNCTION) {
    (set_one<index>(handler, how, makers), ...);
  } else {
#ifdef SYCL_EXT_ONEAPI_ENQUEUE_FUNCTIONS
    return experimental::nd_launch(handler, range, kernel, std::get<index>(makers)()...);
#else
    release_lacks_call();
#endif
  }
  t_own(new auto(reuse_freed_memory()));
  handler.parallel_for(range, kernel);
}

template <class Memory, class Local>
void launch_with(sycl::handler &handler, const sycl::kernel &kernel, const echo_launch &launch,
                 Memory memory, Local local) {
  bool is_empty = launch.memory == NO_POINTER || launch.memory == DEFAULT_ACCESSOR;
  auto same = [](auto value) { return [=] { return value; }; };
  set_and_launch(handler, kernel, launch.setting,
                 std::tuple(same(launch.to), memory, same(is_empty ? 0 : int{ECHO_INPUTS}), local,
                            same(launch.small), local, same(-1), same(launch.wide),
                            same(launch.ratio), same(launch.record)),
                 std::make_integer_sequence<int, 10>());
}

DEFINE_CALL(t_event, launch_echo, t_queue queue, echo_launch launch, t_after after) {
  sycl::kernel kernel = echo_kernel(launch, t_sycl(queue).get_context());
  auto submission = [&](sycl::handler &handler) {
    t_sycl_depend(handler, after);
    auto pointer = [&] {
      return static_cast<const int *>(launch.memory == USM_POINTER ? t_pointer(launch.input)
                                                                   : nullptr);
    };
    auto accessor = [&] {
      if (launch.memory == DEFAULT_ACCESSOR)
        return Reader();
      auto ints = t_sycl(launch.input).reinterpret<int>();
      if (launch.memory == BOUND_ACCESSOR)
        return Reader(ints, handler);
      Reader placeholder(ints);
      handler.require(placeholder);
      return placeholder;
    };
    auto line = [&] { return Slots(ECHO_GROUP, handler); };
    auto square = [&] { return sycl::local_accessor<int, 2>({2, ECHO_GROUP / 2}, handler); };
    auto box = [&] { return sycl::local_accessor<int, 3>({1, 1, ECHO_GROUP}, handler); };
    if (launch.memory > NO_POINTER)
      launch_with(handler, kernel, launch, accessor, line);
    else if (launch.local == LOCAL_1D)
      launch_with(handler, kernel, launch, pointer, line);
    else if (launch.local == LOCAL_2D)
      launch_with(handler, kernel, launch, pointer, square);
    else
      launch_with(handler, kernel, launch, pointer, box);
  };
  return t_keep(t_sycl(queue).submit(submission), T_CMD_LAUNCH, queue);
}
