// Ends a row whose kernel spins. The limit is in processor time, so load does not shorten it.
#include "host_run.h"

#include "core/clock.h"
#include "harness/runner/verdict.h"

#include <pthread.h>
#include <time.h>

// A case with a known failure first gets this part of each limit, since the verdict of a fresh
// process, with the whole limit, replaces any that is not as expected.
enum { HASTE = 8 };

static struct {
  pthread_mutex_t lock;
  pthread_t thread;
  atomic_bool watching, hasty;
  double allowed, used_before;
  uint64_t began_ns;
} spin = {.lock = PTHREAD_MUTEX_INITIALIZER};

static double processor_seconds(void) {
  struct timespec used;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  return (double)used.tv_sec + (double)used.tv_nsec / SECOND;
}

void spin_limit(double seconds, bool may_compile) {
  double slowness = options.timeout_seconds / DEFAULT_TIMEOUT_SECONDS;
  pthread_mutex_lock(&spin.lock);
  spin.allowed = slowness > 1 ? seconds * slowness : seconds;
  spin.hasty = !may_compile && verdict_may_go_on();
  spin.allowed /= spin.hasty ? HASTE : 1;
  spin.used_before = processor_seconds();
  spin.began_ns = now_ns();
  pthread_mutex_unlock(&spin.lock);
}

// Many idle threads that spin use processor time fast, so half as much real time must pass too.
static bool is_past_limit(void) {
  pthread_mutex_lock(&spin.lock);
  bool past = spin.allowed > 0 && processor_seconds() - spin.used_before > spin.allowed &&
              (double)(now_ns() - spin.began_ns) / SECOND > spin.allowed / 2;
  pthread_mutex_unlock(&spin.lock);
  return past;
}

static void *watch(void *unused) {
  while (spin.watching) {
    if (is_past_limit()) {
      shared->after_failure |= spin.hasty;
      verdict_fail(FAILURE_TIMEOUT, "the launch has used %g s of processor time, and not ended",
                   spin.allowed);
      t_stop();
    }
    nanosleep(&(struct timespec){.tv_nsec = 20 * MILLISECOND}, NULL);
  }
  return unused;
}

static void end_watch(void *unused) {
  (void)unused;
  spin.watching = false;
  pthread_join(spin.thread, NULL);
}

void spin_watch(void) {
  if (subject.info.type != T_CPU || options.in_process || spin.watching)
    return;
  spin_limit(0, false);
  spin.watching = true;
  if (pthread_create(&spin.thread, NULL, watch, NULL) != 0)
    t_cannot_test("cannot start a thread");
  t_defer(end_watch, NULL);
}
