// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Several threads use queues and one kernel at the same time.
#include <stdatomic.h>
#include <syclit.h>

enum { THREADS = 4, ITEMS = 64, ROUNDS = 100, TASKS = 10 };

typedef struct team {
  t_queue queue;
  t_mem data[THREADS];
} team;

static team team_new(unsigned flags) {
  team made = {.queue = t_queue_with(flags)};
  for (int i = 0; i < THREADS; ++i) {
    made.data[i] = t_device_array(int, ITEMS);
    t_wait(t_launch(made.queue, "core.set", RANGE(ITEMS), ARGS(made.data[i], 0), NOW));
  }
  return made;
}

static void add_to_first(size_t index, void *data) {
  const team *team = data;
  for (int i = 0; i < ROUNDS; ++i)
    t_launch(team->queue, "core.add", RANGE(ITEMS), ARGS(team->data[0], (int)index + 1), NOW);
}

CASE(one_in_order_queue, RULE(thread_safe),
     "Commands that threads submit to one in-order queue run one at a time, each once") {
  team team = team_new(T_IN_ORDER);
  t_parallel(THREADS, add_to_first, &team);
  t_finish(team.queue);
  EXPECT_EACH(team.data[0], int, ROUNDS *THREADS *(THREADS + 1) / 2);
}

typedef struct room {
  t_queue queue;
  atomic_int inside, meetings, visits;
} room;

static void visit(void *data) {
  room *room = data;
  room->meetings += room->inside++ > 0;
  t_sleep_ms(1);
  --room->inside;
  ++room->visits;
}

static void send_visitors(size_t index, void *data) {
  (void)index;
  for (int i = 0; i < TASKS; ++i)
    t_host_task(((room *)data)->queue, visit, data, NOW);
}

CASE(host_tasks_in_order, RULE(host_task_order),
     "Host tasks that threads submit to one in-order queue run one at a time, each once") {
  room *room = T_SCRATCH(struct room, 1);
  room->queue = t_queue_with(T_IN_ORDER);
  t_parallel(THREADS, send_visitors, room);
  t_finish(room->queue);
  EXPECT_EQ(room->meetings, 0);
  EXPECT_EQ(room->visits, THREADS * TASKS);
}

static void chain_own(size_t index, void *data) {
  const team *team = data;
  t_event last = NULL;
  for (int i = 0; i < ROUNDS; ++i)
    last = t_launch(team->queue, "core.add", RANGE(ITEMS), ARGS(team->data[index], (int)index + 1),
                    last ? AFTER(last) : NOW);
  t_finish(team->queue);
  EXPECT_EQ(t_event_status(last), T_COMPLETE);
  EXPECT_EACH(team->data[index], int, ROUNDS *(index + 1));
}

CASE(one_out_of_order_queue, RULE(thread_safe),
     "Threads that share a queue each find their own work done after waiting for it") {
  team team = team_new(0);
  t_parallel(THREADS, chain_own, &team);
}

static void use_new_queues(size_t index, void *data) {
  const t_mem own = ((const team *)data)->data[index];
  for (int round = 1; round <= 10; ++round) {
    int value = round * THREADS + (int)index, seen[ITEMS] = {0};
    t_queue queue = t_queue_with(T_IN_ORDER);
    t_fill(queue, own, int, value, NOW);
    t_launch(queue, "core.add", RANGE(ITEMS), ARGS(own, 1000), NOW);
    t_wait(t_copy(queue, t_plain(seen, sizeof seen), own, NOW));
    EXPECT_EACH(t_plain(seen, sizeof seen), int, value + 1000);
    t_release(queue);
  }
}

CASE(own_queues, RULE(thread_safe), "Threads make, use and release queues side by side") {
  team team = team_new(0);
  t_parallel(THREADS, use_new_queues, &team);
}

typedef struct ring {
  t_queue queues[THREADS];
  t_mem data[THREADS];
  _Atomic(t_event) latest[THREADS];
} ring;

static void follow_others(size_t index, void *data) {
  ring *ring = data;
  for (size_t i = 0; i < ROUNDS; ++i) {
    t_event own = ring->latest[index];
    t_event other = ring->latest[(index + 1 + i % (THREADS - 1)) % THREADS];
    ring->latest[index] = t_launch(ring->queues[index], "core.add", RANGE(ITEMS),
                                   ARGS(ring->data[index], 1), AFTER(own, other));
  }
}

// A runtime that locks the queue of each dependency takes two locks in both orders here.
CASE(crossed_dependencies, RULE(thread_safe),
     "Threads submit to their own queues at once, each after events of the others' queues") {
  ring *ring = T_SCRATCH(struct ring, 1);
  for (size_t i = 0; i < THREADS; ++i) {
    ring->queues[i] = t_queue_with(i % 2 ? T_IN_ORDER : 0);
    ring->data[i] = t_device_array(int, ITEMS);
    ring->latest[i] = t_fill(ring->queues[i], ring->data[i], int, 0, NOW);
  }
  t_parallel(THREADS, follow_others, ring);
  for (size_t i = 0; i < THREADS; ++i) {
    t_wait(ring->latest[i]);
    EXPECT_EACH(ring->data[i], int, ROUNDS);
  }
}
