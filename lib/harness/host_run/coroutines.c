// Runs a kernel's text on the host. Each item runs until it reaches a barrier, and then the next.
#include "host_run.h"

#include <string.h>
#include <ucontext.h>

enum { STACK_BYTES = 128 << 10, RETURNED = -1 };

const t_host_item *t_host_this_item;

static struct {
  const t_host_kernel *kernel;
  const uint32_t *numbers, *in;
  uint32_t *out, shared[T_HOST_WORDS];
  uint32_t offered[T_HOST_ITEMS], met[T_HOST_ITEMS];
  int waits_at[T_HOST_ITEMS]; // A line, or RETURNED.
  t_host_item items[T_HOST_ITEMS];
  ucontext_t scheduler, contexts[T_HOST_ITEMS];
  char stacks[T_HOST_ITEMS][STACK_BYTES];
} * run;

static uint32_t apply(t_host_operator op, uint32_t a, uint32_t b) {
  const uint32_t results[] = {[t_host_plus] = a + b,
                              [t_host_minimum] = a < b ? a : b,
                              [t_host_maximum] = a < b ? b : a,
                              [t_host_and] = a & b,
                              [t_host_or] = a | b,
                              [t_host_xor] = a ^ b,
                              [t_host_set] = b};
  return results[op];
}

uint32_t t_host_fold(t_host_operator op, const uint32_t *values, size_t count) {
  uint32_t result = op == t_host_minimum ? UINT32_MAX : 0;
  for (size_t i = 0; i < count; ++i)
    result = apply(op, result, values[i]);
  return result;
}

uint32_t t_host_update(t_host_operator op, uint32_t *at, uint32_t value) {
  uint32_t old = *at;
  *at = apply(op, old, value);
  return old;
}

const uint32_t *t_host_meet(int line, uint32_t value) {
  size_t item = t_host_this_item->linear;
  run->waits_at[item] = line;
  run->offered[item] = value;
  swapcontext(&run->contexts[item], &run->scheduler);
  return run->met;
}

static void run_item(void) {
  const uint32_t *n = run->numbers;
  run->kernel->body(run->out, run->in, run->shared, n[0], n[1], n[2], n[3], n[4], n[5]);
  run->waits_at[t_host_this_item->linear] = RETURNED;
}

static void start_item(t_host_item item) {
  for (size_t d = 3, rest = item.linear; d-- > 0; rest /= item.size[d])
    item.local[d] = rest % item.size[d];
  run->items[item.linear] = item;
  ucontext_t *context = &run->contexts[item.linear];
  getcontext(context);
  context->uc_stack = (stack_t){.ss_sp = run->stacks[item.linear], .ss_size = STACK_BYTES};
  context->uc_link = &run->scheduler;
  makecontext(context, run_item, 0);
}

static void run_group(size_t group, bool backwards) {
  t_host_item item = {.group = group, .items = 1};
  for (size_t d = 0; d < 3; ++d)
    item.items *= item.size[d] = run->kernel->group[d] ? run->kernel->group[d] : 1;
  if (item.items > T_HOST_ITEMS)
    t_cannot_test("the host runs groups of up to %d items, not %zu", T_HOST_ITEMS, item.items);
  for (item.linear = 0; item.linear < item.items; ++item.linear)
    start_item(item);
  memset(run->shared, backwards ? 0x5A : 0xC3, sizeof run->shared);
  do {
    for (size_t turn = 0; turn < item.items; ++turn) {
      size_t next = backwards ? item.items - 1 - turn : turn;
      t_host_this_item = &run->items[next];
      swapcontext(&run->scheduler, &run->contexts[next]);
    }
    for (size_t other = 1; other < item.items; ++other)
      if (run->waits_at[other] != run->waits_at[0])
        t_cannot_test("%s is not legal: items 0 and %zu do not reach the same barrier",
                      run->kernel->name, other);
    memcpy(run->met, run->offered, sizeof run->met);
  } while (run->waits_at[0] != RETURNED);
}

void host_run(const t_host_kernel *kernel, const uint32_t *numbers, const uint32_t *in,
              uint32_t *out) {
  static __typeof__(*run) state; // Too large for a stack, and untouched pages cost nothing.
  static uint32_t other_out[T_HOST_WORDS];
  memcpy(other_out, out, sizeof other_out);
  run = &state;
  run->kernel = kernel;
  run->numbers = numbers;
  run->in = in;
  run->out = other_out;
  for (size_t group = T_HOST_GROUPS; group-- > 0;)
    run_group(group, true);
  run->out = out;
  for (size_t group = 0; group < T_HOST_GROUPS; ++group)
    run_group(group, false);
  if (memcmp(out, other_out, sizeof other_out) != 0)
    t_cannot_test("%s is not legal: its result depends on the order in which items run, or on "
                  "local memory that none wrote",
                  kernel->name);
}
