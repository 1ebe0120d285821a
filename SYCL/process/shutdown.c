// A process ends, with SYCL's objects still there or its work unfinished.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "application.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <syclit/driver_calls.h>
#include <syclit/process.h>
#include <time.h>

#define NAME(enumerator, name) name,
static const char *const holders[] = {HOLDERS(NAME)}, *const holdings[] = {HOLDINGS(NAME)};
// What a destructor only has to release.
enum { PASSIVE = (1 << HOST_BUFFER) - 1, WITHOUT_KERNEL = PASSIVE & ~(1 << BUILT_KERNEL) };

typedef struct run {
  life plan;
  library_path path;
  const char *calls[4]; // Parts of the names of the driver calls to exit in.
  bool on_cpu;
  atomic_bool has_quit;
} run;
static run *running;

static void give_up(int signal_number) {
  (void)signal_number;
  t_deadline(0); // NOLINT(*-signal-handler, cert-sig30-c): it only stores a time.
}

// A runtime may spin until the host task that called `exit` returns. Nothing else is running then,
// so no busy machine makes the thread use this much CPU time.
static void bound_spinning(void) {
  const struct itimerspec most = {.it_value = {running->on_cpu ? 0 : 10, 500000000}};
  timer_t timer;
  signal(SIGVTALRM, give_up);
  struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGVTALRM};
  if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0)
    timer_settime(timer, 0, &most, NULL);
}

static void quit(void) {
  if (atomic_exchange(&running->has_quit, true))
    return;
  if (running->plan.ending == EXITS_IN_HOST_TASK)
    bound_spinning();
  // Only on a CPU is a deadlock seen before the deadline. The device has nothing left to do here.
  if (running->plan.ending == EXITS_IN_DRIVER && !running->on_cpu)
    t_deadline(15);
  exit(0);
}

static void quit_in(const char *call) {
  for (size_t i = 0; i < T_COUNT(running->calls) && running->calls[i]; ++i)
    if (strstr(call, running->calls[i]))
      quit();
}

static void arm(void) { hooks_visit_calls(quit_in); }

static void live(void *data) {
  running = data;
  void *library = library_at(running->path.text);
  T_HERE, SYMBOL(library, application_live)(&running->plan);
}

static void check_life(run plan) {
  plan.path = path_of("application");
  plan.plan.device = CALL(tested_device_index);
  plan.on_cpu = t_device()->type == T_CPU;
  plan.plan.quit = quit;
  plan.plan.arm = arm;
  if (!IN_PROCESS(live, &plan, sizeof plan, .bare = true, .exits = plan.plan.ending != RETURNS))
    return;
  if (plan.plan.lacks_host_tasks)
    t_skip("the implementation has no host tasks");
  EXPECT_NO_MISHAP(plan.plan.error);
  EXPECT_EQ(plan.plan.wrong_values, 0);
  EXPECT_EQ(plan.plan.destroyed, plan.plan.holder != NOWHERE);
  if (plan.plan.ending != RETURNS && !plan.has_quit)
    t_row_left_out("the process never reached that place");
}

CASE(objects_at_exit, RULE(sycl_shutdown),
     "Objects that last until the process ends are destroyed then, or left, without harm") {
  for (holder where = 0; where < T_COUNT(holders); ++where) {
    ROW("in %s", holders[where]);
    bool with_kernel = where == EARLY_STATIC || t_thorough();
    IN_ROW ("all that needs no work%s", with_kernel ? "" : ", but a kernel")
      check_life(
          (run){.plan = {.holder = where, .holdings = with_kernel ? PASSIVE : WITHOUT_KERNEL}});
    for (holding what = 0; what < HOLDING_COUNT; ++what)
      if (t_thorough() || (where == EARLY_STATIC && what >= HOST_BUFFER))
        IN_ROW ("%s", holdings[what])
          check_life((run){.plan = {.holder = where, .holdings = 1U << what}});
  }
}

static const struct place {
  const char *name;
  ending ending;
  bool always; // Else only under --thorough.
  const char *calls[4];
} places[] = {
    {"during copies", EXITS_DURING_COPY, false, {0}},
    {"during kernels", EXITS_DURING_KERNEL, true, {0}},
    {"during a host task", EXITS_DURING_HOST_TASK, true, {0}},
    {"with work held", EXITS_WITH_WORK_HELD, true, {0}},
    {"beside a thread", EXITS_BESIDE_THREAD, true, {0}},
    {"in a thread", EXITS_IN_THREAD, true, {0}},
    {"in a host task", EXITS_IN_HOST_TASK, true, {0}},
    {"in an async handler", EXITS_IN_ASYNC_HANDLER, true, {0}},
    {"in the driver's launch", EXITS_IN_DRIVER, true, {"NDRangeKernel", "LaunchKernel"}},
    {"in the driver's build",
     EXITS_IN_DRIVER,
     false,
     {"clBuildProgram", "clCompileProgram", "cuModuleLoad", "zeModuleCreate"}},
    {"in the driver's wait",
     EXITS_IN_DRIVER,
     false,
     {"clWaitForEvents", "clFinish", "Synchronize"}},
};

CASE(exit_anywhere, RULE(sycl_shutdown),
     "A call of exit ends the process, from any thread and whatever the runtime is doing") {
  static const holder kinds[] = {LATE_STATIC, NOWHERE};
  for (const struct place *place = places; place < places + T_COUNT(places); ++place)
    for (size_t i = 0; i < T_COUNT(kinds); ++i) {
      // A buffer's destructor must wait for held work and for its host task, so it may not run.
      bool may_destroy =
          place->ending != EXITS_WITH_WORK_HELD && place->ending != EXITS_IN_HOST_TASK;
      if (kinds[i] == NOWHERE ? may_destroy && !t_thorough() : !may_destroy)
        continue;
      if (!place->always && !t_thorough())
        continue;
      ROW("%s, with a buffer in %s", place->name, holders[kinds[i]]);
      run plan = {.plan = {.holder = kinds[i], .holdings = 1 << BUFFER, .ending = place->ending}};
      memcpy(plan.calls, place->calls, sizeof plan.calls);
      check_life(plan);
    }
}
