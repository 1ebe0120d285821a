// What a case owns, and the end of a scope. Records are freed only there, so the list can be walked
// while other threads add to it.
#include "harness/api/objects.h"
#include "harness/check/check.h"
#include "harness/runner/verdict.h"

#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <syclit/journal.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
// Read-locked by a walk. When the watchdog opens a gate, the case may run to the end of its scope
// before the watchdog has taken its next step.
static pthread_rwlock_t walking = PTHREAD_RWLOCK_INITIALIZER;
static _Atomic(struct t_object *) newest;
static _Atomic t_scope last_serial;

void *object_new(size_t size, const struct object_class *class, void *handle) {
  struct t_object *object = t_backend_calloc(1, size);
  object->class = class;
  object->handle = handle;
  return object;
}

void *object_keep(void *kept) {
  struct t_object *object = kept;
  pthread_mutex_lock(&lock);
  object->serial = atomic_load_explicit(&last_serial, memory_order_relaxed) + 1;
  object->older = atomic_load_explicit(&newest, memory_order_relaxed);
  atomic_store_explicit(&last_serial, object->serial, memory_order_relaxed);
  atomic_store_explicit(&newest, object, memory_order_release);
  pthread_mutex_unlock(&lock);
  return object;
}

void object_each(const struct object_class *class, void (*visit)(struct t_object *object)) {
  pthread_rwlock_rdlock(&walking);
  for (struct t_object *object = newest; object; object = object->older)
    if (object->class == class && !object->released)
      visit(object);
  pthread_rwlock_unlock(&walking);
}

bool usable(const void *object, const char *what) {
  if (object && !((const struct t_object *)object)->released)
    return true;
  if (!try_has_failed())
    t_cannot_test("the case uses a %s %s", object ? "released" : "null", what);
  return false;
}

void *handle_of(const void *object, const char *what) {
  return usable(object, what) ? ((const struct t_object *)object)->handle : NULL;
}

struct t_object *t_object_of_mem(t_mem mem) {
  return mem.object;
}
struct t_object *t_object_of_handle(void *handle) {
  return handle;
}

void t_release_object(struct t_object *object) {
  if (object && !atomic_exchange(&object->released, true) && object->class->release)
    object->class->release(object);
}

t_scope t_scope_begin(void) { return last_serial; }

static void free_if_newest(struct t_object *object) {
  pthread_rwlock_wrlock(&walking);
  pthread_mutex_lock(&lock);
  if (object == newest) {
    newest = object->older;
    free(object);
  }
  pthread_mutex_unlock(&lock);
  pthread_rwlock_unlock(&walking);
}

void t_scope_end(t_scope scope) {
  for (scope_step step = 0; step < STEP_COUNT; ++step) {
    // An older queue may hold commands on this scope's memory, and an older gate may hold those.
    t_scope oldest = step == OPEN_GATES || step == DRAIN_QUEUES ? 0 : scope;
    for (struct t_object *object = newest; object && object->serial > oldest;
         object = object->older)
      if (object->class->settle && object->class->step == step && !object->released)
        object->class->settle(object);
  }
  // A cleanup may make objects of its own, so look at the list anew each time.
  for (struct t_object *object; (object = newest) && object->serial > scope;) {
    t_release_object(object);
    free_if_newest(object);
    verdict_step();
  }
}

struct deferred {
  struct t_object object;
  void (*cleanup)(void *data);
};

static void run_deferred(struct t_object *object) {
  ((struct deferred *)object)->cleanup(object->handle);
}

void t_defer(void (*cleanup)(void *data), void *data) {
  static const struct object_class class = {.release = run_deferred};
  struct deferred *deferred = object_new(sizeof *deferred, &class, data);
  deferred->cleanup = cleanup;
  object_keep(deferred);
}

// After a wrong value, a command that the subject has lost track of may still write to a block.
// Were it freed at once, that would corrupt the heap and show as a crash in unrelated code.
static void free_scratch(void *block) {
  static _Atomic(void *) spared[256];
  static atomic_size_t count;
  if (shared->failure_count && shared->worst == FAILURE_VALUE &&
      malloc_usable_size(block) <= 1 << 20)
    block = atomic_exchange(&spared[count++ % T_COUNT(spared)], block);
  free(block);
}

void *t_scratch(size_t bytes) {
  void *block = t_backend_calloc(1, bytes);
  t_defer(free_scratch, block);
  hooks_journal_note("scratch", block, bytes);
  return block;
}
