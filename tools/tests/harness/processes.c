// Cases that start processes. test_processes.py says what each must be reported as.
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <syclit/process.h>

#define FIXTURE(name) CASE(name, RULE(depends_on), "A fixture")

static void wait_forever(void) {
  sem_t never;
  sem_init(&never, 0, 0);
  sem_wait(&never);
}

static void use_device(void *data) {
  t_mem mem = t_upload(data, sizeof(int));
  *(int *)data = 0;
  t_read(mem, data);
  ++*(int *)data;
  EXPECT(strcmp(getenv("SET_HERE") ?: "", "a=b") == 0 && !getenv("SET_OUTSIDE"));
}

static void open_late(void *data) {
  EXPECT(!data && !hooks_have_seen_a_call());
  t_process_open_device();
  EXPECT_GE(t_device()->compute_units, 1);
}

static void call_exit(void *status) { exit(*(int *)status); }
static void abort_now(void *data) { (void)data, abort(); }
static void abort_at_exit(void *data) { ++*(int *)data, atexit(abort); }
static void hang_at_exit(void *data) { (void)data, atexit(wait_forever); }
static void assert_null(void *data) { ASSERT(!data); }
static void skip(void *data) { (void)data, t_skip("not here"); }
static void sweep(void *data) {
  IN_ROW ("passes")
    EXPECT(!data);
  IN_ROW ("is left out")
    t_row_left_out("not here");
  IN_ROW ("crashes")
    abort();
}
static void nest(void *data) { (void)data, IN_PROCESS(skip); }

FIXTURE(passes) {
  int value = 6, zero = 0;
  EXPECT(IN_PROCESS(use_device, &value, sizeof value, ENVIRONMENT("SET_HERE=a=b", "SET_OUTSIDE")));
  EXPECT_EQ(value, 7);
  EXPECT(!getenv("SET_HERE") && getenv("SET_OUTSIDE"));
  EXPECT(IN_PROCESS(open_late, .bare = true));
  EXPECT(IN_PROCESS(call_exit, &zero, sizeof zero, .bare = true, .exits = true));
  EXPECT(IN_PROCESS(abort_now, .bare = true, .signal = SIGABRT));
}

FIXTURE(each_row_has_its_ending) {
  int value = 0, three = 3;
  IN_ROW ("exits early")
    EXPECT(!IN_PROCESS(call_exit, &value, sizeof value, .bare = true));
  IN_ROW ("exits with 3")
    EXPECT(!IN_PROCESS(call_exit, &three, sizeof three, .bare = true, .exits = true));
  IN_ROW ("crashes at exit")
    EXPECT(!IN_PROCESS(abort_at_exit, &value, sizeof value, .bare = true) && value == 1);
  IN_ROW ("hangs at exit")
    EXPECT(!IN_PROCESS(hang_at_exit, .bare = true));
  IN_ROW ("survives")
    EXPECT(!IN_PROCESS(assert_null, .bare = true, .signal = SIGABRT));
  IN_ROW ("asserts")
    EXPECT(!IN_PROCESS(assert_null, &value, sizeof value, .bare = true));
  IN_ROW ("skips")
    IN_PROCESS(skip, .bare = true);
  IN_ROW ("passes")
    IN_PROCESS(assert_null, .bare = true);
}

FIXTURE(rows_nest) {
  IN_ROW ("outer")
    IN_PROCESS(sweep, .bare = true);
  IN_ROW ("next")
    EXPECT(true);
}

FIXTURE(crashes_afterwards) {
  IN_PROCESS(assert_null, .bare = true);
  abort_now(NULL);
}

FIXTURE(nests) { IN_PROCESS(nest, .bare = true); }
FIXTURE(sets_no_name) { IN_PROCESS(skip, .environment = ENVIRONMENT("=1")); }
