// Runs a graph on the subject. All is submitted while the gates are closed. Before each gate opens,
// whatever it should hold must still be pending; at the end, memory must equal the model.
// A recorded graph must instead have a path of edges wherever two commands are ordered.
#include "graph.h"

#include "core/clock.h"
#include "harness/api/clock.h"
#include "harness/api/gate.h"
#include "harness/api/queue.h"
#include "harness/check/probe.h"
#include "harness/runner/verdict.h"

#include <pthread.h>
#include <stdarg.h>
#include <string.h>
#include <syclit/sycl_graph.h>

typedef struct execution {
  const graph *program;
  finding *found;
  arenas on;
  t_queue queues[MAX_QUEUES];
  t_gate gates[MAX_NODES];
  pthread_mutex_t lock; // Guards the rest, and `found`.
  pthread_cond_t changed;
  t_event events[MAX_NODES];
  size_t submitted;
  bool failed;
} execution;

typedef struct feeder {
  execution *run;
  size_t thread;
} feeder;

static void T_PRINTF(2) note(execution *run, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!run->failed)
    vsnprintf(run->found->text, sizeof run->found->text, format, arguments);
  va_end(arguments);
  run->failed = true;
}

// Waits until other threads have submitted what the command depends on. False if they never will.
static bool gather_waits(execution *run, const node *command, t_event *waits) {
  pthread_mutex_lock(&run->lock);
  for (size_t w = 0; w < command->wait_count; ++w)
    while (!(waits[w] = run->events[command->waits[w]]) && !run->failed)
      pthread_cond_wait(&run->changed, &run->lock);
  bool go_on = !run->failed;
  pthread_mutex_unlock(&run->lock);
  return go_on;
}

static void feed(void *data) {
  const feeder *self = data;
  execution *run = self->run;
  for (size_t index = 0; index < run->program->node_count; ++index) {
    const node *command = &run->program->nodes[index];
    t_event waits[MAX_WAITS], event = NULL;
    if (command->op == OP_GATE || command->queue % run->program->thread_count != self->thread)
      continue;
    if (!gather_waits(run, command, waits))
      return;
    t_error error = TRY(event = operation_submit(command, &run->on, run->queues[command->queue],
                                                 AFTER_EACH(command->wait_count, waits)));
    pthread_mutex_lock(&run->lock);
    if (error != T_OK)
      note(run, "command %zu is refused: %s", index, t_error_text());
    else if (!event)
      note(run, "command %zu is accepted, but gives no event", index);
    run->events[index] = event;
    ++run->submitted;
    pthread_cond_broadcast(&run->changed);
    pthread_mutex_unlock(&run->lock);
  }
}

static bool all_submitted(void *data) {
  execution *run = data;
  pthread_mutex_lock(&run->lock);
  bool done = run->failed || run->submitted == run->program->node_count;
  pthread_mutex_unlock(&run->lock);
  return done;
}

static void submit_all(execution *run) {
  feeder feeders[MAX_THREADS];
  t_thread threads[MAX_THREADS];
  size_t count = run->program->thread_count;
  for (size_t i = 0; i < count; ++i) {
    feeders[i] = (feeder){run, i};
    threads[i] = t_thread_start(feed, &feeders[i]);
  }
  // A submission may block on a gate. Other cases judge that; here it only costs the gates' checks.
  if (!poll_while_busy(all_submitted, run, 2 * MILLISECOND, 2 * SECOND))
    gate_open_all();
  for (size_t i = 0; i < count; ++i)
    t_thread_join(threads[i]);
}

static void open_gates(execution *run) {
  const graph *program = run->program;
  for (size_t gate = 0; gate < program->node_count && !run->failed; ++gate) {
    if (program->nodes[gate].op != OP_GATE || t_gate_is_open(run->gates[gate]))
      continue;
    queue_flush_all();
    probe_run(t_context_current(), T_CMD_FILL);
    for (size_t index = 0; index < program->node_count; ++index) {
      if ((program->before[index] & graph_gates_from(program, gate)) &&
          t_event_status(run->events[index]) == T_COMPLETE) {
        note(run, "command %zu is complete while a gate that it follows is closed", index);
        run->found->by_gate = true;
      }
    }
    t_gate_open(run->gates[gate]);
  }
  gate_open_all();
}

static void set_up(execution *run, arena_words model) {
  const graph *program = run->program;
  for (unsigned a = 0; a < ARENAS; ++a) {
    run->on.memory[a] = t_alloc(a ? program->kind : host_arena_kind(), sizeof model[a]);
    t_pattern(model[a], sizeof model[a], a, 0);
    t_write(run->on.memory[a], model[a]);
  }
  t_kernel_load("graph.affine");
  t_kernel_load(reduction_kernel(program->kind));
  for (size_t index = 0; index < program->node_count; ++index) {
    size_t q = program->nodes[index].queue;
    if (!run->queues[q])
      run->queues[q] = t_queue_with(program->in_order[q] ? T_IN_ORDER : 0);
  }
  for (size_t index = 0; index < program->node_count; ++index) {
    if (program->nodes[index].op == OP_GATE) {
      run->gates[index] = t_gate_closed();
      run->events[index] = run->gates[index].event;
      ++run->submitted;
    }
  }
}

static void check_edges(execution *run) {
  const graph *program = run->program;
  for (size_t later = 0; later < program->node_count && !run->failed; ++later) {
    for (size_t earlier = 0; earlier < later && !run->failed; ++earlier) {
      if (graph_directly_before(program, earlier, later) &&
          !t_graph_orders(run->events[earlier], run->events[later])) {
        note(run, "no edges lead from command %zu to command %zu", earlier, later);
        run->found->by_gate = true;
      }
    }
  }
}

// Forgets the commands' events, which stand for nodes and never complete.
static void record_and_replay(execution *run) {
  t_graph recording = t_graph_new();
  for (size_t q = 0; q < MAX_QUEUES; ++q)
    if (run->queues[q])
      t_graph_record(recording, run->queues[q]);
  submit_all(run);
  t_graph_stop(recording);
  check_edges(run);
  memset(run->events, 0, sizeof run->events);
  t_executable executable = NULL;
  if (!run->failed && TRY(executable = t_graph_finalize(recording)) != T_OK)
    note(run, "the graph is not finalized: %s", t_error_text());
  if (run->failed)
    return;
  // Each replay has a new queue, so only the runtime orders one after the other.
  t_queue first = t_queue_new(), second = t_queue_new();
  t_gate gate = t_gate_closed();
  t_graph_replay(first, executable, AFTER(gate.event));
  t_event last = t_graph_replay(second, executable, NOW);
  t_gate_open(gate);
  t_wait(last);
}

static void compare(execution *run, arena_words model) {
  for (size_t q = 0; q < MAX_QUEUES; ++q)
    if (run->queues[q])
      t_finish(run->queues[q]);
  bool pending = false;
  for (size_t index = 0; index < run->program->node_count; ++index)
    pending |= run->events[index] && t_event_status(run->events[index]) != T_COMPLETE;
  for (size_t n = 0; n < (run->program->recorded ? REPLAYS : 1); ++n)
    for (size_t index = 0; index < run->program->node_count; ++index)
      operation_model(&run->program->nodes[index], model);
  for (size_t a = 0; a < ARENAS; ++a) {
    const uint32_t *actual = t_download(run->on.memory[a]);
    for (size_t i = 0; i < ARENA_WORDS && !run->failed; ++i)
      if (actual[i] != model[a][i])
        note(run, "memory[%zu][%zu]: expected %u, actual %u%s", a, i, model[a][i], actual[i],
             pending ? ", and a command was pending after the wait for its queue" : "");
  }
  // Such a command must not outlive its memory.
  for (size_t index = 0; pending && index < run->program->node_count; ++index)
    if (run->events[index])
      t_wait(run->events[index]);
}

bool graph_execute(const graph *program, finding *found) {
  t_deadline(options.timeout_seconds);
  t_scope scope = t_scope_begin();
  found->by_gate = false;
  execution run = {program, found, .lock = PTHREAD_MUTEX_INITIALIZER,
                   .changed = PTHREAD_COND_INITIALIZER};
  arena_words model;
  set_up(&run, model);
  if (program->recorded) {
    record_and_replay(&run);
  } else {
    submit_all(&run);
    open_gates(&run);
  }
  compare(&run, model);
  t_scope_end(scope);
  return !run.failed;
}
