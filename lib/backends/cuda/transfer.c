// Fills and copies.
#include "driver.h"

#include <string.h>
#include <syclit/notes.h>

// CUDA fills with values of up to 4 aligned bytes. Any other pattern is written a column at a time,
// as SYCL runtimes do.
t_error cuda_fill(CUstream stream, const t_command *command) {
  CUdeviceptr to = cuda_address_of(command->to);
  const uint8_t *pattern = command->pattern;
  size_t size = command->pattern_size;
  if (command->to.kind == T_PLAIN && to)
    return T_LACKS("CUDA fills only memory that it allocated");
  if (!pattern || !size || command->to.size % size != 0)
    return T_LACKS("CUDA fills a whole number of values");
  size_t count = command->to.size / size;
  size_t step = size % 4 == 0 && to % 4 == 0 ? 4 : size == 2 && to % 2 == 0 ? 2 : 1;
  if (step < size)
    t_note_emulated("a fill with a wide pattern, by one memset for each column");

  for (size_t at = 0; at < size; at += step) {
    uint32_t value = 0;
    memcpy(&value, pattern + at, step);
    if (size == 1)
      CUDA_DO(cuMemsetD8Async, to, (uint8_t)value, count, stream);
    else if (step == 1)
      CUDA_DO(cuMemsetD2D8Async, to + at, size, (uint8_t)value, 1, count, stream);
    else if (step == 2)
      CUDA_DO(cuMemsetD16Async, to, (uint16_t)value, count, stream);
    else if (size == 4)
      CUDA_DO(cuMemsetD32Async, to, value, count, stream);
    else
      CUDA_DO(cuMemsetD2D32Async, to + at, size, value, 1, count, stream);
  }
  return T_OK;
}

static t_layout with_pitches(t_layout layout, const t_rect *rect) {
  if (!layout.row_pitch)
    layout.row_pitch = rect->width;
  if (!layout.slice_pitch)
    layout.slice_pitch = layout.row_pitch * rect->height;
  return layout;
}

t_rect cuda_copy_box(const t_command *command) {
  t_rect box = {.width = command->to.size, .height = 1, .depth = 1};
  if (command->kind == T_CMD_COPY_RECT)
    box = command->rect;
  box.to = with_pitches(box.to, &box);
  box.from = with_pitches(box.from, &box);
  return box;
}

static t_error describe_side(t_mem mem, t_layout layout, const t_rect *box,
                             t_cuda_copy_side *side) {
  *side = (t_cuda_copy_side){.x = layout.x, .y = layout.y, .z = layout.z};
  side->memory_type = mem.kind == T_PLAIN ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_UNIFIED;
  side->host = cuda_pointer_of(mem);
  side->address = cuda_address_of(mem);
  side->pitch = layout.row_pitch;
  // CUDA wants a slice to hold every row, even where there is only one slice.
  if (box->depth <= 1 && layout.z == 0)
    side->height = layout.y + box->height;
  else if (layout.row_pitch && layout.slice_pitch % layout.row_pitch == 0)
    side->height = layout.slice_pitch / layout.row_pitch;
  else
    return T_LACKS("CUDA measures a slice in whole rows");
  return T_OK;
}

t_error cuda_copy(CUstream stream, const t_command *command) {
  if (command->kind == T_CMD_COPY)
    return CUDA(cuMemcpyAsync, cuda_address_of(command->to), cuda_address_of(command->from),
                command->to.size, stream);
  t_rect box = cuda_copy_box(command);
  CUDA_MEMCPY3D copy = {.width = box.width, .height = box.height, .depth = box.depth};
  PROPAGATE(describe_side(command->to, box.to, &box, &copy.to));
  PROPAGATE(describe_side(command->from, box.from, &box, &copy.from));
  return CUDA(cuMemcpy3DAsync, &copy, stream);
}
