// Fails each driver call of a program in turn, and judges what the subject does then.
#include "harness/api/clock.h"
#include "harness/check/check.h"
#include "harness/check/footprint.h"
#include "harness/runner/verdict.h"

#include <syclit/failures.h>
#include <syclit/hooks_failures.h>

enum { REPEATS = 3, MOST_CALLS = 8 };

typedef struct sweep {
  t_fallible *program;
  int expected;
  footprint usual; // What the program leaves with no failure. That is for other cases to judge.
} sweep;

typedef struct outcome {
  t_error error;
  int result;
  uint64_t failed_calls;
  bool cleanup_failed;
} outcome;

// The calls go on failing while the objects are destroyed, since destructors must not throw.
static outcome attempt(const sweep *run, hooks_failure failure) {
  t_scope outer = t_scope_begin();
  int *result = T_SCRATCH(int, 1);
  t_scope inner = t_scope_begin();
  hooks_fail_calls(failure);
  t_error error = TRY(run->program(result)), late_error = TRY(t_scope_end(inner));
  outcome seen = {error == T_OK ? late_error : error, *result, hooks_stop_failing(),
                  late_error != T_OK};
  t_context_use(NULL);
  t_scope_end(outer);
  return seen;
}

typedef struct watch {
  footprint allowed;
  footprint_measure over; // The first of which the process holds more.
} watch;

static watch watch_attempts(const sweep *run, int attempts, int each_may_leave) {
  watch made = {.allowed = footprint_of_driver()};
  for (footprint_measure measure = 0; measure <= FOOTPRINT_ALLOCATIONS; ++measure)
    made.allowed.of[measure] += attempts * run->usual.of[measure] + each_may_leave;
  return made;
}

static bool is_within(void *data) {
  watch *watched = data;
  footprint now = footprint_of_driver();
  for (watched->over = 0; watched->over <= FOOTPRINT_ALLOCATIONS; ++watched->over)
    if (now.of[watched->over] > watched->allowed.of[watched->over])
      return false;
  return true;
}

// The runtime may keep what one failure left, so it takes one more of a kind for each repeat.
static void judge_leaks(const sweep *run, hooks_failure failure) {
  watch repeats = watch_attempts(run, REPEATS + 1, REPEATS - 1);
  for (int i = 0; i < REPEATS; ++i)
    if (attempt(run, failure).cleanup_failed) // A free may need the call, and has said so.
      repeats.allowed.of[FOOTPRINT_ALLOCATIONS] = INT64_MAX;
  attempt(run, (hooks_failure){0}); // It may also put its cleanup off until the next command.
  if (!poll_while_busy(is_within, &repeats, 10 * MILLISECOND, 2 * SECOND))
    verdict_fail(FAILURE_LEAK, "each such failure leaves %s behind", footprint_unit(repeats.over));
}

static void judge(const sweep *run, hooks_failure failure) {
  t_deadline(options.timeout_seconds); // There may be hundreds of rows, and each may build.
  watch first = watch_attempts(run, 2, 0);
  outcome seen = attempt(run, failure);
  if (!seen.failed_calls) {
    t_row_left_out("the call did not come this time");
    return;
  }
  t_check(seen.failed_calls < HOOKS_MOST_FAILURES,
          "the call was still being retried after %d tries", HOOKS_MOST_FAILURES);
  t_check(seen.error != T_OK || seen.result == run->expected,
          "no error was reported, but the result is wrong");
  seen = attempt(run, (hooks_failure){0});
  t_check(seen.error == T_OK && seen.result == run->expected, "once the driver works again, %s",
          seen.error == T_OK ? "the result is wrong" : t_error_text());
  if (!poll_until(is_within, &first, MILLISECOND))
    judge_leaks(run, failure);
}

// By default the first call fails in two ways, and the last in a third.
static bool is_wanted(hooks_failure failure, const struct hooks_tallied *call) {
  if (failure.code == HOOKS_OWN_ERROR && !call->has_own_error)
    return false;
  const bool first = failure.nth == 1, last = failure.nth == call->times;
  const bool usual_code = failure.code == HOOKS_NO_RESOURCES;
  if (failure.extent == HOOKS_EVERY_CALL)
    return t_thorough() && first && usual_code;
  if (t_thorough())
    return (failure.nth <= MOST_CALLS || last) && (first || usual_code);
  if (failure.extent == HOOKS_FOR_GOOD)
    return first && usual_code;
  const hooks_failure_code other = call->has_own_error ? HOOKS_OWN_ERROR : HOOKS_NO_HOST_MEMORY;
  return first ? failure.code == other : last && usual_code;
}

static void sweep_call(const sweep *run, const struct hooks_tallied *call) {
  static const char *const extents[] = {"", " and later", " and every later call of any kind"};
  static const char *const codes[] = {"no resources", "no host memory", "its own error"};
  for (uint64_t nth = 1; nth <= call->times; ++nth)
    for (size_t way = 0; way < T_COUNT(extents) * T_COUNT(codes); ++way) {
      hooks_failure failure = {call->call, nth, way / T_COUNT(codes), way % T_COUNT(codes)};
      if (is_wanted(failure, call))
        IN_ROW ("%s %d%s: %s", call->call, (int)nth, extents[failure.extent], codes[failure.code])
          judge(run, failure);
    }
}

static void run_unharmed(const sweep *run) {
  outcome seen = attempt(run, (hooks_failure){0});
  succeeded("the program, with no call failing,", seen.error);
  if (!t_check(seen.result == run->expected, "with no call failing the result is %d, not %d",
               seen.result, run->expected))
    t_stop();
  t_let_others_block();
}

void t_sweep_failures(t_fallible *program, int expected) {
  if (t_device()->api != T_OPENCL && t_device()->api != T_CUDA)
    t_skip("the hooks can fail any call only on OpenCL and CUDA");
  shared->threaded = true; // The number of attempts varies, and so do the counts.
  sweep run = {.program = program, .expected = expected};
  run_unharmed(&run); // It fills the runtime's caches.
  footprint before = footprint_of_driver();
  run_unharmed(&run);
  footprint after = footprint_of_driver();
  for (footprint_measure measure = 0; measure <= FOOTPRINT_ALLOCATIONS; ++measure)
    if (after.of[measure] > before.of[measure])
      run.usual.of[measure] = after.of[measure] - before.of[measure];
  const hooks_tally tally = hooks_tally_of_calls();
  if (!tally.count)
    t_cannot_test("the program made no driver call that could fail");
  for (size_t i = 0; i < tally.count; ++i)
    sweep_call(&run, &tally.items[i]);
}
