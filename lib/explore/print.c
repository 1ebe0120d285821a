// Writes a graph as a test.
#include "graph.h"

#include "harness/check/check.h"

#include <inttypes.h>

static const char host_step_text[] =
    "typedef struct step {\n"
    "  t_mem words;\n"
    "  uint32_t amount;\n"
    "} step;\n\n"
    "static step *host_step(t_mem words, uint32_t amount) {\n"
    "  step *made = T_SCRATCH(step, 1);\n"
    "  *made = (step){words, amount};\n"
    "  return made;\n"
    "}\n\n"
    "static void step_on_host(void *data) {\n"
    "  const step *todo = data;\n"
    "  uint32_t *words = t_pointer(todo->words);\n"
    "  for (size_t i = 0; i < todo->words.size / sizeof *words; ++i)\n"
    "    words[i] = words[i] * 3 + todo->amount;\n"
    "}\n\n";

static bool uses(const graph *program, operation op) {
  for (size_t index = 0; index < program->node_count; ++index)
    if (program->nodes[index].op == op)
      return true;
  return false;
}

static void print_head(FILE *out, const graph *program) {
  fprintf(out,
          "// RUN: %%{build} -o %%t.out\n// RUN: %%{run} %%t.out\n//\n"
          "// Found by `syclit explore`, at seed %" PRIu64 ".\n",
          program->seed);
  if (program->thread_count > 1)
    fputs("// There, odd and even queues were fed by two threads, which this test leaves out.\n",
          out);
  fprintf(
      out,
      "#include <syclit%s.h>\n\n"
      "#define WORDS(arena, first, count) t_elements(memory[arena], uint32_t, first, count)\n\n%s"
      "CASE(graph_%" PRIu64 ", RULE(command_graph),\n"
      "     \"These commands keep their order and give the sequential result\") {\n"
      "  static uint32_t model[%d][%d];\n  t_mem memory[%d];\n"
      "  for (unsigned a = 0; a < T_COUNT(memory); ++a) {\n"
      "    memory[a] = t_alloc(a ? %s : %s, sizeof model[a]);\n"
      "    t_pattern(model[a], sizeof model[a], a, 0);\n"
      "    t_write(memory[a], model[a]);\n  }\n",
      program->recorded ? "/sycl_graph" : "", uses(program, OP_HOST_TASK) ? host_step_text : "",
      program->seed, ARENAS, ARENA_WORDS, ARENAS,
      program->kind == T_BUFFER ? "T_BUFFER" : "T_DEVICE",
      host_arena_kind() == T_HOST ? "T_HOST" : "T_PLAIN");
  if (uses(program, OP_KERNEL))
    fputs("  t_kernel_load(\"graph.affine\");\n", out);
  if (uses(program, OP_REDUCE))
    fprintf(out, "  t_kernel_load(\"%s\");\n", reduction_kernel(program->kind));
}

static bool uses_queue(const graph *program, size_t queue) {
  for (size_t index = 0; index < program->node_count; ++index)
    if (program->nodes[index].op != OP_GATE && program->nodes[index].queue == queue)
      return true;
  return false;
}

static bool is_named(const graph *program, size_t index) {
  for (size_t later = index; later < program->node_count; ++later)
    for (size_t w = 0; w < program->nodes[later].wait_count; ++w)
      if (program->nodes[later].waits[w] == index)
        return true;
  return program->recorded || (program->before[index] & graph_gates_from(program, 0));
}

static void print_node(FILE *out, const graph *program, size_t index) {
  const node *command = &program->nodes[index];
  if (command->op == OP_GATE) {
    fprintf(out, "  t_gate gate%zu = t_gate_closed();\n", index);
    return;
  }
  char after[16 * MAX_WAITS] = "NOW", *end = after;
  for (size_t w = 0; w < command->wait_count; ++w) {
    bool gate = program->nodes[command->waits[w]].op == OP_GATE;
    end +=
        sprintf(end, "%s%s%d%s%s", w ? ", " : "AFTER(", gate ? "gate" : "event", command->waits[w],
                gate ? ".event" : "", w + 1 == command->wait_count ? ")" : "");
  }
  fputs("  ", out);
  if (is_named(program, index))
    fprintf(out, "t_event event%zu = ", index);
  operation_print_submit(out, program, index, after);
}

static void print_gate_checks(FILE *out, const graph *program, size_t gate) {
  for (size_t index = 0; index < program->node_count; ++index)
    if (program->before[index] & graph_gates_from(program, gate))
      fprintf(out, "  EXPECT_HELD(event%zu);\n", index);
  fprintf(out, "  t_gate_open(gate%zu);\n", gate);
}

static void print_recording(FILE *out, const graph *program) {
  fputs("  t_graph graph = t_graph_new();\n", out);
  for (size_t q = 0; q < MAX_QUEUES; ++q)
    if (uses_queue(program, q))
      fprintf(out, "  t_graph_record(graph, queue%zu);\n", q);
}

static void print_replays(FILE *out, const graph *program) {
  fputs("  t_graph_stop(graph);\n", out);
  for (size_t later = 0; later < program->node_count; ++later)
    for (size_t earlier = 0; earlier < later; ++earlier)
      if (graph_directly_before(program, earlier, later))
        fprintf(out, "  EXPECT(t_graph_orders(event%zu, event%zu));\n", earlier, later);
  fputs("  t_executable executable = t_graph_finalize(graph);\n"
        "  t_queue first = t_queue_new(), second = t_queue_new();\n"
        "  t_gate gate = t_gate_closed();\n"
        "  t_graph_replay(first, executable, AFTER(gate.event));\n"
        "  t_event last = t_graph_replay(second, executable, NOW);\n"
        "  t_gate_open(gate);\n"
        "  t_wait(last);\n",
        out);
}

void graph_write_test(const graph *program, const char *path) {
  FILE *out = fopen(path, "w");
  if (!out)
    t_cannot_test("cannot write %s: %m", path);
  print_head(out, program);
  for (size_t q = 0; q < MAX_QUEUES; ++q)
    if (uses_queue(program, q))
      fprintf(out, "  t_queue queue%zu = %s;\n", q,
              program->in_order[q] ? "t_queue_with(T_IN_ORDER)" : "t_queue_new()");
  if (program->recorded)
    print_recording(out, program);
  fputc('\n', out);
  for (size_t index = 0; index < program->node_count; ++index)
    print_node(out, program, index);
  if (program->recorded)
    print_replays(out, program);
  for (size_t index = 0; index < program->node_count; ++index)
    if (program->nodes[index].op == OP_GATE)
      print_gate_checks(out, program, index);
  for (size_t q = 0; q < MAX_QUEUES; ++q)
    if (uses_queue(program, q))
      fprintf(out, "  t_finish(queue%zu);\n", q);
  fputc('\n', out);
  for (size_t n = 0; n < (program->recorded ? REPLAYS : 1); ++n)
    for (size_t index = 0; index < program->node_count; ++index)
      operation_print_model(out, &program->nodes[index]);
  fputs("  for (unsigned a = 0; a < T_COUNT(memory); ++a)\n"
        "    EXPECT_ARRAY(memory[a], uint32_t, model[a]);\n}\n",
        out);
  if (fclose(out) != 0)
    t_cannot_test("cannot write %s: %m", path);
}
