// Sample commands: a small one for each call by which a command can reach a driver, each with
// memory of its own. A sweep over them covers every kind of command.
#ifndef SYCLIT_SPECIMEN_H
#define SYCLIT_SPECIMEN_H

#include <syclit.h>

T_BEGIN_C

typedef enum t_form_group {
  T_WORK = 1 << 0,     // Transfers, fills, maps and launches.
  T_MARKERS = 1 << 1,  // With and without a wait list.
  T_FENCES = 1 << 2,   // Barriers, likewise.
  T_TASKS = 1 << 3,    // Host tasks.
  T_EMPTY = 1 << 4,    // Launches, copies and fills of size zero.
  T_BLOCKING = 1 << 5, // Their submission returns when they have finished.
  T_ADVICE = 1 << 6,   // Advice about shared memory.
  T_COMMANDS = T_WORK | T_MARKERS | T_FENCES,
} t_form_group;

typedef struct t_specimen_object *t_specimen;

// The samples that the subject supports, ending with NULL. Each has run once, so nothing is left
// to compile or allocate. Skips the case if there is none.
t_specimen *t_specimens(unsigned groups);
// The same, each on this many bytes: a multiple of 4 or, past 1024, of 256.
t_specimen *t_specimens_sized(unsigned groups, size_t bytes);
#define FOR_EACH_SPECIMEN(name, samples)                                                           \
  for (t_specimen *name##_at = (samples), name; (name = *name##_at); ++name##_at)

const char *t_specimen_name(t_specimen sample);
t_form_group t_specimen_group(t_specimen sample);

// A round is begin, submit and, once its commands have finished, end. Begin and end may block.
void t_specimen_begin(t_specimen sample);
t_event t_specimen_submit(t_specimen sample, t_queue queue, t_after after);
void t_specimen_end(t_specimen sample);

// Two copies that a round may add. The first is a producer: it writes the command's input or, if it
// has none, spoils its output. The second is a consumer of the output. The round's end checks the
// data, which is right only if they ran in the order producer, command, consumer.
t_event t_specimen_feed(t_specimen sample, t_queue queue, t_after after);
t_event t_specimen_take(t_specimen sample, t_queue queue, t_after after);

// True directly on OpenCL. Its section 5.2.2 lends a write's host memory to the driver from the
// call on, so no command that is still pending may fill that memory. There a write's producer
// spoils the output, and a read's consumer spoils the input.
bool t_host_sources_must_be_ready(void);

T_END_C

#endif
