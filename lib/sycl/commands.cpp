// One command, one submission.
#include "modes.hpp"
#include "transfers.hpp"

namespace syclit {
namespace {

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

// A host accessor is no command: it has no wait list, and its event is complete from the start.
sycl::event access_on_host(const Submission &submission) {
  const auto &[queue, flags, command, after] = submission;
  if (command.kind == T_CMD_MAP) {
    if (!command.blocking)
      lacks("a map that does not block");
    sycl::event::wait(after);
    if (!(flags & T_MODE_TYPED_ACCESSORS) || !map_typed(command))
      map_buffer(command);
  } else {
    if (!after.empty())
      lacks("an unmap with a wait list");
    unmap_buffer(command);
  }
  return {};
}

sycl::event submit_any(const Submission &submission) {
  if (submission.command.kind == T_CMD_MAP || submission.command.kind == T_CMD_UNMAP)
    return access_on_host(submission);
  if (submission.flags & T_MODE_GRAPH)
    if (auto event = submit_as_graph(submission))
      return *event;
  return submit_directly(submission);
}

} // namespace

void add_command(sycl::handler &handler, const Submission &submission) {
  const auto &[queue, flags, command, after] = submission;
  if (command.kind == T_CMD_BARRIER)
    return add_barrier(handler, after);
  add_dependencies(handler, after);
  if ((flags & T_MODE_TYPED_ACCESSORS) && add_typed(handler, command))
    return;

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
      return add_native_task(handler, queue.get_device().get_backend(), command);
    return add_host_task(handler, [task = command.task, data = command.data] { task(data); });
  case T_CMD_MARKER:
    if (after.empty())
      lacks("a marker with no wait list");
    return;
  default:
    lacks("this kind of command");
  }
}

sycl::event submit_directly(const Submission &submission) {
  if (submission.flags & (T_SHORTCUTS | T_MODE_SHORTCUTS)) {
    if (auto event = submit_by_shortcut(submission))
      return *event;
  } else if (submission.flags & (T_MODE_FREE_FUNCTIONS | T_MODE_KHR_FUNCTIONS)) {
    return submit_by_free_functions(submission);
  }
  auto group = [&](sycl::handler &handler) { add_command(handler, submission); };
#ifdef SYCL_EXT_ONEAPI_ENQUEUE_FUNCTIONS
  if (submission.flags & T_NO_EVENTS) {
    oneapi::submit(submission.queue, group);
    return {};
  }
#endif
  return submission.queue.submit(group);
}

void add_dependencies(sycl::handler &handler, const Events &after) {
  if (after.size() == 1)
    handler.depends_on(after[0]);
  else if (!after.empty())
    handler.depends_on(after);
}

void submit(void *handle, const t_command *command, t_handles after, void **event) {
  auto &queue = as<Queue>(handle);
  sycl::event submitted = submit_any({queue.queue, queue.flags, *command, events_of(after)});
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
