// A test program's entry point: reads its options and picks its cases.
#include "harness/modes/forms.h"
#include "harness/modes/plan.h"
#include "harness/public.h"
#include "harness/runner/notes.h"
#include "harness/runner/verdict.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <syclit/backend.h>

void t_case_register(const t_case *definition) {
  const t_case **grown = realloc(options.cases, (options.case_count + 1) * sizeof(t_case *));
  if (!grown)
    hooks_out_of_memory();
  options.cases = grown;
  options.cases[options.case_count++] = definition;
}

static _Noreturn void T_PRINTF(1) refuse(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("syclit: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  exit(2);
}

static bool mark(const char *glob, bool *marks) {
  bool any = false;
  for (size_t i = 0; i < options.case_count; ++i)
    if (fnmatch(glob, options.cases[i]->name, 0) == 0)
      any = marks[i] = true;
  return any;
}

static void shuffle(const char *seed) {
  unsigned state = (unsigned)strtoul(seed, NULL, 10);
  for (size_t left = options.case_count; left > 1; --left) {
    size_t other = (size_t)rand_r(&state) % left;
    const t_case *last = options.cases[left - 1];
    options.cases[left - 1] = options.cases[other];
    options.cases[other] = last;
  }
}

static const char *setting(const char *name) {
  const char *value = getenv(name);
  return value && value[0] ? value : NULL;
}

static void read_environment(void) {
  const char *timeout = setting("SYCLIT_TIMEOUT"), *results = setting("SYCLIT_RESULTS");
  char *end = NULL;
  options.device = setting("SYCLIT_DEVICE");
  if (timeout && (!((options.timeout_seconds = strtod(timeout, &end)) > 0) || *end))
    refuse("SYCLIT_TIMEOUT is '%s', not a number of seconds above 0", timeout);
  if (results &&
      (options.results = open(results, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666)) < 0)
    refuse("cannot open SYCLIT_RESULTS, %s: %m", results);
  const char *stacks = setting("SYCLIT_STACKS");
  if (stacks && strcmp(stacks, "0") != 0 && strcmp(stacks, "1") != 0)
    refuse("SYCLIT_STACKS is '%s', not 0 or 1", stacks);
  options.stacks = !stacks || stacks[0] == '1';
  if (setting("SYCLIT_SHUFFLE"))
    shuffle(setting("SYCLIT_SHUFFLE"));
}

static int listing;

static void read_arguments(int argc, char **argv) {
  static const struct option known[] = {{"case", required_argument, NULL, 'c'},
                                        {"skip", required_argument, NULL, 's'},
                                        {"variant", required_argument, NULL, 'v'},
                                        {"list", no_argument, &listing, 1},
                                        {"host-gates", no_argument, &options.host_gates, 1},
                                        {"in-process", no_argument, &options.in_process, 1},
                                        {0}};
  size_t count = options.case_count;
  bool *chosen = t_backend_calloc(2 * count, sizeof(bool));
  bool *skipped = chosen + count, any_chosen = false;
  for (int option; (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
    if ((option == 'c' || option == 's') && !mark(optarg, option == 'c' ? chosen : skipped))
      refuse("no case matches '%s'; --list shows them", optarg);
    any_chosen |= option == 'c';
    if (option == 'v')
      options.variant = optarg;
    if (option == '?')
      refuse(
          "options: --case GLOB, --skip GLOB, --variant NAME, --host-gates, --list, --in-process");
  }
  if (optind < argc)
    refuse("unexpected argument '%s'; to run one case, give --case NAME", argv[optind]);
  options.case_count = 0;
  for (size_t i = 0; i < count; ++i)
    if ((chosen[i] || !any_chosen) && !skipped[i])
      options.cases[options.case_count++] = options.cases[i];
  free(chosen);
}

int main(int argc, char **argv) {
  if (options.case_count == 0)
    refuse("%s has no CASE", argv[0]);
  read_environment();
  read_arguments(argc, argv);
  if (forms_unknown_glob())
    refuse("no mode matches '%s'; there are:%s", forms_unknown_glob(), forms_listed());
  plan_select();
  if (listing) {
    for (size_t i = 0; i < options.case_count; ++i)
      verdict_list(options.cases[i]);
    return 0;
  }
  if (!options.device)
    refuse("set SYCLIT_DEVICE to a device such as opencl:0, or use `syclit run`");
  verdict_share();
  notes_keep();
  hooks_install();
  if (options.case_count)
    hooks_fault_test(options.cases[0]->file);
  hooks_history_share();
  plan_make();
  while (!shared->cannot_run && plan_next_batch()) {
    if (options.in_process)
      worker_run();
    supervise();
  }
  return verdict_exit_status();
}
