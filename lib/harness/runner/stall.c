#include "harness/runner/stall.h"

#include "core/clock.h"
#include "harness/public.h"
#include "harness/runner/proc.h"
#include "harness/runner/verdict.h"

#include <linux/futex.h>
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

// The nanoseconds in a timespec of the other process, or UINT64_MAX.
static uint64_t time_at(pid_t process, unsigned long long address) {
  struct timespec time;
  struct iovec ours = {&time, sizeof time}, theirs = {(void *)address, sizeof time};
  bool read = process_vm_readv(process, &ours, 1, &theirs, 1, 0) == sizeof time;
  return read && (uint64_t)time.tv_sec < UINT64_MAX / SECOND
             ? (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec
             : UINT64_MAX;
}

static stall_activity activity_in_futex(pid_t process, const unsigned long long *arguments) {
  if (!arguments[3])
    return STALL_IDLE;
  int operation = (int)arguments[1];
  uint64_t origin = (operation & FUTEX_CMD_MASK) == FUTEX_WAIT ? 0
                    : operation & FUTEX_CLOCK_REALTIME         ? clock_ns(CLOCK_REALTIME)
                                                               : now_ns();
  return time_at(process, arguments[3]) <= origin + 2 * SECOND ? STALL_RETRYING : STALL_ASLEEP;
}

// A thread is idle if it blocks with no timeout, or polls with brief sleeps as Intel's CPU driver
// does. One that runs, could run, sleeps for longer, reads or has a child will get on by itself. So
// may one that Linux tells us nothing about.
static stall_activity activity_of(pid_t process, pid_t thread) {
  char text[256], *rest = text; // The system call's number and arguments, or "running".
  proc_read(process, thread, "children", text, sizeof text);
  if (text[0])
    return STALL_BUSY;
  proc_read(process, thread, "syscall", text, sizeof text);
  long call = strtol(text, &rest, 10);
  unsigned long long arguments[4];
  for (size_t i = 0; i < T_COUNT(arguments); ++i)
    arguments[i] = strtoull(rest, &rest, 16);
  switch (call) {
  case SYS_clock_nanosleep:
    return time_at(process, arguments[2]) < MILLISECOND ? STALL_IDLE : STALL_BUSY;
  case SYS_futex:
    return activity_in_futex(process, arguments);
#ifdef SYS_poll
  case SYS_poll:
#endif
  case SYS_ppoll:
  case SYS_restart_syscall: // A wait with a timeout, after its stack was taken.
    return STALL_ASLEEP;
  default:
    return STALL_BUSY;
  }
}

static stall_activity busiest_other_thread(pid_t process) {
  pid_t *threads = NULL;
  size_t count = proc_threads(process, &threads);
  stall_activity most = count ? STALL_IDLE : STALL_BUSY;
  for (size_t i = 0; i < count && most != STALL_BUSY; ++i) {
    stall_activity one = threads[i] == gettid() ? STALL_IDLE : activity_of(process, threads[i]);
    most = one > most ? one : most;
  }
  free(threads);
  return most;
}

bool stall_others_are_idle(void) {
  return busiest_other_thread(getpid()) <= (shared->on_cpu ? STALL_IDLE : STALL_ASLEEP);
}

bool stall_another_can_run(void) {
  pid_t *threads = NULL;
  size_t count = proc_threads(getpid(), &threads);
  bool found = false;
  for (size_t i = 0; i < count && !found; ++i) {
    char text[sizeof "running"];
    proc_read(getpid(), threads[i], "syscall", text, sizeof text);
    found = threads[i] != gettid() && strcmp(text, "running") == 0;
  }
  free(threads);
  return found;
}

void stall_sample(stall *state, pid_t process, uint64_t steps) {
  uint64_t now = now_ns(), cpu = cpu_time_of(process);
  if (steps != state->steps || state->since_ns == 0 || cpu < state->cpu_sampled_ns) {
    *state = (stall){.steps = steps,
                     .since_ns = now,
                     .cpu_at_step_ns = cpu,
                     .sampled_ns = now,
                     .cpu_sampled_ns = cpu};
    return;
  }
  // A long gap between samples says that we were kept waiting, not that the process was idle.
  uint64_t gap = now - state->sampled_ns, longest_gap = 100 * MILLISECOND;
  if (cpu - state->cpu_sampled_ns > gap / 3) {
    memset(state->quiet_ns, 0, sizeof state->quiet_ns);
  } else {
    for (stall_activity most = busiest_other_thread(process); most < STALL_BUSY; ++most)
      state->quiet_ns[most] += gap < longest_gap ? gap : longest_gap;
  }
  state->sampled_ns = now;
  state->cpu_sampled_ns = cpu;
  state->wall_ns = now - state->since_ns;
  state->cpu_ns = cpu - state->cpu_at_step_ns;
}
