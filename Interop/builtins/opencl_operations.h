// Checks operations on an OpenCL device. Many share a kernel, since each compile is slow, but each
// has a launch and a row of its own. If a kernel does not build, its halves are tried apart.
#ifndef SYCLIT_BUILTINS_OPENCL_OPERATIONS_H
#define SYCLIT_BUILTINS_OPENCL_OPERATIONS_H

#include "references.h"
#include "source.h"

enum { MAX_OPERATIONS = 8192, OPERATIONS_IN_A_KERNEL = 256 };

typedef struct operations {
  operation *at;
  size_t count;
  unsigned turn;
  const char *options;
  bool halves_are_stored; // Not computed with, so their subnormal numbers must be kept.
} operations;

static inline operations new_operations(const char *options) {
  return (operations){.at = T_SCRATCH(operation, MAX_OPERATIONS), .options = options};
}

static inline operation *add_operation(operations *list, operation one) {
  if (list->count == MAX_OPERATIONS)
    abort();
  list->at[list->count] = one;
  return &list->at[list->count++];
}

// Sets of widths have a bit for each.
#define WIDTH(lanes) (1U << (lanes))
#define SCALAR WIDTH(1)
#define VECTORS (WIDTH(2) | WIDTH(3) | WIDTH(4) | WIDTH(8) | WIDTH(16))
#define FOR_EACH_WIDTH(width, set)                                                                 \
  for (unsigned width##_left = (set), width;                                                       \
       width##_left && (width = __builtin_ctz(width##_left)); width##_left &= width##_left - 1)

// Under --thorough, all of `set`. Otherwise its scalar, and on one call in `period` one of its
// vectors: each in turn.
static inline unsigned some_of(operations *list, unsigned set, unsigned period) {
  unsigned vectors = set & VECTORS, turn = list->turn++;
  if (t_thorough() || !vectors)
    return set;
  for (unsigned skipped = turn / period % __builtin_popcount(vectors); skipped; --skipped)
    vectors &= vectors - 1;
  return (set & SCALAR) | (turn % period ? 0 : vectors & -vectors);
}

// A copy whose `whole` and `power` lie in this address space.
static inline void add_in_space(operations *list, operation one, const char *space) {
  size_t length = strlen(one.name);
  snprintf(one.name + length, sizeof one.name - length, " in %s memory", space);
  one.space = space;
  add_operation(list, one);
}

// These have a case of their own, since a driver's loop in them may spin until the deadline.
static inline bool is_apart(const function *row, number_type type, int width) {
  return type == DOUBLE && width > 1 &&
         (strncmp(row->name, "rem", 3) == 0 || strcmp(row->name, "fmod") == 0);
}

// Adds each of a table's functions that exists for the type, in some of these widths.
static inline void add_functions(operations *list, const function *table, number_type type,
                                 unsigned widths, unsigned period) {
  for (const function *row = table; row->name && has_type(type); ++row) {
    if (!exists_for(row, type) || (strcmp(row->name, "ctz") == 0 && !list->options[0]))
      continue;
    FOR_EACH_WIDTH (width, some_of(list, widths, period)) {
      if (is_apart(row, type, width))
        continue;
      operation one = call_of(row, type, width);
      bool has_pointer = strstr(one.code, "&whole") || strstr(one.code, "&power");
      one.space = has_pointer ? "private" : NULL;
      add_operation(list, one);
      if (has_pointer && one.code[0] == '(') {
        if (t_thorough() || list->turn % 2)
          add_in_space(list, one, "global");
        if (t_thorough() || list->turn % 2 == 0)
          add_in_space(list, one, "local");
      }
    }
  }
}

// The code may name its type T, item i's results as `out`, and its first argument's array as `in`.
// In its address space it has a T `whole` and ints `power`, or an atomic `object` or `flag`.
// Code that starts with "vstore" stores its result by itself.
static inline void append_operation(source *to, const operation *one) {
  append(to, "typedef %s T; ", vector_name(one->type, one->width));
  for (int i = 0; i < one->arity; ++i) {
    const char *vector = vector_name(one->arguments[i], one->width);
    bool is_scalar = one->scalars >> i & 1 && one->width > 1;
    if (has_type(one->arguments[i]))
      append(to, "%s %c = ((global %s *)(in + %d * section))[i]%s; ",
             is_scalar ? types[one->arguments[i]].name : vector, "xyz"[i], vector, i,
             is_scalar ? ".s0" : "");
  }
  if (one->space)
    append(to, "%s void *place = %s_place; typedef %s T *whole_at; typedef %s %s *power_at; ",
           one->space, one->space, one->space, one->space, vector_name(INT, one->width));
  if (strstr(one->code, "_explicit("))
    append(to, "%s atomic_%s *object = place; %s atomic_flag *flag = place; ", one->space,
           types[one->type].name, one->space);
  if (strncmp(one->code, "vstore", strlen("vstore")) != 0)
    append(to, "((global %s *)out)[i] = ", vector_name(one->result, one->width));
  append(to, "%s;", one->code);
}

static inline const char *kernel_text(const operation *first, size_t count) {
  source text = new_source();
  append(&text,
         "#define whole (*(whole_at)place)\n#define power (*(power_at)place)\n"
         "#define RELAXED memory_order_relaxed, memory_scope_work_group\n"
         "kernel void apply(global char *in, uint section, global long16 *spare, int which) {\n"
         "local long16 shared[%d]; long16 own; size_t i = get_global_id(0);\n"
         "global char *out = in + 3 * section; global void *global_place = spare + i;\n"
         "local void *local_place = shared + get_local_id(0); private void *private_place = &own;\n"
         "switch (which) {\n",
         GROUP_ITEMS);
  for (size_t i = 0; i < count; ++i) {
    append(&text, "case %zu: { ", i);
    append_operation(&text, &first[i]);
    append(&text, " break; }\n");
  }
  append(&text, "}}\n");
  return text.text;
}

typedef struct opencl_state {
  cl_command_queue queue;
  t_mem data, spare;
  cl_kernel kernel;
  const char *options;
} opencl_state;

static inline void run_kernel(void *opencl, int which, void *data, size_t section, size_t items) {
  const opencl_state *state = opencl;
  cl_mem buffer = t_native_buffer(state->data);
  SET(state->kernel, 1, cl_uint, section);
  SET(state->kernel, 3, cl_int, which);
  CL_OK(CL->clEnqueueWriteBuffer(state->queue, buffer, CL_FALSE, 0, 4 * section, data, 0, NULL,
                                 NULL));
  launch(state->queue, state->kernel, 1, NULL, &items, &(size_t){GROUP_ITEMS});
  CL_OK(CL->clEnqueueReadBuffer(state->queue, buffer, CL_TRUE, 3 * section, section,
                                (char *)data + 3 * section, 0, NULL, NULL));
}

// Leaves the kernel null if it does not build. Some drivers compile only at the first launch.
static inline void prepare(opencl_state *state, const operation *first, size_t count) {
  cl_program program = program_from(kernel_text(first, count));
  cl_int code = build(program, state->options);
  if (code != CL_SUCCESS) {
    if (count == 1)
      T_CHECK(check_build(program, code));
    return;
  }
  state->kernel = kernel_of(program, "apply");
  bind(state->kernel, 0, state->data);
  bind(state->kernel, 2, state->spare);
  run_kernel(state, -1, t_scratch(4 * (size_t)GROUP_ITEMS), GROUP_ITEMS, GROUP_ITEMS);
}

// Builds in a row of its own, which a crash of the compiler is charged to.
static inline void prepare_together(opencl_state *state, const operation *first, size_t count) {
  t_row_state row = t_row_begin("building %s to %s", first->name, first[count - 1].name);
  bool is_judged = !row.runs, crashed = row.was_cut_short;
  if (!is_judged) {
    prepare(state, first, count);
    if (state->kernel)
      EXPECT_TEXT(TEXT(KERNEL, state->kernel, CL_KERNEL_FUNCTION_NAME), "apply");
    else
      t_row_left_out("they do not build together, so each half is built by itself");
  }
  t_row_end(&row);
  if (is_judged && !crashed)
    prepare(state, first, count);
}

// Returns whether every one of them was seen to be right.
// NOLINTNEXTLINE(misc-no-recursion)
static inline bool check_together(const evaluator *on, const operation *first, size_t count) {
  opencl_state *state = on->state;
  t_scope scope = t_scope_begin();
  state->kernel = NULL;
  size_t right = 0;
  if (count > 1)
    prepare_together(state, first, count);
  for (size_t i = 0; i < count && (state->kernel || count == 1); ++i) {
    ROW("%s", first[i].name);
    if (count == 1)
      prepare(state, first, 1);
    right += state->kernel && check_operation(on, i, &first[i]);
  }
  t_scope_end(scope);
  if (state->kernel || count == 1)
    return right == count;
  bool front = check_together(on, first, count / 2);
  bool back = check_together(on, first + count / 2, count - count / 2);
  EXPECT_THAT(!(front && back), "%s to %s work in halves, but not in one kernel", first->name,
              first[count - 1].name);
  return false;
}

static inline void check_operations(const operations *list) {
  static const cl_device_info configs[] = {CL_DEVICE_HALF_FP_CONFIG, CL_DEVICE_SINGLE_FP_CONFIG,
                                           CL_DEVICE_DOUBLE_FP_CONFIG};
  opencl_state state = {in_order_queue(), t_alloc(T_BUFFER, 4 * (size_t)MAX_SECTION),
                        t_array(T_BUFFER, cl_long16, MAX_SAMPLES), NULL, list->options};
  evaluator on = {.run = run_kernel, .state = &state};
  for (number_type type = list->halves_are_stored ? FLOAT : HALF; type <= DOUBLE; ++type)
    if (has_type(type))
      on.flushes[type] =
          !(ANSWER(cl_device_fp_config, DEVICE, the_device(), configs[type - HALF]) & CL_FP_DENORM);
  size_t kernels = (list->count + OPERATIONS_IN_A_KERNEL - 1) / OPERATIONS_IN_A_KERNEL;
  for (size_t k = 0; k < kernels; ++k) {
    size_t first = list->count * k / kernels;
    check_together(&on, list->at + first, list->count * (k + 1) / kernels - first);
  }
}

// A device may round halves toward zero instead, which the references do not model.
static inline bool rounds_to_nearest(number_type type) {
  return has_type(type) &&
         (type != HALF || OF_DEVICE(cl_device_fp_config, HALF_FP_CONFIG) & CL_FP_ROUND_TO_NEAREST);
}

#endif
