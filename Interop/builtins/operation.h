// An expression on up to three arguments x, y and z, and the check of a device's results against
// its reference. OpenCL and SYCL differ only in how they evaluate it.
#ifndef SYCLIT_BUILTINS_OPERATION_H
#define SYCLIT_BUILTINS_OPERATION_H

#include "samples.h"

#include <stdio.h>

// One lane of one call. A reference returns the true result, and may change the second group.
typedef struct evaluation {
  const struct operation *operation;
  number_type type; // Of x.
  int width, lane;
  const real *xs, *ys, *zs; // All the lanes.

  real ulps;   // The error allowed; 0 for a result that is correctly rounded.
  real slack;  // An absolute error that is allowed instead.
  real other;  // A second right answer, if has_other.
  int modulus; // If not 0, only the remainder counts.
  bool has_other, is_undefined, either_zero, may_flush;
} evaluation;

typedef real reference(evaluation *e, real x, real y, real z);
#define REFERENCE(name, ...)                                                                       \
  static inline real name(evaluation *e, real x, real y, real z) {                                 \
    (void)e, (void)x, (void)y, (void)z;                                                            \
    return (__VA_ARGS__);                                                                          \
  }

// For use in a reference.
#define ONLY_IF(condition, ...) ((condition) ? (real)(__VA_ARGS__) : (e->is_undefined = true, 0))
#define EITHER(first, second) (e->has_other = true, e->other = (second), (first))
#define EITHER_ZERO(value) (e->either_zero = true, (value))
#define WITHIN(distance, value) (e->slack = (distance), (value))
#define TRUTH(condition) ((condition) ? (e->width > 1 ? -1 : 1) : 0)

typedef struct operation {
  char name[80], code[240];
  number_type type, result, arguments[3];
  int arity, width;
  unsigned scalars;  // A bit for each argument that is a scalar beside vectors.
  const char *space; // Of the memory that the code uses, if it does.
  reference *expected;
  real ulps;
  int detail; // For the reference's own use.
} operation;

// A signature has a letter for the result, and then one for each argument:
//   T the type   U, S unsigned and signed integers of its size   W an integer of twice its size
//   i int        B what a comparison gives                       t the type, but always a scalar
//   j int, but always a scalar
static inline number_type type_for(char letter, number_type type, int width) {
  switch (letter) {
  case 'U':
    return unsigned_like(type);
  case 'S':
    return signed_like(type);
  case 'W':
    return type + 2;
  case 'B':
    return width > 1 ? signed_like(type) : INT;
  default:
    return letter == 'i' || letter == 'j' ? INT : type;
  }
}

// Such as "float" or "uint3". The text lasts for the next few calls.
static inline const char *vector_name(number_type type, int width) {
  static char names[8][16];
  static unsigned next;
  char *name = names[next++ % T_COUNT(names)];
  snprintf(name, sizeof names[0], "%s%.0d", types[type].name, width > 1 ? width : 0);
  return name;
}

static inline operation operation_of(const char *name, const char *signature, number_type type,
                                     int width, const char *code, reference *expected) {
  operation made = {.type = type, .result = type_for(signature[0], type, width), .width = width};
  made.expected = expected;
  snprintf(made.name, sizeof made.name, "%s(%s)", name, vector_name(type, width));
  snprintf(made.code, sizeof made.code, "%s", code);
  for (const char *letter = signature + 1; *letter; ++letter) {
    made.scalars |= (*letter == 't' || *letter == 'j') << made.arity;
    made.arguments[made.arity++] = type_for(*letter, type, width);
  }
  return made;
}

// A device or host that evaluates operations. `data` has four sections of `section` bytes: an array
// of `items` vectors for each argument, and one for the results.
typedef struct evaluator {
  void (*run)(void *state, int which, void *data, size_t section, size_t items);
  void *state;
  bool flushes[TYPE_COUNT]; // Whether it may take subnormal numbers for zero.
} evaluator;

enum { GROUP_ITEMS = 16, MAX_SECTION = 2 * MAX_SAMPLES * 8 };

static inline bool is_right(const evaluation *e, real actual, real expected) {
  number_type type = e->operation->result;
  if (!is_floating(type))
    return e->modulus ? fmodl(actual - expected, e->modulus) == 0 : actual == expected;
  if (isnan(actual) || isnan(expected))
    return isnan(actual) && isnan(expected);
  real allowed = fmaxl(e->slack, e->ulps * ulp_at(type, expected));
  if (e->may_flush && actual == 0 && expected != 0 &&
      fabsl(expected) - allowed < least_normal(type))
    return true;
  real nearest = rounded(type, expected, TO_EVEN);
  if (actual == nearest)
    return allowed > 0 || e->either_zero || !signbit(actual) == !signbit(nearest);
  // Infinity counts as the number that would follow the highest.
  real beyond = copysignl(ldexpl(2, types[type].max_power), actual);
  return allowed > 0 && fabsl((isinf(actual) ? beyond : actual) - expected) <= allowed;
}

static inline void print_value(FILE *text, number_type type, real value) {
  if (is_floating(type))
    fprintf(text, "%.*Lg", type == DOUBLE ? 17 : 9, value);
  else
    fprintf(text, "%.0Lf", value + 0);
}

static inline void print_miss(FILE *text, const evaluation *e, real actual, real expected) {
  const operation *of = e->operation;
  const real *arguments[] = {e->xs, e->ys, e->zs};
  for (int i = 0; i < of->arity && i < 3; ++i) {
    fprintf(text, "%s%c = ", i ? ", " : "\n  ", "xyz"[i]);
    print_value(text, of->arguments[i], arguments[i][e->lane]);
  }
  if (of->width > 1)
    fprintf(text, " in lane %d", e->lane);
  fputs(": expected ", text);
  print_value(text, of->result, expected);
  fputs(", actual ", text);
  print_value(text, of->result, actual);
  if (e->ulps > 0 && isfinite(actual - expected))
    fprintf(text, " (%.3Lg ulp off, %Lg allowed)",
            fabsl(actual - expected) / ulp_at(of->result, expected), e->ulps);
}

typedef struct tally {
  size_t judged, wrong;
  FILE *text;
} tally;

static inline void judge(const evaluator *on, evaluation e, real actual, tally *sum) {
  const operation *of = e.operation;
  const real given[] = {e.xs[e.lane], e.ys[e.lane], e.zs[e.lane]};
  e.may_flush = on->flushes[of->result];
  real expected = of->expected(&e, given[0], given[1], given[2]);
  for (int i = 0; i < of->arity && i < 3; ++i)
    if (on->flushes[of->arguments[i]] || (e.may_flush && of->arguments[i] == of->result))
      e.is_undefined |= is_subnormal(of->arguments[i], given[i]);
  if (e.is_undefined)
    return;
  ++sum->judged;
  if (!is_right(&e, actual, expected) && !(e.has_other && is_right(&e, actual, e.other)) &&
      ++sum->wrong <= 3)
    print_miss(sum->text, &e, actual, expected);
}

static inline void try_samples(const evaluator *on, int which, const operation *of, uint64_t seed,
                               tally *sum) {
  static values lists[3];
  static _Alignas(128) char data[4 * MAX_SECTION];
  make_samples(lists, of->arguments, of->arity, seed);
  // A vector of three takes the room of four. Items past the last repeat the first.
  size_t width = of->width, stride = width + (width == 3), used = lists[0].count / width;
  size_t items = (used + GROUP_ITEMS - 1) / GROUP_ITEMS * GROUP_ITEMS, section = items * stride * 8;
  memset(data, 0x5a, 4 * section);
  for (int i = 0; i < of->arity; ++i)
    for (size_t k = 0; k < items * width; ++k) {
      real *value = &lists[i].at[k % (used * width)];
      *value = of->scalars >> i & 1 ? value[-(ptrdiff_t)(k % width)] : *value;
      store(of->arguments[i], data + i * section, k / width * stride + k % width, *value);
    }
  on->run(on->state, which, data, section, items);
  for (size_t item = 0; item < used; ++item)
    for (size_t lane = 0, first = item * width; lane < width; ++lane)
      judge(on,
            (evaluation){.operation = of,
                         .type = of->arguments[0],
                         .width = width,
                         .lane = lane,
                         .xs = lists[0].at + first,
                         .ys = lists[1].at + first,
                         .zs = lists[2].at + first,
                         .ulps = of->ulps},
            load(of->result, data + 3 * section, item * stride + lane), sum);
}

// Makes one check, whose failure shows the first few wrong results.
static inline bool check_operation(const evaluator *on, int which, const operation *of) {
  char misses[1024] = "";
  tally sum = {.text = fmemopen(misses, sizeof misses - 1, "w")};
  for (uint64_t seed = 0; seed < (t_thorough() && of->width == 1 ? 2 : 1); ++seed)
    try_samples(on, which, of, seed, &sum);
  fclose(sum.text);
  if (sum.judged)
    EXPECT_THAT(!sum.wrong, "%s: %zu of %zu wrong%s", of->code, sum.wrong, sum.judged, misses);
  else
    t_row_left_out("no sample has a defined result");
  return !sum.wrong;
}

#endif
