// The harness's side of <syclit/sycl_objects.h>.
#include "harness/api/context.h"
#include "harness/api/journal.h"
#include "harness/api/kernel.h"
#include "harness/api/queue.h"
#include "harness/api/subject.h"
#include "harness/check/check.h"
#include "harness/runner/verdict.h"

#include <syclit/sycl_backend.h>

const void *t_sycl_lender(void) {
  static _Atomic(const void *) lender;
  if (!subject.is_sycl)
    t_inapplicable("only a SYCL runtime has this");
  if (!lender) {
    const void *(*get)(void) = subject_bridge_symbol("syclit_sycl_lender");
    if (!get)
      t_cannot_test("the bridge lacks syclit_sycl_lender");
    lender = get();
  }
  return lender;
}

void *t_sycl_handle(const void *object, const char *what) { return handle_of(object, what); }
void *t_sycl_device_handle(void) { return subject.device; }

static t_context context_of(t_queue queue) { return queue ? queue->context : t_context_current(); }

void *t_sycl_kernel_handle(const char *name) { return kernel_find(t_context_current(), name); }

void *t_sycl_launch_handle(t_queue queue, const t_command *launch) {
  return kernel_for_launch(context_of(queue), launch);
}

t_context t_sycl_wrap_context(void *handle) { return context_wrap(journal_sycl_kept(handle)); }

t_queue t_sycl_wrap_queue(void *handle, unsigned flags) {
  return queue_wrap(t_context_current(), handle, flags);
}

t_event t_sycl_wrap_event(void *handle, t_command_kind kind, t_queue queue) {
  if (kind == T_CMD_HOST_TASK)
    shared->threaded = true;
  return event_wrap(context_of(queue), journal_sycl_kept(handle), kind);
}

t_mem t_sycl_wrap_buffer(void *handle, size_t bytes) {
  t_mem mem = {.kind = T_BUFFER, .handle = journal_sycl_kept(handle), .size = bytes};
  return memory_wrap(t_context_current(), mem);
}

bool t_sycl_may_call(void) { return !try_has_failed(); }
void t_sycl_outcome(const char *what, t_error error) {
  journal_sycl_outcome(error);
  succeeded(what, error);
}

// A skip ends the scope and then jumps out of the body, past its destructors. What they would have
// destroyed must not meet the next case, so the process ends first.
static void stop_unless(void *returned) {
  if (!*(bool *)returned)
    t_stop();
}

void t_sycl_run_case(t_error (*body)(void)) {
  bool *returned = T_SCRATCH(bool, 1);
  t_defer(stop_unless, returned);
  t_error error = body();
  *returned = true;
  try_abandon();
  succeeded("the case", error);
}
