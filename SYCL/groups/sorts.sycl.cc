// NEEDS: SYCL_EXT_ONEAPI_GROUP_SORT >= 2
#include "sorts.h"

#include <sycl/ext/oneapi/experimental/group_sort.hpp>

namespace oneapi = sycl::ext::oneapi::experimental;

DEFINE_CALL(void, sort_keys, t_queue queue, sorter how, int *keys, int *values, size_t count) {
  using Descending = oneapi::default_sorters::joint_sorter<std::greater<>>;
  using Radix = oneapi::radix_sorters::joint_sorter<float>;
  using OverGroup = oneapi::default_sorters::group_sorter<int>;
  using Pairs = oneapi::default_sorters::group_key_value_sorter<int, int>;
  constexpr auto scope = sycl::memory_scope::work_group;
  const size_t needs[] = {
      Descending::memory_required<int>(scope, count), Radix::memory_required(scope, count),
      OverGroup::memory_required(scope, count), Pairs::memory_required(scope, count)};
  const size_t bytes = needs[how], guard = 1024;
  auto group = [&](sycl::handler &handler) {
    sycl::local_accessor<std::byte> room(bytes + guard, handler);
    sycl::local_accessor<float> halves(count + 1, handler);
    handler.parallel_for(
        sycl::nd_range<1>(SORTING_ITEMS, SORTING_ITEMS), [=](sycl::nd_item<1> item) {
          const sycl::group<1> all = item.get_group();
          const size_t own = item.get_local_id(0);
          const sycl::span<std::byte> scratch(&room[0], bytes);
          for (size_t i = own; i < guard; i += SORTING_ITEMS)
            room[bytes + i] = std::byte{0xa5};
          for (size_t i = own; i < count; i += SORTING_ITEMS)
            halves[i] = 0.5F * float(keys[i]);
          sycl::group_barrier(all);
          if (how == JOINT_DESCENDING)
            oneapi::joint_sort(all, keys, keys + count, Descending(scratch));
          else if (how == JOINT_RADIX)
            oneapi::joint_sort(all, &halves[0], &halves[0] + count, Radix(scratch));
          else if (how == OVER_GROUP)
            keys[own] = oneapi::sort_over_group(all, keys[own], OverGroup(scratch));
          else
            std::tie(keys[own], values[own]) =
                oneapi::sort_key_value_over_group(all, keys[own], values[own], Pairs(scratch));
          sycl::group_barrier(all);
          for (size_t i = own; i < count && how == JOINT_RADIX; i += SORTING_ITEMS)
            keys[i] = int(2 * halves[i]);
          for (size_t i = 0; i < guard && own == 0; ++i)
            values[count] += room[bytes + i] != std::byte{0xa5};
        });
  };
  t_sycl(queue).submit(group).wait_and_throw();
}
