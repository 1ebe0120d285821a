// Queues and their events.
#ifndef SYCLIT_HARNESS_API_QUEUE_H
#define SYCLIT_HARNESS_API_QUEUE_H

#include "harness/api/objects.h"

#include <syclit/backend.h>

struct t_queue_object {
  struct t_object object;
  t_context context;
  unsigned flags;
};
struct t_event_object {
  struct t_object object;
  t_context context;
  t_command_kind kind;
};
// As t_queue_with, but in these modes and not in the case's.
t_queue queue_in_modes(unsigned flags, unsigned modes);
t_queue queue_wrap(t_context context, void *handle, unsigned flags);
t_event event_wrap(t_context context, void *handle, t_command_kind kind);
void queue_flush_all(void);
// The backend's handles for a list of events. The caller frees `heap`.
typedef struct handle_list {
  t_handles handles;
  void *few[16], **heap;
} handle_list;
bool handles_of(t_after events, handle_list *list);

#endif
