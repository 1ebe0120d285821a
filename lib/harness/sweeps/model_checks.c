// Runs commands on modelled memory and checks what they did.
#include "harness/public.h"

#include <syclit/model.h>

static t_row_state begin_row(t_command command) {
  const char *name = t_command_name(command.kind);
  const char *to = t_kind_name(command.to.kind), *from = t_kind_name(command.from.kind);
  t_rect box = command.rect;
  if (command.kind == T_CMD_COPY_RECT)
    return t_row_begin("%s, %s to %s, %zux%zux%zu from (%zu,%zu,%zu) to (%zu,%zu,%zu)", name, from,
                       to, box.width, box.height, box.depth, box.from.x, box.from.y, box.from.z,
                       box.to.x, box.to.y, box.to.z);
  if (command.kind == T_CMD_COPY || command.kind == T_CMD_LAUNCH)
    return t_row_begin("%s, %s to %s, %zu bytes from %zu to %zu", name, from, to, command.to.size,
                       command.from.offset, command.to.offset);
  if (command.pattern)
    return t_row_begin("%s, %s, pattern of %zu, %zu bytes at %zu", name, to, command.pattern_size,
                       command.to.size, command.to.offset);
  return t_row_begin("%s, %s, %zu bytes at %zu", name, to, command.to.size, command.to.offset);
}

bool t_check_command(t_queue queue, t_command command) {
  T_ROW_STATE(row) = begin_row(command);
  if (!row.runs)
    return false;
  t_event event = NULL;
  if (!SUPPORTED(event = t_model_submit(queue, command, NOW)))
    return false;
  if (event)
    t_wait(event);
  else
    t_finish(queue);
  t_check_model("destination", command.to);
  if (command.from.object || command.from.base)
    t_check_model("source", command.from);
  return true;
}

bool t_check_mapping(t_queue queue, t_mem span, t_access access) {
  static const char *const names[] = {[T_READ] = "read",
                                      [T_WRITE] = "write",
                                      [T_READ_WRITE] = "read and write",
                                      [T_OVERWRITE] = "overwrite"};
  if (span.kind != T_BUFFER)
    return false;
  ROW_OR(return false, "map to %s, %zu bytes at %zu", names[access], span.size, span.offset);
  char *mapped = NULL;
  if (!SUPPORTED(mapped = t_map(queue, span, access, NOW)))
    return false;
  if (access != T_OVERWRITE)
    t_check_array("mapped", t_plain(mapped, span.size), T_TYPE(uint8_t), t_model_bytes(span));
  // Bytes that the host leaves alone must keep their values, so a plain write skips the first few.
  size_t kept = access == T_WRITE ? span.size / 3 : 0;
  if (access != T_READ)
    t_model_store(t_slice(span, kept, span.size - kept), mapped + kept);
  t_unmap(queue, span, mapped, NOW);
  t_finish(queue);
  t_check_model("buffer", span);
  return true;
}

void t_check_boxes(t_queue queue, t_mem span, t_memory_kind kind) {
  const t_layout loose = {3, 2, 1, 16, 128}, dense = {0, 0, 0, 7, 35};
  t_layout outside = kind == T_PLAIN ? dense : (t_layout){5, 1, 2, 32, 256};
  t_mem other = t_model_new(kind, TRANSFER_BYTES);
  t_check_command(queue, COPY_RECT(other, span, ((t_rect){7, 5, 2, outside, loose})));
  span = t_slice(span, TRANSFER_BYTES / 2, TRANSFER_BYTES / 2);
  t_check_command(queue, COPY_RECT(span, other, ((t_rect){7, 5, 2, loose, outside})));
}

static void check_copies(t_queue queue, t_mem span, t_memory_kind kind) {
  t_mem other = t_model_new(kind, TRANSFER_BYTES);
  t_check_command(queue, COPY(t_slice(span, 13, 301), t_slice(other, 7, 301)));
  t_check_command(queue, COPY(t_slice(other, 401, 599), t_slice(span, TRANSFER_BYTES - 599, 599)));
}

void t_check_spans(t_queue queue, t_mem span) {
  check_copies(queue, span, T_PLAIN);
  check_copies(queue, span, span.kind);
  t_check_command(queue, FILL(t_slice(span, 48, 208), 16));
  t_check_command(queue, MEMSET(t_slice(span, 777, 33)));
  for (t_access access = T_READ; access <= T_OVERWRITE; ++access)
    t_check_mapping(queue, t_slice(span, 101 + 200 * (size_t)access, 257), access);
}

void t_check_transfers(t_queue queue, t_mem span) {
  t_check_spans(queue, span);
  t_check_boxes(queue, span, T_PLAIN);
  t_check_boxes(queue, span, span.kind);
}

void t_check_kernels(t_queue queue, t_mem span) {
  t_mem other = t_model_new(span.kind, 2 * AFFINE_BYTES);
  t_check_command(queue, AFFINE(other, span));
  t_check_command(queue, AFFINE(span, other));
}
