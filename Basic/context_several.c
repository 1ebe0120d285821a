// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Several contexts on one device. These cases launch nothing, since each context compiles anew.
#include <syclit.h>

typedef struct place {
  t_context context;
  t_queue queue;
  t_mem data;
} place;

static place place_new(void) {
  t_context context = t_context_new();
  return (place){context, t_queue_with(T_IN_ORDER), t_device_array(int, 64)};
}

CASE(side_by_side, RULE(context_lifetime), "Contexts keep their own data, and outlive each other") {
  place older = place_new(), newer = place_new();
  t_fill(older.queue, older.data, int, 1, NOW);
  t_fill(newer.queue, newer.data, int, 2, NOW);
  t_finish(older.queue);
  t_finish(newer.queue);
  EXPECT_EACH(older.data, int, 1);
  t_release(older.data);
  t_release(older.queue);
  t_release(older.context);
  EXPECT_EACH(newer.data, int, 2);
  t_wait(t_fill(newer.queue, newer.data, int, 3, NOW));
  EXPECT_EACH(newer.data, int, 3);
}

CASE(released_first, RULE(context_lifetime), "A context lives on for as long as its objects do") {
  t_context context = t_context_new();
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem buffer = t_array(T_BUFFER, int, 64), seen = t_array(T_PLAIN, int, 64);
  t_fill(queue, buffer, int, 5, NOW);
  t_release(context);
  t_wait(t_copy(queue, seen, buffer, NOW));
  EXPECT_EACH(seen, int, 5);
}

CASE(independent, RULE(independent_progress), "A gate in one context does not hold another") {
  place other = place_new(), held = place_new();
  t_gate gate = t_gate_closed();
  t_event filled = t_fill(held.queue, held.data, int, 1, AFTER(gate.event));
  t_wait(t_fill(other.queue, other.data, int, 2, NOW));
  EXPECT_HELD(filled);
}

// Only SYCL orders commands of different contexts.
CASE(dependency_across, RULE(depends_on), "A command can depend on an event of another context",
     NEEDS(T_SYCL)) {
  place second = place_new(), first = place_new();
  t_mem between = t_array(T_PLAIN, int, 64);
  t_gate gate = t_gate_closed();
  t_fill(first.queue, first.data, int, 5, AFTER(gate.event));
  t_event read = t_copy(first.queue, between, first.data, NOW);
  t_event written = t_copy(second.queue, second.data, between, AFTER(read));
  EXPECT_HELD(written);
  t_gate_open(gate);
  t_wait(written);
  EXPECT_EACH(second.data, int, 5);
}
