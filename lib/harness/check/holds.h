// Why each command that was submitted behind a closed gate must wait, for a failure to say.
#ifndef SYCLIT_HARNESS_CHECK_HOLDS_H
#define SYCLIT_HARNESS_CHECK_HOLDS_H

#include "harness/api/queue.h"

// Call this as the only closed gate closes.
void holds_forget(void);
void holds_note_gate(t_event event, const atomic_bool *open);
void holds_note_command(t_queue queue, t_command_kind kind, t_after after, t_event event);
// "; fill 2 follows barrier 1, ...", or nothing if no chain of commands leads to a closed gate.
void holds_explain(t_event event, char *text, size_t size);

#endif
