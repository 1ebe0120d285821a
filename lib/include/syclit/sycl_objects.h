// For companions and C++ tests: the SYCL objects behind the harness's handles, and the way back.
// <syclit.h> includes this file where there is a SYCL compiler. docs/guide/companions.md is the
// guide.
#ifndef SYCLIT_SYCL_OBJECTS_H
#define SYCLIT_SYCL_OBJECTS_H

#include "sycl/lender.hpp"

#include <syclit/case.h>
#include <syclit/check.h>
#include <syclit/gate.h>
#include <syclit/sycl_backend.h>
#include <vector>

namespace syclit {
inline const Lender &lender() { return *static_cast<const Lender *>(t_sycl_lender()); }
} // namespace syclit

// Throws what becomes this error of the call. T_UNSUPPORTED skips the case.
[[noreturn]] inline void t_throw(t_error error, const char *message) {
  std::rethrow_exception(syclit::lender().failure(error, message));
}

namespace syclit {

inline void *usable_handle(const void *object, const char *what) {
  void *handle = t_sycl_handle(object, what);
  if (!handle)
    t_throw(T_ERR_INVALID, "an earlier call in this TRY failed");
  return handle;
}

// The error is reported only once the exception is gone, since a report may not return.
template <class Work> t_error error_from(Work work) noexcept {
  try {
    work();
    return T_OK;
  } catch (...) {
    return lender().error(std::current_exception());
  }
}

template <class Work> void attempt(const char *what, Work work) {
  if (t_sycl_may_call())
    t_sycl_outcome(what, error_from(work));
}

} // namespace syclit

// Lending. Each reference is good until the case releases the handle.
inline sycl::queue &t_sycl(t_queue queue) {
  return syclit::lender().queue(syclit::usable_handle(queue, "queue"));
}
inline sycl::event &t_sycl(t_event event) {
  return syclit::lender().event(syclit::usable_handle(event, "event"));
}
inline sycl::context &t_sycl(t_context context) {
  return syclit::lender().context(syclit::usable_handle(context, "context"));
}
inline std::vector<sycl::event> t_sycl(t_after after) {
  std::vector<sycl::event> events;
  events.reserve(after.count);
  for (size_t i = 0; i < after.count; ++i)
    events.push_back(t_sycl(after.events[i]));
  return events;
}
// The whole buffer that a T_BUFFER span lies in.
inline sycl::buffer<unsigned char> &t_sycl(t_mem buffer) {
  if (buffer.kind != T_PLAIN)
    syclit::usable_handle(buffer.object, "buffer");
  return syclit::lender().buffer(buffer);
}
// The device under test, and the one that a context's queues use.
inline sycl::device &t_sycl_device() { return syclit::lender().device(t_sycl_device_handle()); }
inline sycl::device &t_sycl_device(t_context context) {
  return syclit::lender().device_in(syclit::usable_handle(context, "context"));
}
// What t_queue_with gives a queue: its properties, and the handler whose errors reach t_wait.
inline sycl::property_list t_sycl_properties(unsigned flags) {
  return syclit::lender().properties(flags);
}
inline sycl::async_handler t_sycl_async_handler() { return syclit::lender().async_handler(); }

// handler::depends_on, in the form that suits the length of the list.
inline void t_sycl_depend(sycl::handler &handler, t_after after) {
  syclit::lender().depend(handler, t_sycl(after));
}

// A kernel of the kernel language, named as for t_launch: its id, and its launch in a group that
// is being submitted to `queue`.
inline syclit::KernelId t_sycl_kernel_id(const char *kernel) {
  return syclit::lender().id(t_sycl_kernel_handle(kernel));
}
inline void t_sycl_launch(sycl::handler &handler, t_queue queue, const char *kernel, t_shape shape,
                          t_args args) {
  t_command launch{};
  launch.kind = T_CMD_LAUNCH;
  launch.name = kernel;
  launch.shape = shape;
  launch.args = args;
  launch.kernel = t_sycl_launch_handle(queue, &launch);
  syclit::lender().launch(handler, launch);
}

// Keeping. Each gives the case a copy of the object, behind a handle that any call takes.
// The context becomes the current one.
inline t_context t_keep(const sycl::context &context, const sycl::device &device) {
  return t_sycl_wrap_context(syclit::lender().handle(context, device));
}
// So does the queue's, so that gates and memory made from now on suit the queue.
inline t_queue t_keep(const sycl::queue &queue, unsigned flags = 0) {
  t_context current = t_context_current();
  if (queue.get_context() != t_sycl(current) || queue.get_device() != t_sycl_device(current))
    t_keep(queue.get_context(), queue.get_device());
  flags |= queue.is_in_order() ? T_IN_ORDER : 0;
  return t_sycl_wrap_queue(syclit::lender().handle(queue, flags), flags);
}
// EXPECT_HELD lets a command of this kind run meanwhile, in the context of `queue` if it is given.
inline t_event t_keep(const sycl::event &event, t_command_kind kind = T_CMD_LAUNCH,
                      t_queue queue = nullptr) {
  return t_sycl_wrap_event(syclit::lender().handle(event), kind, queue);
}
inline t_mem t_keep(const sycl::buffer<unsigned char> &buffer) {
  void *handle = syclit::lender().handle(buffer, t_sycl(t_context_current()));
  return t_sycl_wrap_buffer(handle, buffer.size());
}
// Any other object, made with `new`. It is deleted when the scope ends, after the queues are idle.
template <class Object> Object *t_own(Object *object) {
  t_defer([](void *owned) { delete static_cast<Object *>(owned); }, object);
  return object;
}

inline bool t_check_held(const char *text, const sycl::event &event) {
  return t_check_held(text, t_keep(event));
}

// Here an exception is an error like any other, inside TRY and out.
#undef TRY
#define TRY(...)                                                                                   \
  (t_try_begin(), syclit::attempt("a call", [&] { (void)(__VA_ARGS__); }), t_try_end())
#undef T_CASE_BODY
#define T_CASE_BODY(body) [] { t_sycl_run_case([] { return syclit::error_from(body); }); }

#endif
