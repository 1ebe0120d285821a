// A test program's entry point: reads its options and picks its cases.
#include "harness/modes/plan.h"
#include "harness/public.h"
#include "harness/runner/options.h"
#include "harness/runner/verdict.h"

#include <fnmatch.h>
#include <getopt.h>
#include <stdlib.h>
#include <syclit/backend.h>
#include <sys/auxv.h>

static bool mark(const char *glob, bool *marks) {
  bool any = false;
  for (size_t i = 0; i < options.case_count; ++i)
    if (fnmatch(glob, options.cases[i]->name, 0) == 0)
      any = marks[i] = true;
  return any;
}

static int listing;

static void read_arguments(int argc, char **argv) {
  static const struct option known[] = {
      {"case", required_argument, NULL, 'c'},
      {"skip", required_argument, NULL, 's'},
      {"variant", required_argument, NULL, 'v'},
      {"list", no_argument, &listing, 1},
      {"host-gates", no_argument, &options.host_gates, 1},
      {"in-process", no_argument, &options.in_process, 1},
      {"own-process", no_argument, NULL, 'o'}, // It is there for lit to see.
      {0}};
  size_t count = options.case_count;
  bool *chosen = t_backend_calloc(2 * count, sizeof(bool));
  bool *skipped = chosen + count, any_chosen = false;
  for (int option; (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
    if ((option == 'c' || option == 's') && !mark(optarg, option == 'c' ? chosen : skipped))
      options_refuse("no case matches '%s'; --list shows them", optarg);
    any_chosen |= option == 'c';
    if (option == 'v')
      options.variant = optarg;
    if (option == '?')
      options_refuse(
          "options: --case GLOB, --skip GLOB, --variant NAME, --host-gates, --list, --in-process");
  }
  if (optind < argc)
    options_refuse("unexpected argument '%s'; to run one case, give --case NAME", argv[optind]);
  options.case_count = 0;
  for (size_t i = 0; i < count; ++i)
    if ((chosen[i] || !any_chosen) && !skipped[i])
      options.cases[options.case_count++] = options.cases[i];
  free(chosen);
}

int main(int argc, char **argv) {
  // The path that it was started by: the program may be a link into the build cache.
  options_take_program((const char *)getauxval(AT_EXECFN)); // NOLINT(*-int-to-ptr)
  options_read_environment();
  read_arguments(argc, argv);
  plan_select();
  if (listing) {
    for (size_t i = 0; i < options.case_count; ++i)
      verdict_list(options.cases[i]);
    return 0;
  }
  options_prepare_workers();
  if (options.case_count)
    hooks_fault_test(options.file);
  plan_make();
  while (!shared->cannot_run && plan_next_batch()) {
    if (options.in_process)
      worker_run();
    supervise();
  }
  return verdict_exit_status();
}
