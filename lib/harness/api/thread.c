// A case's own threads.
#include "harness/api/objects.h"
#include "harness/check/check.h"
#include "harness/runner/verdict.h"

#include <pthread.h>
#include <string.h>

struct t_thread_object {
  struct t_object object;
  void (*body)(void *data);
  pthread_t id;
};

static void join(struct t_object *object) { pthread_join(((t_thread)object)->id, NULL); }

static void *run(void *data) {
  t_thread thread = data;
  thread->body(thread->object.handle);
  return NULL;
}

t_thread t_thread_start(void (*body)(void *data), void *data) {
  static const struct object_class class = {JOIN_THREADS, t_release_object, join};
  t_thread thread = object_new(sizeof *thread, &class, data);
  thread->body = body;
  shared->threaded = true;
  int code = pthread_create(&thread->id, NULL, run, thread);
  if (code != 0)
    t_cannot_test("cannot start a thread: %s", strerror(code));
  return object_keep(thread);
}

void t_thread_join(t_thread thread) { t_release_object(&thread->object); }

struct member {
  pthread_barrier_t *start;
  void (*body)(size_t index, void *data);
  size_t index;
  void *data;
  t_thread thread;
};

static void run_member(void *data) {
  const struct member *member = data;
  pthread_barrier_wait(member->start);
  member->body(member->index, member->data);
}

void t_parallel(size_t count, void (*body)(size_t index, void *data), void *data) {
  pthread_barrier_t start;
  pthread_barrier_init(&start, NULL, (unsigned)count);
  struct member *team = T_SCRATCH(struct member, count);
  for (size_t i = 0; i < count; ++i) {
    team[i] = (struct member){&start, body, i, data, NULL};
    team[i].thread = t_thread_start(run_member, &team[i]);
  }
  for (size_t i = 0; i < count; ++i)
    t_thread_join(team[i].thread);
  pthread_barrier_destroy(&start);
}
