// Events, their pools and their timestamps.
#include "driver.h"

#include <stdlib.h>
#include <syclit/notes.h>

enum { POOL_EVENTS = 256 };

struct zero_pool {
  ze_event_pool_handle_t native;
  bool timed;
  uint32_t used;
  zero_event *events[POOL_EVENTS];
  struct zero_pool *next;
};

static t_error find_room(zero_context *context, bool timed, struct zero_pool **found) {
  for (*found = context->pools; *found; *found = (*found)->next)
    if ((*found)->timed == timed && (*found)->used < POOL_EVENTS)
      return T_OK;
  const ze_event_pool_desc_t description = {
      .stype = ZE_STRUCTURE_TYPE_EVENT_POOL_DESC,
      .flags = ZE_EVENT_POOL_FLAG_HOST_VISIBLE | (timed ? ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP : 0),
      .count = POOL_EVENTS};
  ze_event_pool_handle_t native = NULL;
  ZERO_DO(zeEventPoolCreate, context->object.native, &description, 1, &context->device->native,
          &native);
  *found = t_backend_calloc(1, sizeof **found);
  **found = (struct zero_pool){native, timed, .next = context->pools};
  context->pools = *found;
  return T_OK;
}

// The host may read what any command wrote, and write what the next one reads.
ze_event_desc_t zero_event_description(void) {
  return (ze_event_desc_t){.stype = ZE_STRUCTURE_TYPE_EVENT_DESC,
                           .signal = ZE_EVENT_SCOPE_FLAG_HOST,
                           .wait = ZE_EVENT_SCOPE_FLAG_HOST};
}

static t_error create(zero_context *context, bool timed, zero_event **event) {
  struct zero_pool *pool = NULL;
  PROPAGATE(find_room(context, timed, &pool));
  ze_event_desc_t description = zero_event_description();
  while (pool->events[description.index])
    ++description.index;
  ze_event_handle_t native = NULL;
  ZERO_DO(zeEventCreate, pool->native, &description, &native);
  zero_event *made = zero_object_new(sizeof *made, T_OBJECT_EVENT, context, native);
  made->pool = pool;
  made->index = description.index;
  made->timed = timed;
  ++pool->used;
  *event = pool->events[made->index] = made;
  return T_OK;
}

// How far `to` is past `from` on a counter of so many bits.
static uint64_t ticks_between(uint64_t from, uint64_t to, uint32_t bits) {
  return (to - from) & (bits < 64 ? (UINT64_C(1) << bits) - 1 : UINT64_MAX);
}

static t_error read_clock(zero_device *device, uint64_t *ticks) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  uint64_t host = 0, now = 0;
  pthread_mutex_lock(&lock);
  t_error error = ZERO(zeDeviceGetGlobalTimestamps, device->native, &host, &now);
  if (error == T_OK)
    *ticks = device->ticks += ticks_between(device->ticks, now, device->clock_bits);
  pthread_mutex_unlock(&lock);
  return error;
}

t_error zero_event_new(zero_context *context, bool timed, zero_event **event) {
  uint64_t now = 0;
  if (timed)
    PROPAGATE(read_clock(context->device, &now));
  pthread_mutex_lock(&context->lock);
  t_error error = create(context, timed, event);
  pthread_mutex_unlock(&context->lock);
  if (error == T_OK)
    (*event)->submit_ticks = now;
  return error;
}

static zero_event *find_ours(const zero_context *context, ze_event_handle_t native) {
  for (const struct zero_pool *pool = context->pools; pool; pool = pool->next)
    for (size_t i = 0; i < POOL_EVENTS; ++i)
      if (pool->events[i] && pool->events[i]->object.native == native)
        return pool->events[i];
  return NULL;
}

// An event of our own gains an owner, since its first may release it.
zero_event *zero_event_adopt(zero_context *context, ze_event_handle_t native) {
  pthread_mutex_lock(&context->lock);
  zero_event *event = find_ours(context, native);
  pthread_mutex_unlock(&context->lock);
  if (event) {
    ++event->object.owners;
    return event;
  }
  event = zero_object_new(sizeof *event, T_OBJECT_EVENT, context, native);
  event->object.adopted = true;
  return event;
}

t_error zero_event_destroy(zero_event *event) {
  zero_context *context = zero_context_of(event);
  pthread_mutex_lock(&context->lock);
  t_error error = ZERO(zeEventDestroy, event->object.native);
  event->pool->events[event->index] = NULL;
  --event->pool->used;
  pthread_mutex_unlock(&context->lock);
  return error;
}

t_error zero_pools_destroy(zero_context *context) {
  while (context->pools) {
    struct zero_pool *pool = context->pools;
    ZERO_DO(zeEventPoolDestroy, pool->native);
    context->pools = pool->next;
    free(pool);
  }
  return T_OK;
}

t_error zero_event_status(void *event, t_status *status) {
  ze_result_t code = zero_api.zeEventQueryStatus(zero_native(event));
  *status = code == ZE_RESULT_SUCCESS     ? T_COMPLETE
            : code == ZE_RESULT_NOT_READY ? T_SUBMITTED
                                          : T_FAILED;
  return T_OK;
}

// A kernel timestamp may have fewer bits than the clock. It is the moment with those low bits that
// lies nearest to `near`, on either side: a time that runs backwards must show.
static uint64_t widen(uint64_t stamp, uint64_t near, uint32_t bits) {
  uint64_t ahead = ticks_between(near, stamp, bits), behind = ticks_between(stamp, near, bits);
  return behind < ahead && behind <= near ? near - behind : near + ahead;
}

t_error zero_event_times(void *handle, t_times *times) {
  const zero_event *event = handle;
  const zero_device *device = zero_context_of(event)->device;
  if (!event->timed)
    return T_LACKS("Level Zero defines times only for events from a pool with timestamps");
  ze_kernel_timestamp_result_t stamps;
  ZERO_DO(zeEventQueryKernelTimestamp, event->object.native, &stamps);
  uint64_t start = widen(stamps.global.kernelStart, event->submit_ticks, device->kernel_clock_bits);
  uint64_t end = widen(stamps.global.kernelEnd, start, device->kernel_clock_bits);
  t_note_emulated("the time of submission, by reading a clock");
  // Level Zero keeps no time of submission, and does not promise that the two counters agree.
  uint64_t submit = event->submit_ticks < start ? event->submit_ticks : start;
  *times = (t_times){(uint64_t)((double)submit * device->tick_ns),
                     (uint64_t)((double)start * device->tick_ns),
                     (uint64_t)((double)end * device->tick_ns)};
  return T_OK;
}
