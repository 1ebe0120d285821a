// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Profiled times are nanoseconds of real time. Each bound holds however long a thread is kept
// waiting.
#include <syclit.h>

enum { MILLISECOND = 1000000 };

// A round of core.slow is a chain of four operations, which no device does in a tenth of 1 ns.
enum { ROUNDS = 500000, LEAST_NS = ROUNDS / 10 };

// The host's clock may be slewed, and a device's ticks coarsely.
static double at_least(uint64_t host_ns) { return (double)host_ns * 0.9 - MILLISECOND / 10.0; }
static double at_most(uint64_t host_ns) { return (double)host_ns * 1.1 + MILLISECOND / 10.0; }

typedef struct timed {
  uint64_t host_before, host_after;
  t_times device;
} timed;

static timed run_slow(t_queue queue, uint32_t rounds) {
  t_mem data = t_upload((uint32_t[]){0, 1}, 2 * sizeof(uint32_t));
  timed run = {.host_before = t_now_ns()};
  t_event event = t_launch(queue, "core.slow", RANGE(1), ARGS(data, rounds), NOW);
  t_wait(event);
  run.host_after = t_now_ns();
  run.device = t_event_times(event);
  return run;
}

static t_queue warm_queue(void) {
  t_queue queue = t_queue_with(T_PROFILED | T_IN_ORDER);
  run_slow(queue, 1);
  return queue;
}

static uint64_t duration(timed run) { return run.device.end - run.device.start; }

CASE(nanoseconds, RULE(profiling_times),
     "The time between two commands, also of two queues, is what the host's clock says",
     NEEDS(T_PROFILING)) {
  t_queue queues[] = {warm_queue(), warm_queue()};
  for (size_t i = 0; i < 2; ++i) {
    timed first = run_slow(queues[0], 1);
    t_sleep_ms(8);
    timed second = run_slow(queues[i], 1);
    EXPECT_GE(second.device.start - first.device.end,
              at_least(second.host_before - first.host_after));
    EXPECT_LE(second.device.end - first.device.start,
              at_most(second.host_after - first.host_before));
  }
}

CASE(duration_is_possible, RULE(profiling_times),
     "A kernel lasts no longer than the host waited, and no less than its work takes",
     NEEDS(T_PROFILING)) {
  timed run = run_slow(warm_queue(), ROUNDS);
  EXPECT_GE(duration(run), LEAST_NS);
  EXPECT_LE(duration(run), at_most(run.host_after - run.host_before));
}

CASE(grows_with_work, RULE(profiling_times), "Far more work takes longer", NEEDS(T_PROFILING)) {
  t_queue queue = warm_queue();
  uint64_t much = duration(run_slow(queue, 4 * ROUNDS)), little = much;
  for (int attempt = 0; attempt < 200 && 2 * little >= much; ++attempt) // Any one may be held up.
    little = duration(run_slow(queue, 1));
  EXPECT_LT(2 * little, much);
}

CASE(waiting_is_not_running, RULE(profiling_times),
     "The time for which a command was held is no part of its duration", NEEDS(T_PROFILING)) {
  t_queue queue = warm_queue();
  t_mem data = t_device_array(int, 64);
  t_wait(t_launch(queue, "core.set", RANGE(64), ARGS(data, 0), NOW));
  for (int launches = 0; launches < 2; ++launches) {
    ROW("%s", launches ? "launch" : "fill");
    t_gate gate = t_gate_closed();
    t_event held = launches
                       ? t_launch(queue, "core.set", RANGE(64), ARGS(data, 1), AFTER(gate.event))
                       : t_fill(queue, data, int, 1, AFTER(gate.event));
    t_flush(queue);
    t_sleep_ms(4);
    uint64_t opened = t_now_ns();
    t_gate_open(gate);
    t_wait(held);
    uint64_t since = t_now_ns() - opened;
    t_times times = t_event_times(held);
    EXPECT_LE(times.end - times.start, at_most(since));
  }
}
