// The table of faults and its switch. The rows are in faults/.
#ifndef SYCLIT_HOOKS_FAULT_H
#define SYCLIT_HOOKS_FAULT_H

#include "core.h"

typedef struct hooks_fault_row {
  const char *api, *name, *category, *sentence;
  const void *action; // The API's own: what the fault does, and to which calls.
  _Atomic unsigned recorded_case;
  struct hooks_fault_row *next;
} hooks_fault_row;

void hooks_fault_register(hooks_fault_row *row);
#define HOOKS_FAULT_ROW(api, name, category, sentence, action)                                     \
  static hooks_fault_row row_##name = {api, #name, #category, sentence, action, 0, NULL};          \
  HOOKS_REGISTRATION static void register_##name(void) { hooks_fault_register(&row_##name); }

// The rows to try on each call: none, the one that SYCLIT_FAULT names, or all of them in a survey.
hooks_fault_row *hooks_faults_armed(void);

// A fault calls this just before it changes anything, and goes on only if the answer is true.
// In a survey the answer is false, and the fault is recorded as reached.
bool hooks_fault_fires(hooks_fault_row *row);

#endif
