#include "algorithms.h"

inline sycl::nd_range<2> one_group() { return {{ROWS, COLUMNS}, {ROWS, COLUMNS}}; }

template <class Group> void joint(Group group, joint_work &work, size_t own) {
  const int *first = work.input, *last = first + work.count;
  auto from = [&](const int *output) { return work.in_place ? output : first; };
  auto is_negative = [](int value) { return value < 0; };
  auto &given = work.items[own];
  given.sum = sycl::joint_reduce(group, first, last, int(INIT), sycl::plus<>());
  given.highest = sycl::joint_reduce(group, first, last, 0, sycl::maximum<>());
  given.any_negative = sycl::joint_any_of(group, first, last, is_negative);
  given.all_negative = sycl::joint_all_of(group, first, last, is_negative);
  given.none_negative = sycl::joint_none_of(group, first, last, is_negative);
  int *end =
      sycl::joint_exclusive_scan(group, from(work.exclusive), from(work.exclusive) + work.count,
                                 work.exclusive, int(INIT), sycl::plus<>());
  given.scanned = int(end - work.exclusive);
  sycl::joint_inclusive_scan(group, from(work.inclusive), from(work.inclusive) + work.count,
                             work.inclusive, sycl::plus<>());
  sycl::joint_exclusive_scan(group, from(work.lowest_so_far), from(work.lowest_so_far) + work.count,
                             work.lowest_so_far, sycl::minimum<>());
  sycl::joint_inclusive_scan(group, first, last, work.wide_sums, sycl::plus<>(), (long long)INIT);
}

DEFINE_CALL(void, run_joint, t_queue queue, joint_work *work) {
  auto kernel = [=](sycl::nd_item<2> item) {
    if (!work->by_sub_group)
      joint(item.get_group(), *work, item.get_local_linear_id());
    else if (item.get_sub_group().get_group_linear_id() == 0)
      joint(item.get_sub_group(), *work, item.get_sub_group().get_local_linear_id());
  };
  t_sycl(queue).parallel_for(one_group(), kernel).wait_and_throw();
}

DEFINE_CALL(void, run_exchanges, t_queue queue, exchange *items) {
  auto kernel = [=](sycl::nd_item<2> item) {
    const sycl::group<2> group = item.get_group();
    const sycl::sub_group near = item.get_sub_group();
    exchange &own = items[group.get_local_linear_id()];
    const int value = 7 * int(item.get_local_id(0) * COLUMNS + item.get_local_id(1)) + 1;
    const parcel whole{int8_t(value), int64_t(value) << 32 | value, int16_t(value)};
    own.sub_group = int(near.get_group_linear_id());
    own.place = int(near.get_local_linear_id());
    own.size = int(near.get_local_linear_range());
    own.left = sycl::shift_group_left(near, whole.wide, 2);
    own.right = sycl::shift_group_right(near, whole);
    const sycl::int3 permuted = sycl::permute_group_by_xor(near, sycl::int3(value), 5);
    own.selected = sycl::select_from_group(near, whole.tag, own.size - 1 - own.place);
    own.broadcast = sycl::group_broadcast(group, whole, sycl::id<2>(1, 2));
    own.scanned = sycl::exclusive_scan_over_group(group, value, int(INIT), sycl::plus<>());
    own.highest_before = sycl::exclusive_scan_over_group(group, float(value), sycl::maximum<>());
    const sycl::int2 sums = sycl::reduce_over_group(group, sycl::int2(value, 1), sycl::plus<>());
    for (int i = 0; i < 3; ++i)
      own.permuted[i] = permuted[i];
    for (int i = 0; i < 2; ++i)
      own.sums[i] = sums[i];
  };
  t_sycl(queue).parallel_for(one_group(), kernel).wait_and_throw();
}
