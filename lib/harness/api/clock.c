// Time, and waiting with a bound.
#include "harness/harness.h"
#include "harness/runner/stall.h"

// What a case does may depend on the time from here on, as it may once it has threads.
uint64_t t_now_ns(void) {
  shared->threaded = true;
  return now_ns();
}

static void sleep_ns(uint64_t time) {
  struct timespec left = {(time_t)(time / SECOND), (long)(time % SECOND)};
  while (nanosleep(&left, &left) != 0)
    continue;
}

void t_sleep_ms(unsigned milliseconds) {
  shared->threaded = true;
  sleep_ns(milliseconds * MILLISECOND);
}

bool poll_until(bool (*done)(void *data), void *data, uint64_t patience_ns) {
  uint64_t start = now_ns();
  for (;;) {
    uint64_t waited = now_ns() - start;
    if (done(data))
      return true;
    if (waited > patience_ns)
      return false;
    verdict_step();
    // Each pause is in proportion to the wait so far, so a quick answer is seen quickly.
    sleep_ns(waited / 4 < MILLISECOND ? waited / 4 : MILLISECOND);
  }
}

bool poll_while_busy(bool (*done)(void *data), void *data, uint64_t quiet_ns,
                     uint64_t patience_ns) {
  for (uint64_t start = now_ns(); now_ns() - start < patience_ns;) {
    uint64_t others = clock_ns(CLOCK_PROCESS_CPUTIME_ID) - clock_ns(CLOCK_THREAD_CPUTIME_ID);
    if (poll_until(done, data, quiet_ns))
      return true;
    uint64_t now = clock_ns(CLOCK_PROCESS_CPUTIME_ID) - clock_ns(CLOCK_THREAD_CPUTIME_ID);
    if (now < others + quiet_ns / 3 && stall_others_are_idle())
      break;
  }
  return done(data);
}
