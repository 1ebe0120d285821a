// Every sample command, as the one that waits and as the one waited for. docs/guide/ordering.md has
// the method.
#ifndef SYCLIT_ORDERING_H
#define SYCLIT_ORDERING_H

#include <syclit/specimen.h>

T_BEGIN_C

// What puts one command after another.
typedef enum t_link {
  T_BY_EVENT,          // The first one's event is in the wait list.
  T_BY_QUEUE,          // Nothing but their in-order queue.
  T_BY_BARRIER,        // A barrier with no wait list stands between them.
  T_BY_LISTED_BARRIER, // A barrier that waits for the event does.
  T_BY_MARKER,         // The second waits for a marker with no wait list.
  T_BY_LISTED_MARKER,  // The second waits for a marker that waits for the event.
  T_BY_EVENT_WAIT,     // The host waits for the event.
  T_BY_QUEUE_WAIT,     // The host waits for the queue.
} t_link;

// How a sweep orders its commands.
typedef struct t_way {
  t_link link;
  unsigned flags; // Of the queues.
  bool across;    // Each command has a queue of its own.
  // Other events in each wait list, before and after the one that matters. They are complete...
  size_t before, behind;
  bool pending;       // ...or are gates that open once all is submitted.
  bool usual_gate;    // Only the kind of gate that t_gate_closed gives; else native and host.
  bool accessor_gate; // Only the gate that a host accessor holds.
} t_way;

// For each sample, submits a producer, the command and a consumer, and holds the producer behind a
// gate. Checks that neither later one finishes, and that the data is right once the gate opens.
void t_check_ordered(t_specimen *samples, t_way order);
#define EXPECT_ORDERED(samples, ...)                                                               \
  (T_HERE, t_check_ordered(samples, (t_way){.link = __VA_ARGS__}))

// For each pair, holds the first behind a gate, links the second to it, and checks that it is held.
// The two share no memory, so on SYCL no accessor orders them.
void t_check_pairs(t_specimen *firsts, t_specimen *seconds, t_way order);
#define EXPECT_PAIRS_ORDERED(firsts, seconds, ...)                                                 \
  (T_HERE, t_check_pairs(firsts, seconds, (t_way){.link = __VA_ARGS__}))

T_END_C

#endif
