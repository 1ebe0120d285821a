// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// On a busy CPU a short launch may run its groups one after another, and then an add that is not
// atomic passes. These groups notice when another came between their adds, and the case goes on
// until that has happened often. If it does not, the case has shown nothing, and skips.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
// cells[0] is the counter, and cells[1] counts the interruptions.
ND_KERNEL(1, count, GLOBAL uint32_t *cells, uint32_t rounds) {
  uint32_t last = fetch_add(cells, 1U), interruptions = 0;
  for (uint32_t round = 1; round < rounds; ++round) {
    uint32_t now = fetch_add(cells, 1U);
    interruptions += now != last + 1;
    last = now;
  }
  fetch_add(cells + 1, interruptions);
}
#else
CASE(no_add_is_lost, RULE(atomics),
     "An atomic add is not lost when groups are seen to interleave") {
  enum { GROUPS = 8, ENOUGH = 64, MOST_ROUNDS = 1 << 20 };
  const uint64_t patience_ns = 10000000000;
  if (t_device()->compute_units < 2)
    t_skip("the device runs one group at a time");
  t_queue queue = t_queue_new();
  t_mem cells = t_upload((uint32_t[]){0, 0}, 2 * sizeof(uint32_t));
  uint64_t deadline = 0;
  uint32_t total = 0, rounds = 1 << 10;
  do {
    t_wait(t_launch(queue, "count", ND_RANGE(RANGE(GROUPS), RANGE(1)), ARGS(cells, rounds), NOW));
    total += GROUPS * rounds;
    ASSERT(EXPECT_EQ(t_element(cells, uint32_t, 0), total));
    rounds *= rounds < MOST_ROUNDS ? 2 : 1;
    deadline = deadline ? deadline : t_now_ns() + patience_ns; // The first launch compiles.
  } while (t_element(cells, uint32_t, 1) < ENOUGH && t_now_ns() < deadline);
  if (t_element(cells, uint32_t, 1) < ENOUGH)
    t_skip("the groups seldom ran side by side");
}
#endif
