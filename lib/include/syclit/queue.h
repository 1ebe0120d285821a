// Queues and events.
#ifndef SYCLIT_QUEUE_H
#define SYCLIT_QUEUE_H

#include <syclit/types.h>

T_BEGIN_C

typedef struct t_queue_object *t_queue;
typedef struct t_event_object *t_event;

// Out of order, if the device has such queues.
t_queue t_queue_new(void);
// `flags` is a set of t_queue_flag.
t_queue t_queue_with(unsigned flags);
void t_flush(t_queue queue);
void t_finish(t_queue queue);

// A list of events. A command's wait list reaches the subject as it is written.
typedef struct t_after {
  size_t count;
  const t_event *events;
} t_after;
#define AFTER_EACH(count, events) ((t_after){count, events})
#define AFTER(...)                                                                                 \
  AFTER_EACH(sizeof((t_event[]){__VA_ARGS__}) / sizeof(t_event), ((t_event[]){__VA_ARGS__}))
#define NOW AFTER_EACH(0, NULL)

void t_wait(t_event event);
void t_wait_all(t_after events);
t_status t_event_status(t_event event);
t_times t_event_times(t_event event);

T_END_C

#endif
