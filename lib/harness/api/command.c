// Commands: one submission, and its short forms.
#include "harness/api/kernel.h"
#include "harness/api/objects.h"
#include "harness/api/queue.h"
#include "harness/api/subject.h"
#include "harness/check/audit.h"
#include "harness/check/check.h"
#include "harness/check/holds.h"
#include "harness/modes/modes.h"
#include "harness/runner/verdict.h"

#include <stdlib.h>

const char *t_command_name(t_command_kind kind) {
#define NAME(enumerator, name) name,
  static const char *const names[] = {T_COMMAND_KINDS(NAME)};
#undef NAME
  return names[kind];
}

t_event t_submit(t_queue queue, t_command command, t_after after) {
  // Inside TRY, a command whose memory could not be made must not reach the subject.
  if (try_has_failed() || !usable(queue, "queue"))
    return NULL;
  if (command.kind == T_CMD_LAUNCH &&
      !(command.kernel = kernel_for_launch(queue->context, &command)))
    return NULL;
  if (command.kind == T_CMD_HOST_TASK)
    shared->threaded = true;
  modes_note_command(&command);
  handle_list list;
  if (!handles_of(after, &list))
    return NULL;
  void *event = NULL;
  void **wanted = (queue->flags & T_NO_EVENTS) ? NULL : &event;
  uint64_t mark = hooks_handles_mark();
  t_error error = subject.backend->submit(queue->object.handle, &command, list.handles, wanted);
  free(list.heap);
  audit_note_built(queue->context, mark);
  if (command.native_task)
    audit_note_native_task();
  if (error != T_OK && command.kind == T_CMD_LAUNCH && !try_is_open())
    kernel_require_group(&command);
  if (!succeeded(t_command_name(command.kind), error) || (wanted && !event && try_is_open()))
    return NULL;
  if (wanted && !event) { // Sweeps would take it for a command of a queue without events.
    t_check(false, "the %s was accepted, but gave no event", t_command_name(command.kind));
    t_stop();
  }
  t_event made = wanted ? event_wrap(queue->context, event, command.kind) : NULL;
  holds_note_command(queue, command.kind, after, made);
  return made;
}

t_event t_copy(t_queue queue, t_mem to, t_mem from, t_after after) {
  return t_submit(queue, (t_command){.kind = T_CMD_COPY, .to = to, .from = from}, after);
}

t_event t_copy_rect(t_queue queue, t_mem to, t_mem from, t_rect rect, t_after after) {
  return t_submit(queue, (t_command){.kind = T_CMD_COPY_RECT, .to = to, .from = from, .rect = rect},
                  after);
}

t_event t_fill_bytes(t_queue queue, t_mem to, const void *pattern, size_t size, t_after after) {
  t_command fill = {.kind = T_CMD_FILL, .to = to, .pattern = pattern, .pattern_size = size};
  return t_submit(queue, fill, after);
}

t_event t_memset(t_queue queue, t_mem to, unsigned char value, t_after after) {
  t_command set = {.kind = T_CMD_MEMSET, .to = to, .pattern = &value, .pattern_size = 1};
  return t_submit(queue, set, after);
}

t_event t_prefetch(t_queue queue, t_mem mem, t_after after) {
  return t_submit(queue, (t_command){.kind = T_CMD_PREFETCH, .to = mem}, after);
}

void *t_map(t_queue queue, t_mem buffer, t_access access, t_after after) {
  void *mapped = NULL;
  t_command map = {
      .kind = T_CMD_MAP, .to = buffer, .blocking = true, .access = access, .mapped = &mapped};
  t_submit(queue, map, after);
  return mapped;
}

t_event t_unmap(t_queue queue, t_mem buffer, void *mapped, t_after after) {
  return t_submit(queue, (t_command){.kind = T_CMD_UNMAP, .to = buffer, .mapped = &mapped}, after);
}

t_event t_launch(t_queue queue, const char *kernel, t_shape shape, t_args args, t_after after) {
  t_command launch = {.kind = T_CMD_LAUNCH, .name = kernel, .shape = shape, .args = args};
  return t_submit(queue, launch, after);
}

t_event t_host_task(t_queue queue, void (*task)(void *data), void *data, t_after after) {
  return t_submit(queue, (t_command){.kind = T_CMD_HOST_TASK, .task = task, .data = data}, after);
}

t_event t_native_task(t_queue queue, void (*task)(void *data, const t_interop *interop), void *data,
                      t_args memory, t_after after) {
  t_command command = {.kind = T_CMD_HOST_TASK, .native_task = task, .data = data, .args = memory};
  return t_submit(queue, command, after);
}

t_event t_marker(t_queue queue, t_after after) {
  return t_submit(queue, (t_command){.kind = T_CMD_MARKER}, after);
}

t_event t_barrier(t_queue queue, t_after after) {
  return t_submit(queue, (t_command){.kind = T_CMD_BARRIER}, after);
}
