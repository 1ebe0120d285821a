// Gates, and the watchdog that opens them when a call blocks on one.
#include "harness/api/gate.h"
#include "core/clock.h"
#include "harness/api/clock.h"
#include "harness/api/context.h"
#include "harness/api/objects.h"
#include "harness/api/queue.h"
#include "harness/check/check.h"
#include "harness/check/holds.h"
#include "harness/check/probe.h"
#include "harness/runner/verdict.h"

#include <pthread.h>
#include <stdatomic.h>
#include <syclit/journal.h>
#include <unistd.h>

struct t_gate_object {
  struct t_object object; // The handle is a native gate's event, or NULL.
  sem_t passage;          // What a host gate's task waits for.
  struct {                // An accessor gate's.
    t_queue queue;
    t_mem buffer;
    void *address;
  } access;
  atomic_bool open;
};

static atomic_bool forced_open; // By the watchdog, or by a thread that is ending the case.

static void open_gate(struct t_object *object) {
  struct t_gate_object *gate = (struct t_gate_object *)object;
  if (atomic_exchange(&gate->open, true))
    return;
  --shared->closed_gates;
  hooks_journal_note("opening", gate, 0);
  if (object->handle) {
    SUBJECT(gate_open, object->handle);
  } else if (gate->access.address) {
    const t_command unmap = {
        .kind = T_CMD_UNMAP, .to = gate->access.buffer, .mapped = &gate->access.address};
    SUBJECT(submit, gate->access.queue->object.handle, &unmap, (t_handles){0}, NULL);
  } else {
    sem_post(&gate->passage);
  }
}

static const struct object_class gate_class = {OPEN_GATES, open_gate, NULL};

void gate_open_all(void) {
  forced_open = true;
  object_each(&gate_class, open_gate);
}

void gate_begin_case(void) { forced_open = false; }

static void *watch(void *unused) {
  shared->watchdog_thread = gettid();
  for (;;) {
    if (sem_wait(&shared->watchdog) != 0 || shared->closed_gates == 0)
      continue;
    verdict_fail(FAILURE_BLOCKED, "this call blocked until the watchdog opened the gate");
    gate_open_all();
  }
  return unused;
}

void gate_start_watchdog(void) {
  pthread_t thread;
  if (pthread_create(&thread, NULL, watch, NULL) != 0)
    t_cannot_test("cannot start the watchdog's thread");
  pthread_detach(thread);
}

static void hold(void *data) {
  struct t_gate_object *gate = data;
  while (sem_wait(&gate->passage) != 0)
    continue;
}

bool t_has_gate(t_gate_kind kind) {
  if (kind == T_GATE_ACCESSOR)
    return t_is_sycl();
  return kind == T_GATE_HOST || t_has(T_NATIVE_GATES);
}

const char *t_gate_name(t_gate_kind kind) {
  return (const char *[]){"native", "host", "accessor"}[kind];
}

bool gate_holds_stream(void) { return t_is_sycl() && t_device()->api == T_CUDA; }

t_gate_kind gate_usual_kind(void) {
  return t_has(T_NATIVE_GATES) && !options.host_gates ? T_GATE_NATIVE : T_GATE_HOST;
}

t_gate t_gate_closed(void) { return t_gate_of(gate_usual_kind()); }

t_gate t_gate_of(t_gate_kind kind) {
  t_gate gate = {.kind = kind};
  CURRENT_CONTEXT(context, gate);
  shared->threaded = true;
  probe_prepare(context);
  void *native = NULL;
  if (kind == T_GATE_NATIVE) {
    if (gate_holds_stream())
      probe_warm_up(context);
    else
      t_require(T_NATIVE_GATES);
    if (!SUBJECT(gate_new, context->object.handle, &native))
      return gate;
    gate.event = event_wrap(context, native, T_CMD_MARKER);
  }
  t_queue queue = NULL;
  t_mem buffer = {0};
  void *address = NULL;
  if (kind == T_GATE_ACCESSOR) {
    if (!t_has_gate(kind))
      t_inapplicable("only SYCL has host accessors");
    queue = queue_in_modes(0, 0);
    buffer = t_alloc(T_BUFFER, 1);
    if (!(address = t_map(queue, buffer, T_READ_WRITE, NOW)))
      return gate;
  }
  if (shared->closed_gates++ == 0) {
    forced_open = false;
    holds_forget();
  }
  gate.object = object_new(sizeof *gate.object, &gate_class, native);
  gate.object->access.queue = queue;
  gate.object->access.buffer = buffer;
  gate.object->access.address = address;
  sem_init(&gate.object->passage, 0, 0);
  object_keep(gate.object);
  hooks_journal_note("closed", gate.object, 0);
  if (kind == T_GATE_HOST)
    gate.event = t_host_task(queue_in_modes(0, 0), hold, gate.object, NOW);
  if (kind == T_GATE_ACCESSOR)
    gate.event = t_memset(queue, buffer, 0, NOW);
  holds_note_gate(gate.event, &gate.object->open);
  return gate;
}

void t_gate_open(t_gate gate) {
  if (usable(gate.object, "gate"))
    open_gate(&gate.object->object);
}

bool t_gate_is_open(t_gate gate) { return gate.object->open; }

static void open_after_pause(void *gate) {
  t_let_others_block();
  open_gate(gate);
}

void t_gate_open_later(t_gate gate) {
  hooks_journal_note("later", gate.object, 0);
  t_thread_start(open_after_pause, gate.object);
}

bool t_check_held(const char *text, t_event event) {
  if (!usable(event, "event"))
    return false;
  if (!forced_open) {
    queue_flush_all();
    probe_run(event->context, event->kind);
  }
  t_status status = t_event_status(event);
  if (forced_open) // The case has its verdict, and nothing holds the event now.
    return true;
  if (status != T_COMPLETE && status != T_FAILED)
    return CHECK_HOLDS();
  char why[1024];
  holds_explain(event, why, sizeof why);
  return t_check(false, "%s: expected a %s still held, actual %s%s", text,
                 t_command_name(event->kind), status == T_FAILED ? "failed" : "complete", why);
}

static bool is_complete(void *event) { return t_event_status(event) == T_COMPLETE; }

bool t_completes(t_event event) {
  return poll_while_busy(is_complete, event, 2 * SECOND, 30 * SECOND);
}
