// Gates hold work back, so that order is shown and not guessed.
#ifndef SYCLIT_GATE_H
#define SYCLIT_GATE_H

#include <syclit/check.h>
#include <syclit/queue.h>

T_BEGIN_C

typedef enum t_gate_kind {
  T_GATE_NATIVE,   // An event of the driver's that the host completes.
  T_GATE_HOST,     // A host task that blocks.
  T_GATE_ACCESSOR, // SYCL only: a fill of a buffer to which the host holds an accessor.
} t_gate_kind;

typedef struct t_gate {
  t_event event; // Completes when the gate opens.
  struct t_gate_object *object;
  t_gate_kind kind;
} t_gate;

// Make memory and queues, and load the test's own kernels with t_kernel_load, before a gate closes:
// some drivers synchronise in those calls. If a call blocks on a closed gate, a watchdog opens the
// gate, and the case goes on to a failure of kind "blocked".
t_gate t_gate_closed(void); // Native where the device has them.
t_gate t_gate_of(t_gate_kind kind);
bool t_has_gate(t_gate_kind kind);
const char *t_gate_name(t_gate_kind kind);
void t_gate_open(t_gate gate);
// Returns once every other thread is stuck, or they have had 10 ms. On a busy machine that is 10 ms
// of a core's time.
void t_let_others_block(void);
// Opens the gate from another thread, after t_let_others_block. To test a call that must block:
// EXPECT_HELD, open later, make the call, and expect t_gate_is_open. No timing makes that fail on a
// right subject.
void t_gate_open_later(t_gate gate);
bool t_gate_is_open(t_gate gate);

// Flushes every queue, lets a command of the same kind run to its end on scratch data in another
// queue, and then checks that the event is not complete. A command that ran too early has by then
// also read its input too early, so check the values after the gate opens.
bool t_check_held(const char *text, t_event event);
#define EXPECT_HELD(event) (T_HERE, t_check_held(#event, event))

// Polls until the event completes or the subject has been idle for two seconds. Adds no flush.
bool t_completes(t_event event);

T_END_C

#endif
