// The members of queue and event that the portable API has no word for.
#include <algorithm>
#include <syclit/sycl.h>

DEFINE_CALL(void, t_finish_only, t_queue queue) { t_sycl(queue).wait(); }

DEFINE_CALL(void, t_throw_asynchronous, t_queue queue) { t_sycl(queue).throw_asynchronous(); }

DEFINE_CALL(bool, t_queue_is_empty, [[maybe_unused]] t_queue queue) {
#ifdef SYCL_EXT_ONEAPI_QUEUE_EMPTY
  return t_sycl(queue).ext_oneapi_empty();
#else
  t_throw(T_UNSUPPORTED, "asking whether a queue is empty");
#endif
}

DEFINE_CALL(void, t_queue_prod, [[maybe_unused]] t_queue queue) {
#ifdef SYCL_EXT_ONEAPI_PROD
  t_sycl(queue).ext_oneapi_prod();
#else
  t_throw(T_UNSUPPORTED, "prodding a queue");
#endif
}

DEFINE_CALL(t_event, t_event_default, void) { return t_keep(sycl::event(), T_CMD_MARKER); }

DEFINE_CALL(void, t_wait_only, t_after events) {
  if (events.count == 1)
    t_sycl(events.events[0]).wait();
  else
    sycl::event::wait(t_sycl(events));
}

DEFINE_CALL(bool, t_event_waits_for, t_event event, t_event other) {
  std::vector<sycl::event> list = t_sycl(event).get_wait_list();
  return std::find(list.begin(), list.end(), t_sycl(other)) != list.end();
}

DEFINE_CALL(t_event, t_barrier_group, [[maybe_unused]] t_queue queue,
            [[maybe_unused]] const t_after *list, [[maybe_unused]] t_after after) {
#ifdef SYCL_EXT_ONEAPI_ENQUEUE_BARRIER
  auto group = [&](sycl::handler &handler) {
    t_sycl_depend(handler, after);
    if (list)
      handler.ext_oneapi_barrier(t_sycl(*list));
    else
      handler.ext_oneapi_barrier();
  };
  return t_keep(t_sycl(queue).submit(group), T_CMD_BARRIER, queue);
#else
  t_throw(T_UNSUPPORTED, "barriers");
#endif
}

// Function objects, so that the overloads of one shortcut share a kernel.
struct Advance {
  unsigned *data;
  size_t count;
  int value;
  void at(size_t i) const { data[i] = 3 * data[i] + value + i; }
};

struct AdvanceAll : Advance {
  void operator()() const {
    for (size_t i = 0; i < count; ++i)
      at(i);
  }
};
struct AdvanceItem : Advance {
  void operator()(sycl::item<1> item) const { at(item[0]); }
};
struct AdvanceNdItem : Advance {
  void operator()(sycl::nd_item<1> item) const { at(item.get_global_id(0)); }
};

template <class... After>
sycl::event submit_advance(sycl::queue &queue, t_kernel_form form, Advance data,
                           const After &...after) {
  sycl::range<1> range(data.count);
  if (form == T_SINGLE_TASK)
    return queue.single_task(after..., AdvanceAll{data});
  if (form == T_OVER_RANGE)
    return queue.parallel_for(range, after..., AdvanceItem{data});
  return queue.parallel_for(sycl::nd_range<1>(range, 1), after..., AdvanceNdItem{data});
}

DEFINE_CALL(t_event, t_kernel_shortcut, t_queue queue, t_kernel_form form, t_mem mem, int value,
            t_after after) {
  sycl::queue &to = t_sycl(queue);
  Advance data{static_cast<unsigned *>(t_pointer(mem)), mem.size / sizeof(int), value};
  return t_keep(after.count == 0   ? submit_advance(to, form, data)
                : after.count == 1 ? submit_advance(to, form, data, t_sycl(after.events[0]))
                                   : submit_advance(to, form, data, t_sycl(after)),
                T_CMD_LAUNCH, queue);
}
