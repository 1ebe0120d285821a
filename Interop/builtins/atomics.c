// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The atomic functions that only OpenCL C has: what each returns, and what it leaves. Each item has
// an object of its own, which starts as x. Basic/atomic_*.c has the portable ones, and contention.
#include "opencl_operations.h"

// A sum of doubles must be rounded only once.
static real added(evaluation *e, real x, real y) {
  return is_floating(e->type) ? MPFR(add, x, y) : wrapped(e->type, (wide)x + (wide)y);
}
#define BITWISE(operator) wrapped(e->type, bits_of(e->type, x) operator bits_of(e->type, y))
REFERENCE(first, x)
REFERENCE(second, y)
REFERENCE(plus, added(e, x, y))
REFERENCE(minus, added(e, x, -y))
REFERENCE(next, added(e, x, 1))
REFERENCE(previous, added(e, x, -1))
REFERENCE(least, ONLY_IF(!isunordered(x, y), EITHER_ZERO(fminl(x, y))))
REFERENCE(most, ONLY_IF(!isunordered(x, y), EITHER_ZERO(fmaxl(x, y))))
REFERENCE(both, BITWISE(&))
REFERENCE(either, BITWISE(|))
REFERENCE(differing, BITWISE(^))
REFERENCE(are_same, bits_of(e->type, x) == bits_of(e->type, y))
REFERENCE(swapped, are_same(e, x, y, z) != 0 ? z : x)
REFERENCE(one, 1)

static const struct update {
  const char *name;
  reference *leaves;
} updates[] = {{"add", plus}, {"sub", minus}, {"min", least},    {"max", most},
               {"and", both}, {"or", either}, {"xor", differing}};

// Unless --thorough, global and local memory take turns.
T_PRINTF(6)
static void add(operations *list, const char *name, const char *signature, number_type type,
                reference *expected, const char *format, ...) {
  operation made = operation_of(name, signature, type, 1, "", expected);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(made.code, sizeof made.code, format, arguments);
  va_end(arguments);
  bool is_global = (list->turn++ / 2 + type) % 2;
  if (is_global || t_thorough())
    add_in_space(list, made, "global");
  if (!is_global || t_thorough())
    add_in_space(list, made, "local");
}

// `call` is on the object, between the code that starts it and the code that reads it.
static void add_pair(operations *list, const char *name, const char *signature, number_type type,
                     reference *leaves, const char *start, const char *call, const char *read) {
  char label[64];
  snprintf(label, sizeof label, "what %s returns", name);
  add(list, label, signature, type, first, "(%s, %s%s)", start, name, call);
  snprintf(label, sizeof label, "what %s leaves", name);
  add(list, label, signature, type, leaves, "(%s, %s%s, %s)", start, name, call, read);
}

static void add_older(operations *list, const char *prefix, const char *name, number_type type,
                      reference *leaves, int operands) {
  char full[32];
  snprintf(full, sizeof full, "%s_%s", prefix, name);
  add_pair(list, full, &"TTTT"[2 - operands], type, leaves, "whole = x",
           (const char *[]){"(&whole)", "(&whole, y)", "(&whole, y, z)"}[operands], "whole");
}

CASE(older, RULE(opencl_atomics),
     "Increments, decrements and the exchange of a float return the old value") {
  operations list = new_operations("");
  for (number_type type = INT; type <= (t_has(T_ATOMIC64) ? ULONG : UINT); ++type) {
    add_older(&list, type < LONG ? "atomic" : "atom", "inc", type, next, 0);
    add_older(&list, type < LONG ? "atomic" : "atom", "dec", type, previous, 0);
  }
  add_older(&list, "atomic", "xchg", FLOAT, second, 1);
  // Every device since OpenCL 1.1 has the extensions that spell the 32-bit ones "atom".
  for (number_type type = INT; type <= UINT; ++type) {
    for (size_t i = 0; i < T_COUNT(updates); ++i)
      add_older(&list, "atom", updates[i].name, type, updates[i].leaves, 1);
    add_older(&list, "atom", "cmpxchg", type, swapped, 2);
  }
  check_operations(&list);
}

#define START "atomic_init(object, x)"
#define READ "atomic_load_explicit(object, RELAXED)"
#define SWAP(strength)                                                                             \
  "atomic_compare_exchange_" strength "_explicit(object, &y, z, memory_order_relaxed, RELAXED)"

static void add_updates(operations *list, number_type type, size_t first_update, size_t end) {
  for (size_t i = first_update; i < end; ++i) {
    char name[64];
    snprintf(name, sizeof name, "atomic_fetch_%s_explicit", updates[i].name);
    add_pair(list, name, "TTT", type, updates[i].leaves, START, "(object, y, RELAXED)", READ);
  }
}

static bool has_atomic(number_type type) {
  return type != HALF && has_type(type) && (types[type].size == 4 || t_has(T_ATOMIC64));
}

CASE(newer, RULE(opencl_atomics),
     "The atomics of OpenCL C 2.0 wrap, compare bits, and report what they found") {
  if (!*newest_language())
    t_skip("needs OpenCL C 2.0 or 3.0");
  operations list = new_operations(newest_language());
  for (number_type type = INT; type <= DOUBLE; ++type) {
    if (!has_atomic(type))
      continue;
    add_updates(&list, type, 0, is_floating(type) ? 0 : T_COUNT(updates));
    add_pair(&list, "atomic_exchange_explicit", "TTT", type, second, START, "(object, y, RELAXED)",
             READ);
    add(&list, "store", "TTT", type, second,
        "(" START ", atomic_store_explicit(object, y, RELAXED), " READ ")");
    add(&list, "whether a swap succeeds", "iTTT", type, are_same,
        "(" START ", " SWAP("strong") ")");
    add(&list, "what a swap leaves", "TTTT", type, swapped,
        "(" START ", " SWAP("strong") ", " READ ")");
    add(&list, "what a swap finds", "TTTT", type, first, "(" START ", " SWAP("strong") ", y)");
    add(&list, "what a weak swap finds", "TTTT", type, first, "(" START ", " SWAP("weak") ", y)");
  }
  add(&list, "flag", "TT", INT, one,
      "(atomic_flag_clear_explicit(flag, RELAXED), "
      "!atomic_flag_test_and_set_explicit(flag, RELAXED) && atomic_flag_test_and_set_explicit(flag, RELAXED))");
  check_operations(&list);
}

static bool claims_both(const char *operation, int bits) {
  char global[64], local[64];
  snprintf(global, sizeof global, "__opencl_c_ext_fp%d_global_atomic_%s", bits, operation);
  snprintf(local, sizeof local, "__opencl_c_ext_fp%d_local_atomic_%s", bits, operation);
  return claims_feature(global) && claims_feature(local);
}

CASE(floating, RULE(opencl_float_atomics),
     "Floating atomics add, subtract and compare as numbers") {
  operations list = new_operations(newest_language());
  for (number_type type = FLOAT; type <= DOUBLE && has_atomic(type); ++type) {
    add_updates(&list, type, 0, claims_both("add", bits_in(type)) ? 2 : 0);
    add_updates(&list, type, 2, claims_both("min_max", bits_in(type)) ? 4 : 0);
  }
  if (!list.count)
    t_skip("needs cl_ext_float_atomics, in global and local memory");
  check_operations(&list);
}
