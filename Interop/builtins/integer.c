// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Integer functions and operators, at the edges of each type.
#include "opencl_operations.h"

INTEGER_TABLE(integer, INTEGER_FUNCTIONS);

// A scalar narrower than int is shifted as an int, and a vector's lane as it is.
static real shifted(const evaluation *e, real x, real by, bool left) {
  int bits = e->width == 1 && bits_in(e->type) < 32 ? 32 : bits_in(e->type);
  int count = bits_of(e->type, by) % bits;
  return wrapped(e->type, left ? bits_of(LONG, wrapped(LONG, (wide)x)) << count : (wide)x >> count);
}

// Such a division gives some value, and no exception.
static bool divides(const evaluation *e, real x, real y) {
  return y != 0 && !(y == -1 && x == lowest(e->type));
}

// clang-format off
#define OPERATORS(X) \
  X(shift_left, "TTT", ANY_SIZE, x << y, shifted(e, x, y, true)) \
  X(shift_right, "TTT", ANY_SIZE, x >> y, shifted(e, x, y, false)) \
  X(less, "BTT", ANY_SIZE, x < y, TRUTH(x < y)) \
  X(logical_and, "BTT", ANY_SIZE, x && y, TRUTH(x != 0 && y != 0)) \
  X(logical_not, "BT", ANY_SIZE, !x, TRUTH(x == 0)) \
  X(divide, "TTT", ANY_SIZE, x / y, ONLY_IF(divides(e, x, y), wrapped(e->type, (wide)x / (wide)y))) \
  X(modulo, "TTT", ANY_SIZE, x % y, ONLY_IF(divides(e, x, y), (wide)x % (wide)y))
#define BESIDE_SCALARS(X) \
  X(clamp_scalar, "TTtt", ANY_SIZE, clamp(x, y, z), clamped(e, x, y, z)) \
  X(max_scalar, "TTt", ANY_SIZE, max(x, y), fmaxl(x, y)) \
  X(min_scalar, "TTt", ANY_SIZE, min(x, y), fminl(x, y))
// clang-format on
INTEGER_TABLE(operators, OPERATORS);
INTEGER_TABLE(beside_scalars, BESIDE_SCALARS);

CASE(functions, RULE(integer_functions), "Each integer function is exact for each type") {
  operations list = new_operations(newest_language());
  for (number_type type = CHAR; type <= ULONG; ++type) {
    add_functions(&list, integer, type, SCALAR | VECTORS, 2);
    add_functions(&list, beside_scalars, type, VECTORS, 2);
  }
  check_operations(&list);
}

CASE(operators, RULE(opencl_operators),
     "Shifts take their count modulo the width, vectors compare to -1, and no division traps") {
  operations list = new_operations("");
  for (number_type type = CHAR; type <= ULONG; ++type)
    add_functions(&list, operators, type, SCALAR | VECTORS, 2);
  check_operations(&list);
}

// The field is `count` bits from bit `offset`, which y and z are cut down to.
typedef struct field {
  int offset, count;
  uint64_t mask;
} field;
static field field_of(const evaluation *e, real y, real z) {
  int offset = bits_of(UINT, wrapped(UINT, (wide)y)) % (bits_in(e->type) + 1);
  int count = bits_of(UINT, wrapped(UINT, (wide)z)) % (bits_in(e->type) + 1 - offset);
  return (field){offset % 64, count, count ? UINT64_MAX >> (64 - count) : 0};
}
#define BITS (8 * (uint)sizeof(T) / vec_step(T) + 1)
#define FIELD (uint) y % BITS, (uint)z % (BITS - (uint)y % BITS)

static real extracted(const evaluation *e, real x, field part) {
  uint64_t bits = bits_of(e->type, x) >> part.offset & part.mask;
  bool is_negative = !is_unsigned(e->operation->result) && bits > part.mask / 2;
  return wrapped(e->operation->result, is_negative ? bits | ~part.mask : bits);
}

static real inverted(const evaluation *e, real x, field part) {
  uint64_t bits = bits_of(e->type, x), mask = part.mask << part.offset;
  return wrapped(e->type, (bits & ~mask) | (~bits << part.offset & mask));
}

static real reversed(const evaluation *e, real x) {
  uint64_t bits = 0;
  for (int bit = 0; bit < bits_in(e->type); ++bit)
    bits = bits << 1 | (bits_of(e->type, x) >> bit & 1);
  return wrapped(e->type, bits);
}

// clang-format off
#define BIT_OPERATIONS(X) \
  X(bitfield_extract_signed, "STjj", ANY_SIZE, bitfield_extract_signed(x, FIELD), \
    extracted(e, x, field_of(e, y, z))) \
  X(bitfield_extract_unsigned, "UTjj", ANY_SIZE, bitfield_extract_unsigned(x, FIELD), \
    extracted(e, x, field_of(e, y, z))) \
  X(bitfield_insert, "TTjj", ANY_SIZE, bitfield_insert(x, (T)~x, FIELD), \
    inverted(e, x, field_of(e, y, z))) \
  X(bit_reverse, "TT", ANY_SIZE, bit_reverse(x), reversed(e, x))
// clang-format on
INTEGER_TABLE(bit_operations, BIT_OPERATIONS);

CASE(bit_fields, RULE(opencl_bit_operations), "Fields of any offset and length are moved exactly") {
  require_extension("cl_khr_extended_bit_ops");
  operations list = new_operations(newest_language());
  for (number_type type = CHAR; type <= ULONG; ++type)
    add_functions(&list, bit_operations, type, SCALAR | VECTORS, 2);
  check_operations(&list);
}
