// Queues and events.
#include "harness/api/queue.h"
#include "harness/api/context.h"
#include "harness/api/objects.h"
#include "harness/api/subject.h"
#include "harness/check/check.h"
#include "harness/modes/modes.h"

#include <stdlib.h>

static void flush(struct t_object *queue) {
  // A runtime with no flush has submitted all that it can.
  t_error error = CALL_ENTRY(subject.backend, queue_flush, queue->handle);
  succeeded("queue_flush", error == T_UNSUPPORTED ? T_OK : error);
}

static void drain(struct t_object *queue) { SUBJECT(queue_wait, queue->handle); }
static void release_queue(struct t_object *queue) {
  SUBJECT(release, T_OBJECT_QUEUE, queue->handle);
}
static void release_event(struct t_object *event) {
  SUBJECT(release, T_OBJECT_EVENT, event->handle);
}

static const struct object_class queue_class = {DRAIN_QUEUES, drain, release_queue};
static const struct object_class event_class = {.release = release_event};

t_queue queue_wrap(t_context context, void *handle, unsigned flags) {
  t_queue queue = object_new(sizeof *queue, &queue_class, handle);
  queue->context = context;
  queue->flags = flags;
  return object_keep(queue);
}

t_event event_wrap(t_context context, void *handle, t_command_kind kind) {
  t_event event = object_new(sizeof *event, &event_class, handle);
  event->context = context;
  event->kind = kind;
  return object_keep(event);
}

t_queue t_queue_new(void) { return t_queue_with(0); }

t_queue t_queue_with(unsigned flags) { return queue_in_modes(flags, modes_for_queue(flags)); }

t_queue queue_in_modes(unsigned flags, unsigned modes) {
  CURRENT_CONTEXT(context, NULL);
  void *handle = NULL;
  if (!SUBJECT(queue_new, context->object.handle, flags | modes, &handle))
    return NULL;
  return queue_wrap(context, handle, flags);
}

void queue_flush_all(void) { object_each(&queue_class, flush); }

void t_flush(t_queue queue) {
  if (usable(queue, "queue"))
    flush(&queue->object);
}

void t_finish(t_queue queue) {
  if (usable(queue, "queue"))
    drain(&queue->object);
}

bool handles_of(t_after events, handle_list *list) {
  for (size_t i = 0; i < events.count; ++i)
    if (!usable(events.events[i], "event"))
      return false;
  list->heap =
      events.count > T_COUNT(list->few) ? t_backend_calloc(events.count, sizeof(void *)) : NULL;
  void **items = list->heap ? list->heap : list->few;
  for (size_t i = 0; i < events.count; ++i)
    items[i] = events.events[i]->object.handle;
  list->handles = (t_handles){events.count, items};
  return true;
}

void t_wait(t_event event) { t_wait_all(AFTER(event)); }

void t_wait_all(t_after events) {
  handle_list list;
  if (!handles_of(events, &list))
    return;
  t_error error = subject.backend->event_wait(list.handles);
  free(list.heap);
  succeeded("event_wait", error);
}

t_status t_event_status(t_event event) {
  t_status status = T_FAILED;
  if (usable(event, "event"))
    SUBJECT(event_status, event->object.handle, &status);
  return status;
}

t_times t_event_times(t_event event) {
  t_times times = {0};
  modes_before_times();
  if (usable(event, "event"))
    SUBJECT(event_times, event->object.handle, &times);
  return times;
}
