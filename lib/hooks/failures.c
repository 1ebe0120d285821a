// Which driver call fails, and the tally of those that could.
#include "failures.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool armed;
static hooks_failure plan;
static hooks_tally tally;
static uint64_t failed;

void hooks_fail_calls(hooks_failure failure) {
  pthread_mutex_lock(&lock);
  plan = failure;
  tally.count = failed = 0;
  armed = true;
  pthread_mutex_unlock(&lock);
}

uint64_t hooks_stop_failing(void) {
  pthread_mutex_lock(&lock);
  uint64_t count = armed ? failed : 0;
  armed = false;
  pthread_mutex_unlock(&lock);
  return count;
}

hooks_tally hooks_tally_of_calls(void) {
  pthread_mutex_lock(&lock);
  hooks_tally copy = tally;
  pthread_mutex_unlock(&lock);
  return copy;
}

bool hooks_calls_may_fail(void) { return armed; }

// Gives the number of this call among those of its entry point.
static uint64_t count_call(const char *call, bool has_own_error) {
  size_t at = 0;
  while (at < tally.count && strcmp(tally.items[at].call, call) < 0)
    at++;
  if (at == tally.count || strcmp(tally.items[at].call, call) != 0) {
    if (tally.count == HOOKS_LENGTH(tally.items))
      return 0;
    memmove(&tally.items[at + 1], &tally.items[at], (tally.count++ - at) * sizeof *tally.items);
    tally.items[at] = (struct hooks_tallied){call, 0, has_own_error};
  }
  return ++tally.items[at].times;
}

static bool is_due(const char *call, uint64_t number) {
  if (failed && plan.extent == HOOKS_EVERY_CALL)
    return true;
  return plan.call && strcmp(plan.call, call) == 0 &&
         (plan.extent == HOOKS_ONCE ? number == plan.nth : number >= plan.nth);
}

int hooks_call_fails(const char *call, const int codes[3]) {
  pthread_mutex_lock(&lock);
  bool due = armed && is_due(call, count_call(call, codes[HOOKS_OWN_ERROR])) &&
             failed < HOOKS_MOST_FAILURES;
  int code = due ? codes[plan.code] : 0;
  failed += code != 0;
  pthread_mutex_unlock(&lock);
  return code;
}
