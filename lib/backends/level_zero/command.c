// Each command as the zeCommandListAppend call that does it.
#include "driver.h"

#include <syclit/notes.h>

static t_error fill(const zero_device *device, ze_command_list_handle_t list,
                    const t_command *command, zero_order order) {
  size_t size = command->pattern_size;
  if (command->to.kind == T_PLAIN && command->to.base)
    return T_LACKS("Level Zero fills only memory that it allocated");
  // The driver need not check these: they are the application's duty.
  if (!size || (size & (size - 1)) != 0 || size > device->max_pattern_bytes)
    return t_backend_error(
        T_UNSUPPORTED, 0, "Level Zero takes a pattern whose size is a power of two, up to %zu here",
        device->max_pattern_bytes);
  return ZERO(zeCommandListAppendMemoryFill, list, t_address(command->to), command->pattern, size,
              command->to.size, ZERO_ORDER(order));
}

typedef struct side {
  ze_copy_region_t region;
  uint32_t row_pitch, slice_pitch;
} side;

static t_error describe_side(t_layout layout, const t_rect *box, side *described) {
  size_t row = layout.row_pitch ? layout.row_pitch : box->width;
  size_t slice = layout.slice_pitch ? layout.slice_pitch : row * box->height;
  if ((layout.x | layout.y | layout.z | box->width | box->height | box->depth | row | slice) >
      UINT32_MAX)
    return T_LACKS("Level Zero describes a region in 32 bits");
  if (!box->depth)
    return T_LACKS("Level Zero takes a depth of 0 as one slice");
  *described =
      (side){{layout.x, layout.y, layout.z, box->width, box->height, box->depth}, row, slice};
  return T_OK;
}

static t_error copy_rect(ze_command_list_handle_t list, const t_command *command,
                         zero_order order) {
  side to = {0}, from = {0};
  PROPAGATE(describe_side(command->rect.to, &command->rect, &to));
  PROPAGATE(describe_side(command->rect.from, &command->rect, &from));
  return ZERO(zeCommandListAppendMemoryCopyRegion, list, t_address(command->to), &to.region,
              to.row_pitch, to.slice_pitch, t_address(command->from), &from.region, from.row_pitch,
              from.slice_pitch, ZERO_ORDER(order));
}

// On a discrete GPU, Intel's driver copies small plain memory on the host, and first waits for the
// list and the events. Behind a gate the call would never return. It leaves regions to the device.
static t_error copy(const zero_device *device, ze_command_list_handle_t list,
                    const t_command *command, zero_order order) {
  size_t size = command->to.size;
  bool plain = command->to.kind == T_PLAIN || command->from.kind == T_PLAIN;
  if (!plain || !device->closed_gates || device->regular_lists || !size || size > UINT32_MAX)
    return ZERO(zeCommandListAppendMemoryCopy, list, t_address(command->to),
                t_address(command->from), size, ZERO_ORDER(order));
  t_note_emulated("a copy of plain memory while a gate is closed, as a region of one row");
  t_command row = *command;
  row.rect = (t_rect){.width = size, .height = 1, .depth = 1};
  return copy_rect(list, &row, order);
}

// A hint has no events, so a wait goes before it and a barrier after.
static t_error hint(const zero_device *device, ze_command_list_handle_t list,
                    const t_command *command, zero_order order) {
  t_mem mem = command->to;
  if (mem.kind != T_SHARED)
    return T_LACKS("Level Zero prefetches and takes advice on shared memory only");
  t_note_emulated("a hint's events, by a wait before it and a barrier after");
  if (order.count)
    ZERO_DO(zeCommandListAppendWaitOnEvents, list, order.count, order.waits);
  if (command->kind == T_CMD_PREFETCH)
    ZERO_DO(zeCommandListAppendMemoryPrefetch, list, t_address(mem), mem.size);
  else
    ZERO_DO(zeCommandListAppendMemAdvise, list, device->native, t_address(mem), mem.size,
            ZE_MEMORY_ADVICE_SET_PREFERRED_LOCATION);
  return ZERO(zeCommandListAppendBarrier, list, order.signal, 0, NULL);
}

t_error zero_append(const zero_device *device, ze_command_list_handle_t list,
                    const t_command *command, zero_order order) {
  switch (command->kind) {
  case T_CMD_COPY:
    return copy(device, list, command, order);
  case T_CMD_COPY_RECT:
    return copy_rect(list, command, order);
  case T_CMD_FILL:
  case T_CMD_MEMSET:
    return fill(device, list, command, order);
  case T_CMD_PREFETCH:
  case T_CMD_ADVISE:
    return hint(device, list, command, order);
  case T_CMD_LAUNCH:
    return zero_launch(device, list, command, order);
  case T_CMD_MARKER: // Commands start in order, so any wait holds up those behind it.
  case T_CMD_BARRIER:
    return ZERO(zeCommandListAppendBarrier, list, ZERO_ORDER(order));
  default:
    return T_LACKS("Level Zero does not map device memory");
  }
}
