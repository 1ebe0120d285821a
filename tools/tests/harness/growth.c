// Rounds and cases that leak each thing, and some that only seem to.
#include <syclit.h>
#include <syclit/growth.h>
#include <syclit/opencl.h>

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static void *volatile lost;

CASE(heap, RULE(depends_on), "A fixture") {
  REPEAT_WITHOUT_GROWTH (T_SOME_ROUNDS)
    lost = malloc(1);
}

CASE(large_blocks, RULE(depends_on), "A fixture") {
  REPEAT_WITHOUT_GROWTH (T_MANY_ROUNDS)
    lost = malloc(2 << 20);
}

CASE(descriptors, RULE(depends_on), "A fixture") {
  REPEAT_WITHOUT_GROWTH (T_MANY_ROUNDS)
    dup(STDERR_FILENO);
}

static void *sleep_on(void *unused) {
  pause();
  return unused;
}

CASE(threads, RULE(depends_on), "A fixture") {
  REPEAT_WITHOUT_GROWTH (T_FEW_ROUNDS)
    pthread_create(&(pthread_t){0}, NULL, sleep_on, NULL);
}

CASE(mappings, RULE(depends_on), "A fixture") {
  REPEAT_WITHOUT_GROWTH (T_SOME_ROUNDS)
    lost = mmap(NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

CASE(events, RULE(depends_on), "A fixture") {
  REPEAT_WITHOUT_GROWTH (T_FEW_ROUNDS)
    t_opencl()->clCreateUserEvent(t_native_context(t_context_current()), NULL);
}

CASE(bounded_cache, RULE(depends_on), "A fixture") {
  enum { SLOTS = T_MANY_ROUNDS / 2 };
  static void *cache[SLOTS];
  size_t round = 0;
  REPEAT_WITHOUT_GROWTH (T_MANY_ROUNDS) {
    free(cache[round % SLOTS]);
    cache[round++ % SLOTS] = malloc(100);
  }
  EXPECT_EQ(round, T_MANY_ROUNDS);
}

CASE(steady, RULE(depends_on), "A fixture") {
  size_t rounds = 0;
  REPEAT_WITHOUT_GROWTH (T_MANY_ROUNDS) {
    t_scratch(100);
    ++rounds;
  }
  EXPECT_LE(16 * rounds, T_MANY_ROUNDS);
}

// The rest are for the audit that follows each case.
static cl_event new_event(void) {
  return t_opencl()->clCreateUserEvent(t_native_context(t_context_current()), NULL);
}

CASE(loses_handles, RULE(depends_on), "A fixture") {
  EXPECT(new_event() && new_event());
  t_opencl()->clRetainCommandQueue(t_native_queue(t_queue_with(T_IN_ORDER)));
}

CASE(keeps_last_twenty, RULE(depends_on), "A fixture") {
  static cl_event kept[20];
  static size_t runs;
  cl_event *slot = &kept[runs++ % T_COUNT(kept)];
  if (*slot)
    t_opencl()->clReleaseEvent(*slot);
  *slot = new_event();
  EXPECT(*slot != NULL);
}

CASE(runs_once, RULE(depends_on), "A fixture") {
  static int runs;
  t_upload(&runs, sizeof runs);
  EXPECT_EQ(++runs, 1);
}
