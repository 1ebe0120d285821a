// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} env GLIBC_TUNABLES=glibc.malloc.tcache_count=0 %t.out
//
// A runtime that prunes its lists only in queue::wait grows for ever in a program that waits in
// other ways.
#include "habits.h"

#include <syclit/growth.h>

static void repeat_each(bool in_order) {
#define NAME(enumerator, name) name,
  static const char *const names[] = {HABITS(NAME)};
  int *data = t_pointer(t_array(T_DEVICE, int, 1));
  for (habit kind = 0; kind < HABIT_COUNT; ++kind) {
    ROW("%s", names[kind]);
    t_scope scope = t_scope_begin();
    program *running = CALL(program_new, in_order, data);
    REPEAT_WITHOUT_GROWTH (T_SOME_ROUNDS)
      CALL(program_step, running, kind);
    // What a queue's last command holds is for Basic/memory_release.c.
    CALL(program_step, running, WAIT_FOR_EVENT);
    t_scope_end(scope);
  }
}

CASE(out_of_order, RULE(no_growth), "A queue that is never waited for stops growing",
     NEEDS(T_USM_DEVICE)) {
  repeat_each(false);
}

CASE(in_order, RULE(no_growth), "An in-order queue that is never waited for stops growing",
     NEEDS(T_USM_DEVICE)) {
  repeat_each(true);
}
