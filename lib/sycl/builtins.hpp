// What a kernel's body may call, as listed in lib/device/language.h. The body's first parameter is
// syclit_item. These macros shadow names in SYCL's headers, so this file comes last.
#ifndef SYCLIT_SYCL_BUILTINS_HPP
#define SYCLIT_SYCL_BUILTINS_HPP

#include <sycl/sycl.hpp>

namespace syclit {

// Gives a sycl::item the names that a sycl::nd_item has for the same things.
template <int dims> struct RangeItem {
  sycl::item<dims> item;
  size_t get_global_id(int d) const { return item.get_id(d); }
  size_t get_global_range(int d) const { return item.get_range(d); }
  size_t get_global_linear_id() const { return item.get_linear_id(); }
  sycl::id<dims> get_offset() const { return item.get_offset(); }
};

struct SingleItem {
  static size_t get_global_id(int) { return 0; }
  static size_t get_global_range(int) { return 1; }
  static size_t get_global_linear_id() { return 0; }
  static sycl::id<1> get_offset() { return {}; }
};

template <class T> auto atomic(T &object) {
  using Plain = std::remove_volatile_t<T>;
  return sycl::atomic_ref<Plain, sycl::memory_order::relaxed, sycl::memory_scope::device>(
      const_cast<Plain &>(object));
}

template <class Atomic>
auto exchange_if(Atomic object, typename Atomic::value_type expected,
                 typename Atomic::value_type desired) {
  object.compare_exchange_strong(expected, desired);
  return expected;
}

} // namespace syclit

// A runtime must accept kernels that a device cannot run, as long as none is launched there.
#define HAS_FP64 1
#define HAS_ATOMIC64 1
#define HAS_GROUP_ALGORITHMS 1
#define HAS_SUB_GROUPS 1
#define HAS_REQUIRED_SUB_GROUPS 1

#define GLOBAL
#define LOCAL
#define LOCAL_PTR(type) syclit::Local<type>
#define FUNCTION static inline

#define global_id(d) syclit_item.get_global_id(d)
#define global_size(d) syclit_item.get_global_range(d)
#define global_offset(d) syclit_item.get_offset().get(d)
#define global_linear_id() syclit_item.get_global_linear_id()
#define local_id(d) syclit_item.get_local_id(d)
#define local_size(d) syclit_item.get_local_range(d)
#define local_linear_id() syclit_item.get_local_linear_id()
#define group_id(d) syclit_item.get_group(d)
#define group_count(d) syclit_item.get_group_range(d)
#define group_linear_id() syclit_item.get_group_linear_id()

#define fetch_add(at, value) syclit::atomic(*(at)).fetch_add(value)
#define fetch_sub(at, value) syclit::atomic(*(at)).fetch_sub(value)
#define fetch_min(at, value) syclit::atomic(*(at)).fetch_min(value)
#define fetch_max(at, value) syclit::atomic(*(at)).fetch_max(value)
#define fetch_and(at, value) syclit::atomic(*(at)).fetch_and(value)
#define fetch_or(at, value) syclit::atomic(*(at)).fetch_or(value)
#define fetch_xor(at, value) syclit::atomic(*(at)).fetch_xor(value)
#define fetch_set(at, value) syclit::atomic(*(at)).exchange(value)
#define compare_swap(at, expected, desired)                                                        \
  syclit::exchange_if(syclit::atomic(*(at)), expected, desired)

#define SYCLIT_GROUP syclit_item.get_group()
#define SYCLIT_SUB_GROUP syclit_item.get_sub_group()
#define SYCLIT_OVER(algorithm, group, op, x)                                                       \
  sycl::algorithm##_over_group(group, x, sycl::op<std::decay_t<decltype(x)>>())

#define group_barrier() sycl::group_barrier(SYCLIT_GROUP)
#define group_reduce(op, x) SYCLIT_OVER(reduce, SYCLIT_GROUP, op, x)
#define group_scan_inclusive(op, x) SYCLIT_OVER(inclusive_scan, SYCLIT_GROUP, op, x)
#define group_scan_exclusive(op, x) SYCLIT_OVER(exclusive_scan, SYCLIT_GROUP, op, x)
#define group_broadcast(x, id) sycl::group_broadcast(SYCLIT_GROUP, x, static_cast<size_t>(id))
#define group_any(condition) sycl::any_of_group(SYCLIT_GROUP, static_cast<bool>(condition))
#define group_all(condition) sycl::all_of_group(SYCLIT_GROUP, static_cast<bool>(condition))

#define sub_group_id() SYCLIT_SUB_GROUP.get_group_linear_id()
#define sub_group_count() SYCLIT_SUB_GROUP.get_group_linear_range()
#define sub_group_local_id() SYCLIT_SUB_GROUP.get_local_linear_id()
#define sub_group_size() SYCLIT_SUB_GROUP.get_local_linear_range()
#define sub_group_max_size() static_cast<uint32_t>(SYCLIT_SUB_GROUP.get_max_local_range()[0])
#define sub_group_sync() (sycl::group_barrier)(SYCLIT_SUB_GROUP)
#define sub_group_pick(x, id)                                                                      \
  (sycl::group_broadcast)(SYCLIT_SUB_GROUP, x, static_cast<uint32_t>(id))
#define sub_group_reduce(op, x) SYCLIT_OVER(reduce, SYCLIT_SUB_GROUP, op, x)
#define sub_group_scan_inclusive(op, x) SYCLIT_OVER(inclusive_scan, SYCLIT_SUB_GROUP, op, x)
#define sub_group_scan_exclusive(op, x) SYCLIT_OVER(exclusive_scan, SYCLIT_SUB_GROUP, op, x)

#define exp_f(x) sycl::exp(static_cast<float>(x))

#endif
