// NEEDS: SYCL_EXT_ONEAPI_DEVICE_GLOBAL, aspect-usm_device_allocations
#include "device_globals.h"
#include "../dpcpp_release.hpp"

template <class Type, auto &...properties>
using Global = experimental::device_global<Type, decltype(experimental::properties{properties...})>;
using Words = uint32_t[16];
struct alignas(256) Aligned {
  uint32_t words[MOST_WORDS];
};

namespace {
experimental::device_global<Words> array;
experimental::device_global<uint32_t> scalar;
experimental::device_global<uint32_t[4][4]> matrix;
experimental::device_global<Aligned> aligned;
struct Holder {
  static experimental::device_global<Words> member;
};
experimental::device_global<Words> Holder::member;
namespace inner {
experimental::device_global<Words> array;
}
Global<Words, experimental::host_access_read> host_reads;
Global<Words, experimental::host_access_write> host_writes;
Global<Words, experimental::device_image_scope> image_scope, unused_image_scope;
experimental::device_global<Words> unused;

} // namespace

constexpr sycl::specialization_id<uint32_t> constant_amount(0);
class OtherKernel;

// Each use of a variable in device code counts, so a kernel names only those up to `last`.
template <int last, class Work> void with_variable(int which, Work work) {
#define WITH(enumerator, name)                                                                     \
  if constexpr (enumerator <= last)                                                                \
    if (which == enumerator)                                                                       \
      work(name, std::integral_constant<variable, enumerator>{});
  WITH(ARRAY, array)
  WITH(SCALAR, scalar)
  WITH(MATRIX, matrix)
  WITH(ALIGNED_STRUCT, aligned)
  WITH(STATIC_MEMBER, Holder::member)
  WITH(SAME_NAME, inner::array)
  WITH(HOST_READS, host_reads)
  WITH(HOST_WRITES, host_writes)
  WITH(IMAGE_SCOPE, image_scope)
  WITH(UNUSED, unused)
  WITH(UNUSED_IMAGE_SCOPE, unused_image_scope)
}

template <int last> void visit_words(int which, uint32_t *to, uint32_t amount) {
  with_variable<last>(which, [&](auto &global, auto) {
    auto &value = global.get();
    auto *words = reinterpret_cast<uint32_t *>(&value);
    constexpr size_t count = sizeof value / sizeof *words;
    for (size_t i = 0; i < count; ++i) {
      to[i] = words[i];
      words[i] += amount;
    }
    to[count] = reinterpret_cast<uintptr_t>(words) % alignof(decltype(value));
  });
}

DEFINE_CALL(size_t, words_of, variable which) {
  return which == SCALAR ? 1 : which == ALIGNED_STRUCT ? MOST_WORDS : std::extent_v<Words>;
}

// `on` is a handler or a queue. `rest` is the count and the start, and then a shortcut's events.
template <bool typed, variable which, class On, class Variable, class... Rest>
auto copy_with(On &on, Variable &global, const transfer &copy, Rest... rest) {
  auto write = [&](auto &to) {
    if constexpr (typed)
      return on.copy(copy.words, to, rest...);
    else
      return on.memcpy(to, copy.words, rest...);
  };
  auto read = [&](const auto &from) {
    if constexpr (typed)
      return on.copy(from, copy.words, rest...);
    else
      return on.memcpy(copy.words, from, rest...);
  };
  if constexpr (which == HOST_READS)
    return read(global);
  else if constexpr (which == HOST_WRITES)
    return write(global);
  else
    return copy.inward ? write(global) : read(global);
}

template <bool typed, variable which, class Variable>
sycl::event copy_in_form(sycl::queue &queue, Variable &global, const transfer &copy,
                         t_after after) {
  size_t unit = typed ? 1 : sizeof(uint32_t), count = copy.count * unit, first = copy.first * unit;
  if (copy.form >= WHOLE_MEMCPY)
    return copy_with<typed, which>(queue, global, copy);
  if (copy.form == MEMCPY_BY_HANDLER || copy.form == COPY_BY_HANDLER)
    return queue.submit([&](sycl::handler &handler) {
      t_sycl_depend(handler, after);
      copy_with<typed, which>(handler, global, copy, count, first);
    });
  if (after.count == 0)
    return copy_with<typed, which>(queue, global, copy, count, first);
  if (after.count == 1)
    return copy_with<typed, which>(queue, global, copy, count, first, t_sycl(after.events[0]));
  return copy_with<typed, which>(queue, global, copy, count, first, t_sycl(after));
}

DEFINE_CALL(t_event, copy_global, t_queue queue, transfer copy, t_after after) {
  if (copy.variable == (copy.inward ? HOST_READS : HOST_WRITES))
    return nullptr;
  bool typed =
      copy.form == COPY_BY_HANDLER || copy.form == COPY_BY_SHORTCUT || copy.form == WHOLE_COPY;
  std::optional<sycl::event> event;
  with_variable<UNUSED_IMAGE_SCOPE>(copy.variable, [&](auto &global, auto which) {
    if (!typed)
      event = copy_in_form<false, which>(t_sycl(queue), global, copy, after);
    else if constexpr (which != ALIGNED_STRUCT)
      event = copy_in_form<true, which>(t_sycl(queue), global, copy, after);
  });
  return event ? t_keep(*event, T_CMD_COPY, queue) : nullptr;
}

DEFINE_CALL(t_event, visit_global, t_queue queue, variable which, visitor by, uint32_t *to,
            uint32_t amount, t_after after) {
  sycl::event event = t_sycl(queue).submit([&](sycl::handler &handler) {
    t_sycl_depend(handler, after);
    int index = which;
    if (by == FIRST_KERNEL)
      return handler.single_task([=] { visit_words<IMAGE_SCOPE>(index, to, amount); });
    if (by == OTHER_KERNEL_IN_BUNDLE) {
      sycl::context context = t_sycl(queue).get_context();
      if (!sycl::has_kernel_bundle<OtherKernel, sycl::bundle_state::input>(context))
        t_throw(T_UNSUPPORTED, "the device has no online compiler for this kernel");
      auto input = sycl::get_kernel_bundle<OtherKernel, sycl::bundle_state::input>(context);
      input.set_specialization_constant<constant_amount>(amount);
      handler.use_kernel_bundle(sycl::link(sycl::compile(input)));
    } else {
      handler.set_specialization_constant<constant_amount>(amount);
    }
    handler.single_task<OtherKernel>([=](sycl::kernel_handler constants) {
      visit_words<MATRIX>(index, to, constants.get_specialization_constant<constant_amount>());
    });
  });
  return t_keep(event, T_CMD_LAUNCH, queue);
}

// These have external linkage.
Global<uint32_t, experimental::device_image_scope> only_read, only_written;

DEFINE_CALL(void, pass_through_externals, t_queue handle, uint32_t value, uint32_t *read,
            uint32_t *written) {
  sycl::queue &queue = t_sycl(handle);
  queue.copy(&value, only_read).wait();
  queue.single_task([=] { *read = only_read, only_written = value + 1; }).wait();
  queue.copy(only_written, written).wait();
}
