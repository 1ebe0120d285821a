// Command groups with accessors of any mode, shape and target, and the handlers of what they throw.
#include "views.hpp"

#include <mutex>

using sycl::access_mode;
using sycl::target;
using syclit::add_host_task;
using syclit::need_reinterpreted_transfers;

template <int dims, access_mode mode> class VisitKernel;

// What T_DO_THROW throws.
struct Thrown : sycl::exception {
  explicit Thrown(int value)
      : sycl::exception(sycl::errc::accessor, "thrown on purpose"), value(value) {}
  int value;
};

sycl::property_list properties_of(const t_accessor &wanted) {
  return wanted.no_init ? sycl::property_list{sycl::no_init} : sycl::property_list{};
}

// `handler` is one handler, or none for a placeholder or a host accessor.
template <class Accessor, int dims, class Allocator, class... Handler>
Accessor construct_accessor(View<dims, Allocator> &view, const t_accessor &wanted,
                            Handler &...handler) {
  if (wanted.range.dims == 0)
    return Accessor(view, handler..., properties_of(wanted));
  return Accessor(view, handler..., index_of<sycl::range, dims>(wanted.range.global),
                  index_of<sycl::id, dims>(wanted.offset.global), properties_of(wanted));
}

template <access_mode mode, target where = target::device, int dims, class Allocator>
auto bound_accessor(sycl::handler &handler, View<dims, Allocator> &view, const t_accessor &wanted) {
  using Accessor = sycl::accessor<int, dims, mode, where>;
  if (wanted.required == 0)
    return construct_accessor<Accessor>(view, wanted, handler);
  auto placeholder = construct_accessor<Accessor>(view, wanted);
  for (int i = 0; i < wanted.required; ++i)
    handler.require(placeholder);
  return placeholder;
}

template <access_mode mode> using Mode = std::integral_constant<access_mode, mode>;

// Calls `use` with the view and the mode.
template <class Use> void with_view_and_mode(const t_accessor &wanted, Use use) {
  with_view(wanted, [&](auto &&view) {
    if (wanted.mode == T_READ)
      use(view, Mode<access_mode::read>());
    else if (wanted.mode == T_READ_WRITE)
      use(view, Mode<access_mode::read_write>());
    else
      use(view, Mode<access_mode::write>());
  });
}

// A visit, as sycl_types.h defines it. It runs on the device or on the host.
template <int dims> struct Visit {
  sycl::range<dims> extent;
  t_walk walk;
  int value;
  bool keeps_old;

  template <class Accessor, class Element>
  Element &element(const Accessor &accessor, Element *start, size_t linear) const {
    sycl::id<dims> id;
    for (int d = dims - 1; d >= 0; linear /= accessor.get_range()[d--])
      id[d] = linear % accessor.get_range()[d];
    if (walk == T_BY_ID)
      return accessor[id];
    if (walk == T_BY_POINTER) {
      size_t position = 0;
      for (int d = 0; d < dims; ++d)
        position = position * extent[d] + accessor.get_offset()[d] + id[d];
      return start[position];
    }
    if constexpr (dims == 1)
      return accessor[id[0]];
    else if constexpr (dims == 2)
      return accessor[id[0]][id[1]];
    else
      return accessor[id[0]][id[1]][id[2]];
  }

  template <class Accessor, class Element>
  void operator()(const Accessor &accessor, Element *start, [[maybe_unused]] int *host) const {
    auto touch = [&](Element &at, size_t i) {
      if constexpr (std::is_const_v<Element>)
        host[i] = at;
      else
        at = static_cast<int>((keeps_old ? 3U * at : 0U) + value + i);
    };
    size_t i = 0;
    if (walk == T_BY_ITERATOR)
      for (Element &at : accessor)
        touch(at, i++);
    else if (walk == T_BY_REVERSE_ITERATOR)
      for (auto at = accessor.rbegin(); at != accessor.rend(); ++at)
        touch(*at, accessor.size() - ++i);
    else
      for (; i < accessor.size(); ++i)
        touch(element(accessor, start, i), i);
  }
};

template <int dims, class Allocator>
Visit<dims> visit_of(const View<dims, Allocator> &view, const t_group &group) {
  return {view.get_range(), group.walk, group.value,
          group.to.mode == T_READ_WRITE && !group.to.no_init};
}

template <access_mode mode>
using ElementIn = std::conditional_t<mode == access_mode::read, const int, int>;

template <int dims, class Allocator, access_mode mode>
void add_visit(sycl::handler &handler, View<dims, Allocator> &view, Mode<mode>,
               const t_group &group) {
  Visit<dims> visit = visit_of(view, group);
  if (group.action == T_DO_HOST_TASK) {
    auto accessor = bound_accessor<mode, target::host_task>(handler, view, group.to);
    add_host_task(handler, [=, host = group.host] {
      visit(accessor, static_cast<ElementIn<mode> *>(accessor.get_pointer()), host);
    });
  } else if constexpr (mode == access_mode::read) {
    t_throw(T_UNSUPPORTED, "a kernel that visits a T_READ accessor");
  } else {
    auto accessor = bound_accessor<mode>(handler, view, group.to);
    handler.single_task<VisitKernel<dims, mode>>([=] {
      visit(accessor, accessor.template get_multi_ptr<sycl::access::decorated::no>().get(),
            nullptr);
    });
  }
}

template <int dims, class Allocator, access_mode mode>
void visit_by_host_accessor(View<dims, Allocator> &view, Mode<mode>, const t_group &group) {
  auto accessor = construct_accessor<sycl::host_accessor<int, dims, mode>>(view, group.to);
  visit_of(view, group)(accessor, static_cast<ElementIn<mode> *>(accessor.get_pointer()),
                        group.host);
}

void add_accessor_copy([[maybe_unused]] sycl::handler &handler,
                       [[maybe_unused]] const t_group &group) {
  need_reinterpreted_transfers();
#if SYCLIT_HAS_REINTERPRETED_TRANSFERS
  auto source = [&](auto &&view) {
    return bound_accessor<access_mode::read>(handler, view, group.from);
  };
  auto target = [&](auto &&view) {
    return bound_accessor<access_mode::write>(handler, view, group.to);
  };
  if (!group.from.buffer.handle)
    with_view(group.to,
              [&](auto &&to) { handler.copy(static_cast<const int *>(group.host), target(to)); });
  else if (!group.to.buffer.handle)
    with_view(group.from, [&](auto &&from) { handler.copy(source(from), group.host); });
  else
    with_view(group.to, [&](auto &&to) {
      with_view(group.from, [&](auto &&from) { handler.copy(source(from), target(to)); });
    });
#endif
}

void add_action(sycl::handler &handler, const t_group &group) {
  switch (group.action) {
  case T_DO_NOTHING:
    return;
  case T_DO_KERNEL:
  case T_DO_HOST_TASK:
    return with_view_and_mode(
        group.to, [&](auto &&view, auto mode) { add_visit(handler, view, mode, group); });
  case T_DO_COPY:
    return add_accessor_copy(handler, group);
  case T_DO_FILL:
    need_reinterpreted_transfers();
    return with_view(group.to, [&](auto &&view) {
      handler.fill(bound_accessor<access_mode::write>(handler, view, group.to), group.value);
    });
  case T_DO_UPDATE_HOST:
    return with_view(group.to, [&](auto &&view) {
      handler.update_host(bound_accessor<access_mode::read>(handler, view, group.to));
    });
  case T_DO_THROW:
    return add_host_task(handler, [value = group.value] { throw Thrown(value); });
  case T_DO_THROW_INT:
    return add_host_task(handler, [value = group.value] { throw int{value}; });
  }
}

// The kind of command that EXPECT_HELD runs beside a group.
t_command_kind kind_of(t_action action) {
  switch (action) {
  case T_DO_NOTHING:
    return T_CMD_MARKER;
  case T_DO_KERNEL:
    return T_CMD_LAUNCH;
  case T_DO_COPY:
  case T_DO_UPDATE_HOST:
    return T_CMD_COPY;
  case T_DO_FILL:
    return T_CMD_FILL;
  default:
    return T_CMD_HOST_TASK;
  }
}

t_event submit(t_queue queue, t_queue secondary, const t_group &group, t_after after) {
  auto function = [&](sycl::handler &handler) {
    if (group.calls)
      ++*group.calls;
    t_sycl_depend(handler, after);
    if (group.unused.buffer.handle)
      with_view_and_mode(group.unused, [&](auto &&view, auto mode) {
        bound_accessor<decltype(mode)::value>(handler, view, group.unused);
      });
    add_action(handler, group);
    if (group.ending == T_THEN_THROW)
      throw Thrown(group.value);
    if (group.ending == T_THEN_SECOND_COMMAND)
      add_action(handler, group);
  };
  sycl::queue &primary = t_sycl(queue);
  return t_keep(secondary ? primary.submit(function, t_sycl(secondary)) : primary.submit(function),
                kind_of(group.action), queue);
}

DEFINE_CALL(t_event, t_submit_group, t_queue queue, t_group group, t_after after) {
  return submit(queue, nullptr, group, after);
}

DEFINE_CALL(t_event, t_submit_with_fallback, t_queue queue, t_queue secondary, t_group group,
            t_after after) {
  return submit(queue, secondary, group, after);
}

DEFINE_CALL(void, t_visit_on_host, t_group group) {
  with_view_and_mode(group.to,
                     [&](auto &&view, auto mode) { visit_by_host_accessor(view, mode, group); });
}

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

DEFINE_CALL(t_context, t_context_logged, t_async_log *log) {
  return t_keep(sycl::context(t_sycl_device(), handler_for(log)), t_sycl_device());
}

DEFINE_CALL(t_queue, t_queue_logged, unsigned flags, t_async_log *log) {
  const sycl::context &context = t_sycl(t_context_current());
  const sycl::device &device = t_sycl_device(t_context_current());
  sycl::property_list properties = t_sycl_properties(flags);
  return t_keep(log ? sycl::queue(context, device, handler_for(log), properties)
                    : sycl::queue(context, device, properties),
                flags);
}
