// Commands on buffers through typed accessors of one to three dimensions.
#include "modes.hpp"
#include "transfers.hpp"

#include <cmath>
#include <numeric>

namespace syclit {
namespace {

using sycl::access_mode;

size_t divisor_near_root(size_t number) {
  auto divisor = static_cast<size_t>(std::sqrt(number));
  while (number % divisor != 0)
    --divisor;
  return divisor;
}

template <class E, int d> struct Shape {
  using Element = E;
  using Span = TypedSpan<E, d>;
  static constexpr int dims = d;
};

// The size picks the dimensions, so a sweep over sizes meets all three. Drivers copy a box row by
// row, so a span that would have very many rows stays flat.
template <class Element, class Use> void with_shape_of(const t_mem &span, size_t grain, Use use) {
  constexpr size_t most_rows = 1 << 15;
  size_t rows = span.size / sizeof(Element) / divisor_near_root(grain / sizeof(Element));
  switch (rows > most_rows ? 0 : span.size % 3) {
  case 0:
    return use(Shape<Element, 1>());
  case 1:
    return use(Shape<Element, 2>());
  default:
    return use(Shape<Element, 3>());
  }
}

template <class Use> void with_shape(const t_mem &span, size_t grain, Use use) {
  if (grain % sizeof(uint32_t) == 0)
    with_shape_of<uint32_t>(span, grain, use);
  else
    with_shape_of<uint8_t>(span, grain, use);
}

// For a command that writes all of `to`.
sycl::property_list no_init_if_whole(const t_mem &to) {
  if (to.size == buffer_of(to).size())
    return {sycl::no_init};
  return {};
}

void add_typed_copy(sycl::handler &handler, const t_mem &to, const t_mem &from) {
  size_t grain =
      std::gcd(to.kind == T_BUFFER ? grain_of(to) : 0, from.kind == T_BUFFER ? grain_of(from) : 0);
  if ((reinterpret_cast<uintptr_t>(t_address(to)) | reinterpret_cast<uintptr_t>(t_address(from))) %
      sizeof(uint32_t))
    grain /= grain & -grain; // Odd, so that the pointer is to bytes.
  with_shape(to, grain, [&](auto shape) {
    using Element = typename decltype(shape)::Element;
    using Span = typename decltype(shape)::Span;
    auto target = [&] {
      return Span(to, grain).template access<access_mode::write>(handler, no_init_if_whole(to));
    };
    if (from.kind != T_BUFFER)
      return handler.copy(static_cast<const Element *>(t_address(from)), target());
    auto source = Span(from, grain).template access<access_mode::read>(handler);
    if (to.kind == T_BUFFER)
      return handler.copy(source, target());
    handler.copy(source, static_cast<Element *>(t_address(to)));
  });
}

template <class Element> void add_typed_fill(sycl::handler &handler, const t_command &command) {
  const t_mem &to = command.to;
  Element pattern;
  std::memcpy(&pattern, command.pattern, sizeof pattern);
  with_shape_of<Element>(to, grain_of(to), [&](auto shape) {
    typename decltype(shape)::Span span(to, grain_of(to));
    handler.fill(span.template access<access_mode::write>(handler, no_init_if_whole(to)), pattern);
  });
}

bool holds_elements(const t_mem &span, size_t element) {
  return span.kind != T_BUFFER || (span.size != 0 && grain_of(span) % element == 0);
}

// Empty for a command that has a typed form.
std::string lack_of_types(const t_command &command) {
  constexpr const char *uneven = "a span that is empty, or not of whole elements";
  switch (command.kind) {
  case T_CMD_COPY:
  case T_CMD_MAP:
    return command.to.size == 0 ? uneven : "";
  case T_CMD_FILL:
  case T_CMD_MEMSET:
    if (command.pattern_size != sizeof(uint8_t) && command.pattern_size != sizeof(uint32_t))
      return "a fill with a pattern of neither 1 nor 4 bytes";
    return holds_elements(command.to, command.pattern_size) ? "" : uneven;
  case T_CMD_LAUNCH: {
    if (has_argument(command, T_ARG_REDUCTION))
      return "a reduction";
    const Kernel &kernel = kernel_of(command);
    for (size_t i = 0; i < command.args.count; ++i)
      if (!holds_elements(command.args.items[i].mem, kernel.parameters[i].size))
        return uneven;
    return {};
  }
  default:
    return a_command(command.kind);
  }
}

bool takes_types(const t_command &command) {
  if (!t_uses_buffer(&command))
    return false;
  std::string lack = lack_of_types(command);
  if (lack.empty())
    t_mode_taken(T_MODE_TYPED_ACCESSORS);
  else
    t_mode_declined(T_MODE_TYPED_ACCESSORS, lack.c_str());
  return lack.empty();
}

template <access_mode mode>
void map_typed_as(const t_command &command, const sycl::property_list &properties) {
  with_shape(command.to, grain_of(command.to), [&](auto shape) {
    using Chosen = decltype(shape);
    typename Chosen::Span span(command.to, grain_of(command.to));
    auto accessor =
        std::make_shared<sycl::host_accessor<typename Chosen::Element, Chosen::dims, mode>>(
            span.buffer, span.range, span.offset, properties);
    keep_mapped(command, accessor, &(*accessor)[sycl::id<Chosen::dims>()]);
  });
}

} // namespace

size_t grain_of(const t_mem &span) {
  return std::gcd(buffer_of(span).size(), std::gcd(span.offset, span.size));
}

Box box_in(const t_mem &span, size_t grain, size_t element, int dims) {
  Box box{};
  size_t left = grain / element, step = element; // `step` is the bytes in a row, then in a plane.
  for (int d = dims - 1; d > 0; --d) {
    box.extent[d] = box.range[d] = divisor_near_root(left);
    left /= box.extent[d];
    step *= box.extent[d];
  }
  box.extent[0] = buffer_of(span).size() / step;
  box.range[0] = span.size / step;
  box.offset[0] = span.offset / step;
  return box;
}

bool add_typed(sycl::handler &handler, const t_command &command) {
  if (!takes_types(command))
    return false;
  if (command.kind == T_CMD_LAUNCH) {
    Route route{Calls::members, &handler, nullptr, true};
    kernel_of(command).launch(route, command);
  } else if (command.kind == T_CMD_COPY) {
    t_mem from = command.from;
    from.size = command.to.size;
    add_typed_copy(handler, command.to, from);
  } else if (command.pattern_size == sizeof(uint32_t)) {
    add_typed_fill<uint32_t>(handler, command);
  } else {
    add_typed_fill<uint8_t>(handler, command);
  }
  return true;
}

bool map_typed(const t_command &command) {
  if (!takes_types(command))
    return false;
  with_access(command.access, [&](auto mode, const sycl::property_list &properties) {
    map_typed_as<decltype(mode)::value>(command, properties);
  });
  return true;
}

} // namespace syclit
