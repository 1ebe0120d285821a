// Each operation three ways: on the subject, in the model, and as the text of a test.
#include "graph.h"

const char *reduction_kernel(t_memory_kind kind) {
  return kind == T_BUFFER ? "reduce.sum_buffer" : "reduce.sum";
}

t_memory_kind host_arena_kind(void) { return t_has(T_USM_HOST) ? T_HOST : T_PLAIN; }

static t_mem view(const arenas *on, span part) {
  return t_elements(on->memory[part.arena], uint32_t, part.first, part.count);
}

struct host_step {
  uint32_t *words, count, amount;
};

static void run_host_step(void *data) {
  const struct host_step *step = data;
  for (uint32_t i = 0; i < step->count; ++i)
    step->words[i] = step->words[i] * 3 + step->amount;
}

static size_t whole_groups(uint32_t count) {
  return (count + STEP_GROUP - 1) / STEP_GROUP * STEP_GROUP;
}

t_event operation_submit(const node *command, const arenas *on, t_queue queue, t_after after) {
  span to = command->to, from = command->from;
  switch (command->op) {
  case OP_FILL:
    return t_fill(queue, view(on, to), uint32_t, command->value, after);
  case OP_COPY:
    return t_copy(queue, view(on, to), view(on, from), after);
  case OP_KERNEL:
    return t_launch(queue, "graph.affine",
                    ND_RANGE(RANGE(whole_groups(to.count)), RANGE(STEP_GROUP)),
                    ARGS(on->memory[to.arena], to.first, on->memory[from.arena], from.first,
                         to.count, command->value),
                    after);
  case OP_REDUCE:
    return t_launch(queue, reduction_kernel(on->memory[to.arena].kind), RANGE(from.count),
                    ARGS(INTO(view(on, to)), view(on, from)), after);
  case OP_HOST_TASK: {
    struct host_step *step = T_SCRATCH(struct host_step, 1);
    *step = (struct host_step){t_pointer(view(on, to)), to.count, command->value};
    return t_host_task(queue, run_host_step, step, after);
  }
  case OP_MARKER:
    return t_marker(queue, after);
  default:
    return t_barrier(queue, after);
  }
}

void operation_model(const node *command, arena_words words) {
  uint32_t *to = words[command->to.arena] + command->to.first;
  const uint32_t *from = words[command->from.arena] + command->from.first;
  if (command->op == OP_REDUCE) {
    for (uint32_t i = 0; i < command->from.count; ++i)
      to[0] += from[i];
    return;
  }
  for (uint32_t i = 0; i < command->to.count; ++i)
    to[i] = command->op == OP_FILL ? command->value
            : command->op == OP_COPY
                ? from[i]
                : (command->op == OP_KERNEL ? from[i] : to[i]) * 3 + command->value;
}

void operation_print_submit(FILE *out, const graph *program, size_t index, const char *after) {
  const node *command = &program->nodes[index];
  span to = command->to, from = command->from;
  char target[64], source[64];
  snprintf(target, sizeof target, "WORDS(%u, %u, %u)", to.arena, to.first, to.count);
  snprintf(source, sizeof source, "WORDS(%u, %u, %u)", from.arena, from.first, from.count);
  size_t queue = command->queue;
  switch (command->op) {
  case OP_FILL:
    fprintf(out, "t_fill(queue%zu, %s, uint32_t, %u", queue, target, command->value);
    break;
  case OP_COPY:
    fprintf(out, "t_copy(queue%zu, %s, %s", queue, target, source);
    break;
  case OP_KERNEL:
    fprintf(out,
            "t_launch(queue%zu, \"graph.affine\", ND_RANGE(RANGE(%zu), RANGE(%d)),\n"
            "      ARGS(memory[%u], %uU, memory[%u], %uU, %uU, %uU)",
            queue, whole_groups(to.count), STEP_GROUP, to.arena, to.first, from.arena, from.first,
            to.count, command->value);
    break;
  case OP_REDUCE:
    fprintf(out, "t_launch(queue%zu, \"%s\", RANGE(%u),\n      ARGS(INTO(%s), %s)", queue,
            reduction_kernel(program->kind), from.count, target, source);
    break;
  case OP_HOST_TASK:
    fprintf(out, "t_host_task(queue%zu, step_on_host, host_step(%s, %u)", queue, target,
            command->value);
    break;
  default:
    fprintf(out, "%s(queue%zu", command->op == OP_MARKER ? "t_marker" : "t_barrier", queue);
  }
  fprintf(out, ", %s);\n", after);
}

void operation_print_model(FILE *out, const node *command) {
  span to = command->to, from = command->op == OP_HOST_TASK ? to : command->from;
  if (!to.count)
    return;
  bool reduces = command->op == OP_REDUCE;
  fprintf(out, "  for (size_t i = 0; i < %u; ++i)\n    model[%u][%u%s= ",
          reduces ? from.count : to.count, to.arena, to.first, reduces ? "] +" : " + i] ");
  if (command->op != OP_FILL)
    fprintf(out, "model[%u][%u + i]", from.arena, from.first);
  if (command->op == OP_KERNEL || command->op == OP_HOST_TASK)
    fputs(" * 3 + ", out);
  if (command->op != OP_COPY && !reduces)
    fprintf(out, "%u", command->value);
  fputs(";\n", out);
}
