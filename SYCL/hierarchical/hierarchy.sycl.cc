#include "hierarchy.h"

struct Hierarchical {
  group_record *records;
  hierarchy shape;

  void operator()(sycl::group<2> group) const {
    group_record &record = records[group.get_group_linear_id()];
    int tokens[MOST_ITEMS]; // In local memory, like all that follows.
    int base = 100 * int(group.get_group_linear_id()) + 1, sum = 0;
    const bool is_flexible = shape.logical[0] != 0;
    const sycl::range<2> logical =
        is_flexible ? sycl::range<2>(shape.logical[0], shape.logical[1]) : group.get_local_range();
    const int count = int(logical.size());
    sycl::private_memory<size_t, 2> own(group);
    ++record.runs;

    group.parallel_for_work_item(
        [&](sycl::h_item<2> item) { own(item) = item.get_physical_local().get_linear_id(); });
    group.parallel_for_work_item(logical, [&](sycl::h_item<2> item) {
      size_t i = item.get_logical_local().get_linear_id();
      tokens[i] = base + int(i);
      auto &seen = record.items[i];
      ++seen.visits;
      seen.kept = own(item) == item.get_physical_local().get_linear_id();
      for (int d = 0; d < 2; ++d) {
        seen.global[d] = item.get_global_id(d);
        seen.physical[d] = item.get_physical_local_id(d);
        seen.logical_range[d] = item.get_logical_local_range(d);
      }
    });

    for (int i = 0; i < count; ++i)
      sum += tokens[i];
    group.parallel_for_work_item(logical, [&](sycl::h_item<2> item) {
      size_t i = item.get_logical_local().get_linear_id();
      record.items[i].neighbour = tokens[(i + 1) % count];
      if (i + 1 == size_t(count))
        record.sum = sum;
    });
    for (int d = 0; d < 2; ++d)
      record.physical[d] = group.get_local_range(d);
  }
};

DEFINE_CALL(void, run_hierarchy, t_queue queue, hierarchy shape, group_record *records) {
  auto group = [&](sycl::handler &handler) {
    sycl::range<2> groups(shape.groups[0], shape.groups[1]);
    if (shape.physical[0])
      handler.parallel_for_work_group(groups, sycl::range<2>(shape.physical[0], shape.physical[1]),
                                      Hierarchical{records, shape});
    else
      handler.parallel_for_work_group(groups, Hierarchical{records, shape});
  };
  t_sycl(queue).submit(group).wait_and_throw();
}
