// Which cases run in which modes, and in what order. docs/reference/modes.md gives the rules.
#ifndef SYCLIT_HARNESS_MODES_PLAN_H
#define SYCLIT_HARNESS_MODES_PLAN_H

#include <stdbool.h>
#include <stddef.h>

// Narrows options.cases to those that SYCLIT_CASES names.
void plan_select(void);
// Gives each of options.cases its forms. Plans of up to this many cases lie in the same shared
// memory, so a worker that is older than the plan sees it too.
enum { PLAN_SHARED_CASES = 4096 };
void plan_make(void);
bool plan_uses_disk_cache(void);
// Puts the next forms that can share a process in options.cases. False when none is left.
bool plan_next_batch(void);
// Moves shared->next_case on, past any form whose modes have nothing to change in its case.
void plan_advance(void);

// These are about the running case.
unsigned plan_modes(void);
// What follows its name in a result: nothing, or a variant in brackets.
const char *plan_suffix(void);
// It does something that these modes would do differently.
void plan_note_use(unsigned modes);
void plan_note_failure(void);
// Its plain form has failed, and this form is neither in the sample nor asked for by name.
bool plan_would_repeat_failure(void);

#endif
