// The ledger of live handles: a tree to find one, and a list in the order of their making.
#include "handles.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <sys/queue.h>

typedef struct holding {
  hooks_handle_kind kind;
  const void *handle, *owner;
  uint64_t serial, references;
  bool cached;
  LIST_ENTRY(holding) link;
} holding;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;
static LIST_HEAD(, holding) newest_first;
static hooks_handles references;
static _Atomic uint64_t last_serial;

const char *hooks_handle_kind_name(hooks_handle_kind kind) {
#define NAME(enumerator, name) name,
  static const char *const names[] = {HOOKS_HANDLE_KINDS(NAME)};
  return names[kind];
}

static int compare(const void *left, const void *right) {
  const holding *a = left, *b = right;
  uintptr_t first = (uintptr_t)a->handle, second = (uintptr_t)b->handle;
  return first == second ? (int)a->kind - (int)b->kind : (first > second) - (first < second);
}

static holding *find(hooks_handle_kind kind, const void *handle) {
  holding **node = (holding **)tfind(&(holding){.kind = kind, .handle = handle}, &tree, compare);
  return node ? *node : NULL;
}

static void forget(holding *gone) {
  references.of[gone->kind] -= gone->references;
  tdelete(gone, &tree, compare);
  LIST_REMOVE(gone, link);
  free(gone);
}

void hooks_handle_made(hooks_handle_kind kind, const void *handle, const void *owner) {
  if (!handle)
    return;
  holding *made = malloc(sizeof *made);
  if (!made)
    hooks_out_of_memory();
  pthread_mutex_lock(&lock);
  holding *earlier = find(kind, handle);
  if (earlier) // It went by some route that we do not see.
    forget(earlier);
  *made = (holding){kind, handle, owner, ++last_serial, .references = 1};
  if (!tsearch(made, &tree, compare))
    hooks_out_of_memory();
  LIST_INSERT_HEAD(&newest_first, made, link);
  references.of[kind]++;
  pthread_mutex_unlock(&lock);
}

static bool add_references(hooks_handle_kind kind, const void *handle, int change) {
  pthread_mutex_lock(&lock);
  holding *held = find(kind, handle);
  bool found = held;
  if (found) {
    references.of[kind] += change;
    held->references += change;
    if (held->references == 0)
      forget(held);
  }
  pthread_mutex_unlock(&lock);
  return found;
}

bool hooks_handle_retained(hooks_handle_kind kind, const void *handle) {
  return add_references(kind, handle, 1);
}

bool hooks_handle_released(hooks_handle_kind kind, const void *handle) {
  return add_references(kind, handle, -1);
}

bool hooks_handle_is_held(hooks_handle_kind kind, const void *handle) {
  return add_references(kind, handle, 0);
}

void hooks_handles_end_with(const void *owner) {
  pthread_mutex_lock(&lock);
  for (holding *held = LIST_FIRST(&newest_first), *next; held; held = next) {
    next = LIST_NEXT(held, link);
    if (owner && held->owner == owner)
      forget(held);
  }
  pthread_mutex_unlock(&lock);
}

hooks_handles hooks_references(void) {
  pthread_mutex_lock(&lock);
  hooks_handles now = references;
  pthread_mutex_unlock(&lock);
  return now;
}

uint64_t hooks_handles_mark(void) { return last_serial; }

#define FOR_EACH_SINCE(held, mark)                                                                 \
  for (holding *held = LIST_FIRST(&newest_first); (held) && (held)->serial > (mark);               \
       (held) = LIST_NEXT(held, link))

hooks_handles hooks_handles_since(uint64_t mark) {
  hooks_handles left = {0};
  pthread_mutex_lock(&lock);
  FOR_EACH_SINCE (held, mark)
    left.of[held->kind] += !held->cached;
  pthread_mutex_unlock(&lock);
  return left;
}

hooks_handles hooks_handles_cached(uint64_t mark, unsigned kinds) {
  hooks_handles added = {0};
  pthread_mutex_lock(&lock);
  FOR_EACH_SINCE (held, mark)
    if (!held->cached && (kinds >> held->kind) & 1) {
      held->cached = true;
      added.of[held->kind] += held->references;
    }
  pthread_mutex_unlock(&lock);
  return added;
}
