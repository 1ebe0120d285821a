// Tells a worker that is stuck from one that is slow, however busy the machine is.
#ifndef SYCLIT_STALL_H
#define SYCLIT_STALL_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

// What a process has done since it last made a step.
typedef struct stall {
  uint64_t steps, since_ns, cpu_at_step_ns, sampled_ns, cpu_sampled_ns;
  uint64_t wall_ns, cpu_ns;
  uint64_t idle_ns; // For this long, each of its threads has waited for another.
} stall;

void stall_sample(stall *state, pid_t process, uint64_t steps);
// Whether each other thread of this process is waiting for another.
bool stall_others_are_idle(void);

#endif
