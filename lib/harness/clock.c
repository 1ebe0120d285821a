// Time, and waiting with a bound.
#include "harness.h"
#include "stall.h"

uint64_t clock_ns(clockid_t clock) {
  struct timespec now = {0};
  clock_gettime(clock, &now);
  return (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec;
}

uint64_t t_now_ns(void) { return clock_ns(CLOCK_MONOTONIC); }

static void sleep_ns(uint64_t time) {
  struct timespec left = {(time_t)(time / SECOND), (long)(time % SECOND)};
  while (nanosleep(&left, &left) != 0)
    continue;
}

void t_sleep_ms(unsigned milliseconds) { sleep_ns(milliseconds * MILLISECOND); }

bool poll_until(bool (*done)(void *data), void *data, uint64_t patience_ns) {
  uint64_t start = t_now_ns();
  for (;;) {
    uint64_t waited = t_now_ns() - start;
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
  for (uint64_t start = t_now_ns(); t_now_ns() - start < patience_ns;) {
    uint64_t others = clock_ns(CLOCK_PROCESS_CPUTIME_ID) - clock_ns(CLOCK_THREAD_CPUTIME_ID);
    if (poll_until(done, data, quiet_ns))
      return true;
    uint64_t now = clock_ns(CLOCK_PROCESS_CPUTIME_ID) - clock_ns(CLOCK_THREAD_CPUTIME_ID);
    if (now < others + quiet_ns / 3 && stall_others_are_idle())
      break;
  }
  return done(data);
}
