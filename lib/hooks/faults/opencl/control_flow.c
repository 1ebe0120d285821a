// A compiler that gets one construct wrong, in one kind of place. Each fault replaces a word of the
// test's own source, where the braces around it are of that kind.
#include "device_code.h"

#include <ctype.h>
#include <stdio.h>

// What is around a word.
typedef struct surroundings {
  int loops, branches;
  bool in_helper, in_else, in_do, in_switch, branch_in_loop, loop_in_branch;
  bool after_barrier; // In the text of its function.
} surroundings;

typedef struct rewrite {
  const char *word, *replacement;
  bool (*applies)(surroundings at);
  affected_programs programs;
} rewrite;

static bool is_word_at(const char *at, const char *end, const char *word) {
  size_t length = strlen(word);
  return (size_t)(end - at) > length && memcmp(at, word, length) == 0 &&
         !isalnum((unsigned char)at[length]) && at[length] != '_';
}

// The surroundings inside the block that `at` is about to open, if it is a keyword.
static surroundings entering(surroundings in, const char *at, const char *end) {
  bool is_do = is_word_at(at, end, "do"), is_else = is_word_at(at, end, "else");
  bool loop = is_do || is_word_at(at, end, "for") || is_word_at(at, end, "while");
  bool branch = is_else || is_word_at(at, end, "if");
  in.branch_in_loop |= branch && in.loops > 0;
  in.loop_in_branch |= loop && in.branches > 0;
  in.loops += loop;
  in.branches += branch;
  in.in_do |= is_do;
  in.in_else |= is_else;
  in.in_switch |= is_word_at(at, end, "switch");
  in.in_helper |= is_word_at(at, end, "FUNCTION");
  return in;
}

// Copies the text with the fault's changes, and says whether there were any.
static bool copy_changed(const rewrite *fault, const char *text, const char *end, FILE *to) {
  surroundings blocks[32] = {0}, next = {0};
  size_t depth = 0, parentheses = 0;
  bool changed = false, after_barrier = false;
  for (const char *at = text; at < end; ++at) {
    bool starts = at == text || !(isalnum((unsigned char)at[-1]) || at[-1] == '_');
    if (starts && is_word_at(at, end, fault->word)) {
      surroundings here = next;
      here.after_barrier = after_barrier;
      if (fault->applies(here)) {
        changed = true;
        fputs(fault->replacement, to);
        at += strlen(fault->word) - 1;
        continue;
      }
    }
    fputc(*at, to);
    next = starts ? entering(next, at, end) : next;
    after_barrier = depth > 0 && (after_barrier || is_word_at(at, end, "group_barrier"));
    parentheses += (size_t)((*at == '(') - (*at == ')'));
    if (*at == '{' && depth + 1 < HOOKS_LENGTH(blocks))
      blocks[++depth] = next;
    depth -= *at == '}' && depth > 0;
    if (*at == '}' || (*at == ';' && parentheses == 0) || (*at == '#' && depth == 0))
      next = blocks[depth];
  }
  return changed;
}

// Items that miss a barrier could hang a GPU.
static bool is_for_a_cpu(cl_context context) {
  cl_device_id device = NULL;
  cl_device_type type = 0;
  driver->clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof device, (void *)&device, NULL);
  if (device)
    driver->clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
  return type == CL_DEVICE_TYPE_CPU;
}

static bool write_changed(const void *fault, const opencl_call *call, FILE *to) {
  const char *end = NULL, *own = hooks_own_text(call, 0, &end);
  fwrite(call->texts[0], 1, (size_t)(own - call->texts[0]), to);
  return own != call->texts[0] && copy_changed(fault, own, end, to) && is_for_a_cpu(call->context);
}

#define REWRITES(name, sentence, word, replacement, where)                                         \
  static bool where_##name(__attribute__((unused)) surroundings at) { return where; }              \
  FAULT(name, device_code, sentence, ON(clCreateProgramWithSource), LAUNCHES) {                    \
    static rewrite fault = {word, replacement, where_##name, {{NULL}, 0}};                         \
    hooks_rewrite(call, row, &fault.programs, write_changed, &fault);                              \
  }
#define LOSES_BARRIER(name, sentence, where)                                                       \
  REWRITES(name, sentence, "group_barrier", "(void)get_work_dim", where)

LOSES_BARRIER(barrier_lost_in_helper, "A barrier in a helper function is dropped", at.in_helper)
LOSES_BARRIER(barrier_lost_in_switch, "A barrier in a switch is dropped", at.in_switch)
LOSES_BARRIER(barrier_lost_in_else, "A barrier in the second arm of a branch is dropped",
              at.loops == 0 && at.in_else)
LOSES_BARRIER(barrier_lost_in_do_loop, "A barrier in a loop that tests at its end is dropped",
              at.in_do)
LOSES_BARRIER(barrier_lost_in_inner_loop, "A barrier inside two loops is dropped", at.loops > 1)
LOSES_BARRIER(barrier_lost_in_inner_branch, "A barrier inside two branches is dropped",
              at.branches > 1)
LOSES_BARRIER(barrier_lost_in_branch_in_loop, "A barrier in a branch inside a loop is dropped",
              at.branch_in_loop)
LOSES_BARRIER(barrier_lost_in_loop_in_branch, "A barrier in a loop inside a branch is dropped",
              at.loop_in_branch)
REWRITES(return_after_barrier_ignored, "A return in a branch after a barrier is not taken",
         "return;", ";", at.branches > 0 && at.loops == 0 && at.after_barrier)
REWRITES(continue_after_barrier_leaves, "A continue after a barrier leaves its loop", "continue",
         "break", at.after_barrier)
REWRITES(break_after_barrier_continues, "A break after a barrier only ends that round of its loop",
         "break", "continue", at.loops > 0 && !at.in_switch && at.after_barrier)
REWRITES(switch_never_falls_through, "A case of a switch with a barrier does not run into the next",
         "case", "break; case", at.after_barrier)
REWRITES(private_alignment_lost, "A private array does not have the alignment that it asks for",
         "aligned(32)", "aligned(4)", true)
REWRITES(automatic_local_is_private, "Each item has its own copy of a kernel's local array",
         "__local uint32_t name", "uint32_t name", true)

// The other kernels of its program must still be judged.
FAULT(compiler_crashes_on_goto, device_code, "The compiler crashes on a program with a goto",
      ON(clCreateProgramWithSource)) {
  const char *end = NULL;
  const char *own =
      call->count == 1 && call->texts && call->texts[0] ? hooks_own_text(call, 0, &end) : NULL;
  WHEN(own && memmem(own, (size_t)(end - own), "goto ", strlen("goto ")));
  abort();
}
