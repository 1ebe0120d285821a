// Tells a worker that is stuck from one that is slow, however busy the machine is.
#ifndef SYCLIT_STALL_H
#define SYCLIT_STALL_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef enum stall_activity {
  STALL_IDLE,     // Only another thread can end its wait.
  STALL_RETRYING, // It waits for another thread, and will time out within 2 s.
  STALL_ASLEEP,   // A later timeout or a descriptor may end its wait.
  STALL_BUSY
} stall_activity;

// What a process has done since it last made a step.
typedef struct stall {
  uint64_t steps, since_ns, cpu_at_step_ns, sampled_ns, cpu_sampled_ns;
  uint64_t wall_ns, cpu_ns;
  uint64_t quiet_ns[STALL_BUSY]; // For this long, no thread has been more active than that.
} stall;

void stall_sample(stall *state, pid_t process, uint64_t steps);
// Whether each other thread of this process is waiting for another or, off a CPU, is asleep.
bool stall_others_are_idle(void);
// Whether another thread of this process runs, or lacks only a core.
bool stall_another_can_run(void);

#endif
