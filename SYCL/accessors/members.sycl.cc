#include "members.h"

#include <numeric>

using sycl::access_mode, sycl::id, sycl::range;
using sycl::access::address_space, sycl::access::decorated;

// 4 rows of 5, in which each element is its own linear index.
struct Grid {
  int values[20];
  sycl::buffer<int, 2> buffer;
  Grid() : buffer((std::iota(values, values + 20, 0), values), range<2>(4, 5)) {}
};

// `box` has 2 rows of 3 from (1, 2): 7 8 9, 12 13 14.
template <class Accessor> void note_box(facts *found, const Accessor &box) {
  FACT(6, box.size());
  FACT(24, box.byte_size());
  HOLDS(!box.empty() && box.max_size() >= 6);
  FACT(23, digits<2>(box.get_range()));
  FACT(12, digits<2>(box.get_offset()));
  FACT(13, box[id<2>(1, 1)]);
  FACT(9, box[0][2]);
  FACT(6, box.end() - box.begin());
  FACT(-6, box.cbegin() - box.cend());
  FACT(12, box.begin()[3]);
  FACT(9, *(box.cend() - 4));
  FACT(13, *(4 + box.begin()));
  FACT(8, *(box.end() + -5));
  FACT(14, *box.rbegin());
  FACT(7, *(box.crend() - 1));
  auto at = box.begin();
  FACT(7, *at++);
  FACT(12, *(at += 2));
  FACT(9, *--at);
  FACT(7, *(at -= 2));
  HOLDS(at == box.begin() && at < box.end() && box.end() >= at && !(at > at));
}

DEFINE_CALL(void, note_host_accessors, facts *found, t_queue) {
  Grid grid;
  int seven = 7;
  sycl::buffer<int> single(&seven, 1);
  sycl::host_accessor box(grid.buffer, range<2>(2, 3), id<2>(1, 2), sycl::read_write);
  note_box(found, box);
  FACT(0, *box.get_pointer());
  const sycl::host_accessor<const int, 2, access_mode::read> reader = box;
  FACT(7, *reader.begin());
  FACT(12, digits<2>(reader.get_offset()));
  sycl::host_accessor<int, 2> none, copy = box;
  HOLDS(none.empty() && none.size() == 0 && none.begin() == none.end());
  HOLDS(copy == box && copy != none);
  HOLDS(std::hash<decltype(box)>()(box) == std::hash<decltype(box)>()(copy));
  FACT(60, (none.swap(copy), 10 * none.size() + copy.size()));

  const sycl::host_accessor<int, 0> scalar(single);
  FACT(7, int(scalar));
  FACT(8, (scalar = 8, *scalar.begin()));
  FACT(1, scalar.size());

  sycl::buffer<int> other(4);
  sycl::host_accessor fresh(other, sycl::write_only, sycl::no_init);
  HOLDS(fresh.has_property<sycl::property::no_init>());
  THROWS(invalid, box.get_property<sycl::property::no_init>());
  sycl::accessor<int> placeholder(other), unbound;
  HOLDS(placeholder.is_placeholder() && !unbound.is_placeholder());
}

template <class Pointer> void note_pointer(facts *found, Pointer start) {
  Pointer at = start, none;
  FACT(3, at[3]);
  FACT(0, *at++);
  FACT(6, *(at += 5));
  FACT(5, *--at);
  FACT(1, *(at - 4));
  HOLDS(start < at && at >= start && at != start && at != nullptr);
  HOLDS(none == nullptr && none.get() == nullptr);
  HOLDS(at.get_raw() == start.get_raw() + 5);
  const sycl::multi_ptr<void, address_space::global_space, decorated::no> untyped = at;
  FACT(5, *static_cast<Pointer>(untyped));
  const sycl::multi_ptr<const int, address_space::global_space, decorated::yes> read_only =
      sycl::decorated_global_ptr<int>(at);
  FACT(5, *read_only);
  FACT(5, *sycl::address_space_cast<address_space::global_space, decorated::no>(at.get_raw()));
  FACT(5, *sycl::address_space_cast<address_space::generic_space, decorated::no>(at.get_raw()));
  FACT(5, (at.prefetch(4), *at));
}

DEFINE_CALL(void, note_kernel_accessors, facts *found, t_queue queue) {
  Grid grid;
  int seven = 7;
  {
    sycl::buffer<int> single(&seven, 1);
    t_sycl(queue).submit([&](sycl::handler &handler) {
      sycl::accessor box(grid.buffer, handler, range<2>(2, 3), id<2>(1, 2), sycl::read_write);
      sycl::accessor<const int, 2, access_mode::read> reader = box;
      sycl::accessor<int, 0> scalar(single, handler);
      sycl::accessor<int> none;
      HOLDS(!box.is_placeholder());
      handler.single_task([=] {
        note_box(found, box);
        note_pointer(found, box.get_multi_ptr<decorated::no>());
        FACT(0, *sycl::raw_global_ptr<int>(box));
        FACT(14, reader[1][2]);
        FACT(7, int(scalar));
        scalar = 8;
        HOLDS(none.empty() && none.begin() == none.end());
      });
    });
    t_sycl(queue).wait_and_throw();
  }
  FACT(8, seven);
}

struct alignas(32) Aligned {
  int value;
};

// Item 0 notes what the four items of its group left.
DEFINE_CALL(void, note_local_accessors, facts *found, t_queue queue) {
  Grid grid;
  t_sycl(queue).submit([&](sycl::handler &handler) {
    sycl::accessor all(grid.buffer, handler, sycl::read_write);
    sycl::local_accessor<char> odd(3, handler);
    sycl::local_accessor<Aligned, 0> scalar(handler);
    sycl::local_accessor<int> none(0, handler), copied(4, handler), unbound;
    sycl::local_accessor<int, 3> cube(range<3>(2, 3, 4), handler);
    HOLDS(cube.byte_size() == 96 && unbound.empty());
    handler.parallel_for(sycl::nd_range<1>(4, 4), [=](sycl::nd_item<1> item) {
      const int own = int(item.get_local_id(0));
      const sycl::group<1> group = item.get_group();
      for (int i = 0; i < 6; ++i)
        cube[i / 3][i % 3][own] = 4 * i + own;
      if (own < 3)
        odd[own] = char(own + 1);
      else
        scalar = Aligned{9};
      auto global = all.get_multi_ptr<decorated::yes>();
      auto local = copied.get_multi_ptr<decorated::yes>();
      group.wait_for(group.async_work_group_copy(local, global + 1, 4, 2));
      item.async_work_group_copy(global + 10, local, 4).wait();
      sycl::group_barrier(group);
      if (own != 0)
        return;
      const Aligned &aligned = scalar;
      const sycl::local_accessor<const int, 3> reader = cube;
      FACT(123, digits<3>(odd));
      FACT(9, aligned.value);
      FACT(0, reinterpret_cast<uintptr_t>(&aligned) % alignof(Aligned));
      FACT(234, digits<3>(cube.get_range()));
      FACT(18, cube[id<3>(1, 1, 2)]);
      FACT(17, cube.begin()[17]);
      FACT(23, *cube.rbegin());
      FACT(24, reader.end() - reader.begin());
      FACT(5, sycl::raw_local_ptr<int>(cube)[5]);
      HOLDS(none.empty() && none.begin() == none.end() && unbound.size() == 0);
      FACT(1357, digits<4>(copied));
      FACT(1357, digits<4>(global + 10));
      FACT(3, *sycl::address_space_cast<address_space::local_space, decorated::no>(&copied[1]));
    });
  });
  t_sycl(queue).wait_and_throw();
}
