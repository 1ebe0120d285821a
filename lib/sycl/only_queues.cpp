// Async handlers, and the members of queue and event that the portable API has no word for.
#include "only.hpp"

#include <algorithm>

namespace syclit {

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

namespace {

int value_of(const std::exception_ptr &error) {
  try {
    std::rethrow_exception(error);
  } catch (const Thrown &thrown) {
    return thrown.code() == sycl::errc::accessor ? thrown.value : -1;
  } catch (int value) {
    return value;
  } catch (...) {
    return -1;
  }
}

sycl::async_handler handler_for(t_async_log *log) {
  return [log](const sycl::exception_list &errors) {
    static std::mutex mutex;
    std::lock_guard lock(mutex);
    for (const std::exception_ptr &error : errors)
      if (size_t index = log->count++; index < std::size(log->values))
        log->values[index] = value_of(error);
  };
}

void context_logged(void *handle, t_async_log *log, void **context) {
  const auto &device = as<sycl::device>(handle);
  *context = new Context{sycl::context(device, handler_for(log)), device};
}

void queue_logged(void *handle, unsigned flags, t_async_log *log, void **queue) {
  const auto &[context, device] = as<Context>(handle);
  sycl::property_list properties = queue_properties(flags);
  *queue = new Queue{log ? sycl::queue(context, device, handler_for(log), properties)
                         : sycl::queue(context, device, properties),
                     flags};
}

void queue_wait_only(void *queue) { as<Queue>(queue).queue.wait(); }

void queue_throw(void *queue) { as<Queue>(queue).queue.throw_asynchronous(); }

void queue_is_empty([[maybe_unused]] void *queue, [[maybe_unused]] bool *empty) {
#ifdef SYCL_EXT_ONEAPI_QUEUE_EMPTY
  *empty = as<Queue>(queue).queue.ext_oneapi_empty();
#else
  lacks("asking whether a queue is empty");
#endif
}

void queue_prod([[maybe_unused]] void *queue) {
#ifdef SYCL_EXT_ONEAPI_PROD
  as<Queue>(queue).queue.ext_oneapi_prod();
#else
  lacks("prodding a queue");
#endif
}

void event_default(void **event) { *event = new Event{}; }

void event_wait_only(t_handles events) {
  if (events.count == 1)
    as<Event>(events.items[0]).event.wait();
  else
    sycl::event::wait(events_of(events));
}

void event_waits_for(void *event, void *other, bool *listed) {
  Events list = as<Event>(event).event.get_wait_list();
  *listed = std::find(list.begin(), list.end(), as<Event>(other).event) != list.end();
}

void submit_barrier([[maybe_unused]] void *queue, [[maybe_unused]] const t_handles *list,
                    [[maybe_unused]] t_handles after, [[maybe_unused]] void **event) {
#ifdef SYCL_EXT_ONEAPI_ENQUEUE_BARRIER
  *event = new Event{as<Queue>(queue).queue.submit([&](sycl::handler &handler) {
    add_dependencies(handler, events_of(after));
    if (list)
      handler.ext_oneapi_barrier(events_of(*list));
    else
      handler.ext_oneapi_barrier();
  })};
#else
  lacks("barriers");
#endif
}

template <class... After>
sycl::event advance(sycl::queue &queue, t_kernel_form form, Advance data, const After &...after) {
  sycl::range<1> range(data.count);
  if (form == T_SINGLE_TASK)
    return queue.single_task(after..., AdvanceAll{data});
  if (form == T_OVER_RANGE)
    return queue.parallel_for(range, after..., AdvanceItem{data});
  return queue.parallel_for(sycl::nd_range<1>(range, 1), after..., AdvanceNdItem{data});
}

void submit_kernel_shortcut(void *handle, t_kernel_form form, const t_mem *mem, int value,
                            t_handles handles, void **event) {
  sycl::queue &queue = as<Queue>(handle).queue;
  Advance data{static_cast<unsigned *>(t_address(*mem)), mem->size / sizeof(int), value};
  Events after = events_of(handles);
  *event = new Event{after.empty()       ? advance(queue, form, data)
                     : after.size() == 1 ? advance(queue, form, data, after[0])
                                         : advance(queue, form, data, after)};
}

} // namespace

void enter_queues(t_sycl_backend &table) {
  table.context_logged = guarded<context_logged>;
  table.queue_logged = guarded<queue_logged>;
  table.queue_wait_only = guarded<queue_wait_only>;
  table.queue_throw = guarded<queue_throw>;
  table.queue_is_empty = guarded<queue_is_empty>;
  table.queue_prod = guarded<queue_prod>;
  table.event_default = guarded<event_default>;
  table.event_wait_only = guarded<event_wait_only>;
  table.event_waits_for = guarded<event_waits_for>;
  table.submit_barrier = guarded<submit_barrier>;
  table.submit_shortcut = guarded<submit_kernel_shortcut>;
}

} // namespace syclit
