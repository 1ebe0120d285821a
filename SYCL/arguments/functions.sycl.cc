// NEEDS: SYCL_EXT_ONEAPI_FREE_FUNCTION_KERNELS, SYCL_EXT_ONEAPI_ROOT_GROUP
// NEEDS: SYCL_EXT_ONEAPI_WORK_GROUP_MEMORY, SYCL_EXT_ONEAPI_WORK_GROUP_STATIC
// NEEDS: SYCL_EXT_ONEAPI_WORK_GROUP_SCRATCH_MEMORY, aspect-usm_device_allocations
#include "functions.h"
#include "../dpcpp_release.hpp"

#include <sycl/ext/oneapi/work_group_static.hpp>

#if HAS_FUNCTION_KERNELS
#define FUNCTION(property) SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((experimental::property))

template <int dims = 1> void store(int *to, int value, int factor = 1) {
  int id = sycl::ext::oneapi::this_work_item::get_nd_item<dims>().get_global_linear_id();
  to[id] = factor * (value + id);
}

template <class Slots> void store_through(Slots slots, int *to, int value) {
  auto group = sycl::ext::oneapi::this_work_item::get_work_group<1>();
  size_t own = group.get_local_linear_id(), other = group.get_local_linear_range() - 1 - own;
  slots[other] = value + other;
  sycl::group_barrier(group);
  store(to, slots[own] - own);
}

struct Target {
  char before;
  int *to;
  int value;
};
enum class Value : int16_t {};

FUNCTION(single_task_kernel) void as_single_task(int *to, int value) {
  for (int i = 0; i < FUNCTION_ITEMS; ++i)
    to[i] = value + i;
}
FUNCTION(nd_range_kernel<3>) void in_three_dimensions(int *to, int value) { store<3>(to, value); }
template <class Number, int factor>
FUNCTION(nd_range_kernel<1>)
void scaled(Number *to, Number value) {
  store(to, value, factor);
}
FUNCTION(nd_range_kernel<1>) void overloaded(Target target) { store(target.to, target.value); }
FUNCTION(nd_range_kernel<1>) void overloaded(int *to, Value value) {
  store(to, static_cast<int>(value));
}
FUNCTION(nd_range_kernel<1>) FUNCTION(work_group_size<8>) void in_eights(int *to, int value) {
  store(to, value);
}
FUNCTION(nd_range_kernel<1>) void by_scratch(int *to, int value) {
  store_through(static_cast<int *>(experimental::get_work_group_scratch_memory()), to, value);
}
FUNCTION(nd_range_kernel<1>)
void by_memory(int *to, experimental::work_group_memory<int[]> slots, int value) {
  store_through(slots, to, value);
}

template <auto *function> constexpr experimental::kernel_function_s<function> named;

// Calls `work` with the function, and with what gives its arguments in a command group.
template <class Work>
void with_function(function which, size_t group, int *to, int value, Work work) {
  auto plain = [=](sycl::handler *) { return std::tuple(to, value); };
  switch (which) {
  case AS_SINGLE_TASK:
    return work(named<as_single_task>, plain);
  case IN_THREE_DIMENSIONS:
    return work(named<in_three_dimensions>, plain);
  case TEMPLATE_OF_2:
    return work(named<scaled<int, 2>>, plain);
  case TEMPLATE_OF_3:
    return work(named<scaled<int, 3>>, plain);
  case OVERLOAD_ON_STRUCT:
    return work(named<static_cast<void (*)(Target)>(overloaded)>, [=](sycl::handler *) {
      return std::tuple(Target{1, to, value});
    });
  case OVERLOAD_ON_ENUM:
    return work(named<static_cast<void (*)(int *, Value)>(overloaded)>,
                [=](sycl::handler *) { return std::tuple(to, static_cast<Value>(value)); });
  case IN_GROUPS_OF_8:
    return work(named<in_eights>, plain);
  case BY_SCRATCH_MEMORY:
    return work(named<by_scratch>, plain);
  default:
    return work(named<by_memory>, [=](sycl::handler *handler) {
      if (!handler)
        t_throw(T_UNSUPPORTED, "work_group_memory needs a handler");
      return std::tuple(to, experimental::work_group_memory<int[]>(group, *handler), value);
    });
  }
}

template <auto *function> auto bundle_of(experimental::kernel_function_s<function>) {
  return experimental::get_kernel_bundle<function, sycl::bundle_state::executable>(
      t_sycl(t_context_current()));
}

template <auto *function, class Arguments>
void launch(sycl::queue &queue, experimental::kernel_function_s<function> name, function_route by,
            size_t group, Arguments arguments) {
  constexpr bool is_task = experimental::is_single_task_kernel_v<function>;
  auto range = [&] {
    if constexpr (experimental::is_nd_range_kernel_v<function, 3>)
      return sycl::nd_range<3>({2, 3, 4}, {1, 3, 2});
    else
      return sycl::nd_range<1>(FUNCTION_ITEMS, group);
  }();
  constexpr bool has_scratch =
      std::is_same_v<decltype(name), std::decay_t<decltype(named<by_scratch>)>>;
  auto enqueue = [&](auto &on, const auto &kernel, auto values) {
    std::apply(
        [&](auto &...each) {
          if constexpr (is_task)
            experimental::single_task(on, kernel, each...);
          else if constexpr (has_scratch)
            experimental::nd_launch(
                on,
                experimental::launch_config(
                    range, experimental::properties{experimental::work_group_scratch_size(
                               group * sizeof(int))}),
                kernel, each...);
          else
            experimental::nd_launch(on, range, kernel, each...);
        },
        values);
  };
  if (by == FUNCTION_ON_QUEUE)
    return enqueue(queue, name, arguments(nullptr));
  if (by == FUNCTION_ON_HANDLER)
    return (void)queue.submit(
        [&](sycl::handler &handler) { enqueue(handler, name, arguments(&handler)); });
  sycl::kernel kernel = bundle_of(name).template ext_oneapi_get_kernel<function>();
  if (by == KERNEL_ON_QUEUE)
    return enqueue(queue, kernel, arguments(nullptr));
  queue.submit([&](sycl::handler &handler) {
    auto values = arguments(&handler);
    if constexpr (has_scratch)
      return enqueue(handler, kernel, values);
    std::apply([&](auto &...each) { handler.set_args(each...); }, values);
    if constexpr (is_task)
      handler.single_task(kernel);
    else
      handler.parallel_for(range, kernel);
  });
}

template <auto *function> function_facts describe(experimental::kernel_function_s<function> name) {
  sycl::context &context = t_sycl(t_context_current());
  std::vector<sycl::kernel_id> all = sycl::get_kernel_ids();
  auto bundle = bundle_of(name);
  using sycl::info::kernel::num_args;
  return {std::count(all.begin(), all.end(), experimental::get_kernel_id<function>()) == 1,
          experimental::is_compatible<function>(t_sycl_device()),
          experimental::has_kernel_bundle<function, sycl::bundle_state::executable>(context),
          bundle.template ext_oneapi_has_kernel<function>(t_sycl_device()),
          bundle.template ext_oneapi_get_kernel<function>().template get_info<num_args>(),
          experimental::get_kernel_info<function, num_args>(context)};
}
#else
template <class... Any> void with_function(Any...) { release_lacks_call(); }
#endif

DEFINE_CALL(void, launch_function, t_queue queue, function which, function_route by, size_t group,
            int *to, int value) {
  with_function(which, group, to, value, [&](auto name, auto arguments) {
    launch(t_sycl(queue), name, by, group, arguments);
  });
}

DEFINE_CALL(function_facts, facts_of, function which) {
  function_facts facts{};
  with_function(which, 1, nullptr, 0, [&](auto name, auto) { facts = describe(name); });
  return facts;
}

static experimental::work_group_static<int16_t[5]> static_part;

struct LocalParts {
  sycl::local_accessor<int8_t> accessor;
  experimental::work_group_memory<int64_t[]> unbounded;
  experimental::work_group_memory<int8_t[3][3]> bounded;
  experimental::work_group_memory<int32_t> scalar;
  size_t count;
  local_errors *to;

  void operator()(sycl::nd_item<1> item) const {
    auto *group_local = sycl::ext::oneapi::group_local_memory<int64_t[3]>(item.get_group()).get();
    auto *scratch = static_cast<int32_t *>(experimental::get_work_group_scratch_memory());
    auto each_part = [&](auto work) {
      work(&accessor[0], count, to->local_accessor, 1);
      work(&unbounded[0], count, to->unbounded_memory, 2);
      work(&bounded[0][0], 9, to->bounded_memory, 3);
      work(&scalar, 1, to->scalar_memory, 4);
      work(&(*group_local)[0], 3, to->group_local, 5);
      work(&static_part[0], 5, to->work_group_static, 6);
      work(scratch, count, to->scratch, 7);
    };
    int base = 8 * item.get_group_linear_id();
    if (item.get_local_linear_id() == 1)
      each_part([&](auto *part, size_t size, uint32_t &, int mark) {
        for (size_t i = 0; i < size; ++i)
          part[i] = base + mark;
      });
    sycl::group_barrier(item.get_group());
    if (item.get_local_linear_id() == 0)
      each_part([&](auto *part, size_t size, uint32_t &errors, int mark) {
        uint32_t wrong = reinterpret_cast<uintptr_t>(part) % sizeof *part != 0;
        for (size_t i = 0; i < size; ++i)
          wrong += part[i] != base + mark;
        sycl::atomic_ref<uint32_t, sycl::memory_order::relaxed, sycl::memory_scope::device>(errors)
            .fetch_add(wrong);
      });
  }
};

DEFINE_CALL(t_event, use_local_parts, t_queue queue, size_t count, local_errors *to,
            t_after after) {
  sycl::event event = t_sycl(queue).submit([&](sycl::handler &handler) {
    t_sycl_depend(handler, after);
    experimental::properties scratch{
        experimental::work_group_scratch_size(count * sizeof(int32_t))};
    experimental::nd_launch(
        handler, experimental::launch_config(sycl::nd_range<1>(8, 4), scratch),
        LocalParts{{count, handler}, {count, handler}, {handler}, {handler}, count, to});
  });
  return t_keep(event, T_CMD_LAUNCH, queue);
}

struct RootReversal {
  int *through, *to;
  auto get(experimental::properties_tag) const {
    return experimental::properties{experimental::use_root_sync};
  }
  void operator()(sycl::nd_item<1> item) const {
    auto root = item.ext_oneapi_get_root_group();
    size_t id = root.get_local_linear_id();
    through[id] = id;
    sycl::group_barrier(root);
    to[id] = through[root.get_local_linear_range() - 1 - id];
  }
};

DEFINE_CALL(size_t, most_synchronized_groups, t_queue queue) {
#if DPCPP_2025_1
  return sycl::get_kernel_bundle<RootReversal, sycl::bundle_state::executable>(
             t_sycl(queue).get_context())
      .get_kernel<RootReversal>()
      .ext_oneapi_get_info<experimental::info::kernel_queue_specific::max_num_work_groups>(
          t_sycl(queue), sycl::range<1>(ROOT_LOCAL), 0);
#else
  release_lacks_call();
#endif
}

DEFINE_CALL(void, reverse_in_root_group, t_queue queue, size_t groups, int *through, int *to) {
  t_sycl(queue).parallel_for(sycl::nd_range<1>(groups * ROOT_LOCAL, ROOT_LOCAL),
                             RootReversal{through, to});
}
