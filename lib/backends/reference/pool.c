#include "pool.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <strings.h>
#include <syclit/hooks.h>

// A block that is lent out is on no list: its borrower holds the memory.
struct block {
  t_mem memory;
  void *last_use; // NULL once the block is idle.
  struct block *next;
};

struct pool {
  const t_backend *driver;
  void *context;
  size_t idle_limit;
  pthread_mutex_t lock;
  struct block *blocks; // The latest to come back is first.
};

// Held while freeing, so that no gate closes between the test of the count and the free.
static pthread_mutex_t freeing = PTHREAD_MUTEX_INITIALIZER;
static atomic_size_t closed_gates;

void pool_gate_closing(void) {
  pthread_mutex_lock(&freeing);
  ++closed_gates;
  pthread_mutex_unlock(&freeing);
}

void pool_gate_opened(void) { --closed_gates; }

t_error pool_configured_bytes(size_t *idle_bytes) {
  const char *setting = getenv("SYCLIT_POOL");
  if (!setting || !*setting || strcasecmp(setting, "on") == 0)
    *idle_bytes = POOL_IDLE_BYTES;
  else if (strcasecmp(setting, "off") == 0)
    *idle_bytes = 0;
  else
    return t_backend_error(T_ERR_INVALID, 0, "SYCLIT_POOL is '%s'; set it to on or off", setting);
  return T_OK;
}

struct pool *pool_new(const t_backend *driver, void *context, size_t idle_bytes) {
  struct pool *pool = t_backend_calloc(1, sizeof *pool);
  *pool = (struct pool){.driver = driver, .context = context, .idle_limit = idle_bytes};
  pthread_mutex_init(&pool->lock, NULL);
  return pool;
}

static void free_blocks(const struct pool *pool, struct block *blocks) {
  while (blocks) {
    struct block *block = blocks;
    blocks = block->next;
    if (block->last_use) {
      pool->driver->event_wait((t_handles){1, &block->last_use});
      pool->driver->release(T_OBJECT_EVENT, block->last_use);
    }
    pool->driver->release(T_OBJECT_MEMORY, block->memory.handle);
    free(block);
  }
}

void pool_free(struct pool *pool) {
  if (pool->blocks && !hooks_fault("pool_outlives_context"))
    free_blocks(pool, pool->blocks);
  pthread_mutex_destroy(&pool->lock);
  free(pool);
}

// Marks the blocks whose last use has ended as idle, and counts the idle bytes. Needs the lock.
static size_t collect(struct pool *pool) {
  size_t idle_bytes = 0;
  for (struct block *block = pool->blocks; block; block = block->next) {
    t_status status = T_SUBMITTED;
    if (block->last_use && pool->driver->event_status(block->last_use, &status) == T_OK &&
        (status == T_COMPLETE || status == T_FAILED || hooks_fault("pool_shares_busy_block"))) {
      pool->driver->release(T_OBJECT_EVENT, block->last_use);
      block->last_use = NULL;
    }
    if (!block->last_use)
      idle_bytes += block->memory.size;
  }
  return idle_bytes;
}

// Unlinks the idle blocks that do not fit in `limit`, keeping the most recently used.
static struct block *unlink_excess(struct pool *pool, size_t limit) {
  struct block *excess = NULL;
  pthread_mutex_lock(&pool->lock);
  for (struct block **link = &pool->blocks; *link;) {
    struct block *block = *link;
    if (block->last_use || block->memory.size <= limit) {
      limit -= block->last_use ? 0 : block->memory.size;
      link = &block->next;
    } else {
      *link = block->next;
      block->next = excess;
      excess = block;
    }
  }
  pthread_mutex_unlock(&pool->lock);
  return excess;
}

static void shed(struct pool *pool, size_t limit) {
  pthread_mutex_lock(&freeing);
  if (closed_gates == 0)
    free_blocks(pool, unlink_excess(pool, limit));
  pthread_mutex_unlock(&freeing);
}

void pool_trim(struct pool *pool) {
  pthread_mutex_lock(&pool->lock);
  collect(pool);
  pthread_mutex_unlock(&pool->lock);
  shed(pool, 0);
}

// Needs the lock.
static struct block *unlink_best_fit(struct pool *pool, size_t bytes) {
  struct block **best = NULL;
  for (struct block **link = &pool->blocks; *link; link = &(*link)->next) {
    size_t size = (*link)->memory.size;
    if (!(*link)->last_use && (size >= bytes || hooks_fault("pool_lends_small_block")) &&
        (!best || size < (*best)->memory.size))
      best = link;
  }
  if (!best)
    return NULL;
  struct block *block = *best;
  *best = block->next;
  return block;
}

static t_error allocate(const struct pool *pool, size_t bytes, t_mem *memory) {
  // A buffer is the one kind of memory that every driver has.
  t_memory_request request = {.kind = T_BUFFER, .size = bytes};
  *memory = (t_mem){.kind = T_BUFFER, .size = bytes};
  return pool->driver->memory_new(pool->context, &request, memory);
}

t_error pool_take(struct pool *pool, size_t bytes, t_mem *memory) {
  if (bytes == 0 || bytes > SIZE_MAX - POOL_GRAIN)
    return t_backend_error(T_ERR_MEMORY, 0, "no scratch block can have %zu bytes", bytes);
  bytes = (bytes + POOL_GRAIN - 1) / POOL_GRAIN * POOL_GRAIN;

  pthread_mutex_lock(&pool->lock);
  size_t idle_bytes = collect(pool);
  bool reuses = pool->idle_limit > 0 && !hooks_fault("pool_never_reuses");
  struct block *block = reuses ? unlink_best_fit(pool, bytes) : NULL;
  pthread_mutex_unlock(&pool->lock);

  if (block)
    idle_bytes -= block->memory.size;
  if (idle_bytes > pool->idle_limit && !hooks_fault("pool_grows_without_bound"))
    shed(pool, pool->idle_limit);
  if (block) {
    *memory = block->memory;
    free(block);
    return T_OK;
  }

  t_error error = allocate(pool, bytes, memory);
  if (error == T_ERR_MEMORY && idle_bytes > 0 && !hooks_fault("pool_hoards_when_memory_is_short")) {
    // What we keep for reuse must never be the reason that a reduction fails.
    shed(pool, 0);
    error = allocate(pool, bytes, memory);
  }
  return error;
}

void pool_give(struct pool *pool, t_mem memory, void *last_use) {
  struct block *block = t_backend_calloc(1, sizeof *block);
  pthread_mutex_lock(&pool->lock);
  *block = (struct block){memory, last_use, pool->blocks};
  pool->blocks = block;
  pthread_mutex_unlock(&pool->lock);
}
