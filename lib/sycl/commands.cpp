// One command, one submission.
#include "bridge.hpp"

namespace syclit {
namespace {

int byte_of(const t_command &command) { return *static_cast<const uint8_t *>(command.pattern); }

void *usm_of(const t_command &command) {
  if (command.to.kind == T_BUFFER)
    lacks("prefetching a buffer, or advice about one");
  return t_address(command.to);
}

void add_barrier([[maybe_unused]] sycl::handler &handler, [[maybe_unused]] const Events &after) {
#ifdef SYCL_EXT_ONEAPI_ENQUEUE_BARRIER
  if (after.empty())
    handler.ext_oneapi_barrier();
  else
    handler.ext_oneapi_barrier(after);
#else
  lacks("barriers");
#endif
}

void add_command(sycl::handler &handler, sycl::backend backend, const t_command &command,
                 const Events &after) {
  if (command.kind == T_CMD_BARRIER)
    return add_barrier(handler, after);
  add_dependencies(handler, after);

  switch (command.kind) {
  case T_CMD_COPY:
    return add_copy(handler, command);
  case T_CMD_COPY_RECT:
    return add_copy_rect(handler, command);
  case T_CMD_FILL:
    return add_fill(handler, command);
  case T_CMD_MEMSET:
    if (command.to.kind == T_BUFFER)
      return add_fill(handler, command);
    return handler.memset(t_address(command.to), byte_of(command), command.to.size);
  case T_CMD_PREFETCH:
    return handler.prefetch(usm_of(command), command.to.size);
  case T_CMD_ADVISE:
    return handler.mem_advise(usm_of(command), command.to.size, 0);
  case T_CMD_LAUNCH:
    return add_launch(handler, command);
  case T_CMD_HOST_TASK:
    if (command.native_task)
      return add_native_task(handler, backend, command);
    return add_host_task(handler, [task = command.task, data = command.data] { task(data); });
  case T_CMD_MARKER:
    if (after.empty())
      lacks("a marker with no wait list");
    return;
  default:
    lacks("this kind of command");
  }
}

// Gives nothing for a command that the queue has no member for.
std::optional<sycl::event> submit_by_shortcut(sycl::queue &queue, const t_command &command,
                                              const Events &after) {
  if (command.to.kind == T_BUFFER || command.from.kind == T_BUFFER)
    return {};
  void *to = t_address(command.to);
  size_t size = command.to.size;
  switch (command.kind) {
  case T_CMD_COPY:
    return after.empty() ? queue.memcpy(to, t_address(command.from), size)
                         : queue.memcpy(to, t_address(command.from), size, after);
  case T_CMD_FILL:
    return shortcut_fill(queue, command, after);
  case T_CMD_MEMSET:
    return after.empty() ? queue.memset(to, byte_of(command), size)
                         : queue.memset(to, byte_of(command), size, after);
  case T_CMD_PREFETCH:
    return queue.prefetch(to, size, after);
  case T_CMD_ADVISE:
    return queue.mem_advise(to, size, 0, after);
#ifdef SYCL_EXT_ONEAPI_ENQUEUE_BARRIER
  case T_CMD_BARRIER:
    return after.empty() ? queue.ext_oneapi_submit_barrier()
                         : queue.ext_oneapi_submit_barrier(after);
#endif
  default:
    return {};
  }
}

// A host accessor is no command: it has no wait list, and its event is complete from the start.
sycl::event access_on_host(const t_command &command, const Events &after) {
  if (command.kind == T_CMD_MAP) {
    if (!command.blocking)
      lacks("a map that does not block");
    sycl::event::wait(after);
    map_buffer(command);
  } else {
    if (!after.empty())
      lacks("an unmap with a wait list");
    unmap_buffer(command);
  }
  return {};
}

sycl::event submit_to(Queue &target, const t_command &command, const Events &after) {
  auto &[queue, flags] = target;
  if (command.kind == T_CMD_MAP || command.kind == T_CMD_UNMAP)
    return access_on_host(command, after);
  if (flags & T_SHORTCUTS)
    if (auto event = submit_by_shortcut(queue, command, after))
      return *event;
  sycl::backend backend = queue.get_device().get_backend();
  auto group = [&](sycl::handler &handler) { add_command(handler, backend, command, after); };
#ifdef SYCL_EXT_ONEAPI_ENQUEUE_FUNCTIONS
  if (flags & T_NO_EVENTS) {
    sycl::ext::oneapi::experimental::submit(queue, group);
    return {};
  }
#endif
  return queue.submit(group);
}

} // namespace

void add_dependencies(sycl::handler &handler, const Events &after) {
  if (after.size() == 1)
    handler.depends_on(after[0]);
  else if (!after.empty())
    handler.depends_on(after);
}

void submit(void *handle, const t_command *command, t_handles after, void **event) {
  auto &queue = as<Queue>(handle);
  sycl::event submitted = submit_to(queue, *command, events_of(after));
  if (command->blocking && command->kind != T_CMD_MAP) {
    if (queue.flags & T_NO_EVENTS)
      queue.queue.wait_and_throw();
    else
      submitted.wait_and_throw();
    throw_async_error();
  }
  if (event)
    *event = new Event{submitted};
}

} // namespace syclit
