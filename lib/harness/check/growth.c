// Tells a leak from a cache and from noise. The rounds run in windows, each twice as long as the
// last. A leak doubles its growth with them, a cache fills up, and noise stays as large as it was.
#include "core/clock.h"
#include "harness/api/clock.h"
#include "harness/check/check.h"
#include "harness/check/footprint.h"
#include "harness/runner/stall.h"
#include "harness/runner/verdict.h"

#include <syclit/growth.h>
#include <syclit/notes.h>

enum { LONGEST_WARM_UP = 8, FLAT_TO_PASS = 2, GROWING_TO_FAIL = 3, FEWEST_ROUNDS = 16 };

struct t_growth {
  size_t most_rounds, rounds, window, window_ends; // The first window is a warm-up.
  size_t taken;
  footprint samples[GROWING_TO_FAIL + 1]; // The newest first.
  t_scope scope;
};

typedef struct limits {
  double flat;     // Less than this in a round is no growth.
  int64_t noise;   // Less than this in the last window is no leak.
  int64_t harmful; // This much in one window ends the repeats early, to spare the machine.
} limits;

static limits limits_of(footprint_measure measure) {
  switch (measure) {
  case FOOTPRINT_HEAP:
    return (limits){6, footprint_heap_is_exact() ? 8 << 10 : 96 << 10, 256 << 20};
  case FOOTPRINT_MAPPINGS:
    return (limits){2048, 64 << 10, (int64_t)2 << 30};
  case FOOTPRINT_THREADS:
  case FOOTPRINT_DESCRIPTORS:
    return (limits){0.4, 8, 128};
  default:
    return (limits){0.4, 8, INT64_MAX};
  }
}

// Window 0 is the one that has just ended, and 1 the one before.
static int64_t growth_in(const t_growth *growth, size_t window, footprint_measure measure) {
  return growth->samples[window].of[measure] - growth->samples[window + 1].of[measure];
}

static bool grew_in(const t_growth *growth, size_t window, footprint_measure measure) {
  return (double)growth_in(growth, window, measure) >=
         limits_of(measure).flat * (double)(growth->window >> window);
}

// Other threads' caches come and go. A window in which they gave much back could hide a leak.
static bool shrank_in(const t_growth *growth, size_t window, footprint_measure measure) {
  return measure == FOOTPRINT_HEAP &&
         growth_in(growth, window, measure) < -32 * (int64_t)(growth->window >> window);
}

static bool is_flat(const t_growth *growth) {
  bool flat = growth->taken > FLAT_TO_PASS;
  for (footprint_measure measure = 0; measure < FOOTPRINT_MEASURES; ++measure)
    for (size_t window = 0; flat && window < FLAT_TO_PASS; ++window)
      flat = !grew_in(growth, window, measure) && !shrank_in(growth, window, measure);
  return flat;
}

static bool grows_in_step(const t_growth *growth, footprint_measure measure) {
  bool grows =
      growth->taken > GROWING_TO_FAIL && growth_in(growth, 0, measure) >= limits_of(measure).noise;
  for (size_t window = 0; grows && window < GROWING_TO_FAIL; ++window)
    grows = grew_in(growth, window, measure) &&
            (window == 0 ||
             4 * growth_in(growth, window - 1, measure) >= 5 * growth_in(growth, window, measure));
  return grows;
}

// Gives FOOTPRINT_MEASURES if nothing leaks, or if it is too early to say.
static footprint_measure leaking_measure(const t_growth *growth, bool last) {
  footprint_measure first = FOOTPRINT_MEASURES;
  for (footprint_measure measure = FOOTPRINT_MEASURES; measure-- > 0;)
    if (grows_in_step(growth, measure)) {
      first = measure;
      last |= growth_in(growth, 0, measure) >= limits_of(measure).harmful;
    }
  return last ? first : FOOTPRINT_MEASURES;
}

static bool others_are_at_rest(void *unused) {
  (void)unused;
  return !stall_another_can_run();
}

// A driver may free a command's memory after it has said that the command is complete.
static void sample(t_growth *growth, uint64_t patience_ns) {
  poll_until(others_are_at_rest, NULL, patience_ns);
  growth->samples[0] = footprint_take();
}

// Says whether the rounds are over.
static bool end_window(t_growth *growth) {
  for (size_t i = GROWING_TO_FAIL; i > 0; --i)
    growth->samples[i] = growth->samples[i - 1];
  ++growth->taken;
  sample(growth, 5 * MILLISECOND);
  bool last = growth->rounds >= growth->most_rounds;
  if (leaking_measure(growth, last) != FOOTPRINT_MEASURES) // Or is a thread behind with its frees?
    sample(growth, 2 * SECOND);
  footprint_measure leaking = leaking_measure(growth, last);
  if (leaking == FOOTPRINT_MEASURES && !last && !is_flat(growth))
    return false;
  CHECK_HOLDS();
  if (leaking != FOOTPRINT_MEASURES)
    verdict_fail(FAILURE_LEAK, "each round leaves %.0f more %s, and still does after %zu rounds",
                 (double)growth_in(growth, 0, leaking) / (double)growth->window,
                 footprint_unit(leaking), growth->rounds);
  return true;
}

t_growth *t_growth_begin(size_t most_rounds) {
  if (most_rounds < FEWEST_ROUNDS)
    t_cannot_test("%zu rounds are too few to tell a leak from a cache; give at least %d",
                  most_rounds, FEWEST_ROUNDS);
  if (!footprint_sees_heap())
    t_note_emulated("the heap was not measured, as malloc is not the C library's");
  shared->threaded = true; // The number of rounds varies, and so do the counts.
  t_growth *growth = T_SCRATCH(t_growth, 1);
  growth->most_rounds = most_rounds;
  growth->window = 1;
  while (growth->window < LONGEST_WARM_UP && 256 * growth->window < most_rounds)
    growth->window *= 2;
  growth->window_ends = growth->window;
  growth->scope = t_scope_begin();
  return growth;
}

bool t_growth_goes_on(t_growth *growth) {
  t_scope_end(growth->scope);
  if (growth->rounds == growth->window_ends) {
    if (end_window(growth))
      return false;
    growth->window = growth->rounds;
    growth->window_ends = 2 * growth->rounds;
    t_deadline(options.timeout_seconds);
  }
  ++growth->rounds;
  return true;
}
