// Copies and fills.
#include "bridge.hpp"

#include <array>

namespace syclit {
namespace {

using sycl::access_mode;

size_t start_of(const t_layout &layout) {
  return layout.z * layout.slice_pitch + layout.y * layout.row_pitch + layout.x;
}

unsigned char *corner_of(const t_mem &mem, const t_layout &layout) {
  return static_cast<unsigned char *>(t_address(mem)) + start_of(layout);
}

// The box as a ranged accessor to the buffer, seen in three dimensions.
template <access_mode mode>
sycl::accessor<unsigned char, 3, mode> box_of(sycl::handler &handler, const t_mem &mem,
                                              const t_layout &layout, const t_rect &rect) {
  need_reinterpreted_transfers();
  Buffer &bytes = buffer_of(mem);
  size_t row = layout.row_pitch, slice = rect.depth > 1 ? layout.slice_pitch : bytes.size();
  size_t start = mem.offset + start_of(layout);
  if (row == 0 || slice == 0 || slice % row != 0 || bytes.size() % slice != 0 ||
      start % row + rect.width > row || start % slice / row + rect.height > slice / row)
    lacks("a strided copy whose pitches do not tile the buffer");
  auto grid = bytes.reinterpret<unsigned char, 3>({bytes.size() / slice, slice / row, row});
  return {grid, handler, sycl::range<3>(rect.depth, rect.height, rect.width),
          sycl::id<3>(start / slice, start % slice / row, start % row)};
}

// A copy between an accessor and a pointer is dense on the pointer's side.
unsigned char *dense_box_of(const t_mem &mem, const t_layout &layout, const t_rect &rect) {
  if ((rect.height > 1 && layout.row_pitch != rect.width) ||
      (rect.depth > 1 && layout.slice_pitch != rect.width * rect.height))
    lacks("a copy between a buffer and strided memory that is not a buffer");
  return corner_of(mem, layout);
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

template <class Pattern>
void fill_buffer(sycl::handler &handler, const t_mem &to, const Pattern &pattern, size_t count) {
  if (sizeof(Pattern) > 1)
    need_reinterpreted_transfers();
  Buffer &bytes = buffer_of(to);
  if (bytes.size() % sizeof(Pattern) != 0 || to.offset % sizeof(Pattern) != 0)
    lacks("a fill whose pattern does not tile the buffer");
  auto elements = bytes.reinterpret<Pattern, 1>(bytes.size() / sizeof(Pattern));
  handler.fill(
      sycl::accessor<Pattern, 1, access_mode::write>(elements, handler, sycl::range<1>(count),
                                                     sycl::id<1>(to.offset / sizeof(Pattern))),
      pattern);
}

} // namespace

void add_copy(sycl::handler &handler, const t_command &command) {
  t_mem to = command.to, from = command.from;
  from.size = to.size;
  auto *to_address = static_cast<unsigned char *>(t_address(to));
  const auto *from_address = static_cast<const unsigned char *>(t_address(from));
  if (to.kind == T_BUFFER && from.kind == T_BUFFER)
    handler.copy(reader_of(handler, from), accessor_of<access_mode::write>(handler, to));
  else if (to.kind == T_BUFFER)
    handler.copy(from_address, accessor_of<access_mode::write>(handler, to));
  else if (from.kind == T_BUFFER)
    handler.copy(reader_of(handler, from), to_address);
  else
    handler.memcpy(to_address, from_address, to.size);
}

void add_copy_rect(sycl::handler &handler, const t_command &command) {
  const t_mem &to = command.to, &from = command.from;
  const t_rect &rect = command.rect;
  auto source = [&] { return box_of<access_mode::read>(handler, from, rect.from, rect); };
  auto target = [&] { return box_of<access_mode::write>(handler, to, rect.to, rect); };
  if (to.kind == T_BUFFER && from.kind == T_BUFFER)
    return handler.copy(source(), target());
  if (to.kind == T_BUFFER)
    return handler.copy<unsigned char>(dense_box_of(from, rect.from, rect), target());
  if (from.kind == T_BUFFER)
    return handler.copy(source(), dense_box_of(to, rect.to, rect));
#ifdef SYCL_EXT_ONEAPI_MEMCPY2D
  if (rect.depth == 1)
    return handler.ext_oneapi_memcpy2d(corner_of(to, rect.to), rect.to.row_pitch,
                                       corner_of(from, rect.from), rect.from.row_pitch, rect.width,
                                       rect.height);
#endif
  lacks("this strided copy of USM");
}

void add_fill(sycl::handler &handler, const t_command &command) {
  with_pattern(command, [&](const auto &pattern, size_t count) {
    if (command.to.kind == T_BUFFER)
      fill_buffer(handler, command.to, pattern, count);
    else
      handler.fill(t_address(command.to), pattern, count);
  });
}

sycl::event shortcut_fill(sycl::queue &queue, const t_command &command, const Events &after) {
  return with_pattern(command, [&](const auto &pattern, size_t count) {
    return queue.fill(t_address(command.to), pattern, count, after);
  });
}

} // namespace syclit
