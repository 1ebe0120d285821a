// Cases that end in every way there is. test_harness.py says what each must be reported as.
#include <stdio.h>
#include <stdlib.h>
#include <syclit.h>
#include <syclit/opencl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define ENDING(name) CASE(name, RULE(depends_on), "A fixture")

static void hang(void) {
  const t_opencl_api *cl = t_opencl();
  cl_event never = cl->clCreateUserEvent(t_native_context(t_context_current()), NULL);
  cl->clWaitForEvents(1, &never);
}

static cl_mem new_buffer(void) {
  return t_opencl()->clCreateBuffer(t_native_context(t_context_current()), 0, 4096, NULL, NULL);
}

static void fail_here(size_t index, void *data) { EXPECT(index != 1 || data); }
static void skip_here(void *reason) { t_skip("%s", (const char *)reason); }

ENDING(passes) { EXPECT_EQ(2 + 2, 4); }
ENDING(checks_nothing) { t_guarded(T_BUFFER, 4); }
ENDING(skips) { t_skip("no %s", "way"); }
ENDING(skips_on_a_thread) { t_thread_join(t_thread_start(skip_here, "elsewhere")); }
ENDING(fails_on_a_thread) { t_parallel(3, fail_here, NULL); }
ENDING(is_refused) { t_alloc(T_BUFFER, 0); }
ENDING(exits) { exit(0); }
ENDING(hangs) { hang(); }

ENDING(fails_then_skips) {
  EXPECT(false);
  t_skip("too late");
}

ENDING(fails_then_crashes) {
  t_row("row %d", 7);
  EXPECT_EQ(UINT64_MAX, UINT64_MAX - 1);
  abort();
}

// Stands for a driver's thread that crashes while a failed case ends its process.
static bool crashes_on_the_way_out;
void _exit(int status) { // NOLINT(bugprone-reserved-identifier): it replaces the C library's.
  if (!crashes_on_the_way_out)
    syscall(SYS_exit_group, status);
  abort();
}

ENDING(fails_and_leaves_badly) {
  crashes_on_the_way_out = true;
  EXPECT(false);
}

ENDING(follows_a_bad_exit) { EXPECT(true); }

ENDING(skips_with_allocations_failing) {
  hooks_fail_allocations(1, true);
  t_skip("%s", "");
}

ENDING(allocates_after_that) { EXPECT(t_alloc(T_BUFFER, 4).handle != NULL); }
ENDING(stops_unchecked) { t_stop(); }
ENDING(lacks_device_code) { t_kernel_load("none"); }

ENDING(kernel_does_not_build) {
  EXPECT_REFUSED(t_launch(t_queue_new(), "broken.none", RANGE(1), ARGS(1), NOW));
}

static int checked_one(void) { return EXPECT(true); }
ENDING(fails_after_a_helper) { EXPECT_EQ(checked_one(), 2); }

ENDING(assert_stops) {
  ASSERT(EXPECT(1 > 2));
  EXPECT(2 > 3);
}

ENDING(each_check_fails) {
  const int values[] = {1, 2, 3}, others[] = {1, -2, 3};
  t_mem memory = t_upload(values, sizeof values);
  EXPECT_NE(1, 1);
  EXPECT_LT(1, 1);
  EXPECT_LE(2U, -1);
  EXPECT_GT(1, 1);
  EXPECT_GE(0.25, 0.5);
  EXPECT_NEAR(strtod("nan", NULL), 1, 1e9);
  EXPECT_EACH(memory, int, 1);
  EXPECT_ARRAY(memory, int, others);
  EXPECT_PATTERN(memory, 1, 0);
  EXPECT_REFUSED(t_alloc(T_BUFFER, 4));
  EXPECT_ERROR(T_ERR_MEMORY, t_alloc(T_BUFFER, 0));
  EXPECT_CL(CL_INVALID_VALUE, CL_SUCCESS);
}

ENDING(touches_a_guard) {
  t_mem memory = t_guarded(T_BUFFER, 16);
  t_wait(t_memset(t_queue_new(), t_slice(memory, 0, 20), 0, NOW));
  EXPECT_EACH(memory, int, 0);
}

ENDING(is_not_held) {
  t_mem memory = t_alloc(T_BUFFER, 16);
  t_gate_closed();
  t_event set = t_memset(t_queue_new(), memory, 0, NOW);
  t_completes(set); // Else the driver's thread that runs it could be slower than the probe's.
  EXPECT_HELD(set);
}

ENDING(blocks_on_a_gate) {
  t_mem memory = t_alloc(T_BUFFER, 16);
  t_event set = t_memset(t_queue_new(), memory, 0, AFTER(t_gate_closed().event));
  t_wait(set);
  EXPECT_HELD(set);
  EXPECT_EACH(memory, int, 0);
}

ENDING(leaves_gates_closed) {
  t_mem memory = t_alloc(T_BUFFER, 16);
  t_after gates = AFTER(t_gate_of(T_GATE_NATIVE).event, t_gate_of(T_GATE_HOST).event);
  EXPECT_HELD(t_memset(t_queue_new(), memory, 0, gates));
}

ENDING(leaks) { EXPECT(new_buffer() != NULL); }

ENDING(keeps_memory_once) {
  static cl_mem kept;
  kept = kept ? kept : new_buffer();
  EXPECT(kept != NULL);
}

ENDING(uses_what_it_released) {
  t_queue queue = t_queue_new();
  t_release(queue);
  t_finish(queue);
}

ENDING(spins) {
  t_deadline(0.2);
  for (;;)
    t_now_ns();
}

ENDING(floods) {
  for (int i = 0; i < 2000; ++i)
    printf("%10000d\n", i);
  for (int i = 0; i < 100000; ++i)
    EXPECT_EQ(i, -1);
}

// test_harness.py runs these two apart.
ENDING(slow_sleeps) { EXPECT(sleep(2) == 0); }
ENDING(slow_never_ends) {
  printf("%d\n", (int)getpid());
  sleep(600);
}

ENDING(crashes_at_exit) { EXPECT(atexit(abort) == 0); }
