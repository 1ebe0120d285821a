// Commands by the free functions of sycl_ext_oneapi_enqueue_functions, or of its khr form.
#include "modes.hpp"
#include "transfers.hpp"

namespace syclit {
#ifdef SYCL_EXT_ONEAPI_ENQUEUE_FUNCTIONS
namespace {

// Calls the function of whichever extension the mode uses.
#ifdef SYCL_KHR_FREE_FUNCTION_COMMANDS
#define EITHER(mode, of_oneapi, of_khr, ...)                                                       \
  ((mode) == T_MODE_KHR_FUNCTIONS ? sycl::khr::of_khr(__VA_ARGS__) : oneapi::of_oneapi(__VA_ARGS__))
#else
#define EITHER(mode, of_oneapi, of_khr, ...) ((void)(mode), oneapi::of_oneapi(__VA_ARGS__))
#endif

// Empty for a command that has a free function.
std::string lack_of_function(t_mode mode, const t_command &command) {
  bool khr = mode == T_MODE_KHR_FUNCTIONS;
  switch (command.kind) {
  case T_CMD_COPY:
  case T_CMD_FILL:
  case T_CMD_MEMSET:
    return touches_buffer(command) && !khr ? a_command(command.kind) + " of a buffer" : "";
  case T_CMD_LAUNCH:
    if (khr && has_argument(command, T_ARG_REDUCTION))
      return "a reduction";
    if (khr && t_uses_buffer(&command))
      return "a launch with a buffer";
    return has_offset(command.shape) ? "a launch with an offset" : "";
  case T_CMD_PREFETCH:
  case T_CMD_ADVISE:
  case T_CMD_BARRIER:
    return {};
  default:
    return a_command(command.kind);
  }
}

Route route_to(Calls calls, sycl::handler &handler) { return {calls, &handler}; }
Route route_to(Calls calls, sycl::queue &queue) { return {calls, nullptr, &queue}; }

// `target` is a handler or a queue.
template <class Target>
void call_function(Target &target, t_mode mode, const t_command &command, const Events &after) {
  void *to = t_address(command.to);
  size_t size = command.to.size;
  switch (command.kind) {
  case T_CMD_COPY:
    return EITHER(mode, memcpy, memcpy, target, to, t_address(command.from), size);
  case T_CMD_FILL:
    return with_pattern(command, [&](auto pattern, size_t count) {
      EITHER(mode, fill, fill, target, static_cast<decltype(pattern) *>(to), pattern, count);
    });
  case T_CMD_MEMSET:
    return EITHER(mode, memset, memset, target, to, byte_of(command), size);
  case T_CMD_PREFETCH:
    return EITHER(mode, prefetch, prefetch, target, usm_of(command), size);
  case T_CMD_ADVISE:
    return EITHER(mode, mem_advise, mem_advise, target, usm_of(command), size, 0);
  case T_CMD_BARRIER:
    return after.empty() ? EITHER(mode, barrier, command_barrier, target)
                         : EITHER(mode, partial_barrier, event_barrier, target, after);
  default: {
    Route route = route_to(
        mode == T_MODE_KHR_FUNCTIONS ? Calls::khr_functions : Calls::oneapi_functions, target);
    return kernel_of(command).launch(route, command);
  }
  }
}

void add_by_function(sycl::handler &handler, t_mode mode, const Submission &submission) {
  const t_command &command = submission.command;
  if (command.kind != T_CMD_BARRIER)
    add_dependencies(handler, submission.after);
#ifdef SYCL_KHR_FREE_FUNCTION_COMMANDS
  if (touches_buffer(command) && command.kind == T_CMD_COPY)
    return with_copy_operands(&handler, command, [&](const auto &from, const auto &to) {
      sycl::khr::copy(handler, from, to);
    });
  if (touches_buffer(command) && (command.kind == T_CMD_FILL || command.kind == T_CMD_MEMSET))
    return with_pattern(command, [&](const auto &pattern, size_t) {
      sycl::khr::fill(handler, fill_target(&handler, command.to, pattern), pattern);
    });
#endif
  call_function(handler, mode, command, submission.after);
}

// The functions that take a queue give no event, and only a barrier takes a wait list.
bool goes_without_group(const Submission &submission) {
  const auto &[queue, flags, command, after] = submission;
  return (flags & T_NO_EVENTS) && (after.empty() || command.kind == T_CMD_BARRIER) &&
         !t_uses_buffer(&command) && !has_argument(command, T_ARG_LOCAL);
}

} // namespace

sycl::event submit_by_free_functions(const Submission &submission) {
  const t_mode mode =
      (submission.flags & T_MODE_KHR_FUNCTIONS) ? T_MODE_KHR_FUNCTIONS : T_MODE_FREE_FUNCTIONS;
  const std::string lack = lack_of_function(mode, submission.command);
  if (lack.empty())
    t_mode_taken(mode);
  else
    t_mode_declined(mode, lack.c_str());
  auto group = [&](sycl::handler &handler) {
    if (lack.empty())
      add_by_function(handler, mode, submission);
    else
      add_command(handler, submission);
  };
  if (!(submission.flags & T_NO_EVENTS))
    return EITHER(mode, submit_with_event, submit_tracked, submission.queue, group);
  if (lack.empty() && goes_without_group(submission))
    call_function(submission.queue, mode, submission.command, submission.after);
  else
    EITHER(mode, submit, submit, submission.queue, group);
  return {};
}

#undef EITHER
#else
sycl::event submit_by_free_functions(const Submission &) { lacks("free functions"); }
#endif
} // namespace syclit
