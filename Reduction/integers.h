// Runs the integer kernels of lib/kernels/reduce_types.c against answers worked out on the host.
#ifndef SYCLIT_REDUCTION_INTEGERS_H
#define SYCLIT_REDUCTION_INTEGERS_H

#include <syclit.h>

enum { ITEMS = 21 * 49 };

typedef enum { PLUS, MULTIPLIES, MINIMUM, MAXIMUM, BIT_AND, BIT_OR, BIT_XOR, OPERATORS } operation;

typedef struct {
  const char *name;
  t_type type;
  bool grouped;
  operation first, last; // One variable for each of these and those between.
} integer_kernel;

// Values are held in 64 bits, extended as their type's sign says.
static uint64_t wrap(t_type type, uint64_t bits) {
  size_t spare = 64 - 8 * type.size;
  return type.is_signed ? (uint64_t)((int64_t)(bits << spare) >> spare) : bits << spare >> spare;
}

static void store(t_type type, void *array, size_t index, uint64_t bits) {
  if (type.size == 1)
    ((uint8_t *)array)[index] = (uint8_t)bits;
  else if (type.size == 2)
    ((uint16_t *)array)[index] = (uint16_t)bits;
  else if (type.size == 4)
    ((uint32_t *)array)[index] = (uint32_t)bits;
  else
    ((uint64_t *)array)[index] = bits;
}

static uint64_t identity(t_type type, operation op) {
  uint64_t highest = UINT64_MAX >> (64 - 8 * type.size + type.is_signed);
  const uint64_t identities[OPERATORS] = {
      [MULTIPLIES] = 1, [BIT_AND] = UINT64_MAX, [MINIMUM] = highest, [MAXIMUM] = ~highest};
  return wrap(type, identities[op]);
}

static uint64_t apply(t_type type, operation op, uint64_t a, uint64_t b) {
  bool less = type.is_signed ? (int64_t)a < (int64_t)b : a < b;
  const uint64_t results[] = {a + b, a * b, less ? a : b, less ? b : a, a & b, a | b, a ^ b};
  return wrap(type, results[op]);
}

// Values that leave a telling result: nothing saturates, and no int or wider signed type overflows.
static uint64_t sample(t_type type, operation op, size_t index, uint64_t noise) {
  uint64_t rare_bit = index % 251 == 250 ? (uint64_t)1 << (8 * type.size - 1 - index / 251 * 2) : 0;
  if (op == PLUS && type.is_signed && type.size >= sizeof(int))
    return (uint64_t)((int64_t)wrap(type, noise) / 2048);
  if (op == MULTIPLIES)
    return wrap(type, index % 97 == 96 ? 3 : noise & 8 ? UINT64_MAX : 1);
  return wrap(type, op == BIT_AND ? ~rare_bit : op == BIT_OR ? rare_bit : noise);
}

// The variables lie side by side, so a store that is too wide shows.
static void run_integers(const integer_kernel *kernel, uint32_t combining, unsigned options) {
  ROW_OR(return, "%s, %u items combine", kernel->name, combining);
  t_type type = kernel->type;
  size_t count = kernel->last - kernel->first + 1;
  t_mem variables = t_guarded(t_device_kind(), count * type.size);
  uint64_t *noise = T_SCRATCH(uint64_t, count * ITEMS);
  void *rows = t_scratch(count * ITEMS * type.size);
  void *old = t_scratch(variables.size);
  void *expected = t_scratch(variables.size);
  t_pattern(noise, count * ITEMS * sizeof *noise, 1, 0);
  t_arg args[OPERATORS + 2];
  for (size_t v = 0; v < count; ++v) {
    operation op = kernel->first + v;
    uint64_t value = wrap(type, op == BIT_AND ? ~(uint64_t)5 : 5);
    store(type, old, v, value);
    if (options & T_INITIALIZE_TO_IDENTITY)
      value = identity(type, op);
    for (size_t i = 0; i < ITEMS; ++i) {
      uint64_t given = sample(type, op, i, noise[v * ITEMS + i]);
      store(type, rows, v * ITEMS + i, given);
      value = i < combining ? apply(type, op, value, given) : value;
    }
    store(type, expected, v, value);
    args[v] = INTO_WITH(t_slice(variables, v * type.size, type.size), options);
  }
  t_write(variables, old);
  args[count] = ARG(t_upload(rows, count * ITEMS * type.size));
  args[count + 1] = ARG(combining);
  t_shape shape = kernel->grouped ? ND_RANGE(RANGE(ITEMS), RANGE(49)) : RANGE(ITEMS);
  t_wait(t_launch(t_queue_new(), kernel->name, shape, ARGS_EACH(count + 2, args), NOW));
  T_HERE;
  t_check_array("the variables", variables, type, expected);
}

#endif
