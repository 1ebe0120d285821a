// What memory should hold, and what each command does to it.
#include "harness/api/objects.h"
#include "harness/check/check.h"

#include <stdatomic.h>
#include <string.h>
#include <syclit/model.h>

enum { AFFINE_FACTOR = 69069, AFFINE_AMOUNT = 12345 };

struct model {
  t_mem span;
  uint8_t *bytes;
  t_mem parent; // All zero, unless the span is a sub-buffer.
  struct model *older;
};

// Models go only when a scope ends, while no other thread makes calls.
static _Atomic(struct model *) newest;

static void forget(void *model) {
  struct model *next = newest;
  if (next == model) {
    newest = next->older;
    return;
  }
  while (next->older != model) // Threads may have recorded theirs in another order.
    next = next->older;
  next->older = next->older->older;
}

static t_mem remember(t_mem span, uint8_t *bytes, t_mem parent) {
  struct model *model = T_SCRATCH(struct model, 1);
  *model = (struct model){span, bytes, parent, newest};
  while (!atomic_compare_exchange_weak(&newest, &model->older, model))
    continue;
  t_defer(forget, model);
  return span;
}

static bool same_allocation(t_mem a, t_mem b) { return a.object == b.object && a.base == b.base; }

static const struct model *model_of(t_mem span) {
  for (const struct model *model = newest; model; model = model->older)
    if (same_allocation(model->span, span) && span.offset >= model->span.offset &&
        span.offset + span.size <= model->span.offset + model->span.size)
      return model;
  t_cannot_test("no model covers %zu bytes at %zu of this memory", span.size, span.offset);
}

static void *new_pattern(void *to, size_t bytes) {
  static atomic_uint seed = 1000;
  t_pattern(to, bytes, ++seed, 0);
  return to;
}

t_mem t_model_window(t_mem span) {
  uint8_t *bytes = new_pattern(t_scratch(span.size), span.size);
  t_write(span, bytes);
  return remember(span, bytes, (t_mem){0});
}

t_mem t_model_new(t_memory_kind kind, size_t bytes) { return t_model_window(t_alloc(kind, bytes)); }

t_mem t_model_holding(t_mem span, const void *bytes) {
  return remember(span, memcpy(t_scratch(span.size), bytes, span.size), (t_mem){0});
}

t_mem t_model_sub_buffer(t_mem span) {
  t_mem part = t_allocate((t_memory_request){.kind = T_BUFFER, .parent = &span});
  return remember(part, t_model_bytes(span), span);
}

uint8_t *t_model_bytes(t_mem span) {
  const struct model *model = model_of(span);
  return model->bytes + (span.offset - model->span.offset);
}

void t_model_store(t_mem span, void *address) {
  memcpy(address, new_pattern(t_model_bytes(span), span.size), span.size);
}

t_command t_model_fill(t_command_kind kind, t_mem to, size_t pattern_size) {
  void *pattern = new_pattern(t_scratch(pattern_size), pattern_size);
  return (t_command){.kind = kind, .to = to, .pattern = pattern, .pattern_size = pattern_size};
}

t_command t_model_affine(t_mem to, t_mem from) {
  to.size = from.size = AFFINE_BYTES;
  t_args args = ARGS(to, from, (uint32_t)AFFINE_FACTOR, (uint32_t)AFFINE_AMOUNT);
  size_t size = args.count * sizeof(t_arg);
  args.items = memcpy(t_scratch(size), args.items, size);
  return (t_command){.kind = T_CMD_LAUNCH,
                     .to = to,
                     .from = from,
                     .name = "core.affine",
                     .shape = RANGE(AFFINE_BYTES / sizeof(uint32_t)),
                     .args = args};
}

static void apply_copy(t_mem to, t_mem from) {
  memmove(t_model_bytes(to), t_model_bytes(t_slice(from, 0, to.size)), to.size);
}

static t_mem row_of(t_mem mem, t_layout at, size_t y, size_t z, size_t width) {
  return t_slice(mem, at.x + (at.y + y) * at.row_pitch + (at.z + z) * at.slice_pitch, width);
}

static void apply_rect(t_mem to, t_mem from, t_rect box) {
  for (size_t z = 0; z < box.depth; ++z)
    for (size_t y = 0; y < box.height; ++y)
      apply_copy(row_of(to, box.to, y, z, box.width), row_of(from, box.from, y, z, box.width));
}

static void apply_affine(t_mem to, t_mem from) {
  uint32_t words[AFFINE_BYTES / sizeof(uint32_t)];
  memcpy(words, t_model_bytes(from), sizeof words);
  for (size_t i = 0; i < T_COUNT(words); ++i)
    words[i] = words[i] * AFFINE_FACTOR + AFFINE_AMOUNT;
  memcpy(t_model_bytes(to), words, sizeof words);
}

void t_model_apply(t_command command) {
  if (command.kind == T_CMD_COPY)
    apply_copy(command.to, command.from);
  else if (command.kind == T_CMD_COPY_RECT)
    apply_rect(command.to, command.from, command.rect);
  else if (command.kind == T_CMD_FILL || command.kind == T_CMD_MEMSET)
    pattern_repeat(t_model_bytes(command.to), command.to.size, command.pattern,
                   command.pattern_size);
  else if (command.kind == T_CMD_LAUNCH)
    apply_affine(command.to, command.from);
}

t_event t_model_submit(t_queue queue, t_command command, t_after after) {
  t_event event = t_submit(queue, command, after);
  if (!try_has_failed())
    t_model_apply(command);
  return event;
}

// A sub-buffer is checked through its parent, while the test still holds that.
static t_mem outermost(t_mem mem) {
  for (const struct model *model = newest; model; model = model->older)
    if (same_allocation(model->span, mem) && model->parent.object)
      return model->parent.object->released ? mem : model->parent;
  return mem;
}

bool t_check_model(const char *text, t_mem mem) {
  mem = outermost(mem);
  bool holds = true, found = false;
  for (const struct model *model = newest; model; model = model->older) {
    if (same_allocation(model->span, mem)) {
      found = true;
      holds &= t_check_array(text, model->span, T_TYPE(uint8_t), model->bytes);
    }
  }
  if (!found)
    t_cannot_test("%s has no model", text);
  return holds;
}
