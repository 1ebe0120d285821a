// The counts and the live allocations.
#include "core.h"

#include <pthread.h>
#include <search.h>
#include <stdatomic.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static hooks_counts counts;
static void *live; // A search tree of hooks_block.

hooks_counts hooks_read(void) {
  pthread_mutex_lock(&lock);
  hooks_counts now = counts;
  pthread_mutex_unlock(&lock);
  return now;
}

static void increment(uint64_t *count) {
  pthread_mutex_lock(&lock);
  ++*count;
  pthread_mutex_unlock(&lock);
}

void hooks_count_launch(void) { increment(&counts.launches); }
void hooks_count_build(void) { increment(&counts.builds); }

static atomic_uint threads_waiting;
static _Thread_local bool this_thread_waits;

void hooks_count_wait(void) {
  increment(&counts.waits);
  threads_waiting += !this_thread_waits;
  this_thread_waits = true;
}

void hooks_end_wait(void) {
  if (this_thread_waits)
    --threads_waiting;
  this_thread_waits = false;
}

bool hooks_a_thread_waits(void) { return threads_waiting > 0; }

static int compare_keys(const void *left, const void *right) {
  uintptr_t a = ((const hooks_block *)left)->key;
  uintptr_t b = ((const hooks_block *)right)->key;
  return (a > b) - (a < b);
}

static void retire(hooks_block *block) {
  counts.frees++;
  counts.freed_bytes += block->bytes;
  hooks_log(hooks_ledger_path(), "free %zu %s\n", block->bytes, block->call);
  free(block);
}

static void insert(hooks_block *block) {
  hooks_block **node = (hooks_block **)tsearch(block, &live, compare_keys);
  if (!node)
    hooks_out_of_memory();
  // A key that comes round again was freed by some other route, such as the end of its context.
  if (*node != block)
    retire(*node);
  *node = block;
}

void hooks_allocated(uintptr_t key, size_t bytes, const char *call) {
  hooks_block *block = malloc(sizeof *block);
  if (!block)
    hooks_out_of_memory();
  *block = (hooks_block){key, bytes, call};
  pthread_mutex_lock(&lock);
  insert(block);
  counts.allocations++;
  counts.bytes += bytes;
  hooks_log(hooks_ledger_path(), "allocate %zu %s\n", bytes, call);
  pthread_mutex_unlock(&lock);
}

hooks_block *hooks_take(uintptr_t key) {
  const hooks_block wanted = {.key = key};
  pthread_mutex_lock(&lock);
  hooks_block **node = (hooks_block **)tfind(&wanted, &live, compare_keys);
  hooks_block *block = node ? *node : NULL;
  if (block)
    tdelete(block, &live, compare_keys);
  pthread_mutex_unlock(&lock);
  return block;
}

void hooks_settle(hooks_block *block, bool freed) {
  if (!block)
    return;
  pthread_mutex_lock(&lock);
  if (freed)
    retire(block);
  else
    insert(block);
  pthread_mutex_unlock(&lock);
}

static void (*visitor)(const hooks_block *block);

static void visit_node(const void *node, VISIT order, int depth) {
  (void)depth;
  if (order == postorder || order == leaf)
    visitor(*(const hooks_block *const *)node);
}

void hooks_each_live_block(void (*visit)(const hooks_block *block)) {
  pthread_mutex_lock(&lock);
  visitor = visit;
  twalk(live, visit_node);
  pthread_mutex_unlock(&lock);
}
