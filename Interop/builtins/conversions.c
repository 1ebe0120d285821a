// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Conversions between each two types, with each rounding, with and without saturation.
#include "opencl_operations.h"

enum { SATURATES = 4 }; // Beside the rounding, in an operation's detail.

// Without saturation, only an unsigned integer made from an integer may be out of range.
static real converted(evaluation *e, real x, real y, real z) {
  (void)y, (void)z;
  number_type to = e->operation->result;
  rounding mode = e->operation->detail % SATURATES;
  if (is_floating(to))
    return rounded(to, x, mode);
  real integer = to_integer(x, mode);
  if (e->operation->detail & SATURATES)
    return saturated(to, integer);
  if (is_unsigned(to) && !is_floating(e->type))
    return wrapped(to, (wide)x);
  return ONLY_IF(integer == saturated(to, integer), integer);
}

// A mode of -1 is the default one, which has no suffix.
static const char *suffix(int mode) { return mode < 0 ? "" : rounding_suffixes[mode]; }

static void add(operations *list, const char *name, const char *arguments, number_type from,
                number_type to, int width, int detail) {
  char code[160];
  snprintf(code, sizeof code, "%s(%s)", name, arguments);
  operation *added = add_operation(list, operation_of(name, "TT", from, width, code, converted));
  added->result = to;
  added->detail = detail;
}

static void add_conversion(operations *list, number_type from, number_type to, int mode,
                           int saturates) {
  int usual = is_floating(to) ? TO_EVEN : TO_ZERO;
  FOR_EACH_WIDTH (width, some_of(list, SCALAR | VECTORS, 3)) {
    char name[64];
    snprintf(name, sizeof name, "convert_%s%s%s", vector_name(to, width), saturates ? "_sat" : "",
             suffix(mode));
    add(list, name, "x", from, to, width, (mode < 0 ? usual : mode) | saturates);
  }
}

// Rounding changes nothing between integers, so they take one of its suffixes in turn.
static void check_conversions(bool from_floating, bool to_floating) {
  operations list = new_operations("");
  for (number_type from = CHAR; from <= DOUBLE; ++from)
    for (number_type to = CHAR; to <= DOUBLE; ++to) {
      if (is_floating(from) != from_floating || is_floating(to) != to_floating || !has_type(from) ||
          !rounds_to_nearest(to))
        continue;
      for (int saturates = 0; saturates <= (to_floating ? 0 : SATURATES); saturates += SATURATES)
        for (int mode = -1; mode <= DOWNWARD; ++mode)
          if (from_floating || to_floating || mode + 1 == (int)(from + 2 * to + saturates) % 5)
            add_conversion(&list, from, to, mode, saturates);
    }
  check_operations(&list);
}

CASE(between_integers, RULE(opencl_conversions), "Integers convert by wrapping or by saturating") {
  check_conversions(false, false);
}

CASE(to_integers, RULE(opencl_conversions),
     "Floating numbers round to integers in each mode, and saturate with NaN as 0") {
  check_conversions(true, false);
}

CASE(from_integers, RULE(opencl_conversions), "Integers are correctly rounded in each mode") {
  check_conversions(false, true);
}

CASE(between_floating, RULE(opencl_conversions),
     "Floating numbers are correctly rounded in each mode") {
  check_conversions(true, true);
}

CASE(stored_halves, RULE(opencl_vector_data),
     "Halves are loaded exactly, and stored with correct rounding in each mode") {
  operations list = new_operations("");
  list.halves_are_stored = true;
  for (int aligned = 0; aligned < 2; ++aligned)
    FOR_EACH_WIDTH (width, aligned ? VECTORS : SCALAR | VECTORS) {
      char name[64], place[64];
      int lanes = width > 1 ? width : 0, gap = width == 3 && !aligned;
      snprintf(name, sizeof name, "vload%s_half%.0d", aligned ? "a" : "", lanes);
      snprintf(place, sizeof place, "i, (global half *)in + %d * i", gap);
      add(&list, name, place, HALF, FLOAT, width, TO_EVEN);
      list.at[list.count - 1].type = FLOAT;
      snprintf(place, sizeof place, "x, i, (global half *)out + %d * i", gap);
      for (number_type from = FLOAT; from <= DOUBLE && has_type(from); ++from)
        for (int mode = -1; mode <= DOWNWARD; ++mode) {
          if (width > 1 && !t_thorough() && list.turn++ % 3)
            continue;
          snprintf(name, sizeof name, "vstore%s_half%.0d%s", aligned ? "a" : "", lanes,
                   suffix(mode));
          add(&list, name, place, from, HALF, width, mode < 0 ? TO_EVEN : mode);
        }
    }
  check_operations(&list);
}
