// Each kind of graph, in each kind of replay.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include <string.h>
#include <syclit/sycl_graph.h>

// A step turns a word into 3 * word + 1. Each letter of a shape is a step of both words.
typedef struct shape {
  const char *name, *letters;
} shape;
static const shape shapes[] = {{"a kernel", "k"},     {"no node", ""},
                               {"a host task", "h"},  {"a host task between kernels", "khk"},
                               {"two branches", "t"}, {"a graph nested twice", "knhn"}};
// The host task `g` does not end until this gate opens.
static t_gate inner_gate;
static const shape gated_shapes[] = {{"a host task", "g"},
                                     {"a host task after a kernel", "kg"},
                                     {"a host task before a kernel", "gk"}};

static uint32_t stepped(uint32_t word, size_t steps) {
  while (steps--)
    word = 3 * word + 1;
  return word;
}

static void step_both(void *data) {
  uint32_t *words = data;
  words[0] = stepped(words[0], 1), words[1] = stepped(words[1], 1);
}

static void step_behind_gate(void *data) {
  while (!t_gate_is_open(inner_gate))
    t_sleep_ms(1);
  step_both(data);
}

static t_event step_by_kernel(t_queue queue, t_mem words, t_after after) {
  return t_launch(queue, "core.affine", RANGE(words.size / sizeof(uint32_t)),
                  ARGS(words, words, 3U, 1U), after);
}

static t_executable record_shape(const char *letters, t_mem words) {
  t_executable nested = strchr(letters, 'n') ? record_shape("k", words) : NULL;

  t_queue queue = t_queue_new();
  t_graph graph = t_graph_new();
  t_graph_record(graph, queue);
  t_event last = NULL;
  for (; *letters; ++letters) {
    t_after after = AFTER_EACH(last != NULL, &last);
    if (*letters == 't') { // Two leaves, each with one word.
      for (size_t i = 0; i < 2; ++i)
        step_by_kernel(queue, t_elements(words, uint32_t, i, 1), after);
    } else {
      last = *letters == 'k'   ? step_by_kernel(queue, words, after)
             : *letters == 'n' ? t_graph_replay(queue, nested, after)
             : *letters == 'g' ? t_host_task(queue, step_behind_gate, t_pointer(words), after)
                               : t_host_task(queue, step_both, t_pointer(words), after);
    }
  }
  t_graph_stop(graph);
  return t_graph_finalize(graph);
}

typedef enum means {
  BY_EVENTS,
  IN_ORDER,
  IN_ORDER_AFTER_HOST_TASK,
  BY_BARRIERS,
  TWICE,
  MEANS_COUNT
} means;
static const char *const means_names[] = {"by events", "in order", "in order after a host task",
                                          "by barriers", "twice at once"};

// One more step after a replay, or the graph again.
static t_event follow(t_event replay, t_executable graph, means by, t_queue queue, t_queue other,
                      t_mem words) {
  if (by == BY_BARRIERS)
    t_barrier(queue, NOW);
  return by == TWICE       ? t_graph_replay(other, graph, NOW)
         : by == BY_EVENTS ? step_by_kernel(other, words, AFTER(replay))
                           : step_by_kernel(queue, words, NOW);
}

// A held step, the graph, and one more step or the graph again.
static void expect_replay(t_executable graph, size_t steps, means by, t_mem words) {
  t_queue queue = t_queue_with(by == IN_ORDER || by == IN_ORDER_AFTER_HOST_TASK ? T_IN_ORDER : 0);
  t_queue other = t_queue_new();
  t_write(words, (uint32_t[]){5, 5});
  t_gate gate = t_gate_closed();
  t_event first = by == IN_ORDER_AFTER_HOST_TASK
                      ? t_host_task(queue, step_both, t_pointer(words), AFTER(gate.event))
                      : step_by_kernel(queue, words, AFTER(gate.event));
  if (by == BY_BARRIERS)
    t_barrier(queue, NOW);
  t_event replay =
      t_graph_replay(queue, graph, by == BY_EVENTS || by == TWICE ? AFTER(first) : NOW);
  t_event last = follow(replay, graph, by, queue, other, words);
  EXPECT_HELD(replay);
  if (by != TWICE || steps)
    EXPECT_HELD(last);
  t_gate_open(gate);
  t_wait(by == TWICE && !steps ? replay : last);
  EXPECT_EACH(words, uint32_t, stepped(5, 1 + steps + (by == TWICE ? steps : 1)));
}

CASE(each_replay, RULE(sycl_graph_replay),
     "A graph runs only when it is replayed, and then as one command among its queue's others",
     NEEDS(T_USM_HOST)) {
  t_graph_new();
  t_mem words = t_array(T_HOST, uint32_t, 2);
  t_wait(step_by_kernel(t_queue_new(), words, NOW));
  for (size_t s = 0; s < T_COUNT(shapes); ++s) {
    for (means by = 0; by < MEANS_COUNT; ++by) {
      ROW("%s, %s", shapes[s].name, means_names[by]);
      t_scope scope = t_scope_begin();
      t_write(words, (uint32_t[]){1, 1});
      t_executable graph = record_shape(shapes[s].letters, words);
      EXPECT_EACH(words, uint32_t, 1);
      expect_replay(graph, strlen(shapes[s].letters), by, words);
      t_scope_end(scope);
    }
  }
}

// Nothing before the replay is held, so only its own node can keep the next command waiting.
CASE(outlasts_its_host_task, RULE(sycl_graph_replay),
     "A command that follows a replay waits while a host task of the graph runs",
     NEEDS(T_USM_HOST)) {
  t_graph_new();
  t_mem words = t_array(T_HOST, uint32_t, 2);
  t_wait(step_by_kernel(t_queue_new(), words, NOW));
  const means ways[] = {BY_EVENTS, IN_ORDER, BY_BARRIERS, TWICE};
  for (size_t s = 0; s < T_COUNT(gated_shapes); ++s) {
    for (size_t w = 0; w < T_COUNT(ways); ++w) {
      const means by = ways[w];
      const size_t steps = strlen(gated_shapes[s].letters);
      ROW("%s, %s", gated_shapes[s].name, means_names[by]);
      t_queue queue = t_queue_with(by == IN_ORDER ? T_IN_ORDER : 0), other = t_queue_new();
      t_executable graph = record_shape(gated_shapes[s].letters, words);
      t_write(words, (uint32_t[]){5, 5});
      inner_gate = t_gate_closed();
      t_event replay = t_graph_replay(queue, graph, NOW);
      t_event last = follow(replay, graph, by, queue, other, words);
      EXPECT_HELD(replay);
      EXPECT_HELD(last);
      t_gate_open(inner_gate);
      t_wait_all(AFTER(replay, last));
      EXPECT_EACH(words, uint32_t, stepped(5, steps + (by == TWICE ? steps : 1)));
    }
  }
}

CASE(
    buffers, RULE(sycl_graph_replay),
    "A replay keeps its place among the users of its buffer, and completes only with all its leaves") {
  t_mem words = t_array(T_BUFFER, uint32_t, 2), other = t_array(T_DEVICE, uint32_t, 2);
  t_mem unrelated = t_array(T_PLAIN, uint32_t, 2);
  t_write(other, (uint32_t[]){5, 5});
  t_write(unrelated, (uint32_t[]){5, 5});
  const char *const tasks[] = {"no host task", "a host task after the kernel",
                               "a host task beside the kernel"};
  for (size_t task = 0; task < T_COUNT(tasks); ++task) {
    ROW("%s", tasks[task]);
    t_scope scope = t_scope_begin();
    t_queue queue = t_queue_new();
    t_graph graph = t_graph_new();
    t_graph_record(graph, queue);
    t_event node = step_by_kernel(queue, words, NOW);
    if (task)
      t_host_task(queue, step_both, t_pointer(unrelated), AFTER_EACH(task == 1, &node));
    t_graph_stop(graph);
    t_executable executable = t_graph_finalize(graph);
    t_wait(step_by_kernel(queue, other, NOW));
    t_write(words, (uint32_t[]){5, 5});
    t_gate gate = t_gate_closed();
    t_launch(queue, "core.affine", RANGE(2), ARGS(words, words, 2U, 0U), AFTER(gate.event));
    t_event replay = t_graph_replay(queue, executable, NOW);
    t_event by_accessor = t_launch(queue, "core.affine", RANGE(2), ARGS(words, words, 5U, 0U), NOW);
    t_event by_event = step_by_kernel(t_queue_new(), other, AFTER(replay));
    EXPECT_HELD(by_accessor);
    EXPECT_HELD(replay);
    EXPECT_HELD(by_event);
    t_gate_open_later(gate);
    t_wait(replay);
    EXPECT(t_gate_is_open(gate));
    EXPECT_EACH(words, uint32_t, 5 * stepped(10, 1));
    t_scope_end(scope);
  }
}

CASE(default_accessor, RULE(sycl_graph_recording),
     "A node's kernel may capture a default accessor beside one that is bound") {
  t_mem to = t_array(T_BUFFER, uint32_t, 2), from = t_upload((uint32_t[]){5, 5}, to.size);
  t_queue queue = t_queue_new();
  t_graph graph = t_graph_new();
  t_graph_record(graph, queue);
  // In a launch with a buffer, the bridge pairs each USM pointer with a default accessor.
  t_launch(queue, "core.affine", RANGE(2), ARGS(to, from, 3U, 1U), NOW);
  t_graph_stop(graph);
  t_wait(t_graph_replay(queue, t_graph_finalize(graph), NOW));
  EXPECT_EACH(to, uint32_t, stepped(5, 1));
}

CASE(long_and_often, RULE(sycl_graph_replay),
     "A long graph runs whole in each of many replays, and keeps its nodes when more are recorded",
     NEEDS(T_USM_HOST)) {
  const size_t nodes = t_thorough() ? 5000 : 200, replays = 10;
  t_mem words = t_array(T_HOST, uint32_t, 2);
  t_write(words, (uint32_t[]){5, 5});
  t_queue queue = t_queue_with(T_IN_ORDER), others[] = {t_queue_new(), queue};
  t_graph graph = t_graph_new();
  t_graph_record(graph, queue);
  t_event last = NULL;
  for (size_t n = 0; n < nodes; ++n)
    last = step_by_kernel(queue, words, NOW);
  t_graph_stop(graph);
  t_executable first = t_graph_finalize(graph);
  t_graph_record(graph, queue);
  step_by_kernel(queue, words, AFTER(last));
  t_graph_stop(graph);
  t_executable longer = t_graph_finalize(graph);
  for (size_t n = 0; n < replays; ++n)
    last = t_graph_replay(others[n % 2], first, NOW);
  t_wait(t_graph_replay(others[0], longer, AFTER(last)));
  EXPECT_EACH(words, uint32_t, stepped(5, nodes * (replays + 1) + 1));
}

CASE(apart_from_the_queue, RULE(sycl_graph_recording),
     "A recording neither waits for what its queue holds, nor disturbs the order of that",
     NEEDS(T_USM_HOST)) {
  t_graph_new();
  t_mem words = t_array(T_HOST, uint32_t, 2);
  t_wait(step_by_kernel(t_queue_new(), words, NOW));
  for (int row = 0; row < 4; ++row) {
    bool in_order = row & 1, on_host = row & 2;
    ROW("%s, behind a %s", in_order ? "in order" : "by a barrier",
        on_host ? "host task" : "kernel");
    t_queue queue = t_queue_with(in_order ? T_IN_ORDER : 0);
    t_write(words, (uint32_t[]){5, 5});
    t_graph graph = t_graph_new();
    t_gate gate = t_gate_closed();
    on_host ? t_host_task(queue, step_both, t_pointer(words), AFTER(gate.event))
            : step_by_kernel(queue, words, AFTER(gate.event));
    if (!in_order)
      t_barrier(queue, NOW);
    t_graph_record(graph, queue);
    t_barrier(queue, NOW);
    t_host_task(queue, step_both, t_pointer(words), NOW);
    t_barrier(queue, NOW);
    step_by_kernel(queue, words, NOW);
    t_graph_stop(graph);
    t_event later = step_by_kernel(queue, words, NOW);
    EXPECT_HELD(later);
    t_gate_open(gate);
    t_finish(queue);
    EXPECT_EACH(words, uint32_t, stepped(5, 2));
    t_graph_replay(queue, t_graph_finalize(graph), NOW);
    t_finish(queue);
    EXPECT_EACH(words, uint32_t, stepped(5, 4));
  }
}
