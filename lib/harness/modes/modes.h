// Puts the running case's modes into effect, and finds out whether they changed anything.
#ifndef SYCLIT_HARNESS_MODES_MODES_H
#define SYCLIT_HARNESS_MODES_MODES_H

#include "harness/public.h"

// Before a case. False, with the reason for its skip, if it is not to run in these modes.
bool modes_enter(void);
// After its body. True if that only filled the disk cache, and must run again to read from it.
bool modes_need_second_pass(void);
// After its last pass.
void modes_leave(void);
// Before its report. A case in which a mode changed nothing is a skip.
void modes_judge(void);

// As context_new, for the context that cases share.
t_error modes_context_new(void **context);
void modes_note_context(bool is_shared);
// The modes to add to the flags that the case gave a new queue.
unsigned modes_for_queue(unsigned flags);
void modes_note_command(const t_command *command);
// Skips a case that asks for an event's times, if a mode may have given it those.
void modes_before_times(void);

#endif
