// How to write a fault in a driver's API.
//
//   FAULT(name, category, "What goes wrong", ON(oneCall, anotherCall)) {
//     WHEN(call->size > 4096);
//     call->size--;
//   }
//
// FAULT runs before the driver, which then gets the call unless the fault has passed it on or
// answered it. AFTER_SUCCESS and AFTER_ERROR run once there is an answer. Nothing may be altered
// before WHEN, and WHEN must hold only if the fault changes something.
//
// An API's own faults.h defines FAULT_API, the type faulty_call, and an ID_ constant for each call.
#ifndef SYCLIT_HOOKS_FAULTS_DEFINE_H
#define SYCLIT_HOOKS_FAULTS_DEFINE_H

#include "hooks/each.h"
#include "hooks/fault.h"

#include <stdlib.h>
#include <string.h>

#define FAULT_IN(phase, name, category, sentence, ...)                                             \
  static void body_##name(faulty_call *call, hooks_fault_row *row);                                \
  static void run_##name(void *call, hooks_fault_row *row) { body_##name(call, row); }             \
  static const int calls_##name[] = {__VA_ARGS__, HOOKS_NO_MORE_CALLS};                            \
  static const hooks_fault_action action_##name = {phase, calls_##name, run_##name};               \
  HOOKS_FAULT_ROW(FAULT_API, name, category, sentence, &action_##name)                             \
  static void body_##name(__attribute__((unused)) faulty_call *call, hooks_fault_row *row)
#define FAULT(...) FAULT_IN(HOOKS_BEFORE, __VA_ARGS__)
#define AFTER_SUCCESS(...) FAULT_IN(HOOKS_AFTER_SUCCESS, __VA_ARGS__)
#define AFTER_ERROR(...) FAULT_IN(HOOKS_AFTER_ERROR, __VA_ARGS__)

#define ID_OF(name) ID_##name
#define ON(...) HOOKS_EACH(ID_OF, __VA_ARGS__)
#define ANY_CALL HOOKS_ANY_CALL

// Ends the fault's body, unless the condition holds and the fault fires.
#define WHEN(condition)                                                                            \
  do {                                                                                             \
    if (!(condition) || !hooks_fault_fires(row))                                                   \
      return;                                                                                      \
  } while (0)
#define EVERY(period) (hooks_fault_turn(row) % (period) == 0)

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)

#endif
