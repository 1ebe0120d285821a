// Copies and fills.
#include "transfers.hpp"

namespace syclit {
namespace {

using sycl::access_mode;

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

} // namespace

void add_copy(sycl::handler &handler, const t_command &command) {
  if (touches_buffer(command))
    with_copy_operands(&handler, command,
                       [&](const auto &from, const auto &to) { handler.copy(from, to); });
  else
    handler.memcpy(t_address(command.to), t_address(command.from), command.to.size);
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
      handler.fill(fill_target(&handler, command.to, pattern), pattern);
    else
      handler.fill(t_address(command.to), pattern, count);
  });
}

} // namespace syclit
