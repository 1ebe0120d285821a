// The operands of copies, fills and maps, for whichever call submits them.
#ifndef SYCLIT_SYCL_TRANSFERS_HPP
#define SYCLIT_SYCL_TRANSFERS_HPP

#include "bridge.hpp"

#include <array>

namespace syclit {

inline int byte_of(const t_command &memset) {
  return *static_cast<const uint8_t *>(memset.pattern);
}

inline void *usm_of(const t_command &hint) {
  if (hint.to.kind == T_BUFFER)
    lacks("prefetching a buffer, or advice about one");
  return t_address(hint.to);
}

inline bool touches_buffer(const t_command &transfer) {
  return transfer.to.kind == T_BUFFER || transfer.from.kind == T_BUFFER;
}

inline size_t start_of(const t_layout &layout) {
  return layout.z * layout.slice_pitch + layout.y * layout.row_pitch + layout.x;
}

inline unsigned char *corner_of(const t_mem &mem, const t_layout &layout) {
  return static_cast<unsigned char *>(t_address(mem)) + start_of(layout);
}

template <size_t size> using Bytes = std::array<unsigned char, size>;

// Calls `use` with the command's pattern, as the first of these types that has its size.
template <class Pattern, class... Others, class Use>
auto with_pattern_among(const t_command &command, Use use) {
  if (command.pattern_size == sizeof(Pattern)) {
    if (command.to.size % sizeof(Pattern) != 0)
      lacks("a fill that ends inside its pattern");
    Pattern pattern;
    std::memcpy(&pattern, command.pattern, sizeof pattern);
    return use(pattern, command.to.size / sizeof(Pattern));
  }
  if constexpr (sizeof...(Others) > 0)
    return with_pattern_among<Others...>(command, use);
  else
    lacks("a fill pattern of this size, for which the bridge has no type");
}

template <class Use> auto with_pattern(const t_command &command, Use use) {
  return with_pattern_among<uint8_t, uint16_t, Bytes<3>, uint32_t, uint64_t, Bytes<12>, Bytes<16>,
                            Bytes<32>, Bytes<64>, Bytes<128>>(command, use);
}

// Calls `use` with a map's access mode, as a constant, and the properties of its host accessor.
template <class Use> void with_access(t_access access, Use use) {
  using Mode = sycl::access_mode;
  if (access == T_READ)
    use(std::integral_constant<Mode, Mode::read>(), sycl::property_list());
  else if (access == T_READ_WRITE)
    use(std::integral_constant<Mode, Mode::read_write>(), sycl::property_list());
  else
    use(std::integral_constant<Mode, Mode::write>(),
        access == T_OVERWRITE ? sycl::property_list(sycl::no_init) : sycl::property_list());
}

// With no handler, a placeholder.
template <sycl::access_mode mode, class Element, class Allocator>
sycl::accessor<Element, 1, mode>
part_of(sycl::handler *handler, sycl::buffer<Element, 1, Allocator> &elements, const t_mem &span) {
  sycl::range<1> range(span.size / sizeof(Element));
  sycl::id<1> offset(span.offset / sizeof(Element));
  if (handler)
    return {elements, *handler, range, offset};
  return {elements, range, offset};
}

template <class Pattern>
auto fill_target(sycl::handler *handler, const t_mem &to, const Pattern &) {
  if (sizeof(Pattern) > 1)
    need_reinterpreted_transfers();
  Buffer &bytes = buffer_of(to);
  if (bytes.size() % sizeof(Pattern) != 0 || to.offset % sizeof(Pattern) != 0)
    lacks("a fill whose pattern does not tile the buffer");
  auto elements = bytes.reinterpret<Pattern, 1>(bytes.size() / sizeof(Pattern));
  return part_of<sycl::access_mode::write>(handler, elements, to);
}

// Calls `use(from, to)` for a copy that touches a buffer. Each is an accessor or a pointer.
template <class Use>
auto with_copy_operands(sycl::handler *handler, const t_command &copy, Use use) {
  t_mem to = copy.to, from = copy.from;
  from.size = to.size;
  auto target = [&] { return part_of<sycl::access_mode::write>(handler, buffer_of(to), to); };
  if (from.kind != T_BUFFER)
    return use(static_cast<const unsigned char *>(t_address(from)), target());
  auto source = part_of<sycl::access_mode::read>(handler, buffer_of(from), from);
  if (to.kind == T_BUFFER)
    return use(source, target());
  return use(source, static_cast<unsigned char *>(t_address(to)));
}

} // namespace syclit

#endif
