// Commands by a queue's own members, with no command group.
#include "modes.hpp"
#include "transfers.hpp"

namespace syclit {
namespace {

// Empty for a command that has a shortcut.
std::string lack_of_shortcut(const Submission &submission) {
  const t_command &command = submission.command;
  switch (command.kind) {
  case T_CMD_COPY:
  case T_CMD_FILL:
  case T_CMD_MEMSET:
    if (touches_buffer(command) && !submission.after.empty())
      return a_command(command.kind) + " of a buffer with a wait list";
    return {};
  case T_CMD_LAUNCH:
    return need_for_group(command) ? need_for_group(command) : "";
  case T_CMD_PREFETCH:
  case T_CMD_ADVISE:
    return {};
#ifdef SYCL_EXT_ONEAPI_MEMCPY2D
  case T_CMD_COPY_RECT:
    return touches_buffer(command) || command.rect.depth != 1 ? "a strided copy of a buffer" : "";
#endif
#ifdef SYCL_EXT_ONEAPI_ENQUEUE_BARRIER
  case T_CMD_BARRIER:
    return {};
#endif
  default:
    return a_command(command.kind);
  }
}

sycl::event buffer_shortcut(sycl::queue &queue, const t_command &command) {
  if (command.kind == T_CMD_COPY)
    return with_copy_operands(
        nullptr, command, [&](const auto &from, const auto &to) { return queue.copy(from, to); });
  return with_pattern(command, [&](const auto &pattern, size_t) {
    return queue.fill(fill_target(nullptr, command.to, pattern), pattern);
  });
}

// `after` is nothing, one event or a vector of them: each has an overload of its own.
template <class... After>
sycl::event usm_shortcut(sycl::queue &queue, const t_command &command, const After &...after) {
  void *to = t_address(command.to);
  size_t size = command.to.size;
  switch (command.kind) {
  case T_CMD_COPY:
    return queue.memcpy(to, t_address(command.from), size, after...);
  case T_CMD_FILL:
    return with_pattern(command, [&](const auto &pattern, size_t count) {
      return queue.fill(to, pattern, count, after...);
    });
  case T_CMD_MEMSET:
    return queue.memset(to, byte_of(command), size, after...);
  case T_CMD_PREFETCH:
    return queue.prefetch(usm_of(command), size, after...);
  case T_CMD_ADVISE:
    return queue.mem_advise(usm_of(command), size, 0, after...);
#ifdef SYCL_EXT_ONEAPI_MEMCPY2D
  case T_CMD_COPY_RECT: {
    const t_rect &rect = command.rect;
    return queue.ext_oneapi_memcpy2d(corner_of(command.to, rect.to), rect.to.row_pitch,
                                     corner_of(command.from, rect.from), rect.from.row_pitch,
                                     rect.width, rect.height, after...);
  }
#endif
  default:
    lacks("a shortcut for this kind of command");
  }
}

} // namespace

std::optional<sycl::event> submit_by_shortcut(const Submission &submission) {
  const auto &[queue, flags, command, after] = submission;
  if (std::string lack = lack_of_shortcut(submission); !lack.empty()) {
    t_mode_declined(T_MODE_SHORTCUTS, lack.c_str());
    return {};
  }
  t_mode_taken(flags & T_MODE_SHORTCUTS);
  if (command.kind == T_CMD_LAUNCH) {
    Route route{Calls::members, nullptr, &queue, false, &after};
    kernel_of(command).launch(route, command);
    return route.event;
  }
#ifdef SYCL_EXT_ONEAPI_ENQUEUE_BARRIER
  if (command.kind == T_CMD_BARRIER)
    return after.empty() ? queue.ext_oneapi_submit_barrier()
                         : queue.ext_oneapi_submit_barrier(after);
#endif
  if (touches_buffer(command) && command.kind != T_CMD_PREFETCH && command.kind != T_CMD_ADVISE)
    return buffer_shortcut(queue, command);
  if (after.size() == 1)
    return usm_shortcut(queue, command, after[0]);
  return after.empty() ? usm_shortcut(queue, command) : usm_shortcut(queue, command, after);
}

} // namespace syclit
