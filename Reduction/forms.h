// The stock reductions of lib/kernels/reduce.c as tables, and jobs that run one and know its
// answer.
#ifndef SYCLIT_REDUCTION_FORMS_H
#define SYCLIT_REDUCTION_FORMS_H

#include <string.h>
#include <syclit.h>

enum { GROUP = 49, OLD_VALUE = 1000003 };

typedef enum { SUM, PARITY, PRODUCT, PLUS_AND_ONE } operation;

typedef struct {
  const char *kernel;
  bool grouped;
  size_t count;
  struct {
    operation op;
    bool in_buffer;
  } variables[2];
} form;

static const form forms[] = {
    {"reduce.sum", false, 1, {{SUM, false}}},
    {"reduce.parity", false, 1, {{PARITY, false}}},
    {"reduce.product", false, 1, {{PRODUCT, false}}},
    {"reduce.custom", false, 1, {{PLUS_AND_ONE, false}}},
    {"reduce.sum_buffer", false, 1, {{SUM, true}}},
    {"reduce.parity_buffer", false, 1, {{PARITY, true}}},
    {"reduce.product_buffer", false, 1, {{PRODUCT, true}}},
    {"reduce.pair", false, 2, {{SUM, false}, {PRODUCT, true}}},
    {"reduce.nd_sum", true, 1, {{SUM, false}}},
    {"reduce.nd_parity", true, 1, {{PARITY, false}}},
    {"reduce.nd_product", true, 1, {{PRODUCT, false}}},
    {"reduce.nd_custom", true, 1, {{PLUS_AND_ONE, false}}},
    {"reduce.nd_sum_buffer", true, 1, {{SUM, true}}},
    {"reduce.nd_product_buffer", true, 1, {{PRODUCT, true}}},
    {"reduce.nd_pair", true, 2, {{SUM, false}, {PRODUCT, true}}},
};

#define FOR_FORMS(name) for (const form *name = forms; name < forms + T_COUNT(forms); ++name)

static inline const form *form_named(const char *kernel) {
  FOR_FORMS(each) {
    if (strcmp(each->kernel, kernel) == 0)
      return each;
  }
  EXPECT_THAT(false, "no form is named %s", kernel);
  t_stop();
}

static inline bool has_identity(const form *of) { return of->variables[0].op != PLUS_AND_ONE; }

static inline uint32_t apply(operation op, uint32_t a, uint32_t b) {
  return op == SUM ? a + b : op == PARITY ? a ^ b : op == PRODUCT ? a * b : a + b + 1;
}

// Words on the host and on the device. Each is odd, so that none is lost in a product.
typedef struct {
  uint32_t *host;
  t_mem device;
} words;

static inline words words_new(size_t count, unsigned seed) {
  uint32_t *host = T_SCRATCH(uint32_t, count);
  t_pattern(host, count * sizeof *host, seed, 0);
  for (size_t i = 0; i < count; ++i)
    host[i] |= 1;
  return (words){host, t_upload(host, count * sizeof *host)};
}

typedef struct {
  const form *form;
  t_mem variables[2];
  uint32_t expected[2];
} job;

// Moves a variable to `memory`, where it starts as OLD_VALUE.
static inline void job_place(job *work, size_t index, t_mem memory) {
  work->variables[index] = memory;
  work->expected[index] = OLD_VALUE;
  t_write(memory, &work->expected[index]);
}

static inline job job_new(const form *of) {
  job work = {.form = of};
  for (size_t v = 0; v < of->count; ++v)
    job_place(&work, v,
              of->variables[v].in_buffer ? t_array(T_BUFFER, uint32_t, 1)
                                         : t_guarded(t_device_kind(), sizeof(uint32_t)));
  return work;
}

// A reduction that takes groups gets groups of GROUP, so `items` must be a multiple of that.
static inline t_shape shape_of(const form *of, size_t items) {
  return of->grouped ? ND_RANGE(RANGE(items), RANGE(GROUP)) : RANGE(items);
}

// Reduces the first words of `input`, and works out what the variables must then hold.
static inline t_event job_launch(job *work, t_queue queue, t_shape shape, words input,
                                 unsigned options, t_after after) {
  const form *of = work->form;
  t_arg args[3];
  for (size_t v = 0; v < of->count; ++v) {
    operation op = of->variables[v].op;
    if (options & T_INITIALIZE_TO_IDENTITY)
      work->expected[v] = op == PRODUCT;
    for (size_t i = 0; i < shape.global[0]; ++i)
      work->expected[v] = apply(op, work->expected[v], input.host[i]);
    args[v] = INTO_WITH(work->variables[v], options);
  }
  args[of->count] = ARG(input.device);
  return t_launch(queue, of->kernel, shape, ARGS_EACH(of->count + 1, args), after);
}

static inline void job_check(const job *work) {
  for (size_t v = 0; v < work->form->count; ++v)
    EXPECT_EACH(work->variables[v], uint32_t, work->expected[v]);
}

#define JOB_ROW(of, shape)                                                                         \
  "%s, %zu items, groups of %zu", (of)->kernel, (shape).global[0], (shape).local[0]

static inline void job_run(job *work, t_queue queue, t_shape shape, words input, unsigned options) {
  t_row(JOB_ROW(work->form, shape));
  t_wait(job_launch(work, queue, shape, input, options, NOW));
  job_check(work);
}

// Runs a new job once, as a row.
static inline void form_run(const form *of, t_queue queue, t_shape shape, words input,
                            unsigned options) {
  ROW_OR(return, JOB_ROW(of, shape));
  job work = job_new(of);
  job_run(&work, queue, shape, input, options);
}

#endif
