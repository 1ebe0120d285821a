// Queues. One is an immediate command list, or a command queue that gets a regular list and a fence
// for each command. Every command signals an event, which says when its objects may be destroyed.
#include "driver.h"

#include <stdlib.h>
#include <syclit/notes.h>

// A queue that nobody waits for starts to look for finished commands when it has this many.
enum { COLLECT_FROM = 64 };

typedef struct zero_submission {
  struct zero_submission *next;
  zero_event *event;
  ze_command_list_handle_t list; // A regular one, with its fence.
  ze_fence_handle_t fence;
  size_t held_count;
  zero_object *held[];
} zero_submission;

static pthread_mutex_t queues_lock = PTHREAD_MUTEX_INITIALIZER;
static zero_queue *queues;

// Queues on one engine may hold each other up, so they take the engines in turn.
static ze_command_queue_desc_t describe_queue(const zero_device *device, bool in_order) {
  static atomic_uint made;
  return (ze_command_queue_desc_t){.stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC,
                                   .ordinal = device->ordinal,
                                   .index = device->engines ? made++ % device->engines : 0,
                                   .flags = in_order ? T_ZE_QUEUE_IN_ORDER : 0,
                                   .mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS};
}

static t_error list_new(const zero_device *device, ze_context_handle_t context, bool in_order,
                        ze_command_list_handle_t *list) {
  const ze_command_queue_desc_t description = describe_queue(device, in_order);
  return ZERO(zeCommandListCreateImmediate, context, device->native, &description, list);
}

t_error zero_list_new(ze_device_handle_t native, ze_context_handle_t context,
                      ze_command_list_handle_t *list) {
  zero_device *device = NULL;
  PROPAGATE(zero_device_of(native, &device));
  return list_new(device, context, false, list);
}

zero_queue *zero_queue_wrap(zero_context *context, void *native, bool adopted) {
  zero_queue *queue = zero_object_new(sizeof *queue, T_OBJECT_QUEUE, context, native);
  queue->object.adopted = adopted;
  queue->regular = context->device->regular_lists && !adopted;
  pthread_mutex_init(&queue->lock, NULL);
  pthread_mutex_lock(&queues_lock);
  queue->next = queues;
  queues = queue;
  pthread_mutex_unlock(&queues_lock);
  return queue;
}

t_error zero_queue_new(void *handle, unsigned flags, void **queue) {
  zero_context *context = handle;
  const zero_device *device = context->device;
  bool in_order = flags & T_IN_ORDER;
  bool driver_orders = in_order && device->has_in_order_lists && !device->regular_lists;
  ze_command_queue_handle_t regular = NULL;
  ze_command_list_handle_t immediate = NULL;
  if (device->regular_lists) {
    const ze_command_queue_desc_t description = describe_queue(device, false);
    ZERO_DO(zeCommandQueueCreate, context->object.native, device->native, &description, &regular);
  } else {
    PROPAGATE(list_new(device, context->object.native, driver_orders, &immediate));
  }
  zero_queue *made = zero_queue_wrap(context, regular ? (void *)regular : (void *)immediate, false);
  made->timed = flags & T_PROFILED;
  made->chained = in_order && !driver_orders;
  *queue = made;
  return T_OK;
}

static void hold(zero_submission *submission, void *handle) {
  zero_object *object = handle;
  ++object->owners;
  submission->held[submission->held_count++] = object;
}

// A buffer may be released while a command uses it. USM may not, so it is freed when asked.
static void hold_if_buffer(zero_submission *submission, t_mem mem) {
  if (mem.kind == T_BUFFER && mem.handle)
    hold(submission, mem.handle);
}

static zero_submission *submission_new(const t_command *command, t_handles after) {
  enum { OTHERS = 4 }; // The command before, the kernel, `to` and `from`.
  size_t room = after.count + command->args.count + OTHERS;
  zero_submission *made = t_backend_calloc(1, sizeof *made + room * sizeof(zero_object *));
  for (size_t i = 0; i < after.count; ++i)
    hold(made, after.items[i]);
  return made;
}

static void hold_operands(zero_submission *submission, const t_command *command) {
  hold_if_buffer(submission, command->to);
  hold_if_buffer(submission, command->from);
  for (size_t i = 0; i < command->args.count; ++i)
    hold_if_buffer(submission, command->args.items[i].mem);
  if (command->kind == T_CMD_LAUNCH)
    hold(submission, command->kernel);
}

static t_error submission_free(zero_submission *submission) {
  if (submission->list)
    ZERO_DO(zeCommandListDestroy, submission->list);
  if (submission->fence)
    ZERO_DO(zeFenceDestroy, submission->fence);
  while (submission->held_count)
    PROPAGATE(zero_drop(submission->held[--submission->held_count]));
  zero_event *event = submission->event;
  free(submission);
  return zero_drop(event);
}

static t_error collect_finished(zero_queue *queue) {
  zero_submission *oldest;
  while ((oldest = queue->oldest) &&
         zero_api.zeEventQueryStatus(oldest->event->object.native) == ZE_RESULT_SUCCESS) {
    // The device is done with a list only at its fence, which has nothing else to wait for.
    if (oldest->fence && zero_api.zeFenceQueryStatus(oldest->fence) != ZE_RESULT_SUCCESS)
      ZERO_DO(zeFenceHostSynchronize, oldest->fence, ZERO_FOREVER);
    queue->oldest = oldest->next;
    --queue->unfinished;
    PROPAGATE(submission_free(oldest));
  }
  return T_OK;
}

t_error zero_collect(void) {
  t_error error = T_OK;
  pthread_mutex_lock(&queues_lock);
  for (zero_queue **link = &queues; *link && error == T_OK;) {
    zero_queue *queue = *link;
    bool done = false;
    // Its holder may be blocked in the driver, on a gate that this thread is to open.
    if (pthread_mutex_trylock(&queue->lock) == 0) {
      error = collect_finished(queue);
      done = error == T_OK && queue->released && !queue->oldest;
      pthread_mutex_unlock(&queue->lock);
    }
    if (done) {
      *link = queue->next;
      error = zero_drop(queue);
    } else {
      link = &queue->next;
    }
  }
  pthread_mutex_unlock(&queues_lock);
  return error;
}

t_error zero_event_wait(t_handles events) {
  for (size_t i = 0; i < events.count; ++i)
    ZERO_DO(zeEventHostSynchronize, zero_native(events.items[i]), ZERO_FOREVER);
  return zero_collect();
}

void zero_queue_release(zero_queue *queue) {
  pthread_mutex_lock(&queues_lock);
  queue->released = true;
  pthread_mutex_unlock(&queues_lock);
}

static t_error execute_regular(const zero_queue *queue, const t_command *command, zero_order order,
                               zero_submission *submission) {
  const zero_context *context = zero_context_of(queue);
  const ze_command_list_desc_t list = {.stype = ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC,
                                       .commandQueueGroupOrdinal = context->device->ordinal};
  const ze_fence_desc_t fence = {.stype = ZE_STRUCTURE_TYPE_FENCE_DESC};
  ZERO_DO(zeCommandListCreate, context->object.native, context->device->native, &list,
          &submission->list);
  PROPAGATE(zero_append(context->device, submission->list, command, order));
  ZERO_DO(zeCommandListClose, submission->list);
  ZERO_DO(zeFenceCreate, queue->object.native, &fence, &submission->fence);
  return ZERO(zeCommandQueueExecuteCommandLists, queue->object.native, 1, &submission->list,
              submission->fence);
}

// `submission` holds the command's wait list so far.
static t_error send_command(zero_queue *queue, const t_command *command,
                            zero_submission *submission) {
  zero_context *context = zero_context_of(queue);
  if (queue->unfinished >= COLLECT_FROM)
    PROPAGATE(collect_finished(queue));
  PROPAGATE(zero_event_new(context, queue->timed, &submission->event));
  // With no wait list a barrier waits for all before it, native commands included.
  bool waits_for_all =
      !submission->held_count && (command->kind == T_CMD_MARKER || command->kind == T_CMD_BARRIER);
  if (queue->chained)
    t_note_emulated("an in-order queue, by a chain of events");
  if (queue->chained && queue->oldest && !waits_for_all)
    hold(submission, queue->newest->event);

  size_t count = submission->held_count;
  ze_event_handle_t *waits = t_backend_calloc(count, sizeof *waits);
  for (size_t i = 0; i < count; ++i)
    waits[i] = submission->held[i]->native;
  zero_order order = {submission->event->object.native, (uint32_t)count, count ? waits : NULL};
  hold_operands(submission, command);
  t_error error = queue->regular
                      ? execute_regular(queue, command, order, submission)
                      : zero_append(context->device, queue->object.native, command, order);
  free(waits);
  PROPAGATE(error);

  *(queue->oldest ? &queue->newest->next : &queue->oldest) = submission;
  queue->newest = submission;
  ++queue->unfinished;
  ++submission->event->object.owners; // The caller's.
  return T_OK;
}

t_error zero_submit(void *handle, const t_command *command, t_handles after, void **event) {
  zero_queue *queue = handle;
  zero_submission *submission = submission_new(command, after);
  pthread_mutex_lock(&queue->lock);
  submitter_note(&queue->submitter);
  t_error error = send_command(queue, command, submission);
  void *made = submission->event;
  pthread_mutex_unlock(&queue->lock);
  if (error != T_OK) {
    submission_free(submission);
    return error;
  }
  if (command->blocking)
    error = zero_event_wait((t_handles){1, &made});
  if (event && error == T_OK)
    *event = made;
  else
    zero_drop(made);
  return error;
}

t_error zero_queue_wait(void *handle) {
  zero_queue *queue = handle;
  if (queue->regular) {
    ZERO_DO(zeCommandQueueSynchronize, queue->object.native, ZERO_FOREVER);
  } else if (zero_context_of(queue)->device->has_in_order_lists) {
    ZERO_DO(zeCommandListHostSynchronize, queue->object.native, ZERO_FOREVER);
  } else {
    t_note_emulated("a wait for a queue, by a barrier");
    return zero_submit(queue, &(t_command){.kind = T_CMD_BARRIER, .blocking = true}, (t_handles){0},
                       NULL);
  }
  return zero_collect();
}
