#include "harness/runner/stall.h"

#include "harness/harness.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

static uint64_t cpu_time_of(pid_t process) {
  clockid_t clock;
  return clock_getcpuclockid(process, &clock) == 0 ? clock_ns(clock) : 0;
}

static bool is_brief(pid_t process, unsigned long long timespec_address) {
  struct timespec pause;
  struct iovec ours = {&pause, sizeof pause}, theirs = {(void *)timespec_address, sizeof pause};
  return process_vm_readv(process, &ours, 1, &theirs, 1, 0) == sizeof pause && pause.tv_sec == 0 &&
         (uint64_t)pause.tv_nsec < MILLISECOND;
}

// A thread waits for another if it blocks, or polls with brief sleeps as Intel's CPU driver does.
// One that runs, could run, sleeps for longer, reads or waits for a child will get on by itself. So
// may one that Linux tells us nothing about.
static bool waits_for_another(pid_t process, const char *path) {
  char text[256] = "", *rest = text; // The system call's number and arguments, or "running".
  FILE *file = fopen(path, "r");
  if (!file)
    return false;
  long call = fgets(text, sizeof text, file) ? strtol(text, &rest, 10) : 0;
  fclose(file);
  if (call == SYS_clock_nanosleep) {
    unsigned long long argument = 0;
    for (int i = 0; i < 3; ++i)
      argument = strtoull(rest, &rest, 16);
    return is_brief(process, argument);
  }
#ifdef SYS_poll
  if (call == SYS_poll)
    return true;
#endif
  return call == SYS_futex || call == SYS_ppoll;
}

static bool is_idle(pid_t process) {
  char pattern[64], own[64];
  snprintf(own, sizeof own, "/proc/%d/task/%d/syscall", (int)process, (int)gettid());
  snprintf(pattern, sizeof pattern, "/proc/%d/task/*/syscall", (int)process);
  glob_t threads;
  bool idle = glob(pattern, GLOB_NOSORT, NULL, &threads) == 0;
  for (size_t i = 0; idle && i < threads.gl_pathc; ++i)
    idle = strcmp(threads.gl_pathv[i], own) == 0 || waits_for_another(process, threads.gl_pathv[i]);
  globfree(&threads);
  return idle;
}

bool stall_others_are_idle(void) { return is_idle(getpid()); }

void stall_sample(stall *state, pid_t process, uint64_t steps) {
  uint64_t now = now_ns(), cpu = cpu_time_of(process);
  if (steps != state->steps || state->since_ns == 0 || cpu < state->cpu_sampled_ns) {
    *state = (stall){steps, now, cpu, now, cpu, 0, 0, 0};
    return;
  }
  // A long gap between samples says that we were kept waiting, not that the process was idle.
  uint64_t gap = now - state->sampled_ns, longest_gap = 100 * MILLISECOND;
  if (cpu - state->cpu_sampled_ns > gap / 3)
    state->idle_ns = 0;
  else if (is_idle(process))
    state->idle_ns += gap < longest_gap ? gap : longest_gap;
  state->sampled_ns = now;
  state->cpu_sampled_ns = cpu;
  state->wall_ns = now - state->since_ns;
  state->cpu_ns = cpu - state->cpu_at_step_ns;
}
