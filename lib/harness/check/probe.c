// Asking at once whether a command is still held proves nothing: it may just not have run yet. A
// probe is a like command that nothing holds. Once it has finished, the other has had its chance.
#include "harness/check/probe.h"
#include "core/clock.h"
#include "harness/api/clock.h"
#include "harness/api/context.h"
#include "harness/api/kernel.h"
#include "harness/api/subject.h"
#include "harness/check/audit.h"
#include "harness/check/check.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <syclit/journal.h>

enum { PROBE_ITEMS = 64, PROBE_BYTES = PROBE_ITEMS * sizeof(int) };

struct probe {
  void *queue;
  t_mem to, from;
  atomic_bool warm;
};

static t_error probe_new(t_context context, struct probe *probe) {
  t_memory_request request = {.kind = t_device_kind(), .size = 2 * (size_t)PROBE_BYTES};
  t_mem whole = {.kind = request.kind};
  PROPAGATE(subject.backend->memory_new(context->object.handle, &request, &whole));
  probe->to = t_slice(whole, 0, PROBE_BYTES);
  probe->from = t_slice(whole, PROBE_BYTES, PROBE_BYTES);
  return subject.backend->queue_new(context->object.handle, 0, &probe->queue);
}

void probe_prepare(t_context context) {
  if (subject.info.type != T_CPU) // Loading a module may wait for the device.
    kernel_find(context, "core.set");
  pthread_mutex_lock(&context->lock);
  struct probe made = {0};
  t_error error = context->probe ? T_OK : probe_new(context, &made);
  if (made.queue) {
    context->probe = t_backend_calloc(1, sizeof made);
    *context->probe = made;
  }
  pthread_mutex_unlock(&context->lock);
  succeeded("making a probe", error);
}

static void do_nothing(void *data) { (void)data; }

static bool has_ended(void *event) {
  t_status status = T_FAILED;
  SUBJECT(event_status, event, &status);
  return status == T_COMPLETE || status == T_FAILED;
}

// A runtime may run all host tasks on one thread, which waits in the driver for what holds the
// first of them. That wait may spin, so the thread does not look idle.
static bool has_ended_or_a_thread_waits(void *event) {
  return has_ended(event) || hooks_a_thread_waits();
}

static t_error run_to_end(const struct probe *probe, const t_command *command) {
  const uint64_t turn = 5 * MILLISECOND;
  void *event = NULL;
  PROPAGATE(subject.backend->submit(probe->queue, command, (t_handles){0}, &event));
  CALL_ENTRY(subject.backend, queue_flush, probe->queue);
  // Not finishing is no failure: a driver may run one command at a time.
  if (command->kind != T_CMD_HOST_TASK)
    poll_while_busy(has_ended, event, turn, 2 * SECOND);
  else if (!poll_until(has_ended, event, turn))
    poll_while_busy(has_ended_or_a_thread_waits, event, turn, 2 * SECOND);
  return subject.backend->release(T_OBJECT_EVENT, event);
}

void probe_run(t_context context, t_command_kind kind) {
  if (context->object.released)
    context = t_context_current();
  probe_prepare(context);
  const struct probe *probe = context->probe;
  if (!probe)
    return;
  const int zero = 0;
  const t_args args = ARGS(probe->to, zero);
  t_command command = {.kind = T_CMD_FILL,
                       .to = probe->to,
                       .from = probe->from,
                       .pattern = &zero,
                       .pattern_size = sizeof zero};
  if (kind == T_CMD_COPY || kind == T_CMD_COPY_RECT)
    command.kind = T_CMD_COPY;
  else if (kind == T_CMD_HOST_TASK)
    command = (t_command){.kind = kind, .task = do_nothing};
  else if (kind == T_CMD_LAUNCH)
    command = (t_command){.kind = kind,
                          .name = "core.set",
                          .kernel = kernel_find(context, "core.set"),
                          .shape = RANGE(PROBE_ITEMS),
                          .args = args};
  hooks_journal_note("probe", NULL, 0);
  uint64_t mark = hooks_handles_mark();
  succeeded("a probe", run_to_end(probe, &command));
  audit_note_built(context, mark);
  hooks_journal_note("probed", NULL, 0);
  // A strided copy may be a kernel, which a plain copy overtakes on a busy CPU.
  if (kind == T_CMD_COPY_RECT && subject.info.type == T_CPU)
    probe_run(context, T_CMD_LAUNCH);
}

void probe_warm_up(t_context context) {
  if (context->probe && !atomic_exchange(&context->probe->warm, true))
    probe_run(context, T_CMD_LAUNCH);
}

void probe_drain(t_context context) {
  if (context->probe)
    SUBJECT(queue_wait, context->probe->queue);
}

void probe_release(t_context context) {
  if (!context->probe)
    return;
  probe_drain(context);
  SUBJECT(release, T_OBJECT_QUEUE, context->probe->queue);
  SUBJECT(release, T_OBJECT_MEMORY, context->probe->to.handle);
  free(context->probe);
  context->probe = NULL;
}
