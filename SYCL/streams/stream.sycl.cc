#include "stream.h"

inline auto multi_ptr_at(long long address) {
  using sycl::access::address_space, sycl::access::decorated;
  return sycl::address_space_cast<address_space::generic_space, decorated::no>((int *)address);
}

// A manipulator holds for its statement, which these tokens make up by chaining the references.
[[gnu::noinline]] const sycl::stream *put(const sycl::stream *out, token next) {
  const long long number = next.number;
  const float real = next.real;
  switch (next.kind) {
#define PUT(name, ...)                                                                             \
  case name:                                                                                       \
    return &(*out << __VA_ARGS__);
    TOKENS(PUT)
  default:
    return out;
  }
}

DEFINE_CALL(t_event, print_tokens, t_queue queue, printing what, t_after after) {
  auto group = [&](sycl::handler &handler) {
    t_sycl_depend(handler, after);
    sycl::stream first(what.total_bytes, what.item_bytes, handler), second(256, 32, handler);
    if (first.size() != what.total_bytes || first.get_work_item_buffer_size() != what.item_bytes)
      t_throw(T_ERR_RUNTIME, "the stream's sizes are not those that it was given");
    handler.parallel_for(what.items, [=](sycl::item<1> item) {
      const sycl::stream *out = &first;
      for (token next : what.tokens) {
        if (next.kind == END)
          break;
        if (next.kind == OWN_ID)
          next = {INT, (long long)item.get_id(0), 0};
        out = next.kind == OTHER_STREAM ? &second : put(out, next);
      }
    });
  };
  return t_keep(t_sycl(queue).submit(group), T_CMD_LAUNCH, queue);
}

DEFINE_CALL(void, print_optional_types, t_queue queue, double value) {
  t_sycl(queue).submit([&](sycl::handler &handler) {
    sycl::stream out(256, 128, handler);
    handler.single_task([=, half = sycl::half(float(value))] { out << half << ' ' << value; });
  });
}

DEFINE_CALL(void, print_index, t_queue queue, index_type type) {
  const sycl::range<2> all(6, 10), local(2, 5);
  const sycl::id<2> last(5, 9);
  t_sycl(queue).submit([&](sycl::handler &handler) {
    sycl::stream out(1024, 1024, handler);
    if (type == ITEM)
      return handler.parallel_for(all, [=](sycl::item<2> item) {
        if (item.get_id() == last)
          out << item;
      });
    if (type == H_ITEM)
      return handler.parallel_for_work_group(all / local, local, [=](sycl::group<2> group) {
        group.parallel_for_work_item([&](sycl::h_item<2> item) {
          if (item.get_global_id() == last)
            out << item;
        });
      });
    handler.parallel_for(sycl::nd_range<2>(all, local), [=](sycl::nd_item<2> item) {
      if (item.get_global_id() == last)
        type == GROUP ? out << item.get_group() : out << item;
    });
  });
}
