// Contexts, queues and events.
#include "modes.hpp"

namespace syclit {

void context_new(void *handle, void **context) {
  const auto &device = as<sycl::device>(handle);
  *context = new Context{sycl::context(device, keep_async_errors), device};
}

sycl::property_list queue_properties(unsigned flags) {
  using sycl::property::queue::enable_profiling;
  using sycl::property::queue::in_order;
  if ((flags & T_IN_ORDER) && (flags & T_PROFILED))
    return {in_order(), enable_profiling()};
  if (flags & T_PROFILED)
    return {enable_profiling()};
#if defined(SYCL_EXT_ONEAPI_DISCARD_QUEUE_EVENTS) && !defined(SYCL_EXT_ONEAPI_ENQUEUE_FUNCTIONS)
  if ((flags & T_IN_ORDER) && (flags & T_NO_EVENTS))
    return {in_order(), sycl::ext::oneapi::property::queue::discard_events()};
#endif
  if (flags & T_IN_ORDER)
    return {in_order()};
  return {};
}

void queue_new(void *handle, unsigned flags, void **queue) {
  const auto &[context, device] = as<Context>(handle);
  sycl::property_list properties = queue_properties(flags);
  *queue = new Queue{is_default_context(context)
                         ? sycl::queue(device, keep_async_errors, properties)
                         : sycl::queue(context, device, keep_async_errors, properties),
                     flags};
}

void queue_wait(void *queue) {
  as<Queue>(queue).queue.wait_and_throw();
  release_finished_graphs();
  throw_async_error();
}

Events events_of(t_handles events) {
  Events list;
  list.reserve(events.count);
  for (size_t i = 0; i < events.count; ++i)
    list.push_back(as<Event>(events.items[i]).event);
  return list;
}

void event_wait(t_handles events) {
  if (events.count == 1)
    as<Event>(events.items[0]).event.wait_and_throw();
  else
    sycl::event::wait_and_throw(events_of(events));
  throw_async_error();
}

void event_status(void *event, t_status *status) {
  using Status = sycl::info::event_command_status;
  Status theirs = as<Event>(event).event.get_info<sycl::info::event::command_execution_status>();
  if (theirs == Status::complete)
    *status = T_COMPLETE;
  else if (theirs == Status::running)
    *status = T_RUNNING;
  else if (theirs == Status::submitted)
    *status = T_SUBMITTED;
  else
    throw Failure{T_ERR_EVENT, "an event's status is " + std::to_string(static_cast<int>(theirs)) +
                                   ", which is not submitted, running or complete"};
}

void event_times(void *handle, t_times *times) {
  namespace profiling = sycl::info::event_profiling;
  const sycl::event &event = as<Event>(handle).event;
  times->submit = event.get_profiling_info<profiling::command_submit>();
  times->start = event.get_profiling_info<profiling::command_start>();
  times->end = event.get_profiling_info<profiling::command_end>();
}

} // namespace syclit
