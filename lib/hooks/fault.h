// The table of faults and its switch. The rows are in faults/.
#ifndef SYCLIT_HOOKS_FAULT_H
#define SYCLIT_HOOKS_FAULT_H

#include "core.h"

typedef struct hooks_fault_row {
  const char *api, *name, *category, *sentence;
  const void *action; // The API's own: what the fault does, and to which calls.
  _Atomic unsigned recorded_case, counted_case, turns;
  struct hooks_fault_row *next;
} hooks_fault_row;

void hooks_fault_register(hooks_fault_row *row);
#define HOOKS_FAULT_ROW(of, id, kind, words, what)                                                 \
  static hooks_fault_row row_##id = {                                                              \
      .api = (of), .name = #id, .category = #kind, .sentence = (words), .action = (what)};         \
  HOOKS_REGISTRATION static void register_##id(void) { hooks_fault_register(&row_##id); }

// The rows to try on each call: none, the one that SYCLIT_FAULT names, or all of them in a survey.
hooks_fault_row *hooks_faults_armed(void);

// A fault calls this just before it changes anything, and goes on only if the answer is true.
// In a survey the answer is false, and the fault is recorded as reached.
bool hooks_fault_fires(hooks_fault_row *row);
// For a fault that prepares in one call what fires in another.
bool hooks_fault_chosen(const hooks_fault_row *row);
// Counts 1, 2, 3... within each case, so that a case meets the fault whatever ran before it.
unsigned hooks_fault_turn(hooks_fault_row *row);

// For a fault's body, where `row` is in scope: it ends here unless the condition holds and it
// fires.
#define WHEN(condition)                                                                            \
  do {                                                                                             \
    if (!(condition) || !hooks_fault_fires(row))                                                   \
      return;                                                                                      \
  } while (0)
#define EVERY(period) (hooks_fault_turn(row) % (period) == 0)
#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)

// Prints each row's name, API, category and sentence, with tabs between them.
void hooks_faults_print(void);

#endif
