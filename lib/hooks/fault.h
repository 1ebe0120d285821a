// The table of faults and its switch. The rows are in faults/.
#ifndef SYCLIT_HOOKS_FAULT_H
#define SYCLIT_HOOKS_FAULT_H

#include "core.h"

struct hooks_fault_row;
typedef enum hooks_phase { HOOKS_BEFORE, HOOKS_AFTER_SUCCESS, HOOKS_AFTER_ERROR } hooks_phase;
enum { HOOKS_NO_MORE_CALLS = -1, HOOKS_ANY_CALL = -2 };

typedef struct hooks_fault_action {
  hooks_phase phase;
  const int *calls; // The API's ids for them.
  void (*run)(void *call, struct hooks_fault_row *row);
} hooks_fault_action;

typedef struct hooks_fault_row {
  const char *api, *name, *category, *sentence;
  const hooks_fault_action *action; // NULL if code elsewhere asks for the fault by name.
  _Atomic unsigned recorded_case, counted_case, turns;
  _Atomic bool lasts; // It gave an answer that callers keep, so it fires in later cases too.
  struct hooks_fault_row *next;
} hooks_fault_row;

void hooks_fault_register(hooks_fault_row *row);
#define HOOKS_FAULT_ROW(of, id, kind, words, what)                                                 \
  static hooks_fault_row row_##id = {                                                              \
      .api = (of), .name = #id, .category = #kind, .sentence = (words), .action = (what)};         \
  HOOKS_REGISTRATION static void register_##id(void) { hooks_fault_register(&row_##id); }

// Whether SYCLIT_FAULT names a fault, or a survey has armed them all.
bool hooks_faults_armed(void);
// Runs the armed faults that belong to this phase of this call.
void hooks_faults_run(const char *api, hooks_phase phase, int id, void *call);

// A fault calls this just before it changes anything, and goes on only if the answer is true.
// In a survey the answer is false, and the fault is recorded as reached.
bool hooks_fault_fires(hooks_fault_row *row);
// For a fault that prepares in one call what fires in another.
bool hooks_fault_chosen(const hooks_fault_row *row);
// Counts 1, 2, 3... within each case, so that a case meets the fault whatever ran before it.
unsigned hooks_fault_turn(hooks_fault_row *row);

// Prints each row's name, API, category and sentence, with tabs between them.
void hooks_faults_print(void);

#endif
