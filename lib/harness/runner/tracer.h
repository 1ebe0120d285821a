// Takes a worker's stacks, into shared->evidence.
//
// A process beside the worker follows it with ptrace. It sees each signal before the worker does,
// and passes it on unchanged, so the worker needs no handler of ours and a driver's own work as
// ever. A signal that nothing handles is a crash, and the stacks are taken before it is delivered.
#ifndef SYCLIT_TRACER_H
#define SYCLIT_TRACER_H

#include <stdbool.h>
#include <sys/types.h>

// In the supervisor, before and after it forks a worker.
void tracer_prepare(void);
void tracer_start(pid_t worker);
// In the worker, first of all: returns once it is traced, or cannot be.
void tracer_await(pid_t supervisor);

// Takes the stacks of a worker that lives, and lets it go on.
void tracer_take_stacks(void);
// Waits for stacks that are being taken. The worker stands still meanwhile.
void tracer_settle(void);
// Says in the evidence why it has no stacks, if it has none.
void tracer_explain(void);
void tracer_end(void);
// Sets the tracer aside, still at work, so that these calls serve a second process; or takes it
// back.
void tracer_swap(void);

#endif
