// NEEDS: SYCL_EXT_ONEAPI_KERNEL_PROPERTIES, aspect-usm_device_allocations
#include "launches.h"
#include "../dpcpp_release.hpp"
#include "../kernel_attribute.hpp"

struct Probe {
  seen *to;

  void operator()() const {
    sycl::atomic_ref<uint32_t, sycl::memory_order::relaxed, sycl::memory_scope::device>(
        to->items)++;
  }
  void operator()(sycl::item<1>) const { (*this)(); }
  template <int dims> void operator()(sycl::nd_item<dims> item) const {
    (*this)();
    if (item.get_global_linear_id() != 0)
      return;
    for (int d = 0; d < dims; ++d)
      to->group[d] = item.get_local_range(d);
    to->sub_group = item.get_sub_group().get_max_local_range()[0];
  }
  template <class Item, class Sum> void operator()(Item item, Sum &sum) const {
    (*this)(item);
    sum += 1U;
  }
  void operator()(sycl::group<1> group) const {
    if (group.get_group_linear_id() == 0)
      to->group[0] = group.get_local_range(0);
    group.parallel_for_work_item([&](sycl::h_item<1>) { (*this)(); });
  }
};

// `id` makes each kernel a type of its own.
template <int id, class... Item> struct Bare {
  Probe probe;
  template <class... Sum> void operator()(Item... item, Sum &...sum) const {
    probe(item..., sum...);
  }
};
template <int which, int id, class... Item> struct Attributed;
#define WITH_ATTRIBUTE(which, attribute)                                                           \
  template <int id, class... Item> struct Attributed<which, id, Item...> {                         \
    Probe probe;                                                                                   \
    template <class... Sum>                                                                        \
    KERNEL_ATTRIBUTE(attribute)                                                                    \
    void operator()(Item... item, Sum &...sum) const {                                             \
      probe(item..., sum...);                                                                      \
    }                                                                                              \
  };
WITH_ATTRIBUTE(GROUP_8, reqd_work_group_size(8))
WITH_ATTRIBUTE(GROUP_24, reqd_work_group_size(24))
WITH_ATTRIBUTE(SUB_GROUP_3, reqd_sub_group_size(3))
WITH_ATTRIBUTE(HAS_CUSTOM, device_has(sycl::aspect::custom))

template <int which> auto list_of();
#define WITH_LIST(which, ...)                                                                      \
  template <> auto list_of<which>() {                                                              \
    using namespace experimental;                                                                  \
    return properties{__VA_ARGS__};                                                                \
  }
WITH_LIST(GROUP_8, work_group_size<8>)
WITH_LIST(GROUP_24, work_group_size<24>)
WITH_LIST(GROUP_2_3_4, work_group_size<2, 3, 4>)
WITH_LIST(GROUP_8_AND_CACHE, work_group_size<8>,
          sycl::ext::intel::experimental::cache_config{sycl::ext::intel::experimental::large_slm})
WITH_LIST(GROUP_HUGE, work_group_size<262144>)
WITH_LIST(HINT_8, work_group_size_hint<8>)
WITH_LIST(SUB_GROUP_32, sub_group_size<32>)
WITH_LIST(SUB_GROUP_3, sub_group_size<3>)
WITH_LIST(HAS_USM, device_has<sycl::aspect::usm_device_allocations>)
WITH_LIST(HAS_CUSTOM, device_has<sycl::aspect::usm_device_allocations, sycl::aspect::custom>)

// Not derived from Bare: DPC++ 2025.3 crashes as it compiles a hierarchy's inherited operator.
template <int which, int id, class... Item> struct Embedding {
  Probe probe;
  template <class... Sum> void operator()(Item... item, Sum &...sum) const {
    probe(item..., sum...);
  }
  auto get(experimental::properties_tag) const { return list_of<which>(); }
};

template <int which, int by, int kind> struct Launcher {
  static constexpr int dims = which == GROUP_2_3_4 ? 3 : 1, id = which * 100 + by * 10 + kind;
  static constexpr bool is_grouped = kind == ND || kind == ND_REDUCTION_FORM;
  static constexpr bool reduces = kind == ND_REDUCTION_FORM || kind == FLAT_REDUCTION_FORM;

  template <class... Item>
  using Taking = std::conditional_t<
      by == ATTRIBUTE, Attributed<which, id, Item...>,
      std::conditional_t<by == FUNCTOR, Embedding<which, id, Item...>, Bare<id, Item...>>>;
  using Item =
      std::conditional_t<is_grouped, sycl::nd_item<dims>,
                         std::conditional_t<kind == HIERARCHY, sycl::group<1>, sycl::item<1>>>;
  using Kernel = std::conditional_t<kind == TASK, Taking<>, Taking<Item>>;

  t_shape shape;
  seen *to;

  Kernel functor() const { return {Probe{to}}; }
  auto sum() const { return sycl::reduction(&to->reduced, sycl::plus<>()); }
  auto range() const {
    if constexpr (dims == 3)
      return sycl::nd_range<3>({shape.global[0], shape.global[1], shape.global[2]},
                               {shape.local[0], shape.local[1], shape.local[2]});
    else if constexpr (is_grouped)
      return sycl::nd_range<1>(shape.global[0], shape.local[0]);
    else
      return sycl::range<1>(shape.global[0]);
  }

  // `on` is a handler or a queue. `extra` is a shortcut's events, and then the properties.
  template <class On, class... Extra> void call(On &on, const Extra &...extra) const {
    if constexpr (kind == TASK)
      on.single_task(extra..., functor());
    else if constexpr (kind == HIERARCHY)
      on.parallel_for_work_group(sycl::range(shape.global[0] / shape.local[0]),
                                 sycl::range(shape.local[0]), extra..., functor());
    else if constexpr (reduces)
      on.parallel_for(range(), extra..., sum(), functor());
    else
      on.parallel_for(range(), extra..., functor());
  }
  template <class On, class... After> void member(On &on, const After &...after) const {
    if constexpr (by == ARGUMENT)
      call(on, after..., list_of<which>());
    else
      call(on, after...);
  }

#ifdef SYCL_EXT_ONEAPI_ENQUEUE_FUNCTIONS
  template <class Range> void function(sycl::queue &queue, Range range) const {
    if constexpr (kind == TASK)
      experimental::single_task(queue, functor());
    else if constexpr (kind == ND_REDUCTION_FORM)
      experimental::nd_launch(queue, range, functor(), sum());
    else if constexpr (kind == ND)
      experimental::nd_launch(queue, range, functor());
    else
      experimental::parallel_for(queue, range, functor());
  }
#endif

  static auto bundle(const sycl::context &context) {
    return sycl::get_kernel_bundle<Kernel, sycl::bundle_state::executable>(context);
  }

  bool launch(sycl::queue &queue, route way) const {
    if (way == BY_HANDLER || (way == BY_BUNDLE && kind == ND)) {
      queue.submit([&](sycl::handler &handler) {
        if constexpr (kind == ND)
          if (way == BY_BUNDLE)
            handler.use_kernel_bundle(bundle(queue.get_context()));
        member(handler);
      });
      return true;
    }
    if constexpr (kind != HIERARCHY) {
      if (way == BY_SHORTCUT)
        return member(queue), true;
      if (way == BY_SHORTCUT_AFTER_EVENT)
        return member(queue, sycl::event()), true;
      if (way == BY_SHORTCUT_AFTER_EVENTS)
        return member(queue, std::vector<sycl::event>(2)), true;
    }
#ifdef SYCL_EXT_ONEAPI_ENQUEUE_FUNCTIONS
    if constexpr (kind != HIERARCHY && kind != FLAT_REDUCTION_FORM && by != ARGUMENT) {
      if (way == BY_FUNCTION)
        return function(queue, range()), true;
      if constexpr (kind != TASK)
        if (way == BY_FUNCTION_WITH_CONFIG)
          return function(queue, experimental::launch_config(range())), true;
    }
#endif
    return false;
  }
};

template <int which, int by, int kind, class Work> bool visit_if(kernel wanted, Work work) {

  if (wanted.property == which && wanted.carrier == by && wanted.form == kind)
    return work(Launcher<which, by, kind>{}), true;
  return false;
}

template <class Work> void visit(kernel wanted, Work work) {
#define VISIT(...) visit_if<__VA_ARGS__>(wanted, work) ||
  if (!(KERNELS(VISIT) false))
    t_throw(T_ERR_INVALID, "KERNELS does not list this kernel");
}

DEFINE_CALL(bool, launch_kernel, t_queue queue, kernel which, route by, t_shape shape, seen *to) {
  bool launched = false;
  visit(which, [&](auto any) { launched = decltype(any){shape, to}.launch(t_sycl(queue), by); });
  return launched;
}

sycl::kernel_id id_of(kernel which) {
  std::optional<sycl::kernel_id> id;
  visit(which, [&](auto any) {
    if constexpr (decltype(any)::is_grouped && !decltype(any)::reduces)
      id = sycl::get_kernel_id<typename decltype(any)::Kernel>();
  });
  if (!id)
    t_throw(T_ERR_INVALID, "only a kernel of the form ND has a name");
  return *id;
}

DEFINE_CALL(bool, is_compatible, kernel which) {
  return sycl::is_compatible({id_of(which)}, t_sycl_device());
}

DEFINE_CALL(t_kernel_info, query_kernel, kernel which) {
  using namespace sycl::info::kernel_device_specific;
  sycl::kernel built = sycl::get_kernel_bundle<sycl::bundle_state::executable>(
                           t_sycl(t_context_current()), {id_of(which)})
                           .get_kernel(id_of(which));
  t_kernel_info info{};
  for (int d = 0; d < 3; ++d)
    info.required_group[d] = built.get_info<compile_work_group_size>(t_sycl_device())[d];
  info.required_sub_group = built.get_info<compile_sub_group_size>(t_sycl_device());
  return info;
}

DEFINE_CALL(bool, device_is_custom) { return t_sycl_device().has(sycl::aspect::custom); }
