// Each sample command, held by each kind of gate as the last command of each kind of queue.
#ifndef SYCL_HOLDING_HELD_H
#define SYCL_HOLDING_HELD_H

#include <syclit/specimen.h>
#include <syclit/sycl.h>

typedef struct held {
  t_queue queue;
  unsigned flags;
  t_form_group group;
  t_gate gate;
  t_event event; // The command's. NULL in a queue without events.
} held;

static inline const char *queue_name(unsigned flags) {
  static const char *const names[][2] = {{"out of order", "in order"},
                                         {"out of order, no events", "in order, no events"},
                                         {"out of order, shortcuts", "in order, shortcuts"}};
  return names[(flags & T_NO_EVENTS) ? 1 : (flags & T_SHORTCUTS) ? 2 : 0][flags & T_IN_ORDER];
}

#define EACH_GATE(kind)                                                                            \
  for (t_gate_kind kind = T_GATE_NATIVE; kind <= T_GATE_ACCESSOR; ++kind)                          \
    if (t_has_gate(kind))

// An in-order queue that never lets go of its last command leaks that command's buffer. Other cases
// are about that, so here the last command has none.
static inline void finish_with_no_buffer(t_queue queue) {
  t_memset(queue, t_device_array(int, 1), 0, NOW);
  t_finish(queue);
}

// One row. The queue has already run a command, so that it has a stale state to answer from.
static inline void hold_one(t_specimen sample, unsigned flags, t_gate_kind kind,
                            void (*check)(held work)) {
  ROW_OR(return, "%s (%s gate, %s)", t_specimen_name(sample), t_gate_name(kind), queue_name(flags));
  if (t_specimen_group(sample) == T_FENCES && kind != T_GATE_NATIVE)
    return t_row_left_out("submitting a barrier may block until the gate opens");
  t_scope scope = t_scope_begin();
  held work = {t_queue_with(flags), flags, .group = t_specimen_group(sample)};
  t_specimen_begin(sample);
  t_specimen_feed(sample, work.queue, NOW);
  t_finish(work.queue);
  work.gate = t_gate_of(kind);
  work.event = t_specimen_submit(sample, work.queue, AFTER(work.gate.event));
  check(work);
  t_gate_open(work.gate);
  t_finish(work.queue);
  t_specimen_end(sample);
  finish_with_no_buffer(work.queue);
  t_scope_end(scope);
}

static inline void hold_each(t_specimen *samples, unsigned flags, void (*check)(held work)) {
  EACH_GATE(kind) {
    FOR_EACH_SPECIMEN (sample, samples)
      hold_one(sample, flags, kind, check);
  }
}

#endif
