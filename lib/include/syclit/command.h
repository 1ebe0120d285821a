// Commands. Each is one submission to the subject, and none waits unless it says so.
#ifndef SYCLIT_COMMAND_H
#define SYCLIT_COMMAND_H

#include <syclit/queue.h>

T_BEGIN_C

// Any command, as data. The calls below are short forms of it.
t_event t_submit(t_queue queue, t_command command, t_after after);
const char *t_command_name(t_command_kind kind);

// Copies `to.size` bytes.
t_event t_copy(t_queue queue, t_mem to, t_mem from, t_after after);
t_event t_copy_rect(t_queue queue, t_mem to, t_mem from, t_rect rect, t_after after);
t_event t_fill_bytes(t_queue queue, t_mem to, const void *pattern, size_t size, t_after after);
#define t_fill(queue, to, type, value, after)                                                      \
  t_fill_bytes(queue, to, &(type){value}, sizeof(type), after)
t_event t_memset(t_queue queue, t_mem to, unsigned char value, t_after after);
// Moves shared USM, or a buffer, towards the device.
t_event t_prefetch(t_queue queue, t_mem mem, t_after after);

// Blocks until the host may touch a buffer's bytes: a map on a driver, a host accessor on SYCL.
void *t_map(t_queue queue, t_mem buffer, t_access access, t_after after);
t_event t_unmap(t_queue queue, t_mem buffer, void *mapped, t_after after);

// A task runs once on a host thread. Its event completes when it returns.
t_event t_host_task(t_queue queue, void (*task)(void *data), void *data, t_after after);
// A host task that is handed the driver's own queue, and its handle for each of `memory`.
t_event t_native_task(t_queue queue, void (*task)(void *data, const t_interop *interop), void *data,
                      t_args memory, t_after after);

// Completes after its wait list or, if that is empty, after all that the queue already holds. On
// SYCL it is a command group with no command, which must have a wait list.
t_event t_marker(t_queue queue, t_after after);
// A marker that all later commands of the queue wait for. On SYCL the wait list is the barrier's
// own argument.
t_event t_barrier(t_queue queue, t_after after);

T_END_C

#endif
