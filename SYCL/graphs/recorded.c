// Graphs that queues record: each command, and each kind of program, as a node.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "../programs/routes.h"

#include <string.h>
#include <syclit/specimen.h>
#include <syclit/sycl_graph.h>

static const struct {
  const char *name;
  unsigned flags;
  bool unasked; // The command's queue starts to record when it is given a recorded event.
} queues[] = {{"by events", 0, false},
              {"on a queue that an event draws in", 0, true},
              {"in order", T_IN_ORDER, false},
              {"by shortcuts and events", T_SHORTCUTS, false},
              {"by shortcuts in order", T_SHORTCUTS | T_IN_ORDER, false},
              {"by shortcuts on a queue that an event draws in", T_SHORTCUTS, true},
              {"with no events", T_NO_EVENTS | T_IN_ORDER, false}};

static bool is_named(t_specimen sample, const char *part) {
  return strstr(t_specimen_name(sample), part) != NULL;
}

// A refusal may spoil the buffers that samples share, so `lacking_commands` has these.
static bool opencl_lacks(t_specimen sample) {
  return t_device()->api == T_OPENCL &&
         (is_named(sample, "buffer read") || is_named(sample, "buffer write") ||
          is_named(sample, "prefetch") || is_named(sample, "advice"));
}

static void expect_node(t_specimen sample, unsigned flags, bool unasked) {
  bool in_order = flags & T_IN_ORDER;
  t_queue queue = t_queue_with(flags), other = in_order ? queue : t_queue_with(flags);
  t_specimen_begin(sample);
  t_graph graph = t_graph_new();
  t_graph_record(graph, other);
  if (!in_order && !unasked)
    t_graph_record(graph, queue);
  t_event producer = t_specimen_feed(sample, other, NOW), command = NULL, consumer = NULL;
  t_executable replay = NULL;
  t_error error = TRY(command = t_specimen_submit(sample, queue, in_order ? NOW : AFTER(producer)));
  if (error == T_OK)
    error = TRY(consumer = t_specimen_take(sample, other, in_order ? NOW : AFTER(command)));
  if (error == T_OK) {
    t_graph_stop(graph);
    if (command) {
      EXPECT(t_graph_orders(producer, command));
      EXPECT(t_graph_orders(command, consumer));
    }
    error = TRY(replay = t_graph_finalize(graph));
  }
  // The extension leaves out memcpy2d, and lets a device lack any command.
  if (error == T_UNSUPPORTED || error == T_ERR_FEATURE_NOT_SUPPORTED ||
      (error == T_ERR_INVALID && is_named(sample, "strided pointer"))) {
    t_row_left_out("%s", t_error_text());
  } else if (EXPECT_THAT(error == T_OK, "it is refused: %s", t_error_text())) {
    t_wait(t_graph_replay(t_queue_new(), replay, NOW));
    t_specimen_end(sample);
  }
}

CASE(each_command, RULE(sycl_graph_recording),
     "Each command is recorded as a node between those that it follows and precedes") {
  t_graph_new();
  FOR_EACH_SPECIMEN (sample, t_specimens(T_COMMANDS | T_TASKS | T_EMPTY | T_ADVICE)) {
    for (size_t q = 0; q < T_COUNT(queues) && !opencl_lacks(sample); ++q) {
      // With no wait list, such a sample is given an event from outside the graph.
      if ((queues[q].flags & T_IN_ORDER) && is_named(sample, "listed"))
        continue;
      ROW("%s, %s", t_specimen_name(sample), queues[q].name);
      t_scope scope = t_scope_begin();
      expect_node(sample, queues[q].flags, queues[q].unasked);
      t_scope_end(scope);
    }
  }
}

CASE(each_program, RULE(sycl_graph_recording),
     "A kernel of each kind of program is recorded with its own constants and bundle") {
  t_graph_new();
  t_context_new(); // So that the graph is the first to use each program.
  for (program kind = 0; kind < PROGRAM_COUNT; ++kind) {
    ROW("%s", program_names[kind]);
    t_mem results = t_upload((float[3]){0}, sizeof(float[3]));
    bundle built = t_thorough() || kind <= CONSTANT ? bundle_by(BUILT, NULL, ONLY(kind), 2) : NULL;
    t_queue queue = t_queue_with(T_IN_ORDER);
    t_graph graph = t_graph_new();
    t_graph_record(graph, queue);
    for (int i = 0; i < 3; ++i)
      CALL(run_program, queue, i == 2 ? built : NULL, kind, i, (float *)t_pointer(results) + i);
    t_graph_stop(graph);
    t_wait(t_graph_replay(queue, t_graph_finalize(graph), NOW));
    float base = 16.0F * kind;
    EXPECT_ARRAY(results, float, ((float[]){base + 0.5F, base + 1.5F, base + 2.5F}));
  }
}

CASE(lacking_commands, RULE(sycl_graph_lacking),
     "A graph with a command that its device may lack is finalized, or is feature_not_supported",
     NEEDS(T_USM_SHARED)) {
  const char *const names[] = {"buffer read", "buffer write", "prefetch", "advice"};
  for (size_t c = 0; c < T_COUNT(names); ++c) {
    ROW("%s", names[c]);
    t_mem buffer = t_array(T_BUFFER, int, 4), shared = t_array(T_SHARED, int, 4);
    const t_command commands[] = {{T_CMD_COPY, shared, .from = buffer},
                                  {T_CMD_COPY, buffer, .from = shared},
                                  {T_CMD_PREFETCH, .to = shared},
                                  {T_CMD_ADVISE, .to = shared}};
    t_queue queue = t_queue_new();
    t_graph graph = t_graph_new();
    t_graph_record(graph, queue);
    t_submit(queue, commands[c], NOW);
    t_graph_stop(graph);
    t_error error = TRY(t_graph_finalize(graph));
    EXPECT_THAT(error == T_OK || error == T_ERR_FEATURE_NOT_SUPPORTED, "finalize gave %s: %s",
                t_error_name(error), t_error_text());
  }
}

CASE(global_offset, RULE(sycl_graph_recording), "A recorded launch keeps its global offset",
     NEEDS(T_GLOBAL_OFFSETS)) {
  t_mem data = t_upload((int[4]){0}, sizeof(int[4]));
  t_queue queue = t_queue_new();
  t_graph graph = t_graph_new();
  t_graph_record(graph, queue);
  t_launch(queue, "core.set", OFFSET(RANGE(2), RANGE(1)), ARGS(data, 7), NOW);
  t_graph_stop(graph);
  t_wait(t_graph_replay(queue, t_graph_finalize(graph), NOW));
  EXPECT_ARRAY(data, int, ((int[]){0, 7, 7, 0}));
}
