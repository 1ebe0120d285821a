// Collects the running case's failures and reports its verdict.
#include "harness/harness.h"
#include "harness/runner/record.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { MESSAGE_BYTES = 6000, PRINTED_FAILURES = 10 };

#define KIND(name, word, status) {word, status},
static const struct { const char *word, *status; } kinds[] = {FAILURE_KINDS(KIND)};
#undef KIND

struct shared *shared;
struct run_options options = {.timeout_seconds = DEFAULT_TIMEOUT_SECONDS, .results = -1};

static _Thread_local place here;

void verdict_share(void) {
  shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) {
    perror("syclit: mmap");
    exit(2);
  }
}

void verdict_step(void) {
  // Only change matters, so threads may lose each other's steps.
  uint_fast64_t steps = atomic_load_explicit(&shared->steps, memory_order_relaxed);
  atomic_store_explicit(&shared->steps, steps + 1, memory_order_relaxed);
}

void t_at(const char *file, int line) {
  here.file = file;
  here.line = line;
  atomic_store_explicit(&shared->file, file, memory_order_relaxed);
  atomic_store_explicit(&shared->line, line, memory_order_relaxed);
  verdict_step();
}

place verdict_swap_place(const place *to) {
  place was = here;
  here = to ? *to : was;
  return was;
}

void t_row(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(here.row, sizeof here.row, format, arguments);
  va_end(arguments);
  // The last row of any thread is what a crash or a watchdog has to go by.
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  memcpy(shared->row, here.row, sizeof here.row);
  pthread_mutex_unlock(&lock);
}

void t_deadline(double seconds) {
  if (options.timeout_seconds > DEFAULT_TIMEOUT_SECONDS) // The user has a slow device.
    seconds = fmax(seconds, options.timeout_seconds);
  const double decades = 1e9; // As good as no limit, and it fits in nanoseconds.
  shared->deadline_ns = now_ns() + (uint64_t)(fmin(seconds, decades) * SECOND);
}

const t_case *verdict_case(void) {
  static t_case at_exit = {"(exit)", NULL, "The process ends cleanly after its cases", "", 1, NULL};
  if (shared->next_case < options.case_count)
    return options.cases[shared->next_case];
  at_exit.file = options.cases[0]->file;
  return &at_exit;
}

void verdict_begin(void) {
  shared->started_ns = now_ns();
  t_deadline(options.timeout_seconds);
  shared->checks = shared->failure_count = shared->failure_bytes = 0;
  shared->worst = FAILURE_BLOCKED;
  shared->threaded = false;
  shared->counts = (hooks_counts){0};
  shared->skip_reason[0] = shared->passed_over[0] = shared->row[0] = here.row[0] = '\0';
  shared->file = verdict_case()->file;
  shared->line = verdict_case()->line;
  here.file = NULL;
  verdict_step();
}

void verdict_vfail(failure_kind kind, const char *format, va_list arguments) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  char text[MESSAGE_BYTES];
  vsnprintf(text, sizeof text, format, arguments);
  const char *label = here.file ? here.row : shared->row;

  pthread_mutex_lock(&lock);
  char *end = shared->failures + shared->failure_bytes;
  size_t room = sizeof shared->failures - shared->failure_bytes;
  // Past the limit, there is room only for the note that says so and for a crash or a timeout.
  bool full = room < 8 * MESSAGE_BYTES && kind < FAILURE_TIMEOUT;
  if (!full || !shared->overflowed)
    shared->failure_bytes +=
        1 + (size_t)snprintf(end, room, "%s:%s:%d: %s%s%s", kinds[kind].word,
                             here.file ? here.file : shared->file,
                             here.file ? here.line : shared->line, label, label[0] ? ": " : "",
                             full ? "further failures were dropped" : text);
  shared->overflowed = full;
  if (shared->failure_count == 0 || kind >= FAILURE_TIMEOUT)
    hooks_history_describe(shared->calls, sizeof shared->calls);
  shared->worst = kind > shared->worst ? kind : shared->worst;
  ++shared->failure_count;
  pthread_mutex_unlock(&lock);
}

void verdict_fail(failure_kind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  verdict_vfail(kind, format, arguments);
  va_end(arguments);
}

static void describe(record *out, const t_case *definition) {
  record_begin(out, "case");
  if (options.variant)
    record_field(out, "case=%s[%s]", definition->name, options.variant);
  else
    record_field(out, "case=%s", definition->name);
  if (definition->rule)
    record_field(out, "rule=%s", definition->rule);
  record_field(out, "sentence=%s", definition->sentence);
  record_field(out, "line=%d", definition->line);
}

void verdict_list(const t_case *definition) {
  record out;
  describe(&out, definition);
  record_end(&out, options.results);
  printf("%s: %s\n", definition->name, definition->sentence);
}

static void report_failures(record *out) {
  size_t index = 0;
  for (size_t at = 0; at < shared->failure_bytes; at += strlen(shared->failures + at) + 1) {
    const char *failure = shared->failures + at;
    record_field(out, "failure=%s", failure);
    if (index++ < PRINTED_FAILURES)
      fprintf(stderr, "  %s\n", strchr(failure, ':') + 1);
  }
  if (shared->failure_count > PRINTED_FAILURES)
    fprintf(stderr, "  and %zu more\n", shared->failure_count - PRINTED_FAILURES);
  record_field(out, "calls=%s", shared->calls);
  if (shared->worst >= FAILURE_TIMEOUT)
    fprintf(stderr, "  last driver calls:\n%s\n", shared->calls);
}

void verdict_report(void) {
  const t_case *definition = verdict_case();
  if (shared->checks == 0 && shared->failure_count == 0 && !shared->skip_reason[0])
    verdict_fail(FAILURE_ERROR, "the case checked nothing");
  bool failed = shared->failure_count > 0, skipped = !failed && shared->skip_reason[0];
  const char *status = failed ? kinds[shared->worst].status : skipped ? "skip" : "pass";
  record out;
  describe(&out, definition);
  record_field(&out, "status=%s", status);
  record_field(&out, "seconds=%.6f", (double)(now_ns() - shared->started_ns) / SECOND);
  record_field(&out, "checks=%" PRIuFAST64, (uint_fast64_t)shared->checks);
#define COUNT(name) record_field(&out, "count." #name "=%" PRIu64, shared->counts.name);
  HOOKS_COUNTS(COUNT)
#undef COUNT
  if (shared->threaded)
    record_field(&out, "threaded=1");
  fprintf(stderr, "%s: %s on %s%s%s\n", status, definition->name, options.device,
          skipped ? ": " : "", skipped ? shared->skip_reason : "");
  if (skipped)
    record_field(&out, "reason=%s", shared->skip_reason);
  if (failed) {
    report_failures(&out);
    shared->any_failed = true;
  }
  record_end(&out, options.results);
  ++shared->next_case;
}

int verdict_exit_status(void) {
  return shared->cannot_run ? 2 : shared->any_failed && options.results < 0;
}
