// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} env GLIBC_TUNABLES=glibc.malloc.tcache_count=0 %t.out
//
// The runtime's graph of commands and its lists of errors do not grow with a buffer's history.
#include <syclit/growth.h>
#include <syclit/sycl.h>

enum { COUNT = 64 };

static t_mem filled_buffer(t_queue queue) {
  t_mem buffer = t_array(T_BUFFER, int, COUNT);
  t_wait(t_fill(queue, buffer, int, 1, NOW));
  return buffer;
}

CASE(one_buffer, RULE(no_growth), "No use of a lasting buffer leaves anything behind") {
  static const struct {
    const char *name;
    t_action action;
    t_access mode;
  } uses[] = {{"a host task that reads", T_DO_HOST_TASK, T_READ},
              {"a host task that writes", T_DO_HOST_TASK, T_WRITE},
              {"update_host", T_DO_UPDATE_HOST, T_READ},
              {"a group with no command", T_DO_NOTHING, T_READ_WRITE}};
  t_queue queue = t_queue_new();
  int *host = T_SCRATCH(int, COUNT);
  t_mem buffer = filled_buffer(queue);
  for (size_t i = 0; i < T_COUNT(uses); ++i)
    REPEAT_ROW (uses[i].name, T_SOME_ROUNDS)
      t_submit_group(queue, (t_group){uses[i].action, {buffer, .mode = uses[i].mode}, .host = host},
                     NOW);
  for (t_access mode = T_READ; mode <= T_WRITE; ++mode)
    REPEAT_ROW (mode == T_READ ? "a host accessor that reads" : "one that writes", T_SOME_ROUNDS)
      t_visit_on_host((t_group){.to = {buffer, .mode = mode}, .host = host});
  REPEAT_ROW ("the host and the device in turn", T_SOME_ROUNDS) {
    t_fill(queue, buffer, int, 2, NOW);
    t_visit_on_host((t_group){.to = {buffer, .mode = T_READ_WRITE}, .host = host});
  }
}

CASE(two_contexts, RULE(no_growth), "A buffer that moves between contexts leaves nothing behind") {
  t_queue first = t_queue_new();
  t_mem buffer = filled_buffer(first);
  t_context_new();
  t_queue second = t_queue_new();
  const t_group fill = {.action = T_DO_FILL, .to = {buffer, .mode = T_READ_WRITE}};
  REPEAT_WITHOUT_GROWTH (T_SOME_ROUNDS) {
    t_submit_group(first, fill, NOW);
    t_submit_group(second, fill, NOW);
  }
}

CASE(each_constructor, RULE(no_growth), "A buffer leaves nothing behind, however it was made") {
  static const char *const names[] = {
      "a range",     "a pointer", "use_host_ptr", "a const pointer",
      "a container", "iterators", "a shared_ptr", "a shared_ptr that is dropped"};
  t_queue queue = t_queue_new();
  int *host = T_SCRATCH(int, COUNT);
  for (t_source source = 0; source < T_COUNT(names); ++source)
    REPEAT_ROW (names[source], T_SOME_ROUNDS)
      t_fill(queue, t_buffer_from(source, host, COUNT * sizeof *host), int, 1, NOW);
}

CASE(errors, RULE(no_growth), "An error that has been handled leaves nothing behind") {
  t_async_log *log = T_SCRATCH(t_async_log, 1);
  t_queue queue = t_queue_logged(0, log);
  t_mem buffer = filled_buffer(queue);
  REPEAT_ROW ("a host task that throws", T_SOME_ROUNDS) {
    log->count = 0;
    t_submit_group(queue, (t_group){.action = T_DO_THROW}, NOW);
    t_finish(queue);
  }
  for (t_ending ending = T_THEN_THROW; ending <= T_THEN_SECOND_COMMAND; ++ending)
    REPEAT_ROW (ending == T_THEN_THROW ? "a group that throws" : "a group with two commands",
                T_SOME_ROUNDS)
      TRY(t_submit_group(
          queue, (t_group){.action = T_DO_FILL, .to = {buffer, .mode = T_WRITE}, .ending = ending},
          NOW));
}
