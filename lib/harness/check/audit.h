// The leak audit that follows each case. docs/architecture.md describes it.
#ifndef SYCLIT_HARNESS_CHECK_AUDIT_H
#define SYCLIT_HARNESS_CHECK_AUDIT_H

#include "harness/public.h"

#include <syclit/hooks_handles.h>

// The case's body is about to run.
void audit_begin(void);
// It has run and been cleaned up. Fails the case if each further run leaves more behind.
void audit_end(void (*run_again)(void));

// What the context that cases share keeps for later ones is no reason to run a case again. Each of
// these takes a hooks_handles_mark from before the call that made the handles, and does nothing for
// another context.
void audit_note_kept(t_context context, uint64_t mark);
// A SYCL runtime builds a kernel when it is first launched or asked about.
void audit_note_built(t_context context, uint64_t mark);

void audit_note_native_task(void);
// A bit for each kind of handle whose references the case may have added without knowing it.
unsigned audit_unjudged_kinds(void);

#endif
