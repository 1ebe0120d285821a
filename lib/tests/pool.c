// The scratch pool against a fake driver, which checks every call that it gets.
#include "backends/reference/pool.h"
#include "require.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum { LIMIT = 16 * POOL_GRAIN, SLOTS = 12, STEPS = 4000, THREADS = 4 };

struct fake_memory {
  size_t size;
  atomic_bool busy; // Lent out or in flight.
};

struct fake_event {
  _Atomic t_status status;
  struct fake_memory *memory;
};

static atomic_size_t allocations, live_bytes, live_events, waits, gates;
static size_t capacity = SIZE_MAX;

// The pool may release the event as soon as its status changes.
static void finish(struct fake_event *event, t_status status) {
  event->memory->busy = false;
  event->status = status;
}

static t_error fake_memory_new(void *context, const t_memory_request *request, t_mem *memory) {
  (void)context;
  if (live_bytes + request->size > capacity)
    return T_ERR_MEMORY;
  struct fake_memory *made = t_backend_calloc(1, sizeof *made);
  made->size = request->size;
  memory->handle = made;
  live_bytes += made->size;
  ++allocations;
  return T_OK;
}

static t_error fake_event_status(void *event, t_status *status) {
  *status = ((struct fake_event *)event)->status;
  return T_OK;
}

static t_error fake_event_wait(t_handles events) {
  ++waits;
  finish(events.items[0], T_COMPLETE);
  return T_OK;
}

static t_error fake_release(t_object_kind kind, void *handle) {
  if (kind == T_OBJECT_MEMORY) {
    struct fake_memory *memory = handle;
    REQUIRE(!memory->busy && gates == 0);
    live_bytes -= memory->size;
  } else {
    --live_events;
  }
  free(handle);
  return T_OK;
}

static const t_backend driver = {.memory_new = fake_memory_new,
                                 .event_status = fake_event_status,
                                 .event_wait = fake_event_wait,
                                 .release = fake_release};

static t_mem take(struct pool *pool, size_t bytes) {
  t_mem memory;
  REQUIRE(pool_take(pool, bytes, &memory) == T_OK);
  struct fake_memory *fake = memory.handle;
  REQUIRE(memory.size == fake->size && fake->size >= bytes);
  REQUIRE(!atomic_exchange(&fake->busy, true));
  return memory;
}

static struct fake_event *give_in_flight(struct pool *pool, t_mem memory) {
  struct fake_event *event = t_backend_calloc(1, sizeof *event);
  event->memory = memory.handle;
  ++live_events;
  pool_give(pool, memory, event);
  return event;
}

static void give(struct pool *pool, t_mem memory) {
  finish(give_in_flight(pool, memory), T_COMPLETE);
}

static void close_gate(void) {
  pool_gate_closing();
  ++gates;
}

static void open_gate(void) {
  --gates;
  pool_gate_opened();
}

static void lends_the_smallest_that_fits(struct pool *pool) {
  t_mem blocks[] = {take(pool, 2 * POOL_GRAIN), take(pool, 1), take(pool, 8 * POOL_GRAIN)};
  for (int i = 0; i < 3; ++i)
    give(pool, blocks[i]);
  t_mem first = take(pool, POOL_GRAIN + 1);
  t_mem second = take(pool, POOL_GRAIN + 1);
  REQUIRE(first.handle == blocks[0].handle && second.handle == blocks[2].handle);
  give(pool, first);
  give(pool, second);
}

static void reuses_only_after_the_last_use(struct pool *pool) {
  t_mem held = take(pool, 1);
  struct fake_event *use = give_in_flight(pool, held);
  use->status = T_RUNNING;
  pool_trim(pool);
  t_mem other = take(pool, 1);
  finish(use, T_FAILED);
  t_mem again = take(pool, 1);
  REQUIRE(again.handle == held.handle && waits == 0);
  give(pool, other);
  give_in_flight(pool, again); // Left for pool_free to wait for.
}

static void frees_nothing_behind_a_gate(struct pool *pool) {
  t_mem small = take(pool, 1);
  give(pool, take(pool, 2 * (size_t)LIMIT));
  give(pool, small);
  close_gate();
  give(pool, take(pool, 1));
  pool_trim(pool);
  open_gate();
  give(pool, take(pool, 1));
  REQUIRE(live_bytes == POOL_GRAIN);
  pool_trim(pool);
  REQUIRE(live_bytes == 0);
}

static void makes_room_when_memory_is_short(struct pool *pool) {
  t_mem memory;
  capacity = 4 * POOL_GRAIN;
  give(pool, take(pool, 2 * POOL_GRAIN));
  give(pool, take(pool, 3 * POOL_GRAIN));
  REQUIRE(pool_take(pool, 5 * POOL_GRAIN, &memory) == T_ERR_MEMORY);
  REQUIRE(pool_take(pool, SIZE_MAX, &memory) == T_ERR_MEMORY);
  capacity = SIZE_MAX;
}

// Takes, gives, finishes, trims and gates at random. The fake checks that no block has two users
// and that none is freed in use or behind a gate. A lone walker also checks the bound.
static void walk(struct pool *pool, unsigned seed, bool alone) {
  struct {
    t_mem memory;
    struct fake_event *use;
  } slots[SLOTS] = {0};
  size_t busy_bytes = 0;
  bool gated = false;
  for (int step = 0; step < STEPS + 2 * SLOTS; ++step) {
    bool draining = step >= STEPS;
    __typeof__(&slots[0]) slot = &slots[draining ? step % SLOTS : rand_r(&seed) % SLOTS];
    if (slot->use) {
      finish(slot->use, T_COMPLETE);
      busy_bytes -= slot->memory.size;
      slot->memory.handle = slot->use = NULL;
    } else if (slot->memory.handle) {
      slot->use = give_in_flight(pool, slot->memory);
    } else if (!draining) {
      slot->memory = take(pool, 1 + (size_t)rand_r(&seed) % LIMIT);
      busy_bytes += slot->memory.size;
      REQUIRE(!alone || gated || live_bytes - busy_bytes <= LIMIT);
    }
    if (rand_r(&seed) % 100 == 0)
      pool_trim(pool);
    if (rand_r(&seed) % (gated ? 10 : 200) == 0)
      (gated = !gated) ? close_gate() : open_gate();
  }
  if (gated)
    open_gate();
  REQUIRE(waits == 0);
}

static void survives_random_use(struct pool *pool) {
  for (unsigned seed = 1; seed <= 20; ++seed)
    walk(pool, seed, true);
}

static void *walk_on_thread(void *pool) {
  static atomic_uint next_seed;
  walk(pool, ++next_seed, false);
  return NULL;
}

static void survives_threads(struct pool *pool) {
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; ++i)
    REQUIRE(pthread_create(&threads[i], NULL, walk_on_thread, pool) == 0);
  for (int i = 0; i < THREADS; ++i)
    pthread_join(threads[i], NULL);
}

static size_t allocations_with(const char *setting) {
  size_t limit = 0;
  setenv("SYCLIT_POOL", setting, 1);
  REQUIRE(pool_configured_bytes(&limit) == T_OK);
  struct pool *pool = pool_new(&driver, NULL, limit);
  allocations = 0;
  for (int i = 0; i < 10; ++i)
    give(pool, take(pool, 1));
  REQUIRE(live_bytes == POOL_GRAIN);
  pool_free(pool);
  return allocations;
}

int main(void) {
  void (*const tests[])(struct pool *) = {
      lends_the_smallest_that_fits, reuses_only_after_the_last_use,
      frees_nothing_behind_a_gate,  makes_room_when_memory_is_short,
      survives_random_use,          survives_threads};
  for (size_t i = 0; i < sizeof tests / sizeof tests[0]; ++i) {
    struct pool *pool = pool_new(&driver, NULL, LIMIT);
    waits = 0;
    tests[i](pool);
    pool_free(pool);
    REQUIRE(live_bytes == 0 && live_events == 0);
  }

  REQUIRE(allocations_with("on") == 1 && allocations_with("") == 1);
  REQUIRE(allocations_with("off") == 10 && allocations_with("OFF") == 10);
  size_t limit = 0;
  setenv("SYCLIT_POOL", "of", 1);
  REQUIRE(pool_configured_bytes(&limit) == T_ERR_INVALID);
  return 0;
}
