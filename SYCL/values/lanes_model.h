// What each operation must give for one element. NAN means that it is undefined for those operands.
#ifndef SYCL_VALUES_LANES_MODEL_H
#define SYCL_VALUES_LANES_MODEL_H

#include "numbers.h"

typedef struct answer {
  value first, second;
  bool has_second, is_truth, is_inexact;
} answer;
#define EXACT(x) ((answer){.first = (x)})
#define ABOUT(x) ((answer){.first = (x), .is_inexact = true})
#define TRUTH(x) ((answer){.first = (x), .is_truth = true})
#define PAIR(x, y) ((answer){(x), (y), .has_second = true})

__extension__ typedef __int128 wide;
__extension__ typedef unsigned __int128 unsigned_wide;

// Unsigned results wrap, and signed ones must fit.
static inline value wrapped(number type, wide x) {
  return is_unsigned(type) ? value_of(type, (uint64_t)x) : (value)x;
}

static inline value saturated(number type, value x) {
  return fmaxl(lowest(type), fminl(highest(type), x));
}

static inline answer integer_model(operation what, number type, wide x, wide y, wide z) {
  const int width = numbers[type].bits;
  const uint64_t bits = bits_of(type, x);
  const unsigned_wide product = (unsigned_wide)x * (unsigned_wide)y;
  const wide high = is_unsigned(type) ? (wide)(product >> width) : (wide)product >> width;
  const bool shifts = y >= 0 && y < width;
  const int turn = (int)(y & (width - 1));
  switch (what) {
  case ADD:
  case ADD_TO:
    return EXACT(wrapped(type, x + y));
  case SUBTRACT:
  case SUBTRACT_FROM:
    return EXACT(wrapped(type, x - y));
  case MULTIPLY:
  case MULTIPLY_BY:
    return EXACT(wrapped(type, (wide)product));
  case DIVIDE:
  case DIVIDE_BY:
    return EXACT(y ? (value)(x / y) : NAN); // NOLINT(*-integer-division)
  case REMAINDER:
  case REMAINDER_BY:
    return EXACT(y && y != -1 ? (value)(x % y) : NAN);
  case AND:
  case AND_WITH:
    return EXACT(x & y);
  case OR:
  case OR_WITH:
    return EXACT(x | y);
  case XOR:
  case XOR_WITH:
    return EXACT(x ^ y);
  case LEFT:
  case LEFT_BY:
    return EXACT(shifts && x >= 0 ? wrapped(type, x << y) : NAN);
  case RIGHT:
  case RIGHT_BY:
    return EXACT(shifts ? (value)(x >> y) : NAN);
  case INCREMENT:
    return EXACT(wrapped(type, x + 1));
  case DECREMENT:
    return EXACT(wrapped(type, x - 1));
  case OLD_VALUE:
    return EXACT(x < highest(type) ? (value)x : NAN);
  case NEGATE:
    return EXACT(wrapped(type, -x));
  case INVERT:
    return EXACT(wrapped(type, ~x));
  case ABS:
    return EXACT(x < 0 ? -x : x);
  case ABS_DIFF:
    return EXACT(x < y ? y - x : x - y);
  case ADD_SAT:
    return EXACT(saturated(type, x + y));
  case SUB_SAT:
    return EXACT(saturated(type, x - y));
  case HADD:
    return EXACT((x + y) >> 1);
  case RHADD:
    return EXACT((x + y + 1) >> 1);
  case CLZ:
    return EXACT(bits ? __builtin_clzll(bits) - (64 - width) : width);
  case CTZ:
    return EXACT(bits ? __builtin_ctzll(bits) : width);
  case POPCOUNT:
    return EXACT(__builtin_popcountll(bits));
  case MUL_HI:
    return EXACT(high);
  case MAD_HI:
    return EXACT(wrapped(type, high + z));
  case MAD_SAT:
    return EXACT(
        saturated(type, fabsl((value)x * y) > 0x1p100L ? (value)x * y : (value)(x * y + z)));
  case ROTATE:
    return EXACT(y < 0 ? NAN : value_of(type, turn ? bits << turn | bits >> (width - turn) : bits));
  case BITSELECT:
    return EXACT((x & ~z) | (y & z));
  default:
    return EXACT(NAN);
  }
}

static inline answer real_model(operation what, number type, value x, value y, value z) {
  const value n = truncl(z), t = fmaxl(0, fminl(1, (z - x) / (y - x)));
  const value nudge = ldexpl(fabsl(x), -60);
  int whole = 0;
  switch (what) {
  case ADD:
  case ADD_TO:
    return EXACT(x + y);
  case SUBTRACT:
  case SUBTRACT_FROM:
    return EXACT(x - y);
  case MULTIPLY:
  case MULTIPLY_BY:
    return EXACT(x * y);
  case DIVIDE:
  case DIVIDE_BY:
    return ABOUT(x / y);
  case INCREMENT:
    return EXACT(x + 1);
  case DECREMENT:
    return EXACT(x - 1);
  case OLD_VALUE:
    return EXACT(x);
  case NEGATE:
    return EXACT(-x);
  case SQRT:
    return ABOUT(sqrtl(x));
  case EXP10:
    return ABOUT(powl(10, x));
  case COSPI:
    return ABOUT(cosl(M_PIl * x));
  case RINT:
    return EXACT(rintl(x));
  case ROUND:
    return EXACT(roundl(x));
  case SIGN:
    return EXACT((x > 0) - (x < 0));
  case DEGREES:
    return ABOUT(x * 180 / M_PIl);
  case ATAN2:
    return ABOUT(x == 0 ? NAN : atan2l(x, y));
  case FMOD:
    return EXACT(fmodl(x, y));
  case COPYSIGN:
    return EXACT(copysignl(x, y));
  case MAXMAG:
    return EXACT(fabsl(x) > fabsl(y) ? x : fabsl(y) > fabsl(x) ? y : fmaxl(x, y));
  case MINMAG:
    return EXACT(fabsl(x) < fabsl(y) ? x : fabsl(y) < fabsl(x) ? y : fminl(x, y));
  case NEXTAFTER:
    return EXACT(x == 0   ? NAN
                 : y == x ? x
                 : y > x  ? rounded(type, x + nudge, RTP)
                          : rounded(type, x - nudge, RTN));
  case FMAX:
    return EXACT(fmaxl(x, y));
  case STEP:
    return EXACT(y >= x);
  case FMA:
    return EXACT(x * y + z);
  case MIX:
    return ABOUT(z >= 0 && z <= 1 ? x + (y - x) * z : NAN);
  case SMOOTHSTEP:
    return ABOUT(x < y ? t * t * (3 - 2 * t) : NAN);
  case ILOGB:
    return EXACT(x == 0 ? NAN : ilogbl(x));
  case LDEXP:
    return EXACT(ldexpl(x, (int)n));
  case POWN:
    return ABOUT(powl(x, n));
  case ROOTN:
    return ABOUT(n == 0 || (x < 0 && (int)n % 2 == 0) ? NAN : copysignl(powl(fabsl(x), 1 / n), x));
  case FREXP:
    x = frexpl(x, &whole);
    return PAIR(x, whole);
  // Three bits of the quotient are enough for C, and every backend gives at least those.
  case REMQUO:
    return PAIR(fabsl(x / y) < 7 ? remainderl(x, y) : NAN, rintl(x / y));
  case MODF:
    return PAIR(x - truncl(x), truncl(x));
  case FRACT:
    return PAIR(x - floorl(x), floorl(x));
  case SINCOS:
    return (answer){sinl(x), cosl(x), .has_second = true, .is_inexact = true};
  case ISLESS:
    return TRUTH(x < y);
  case ISLESSGREATER:
    return TRUTH(x != y);
  case ISORDERED:
    return TRUTH(true);
  case ISNORMAL:
    return TRUTH(x != 0);
  case SIGNBIT:
    return TRUTH(x < 0);
  default:
    return EXACT(NAN);
  }
}

static inline answer conversion_model(operation mode, number from, number to, value x) {
  if (is_integer(from) && is_integer(to))
    return EXACT(wrapped(to, (wide)x));
  // SYCL does not say whose default counts: that of the type converted from, or of the other.
  if (mode == AUTOMATIC && is_integer(from) != is_integer(to) &&
      rounded(to, x, RTE) != rounded(to, x, RTZ))
    return EXACT(NAN);
  // A cast to half or bfloat16 goes through float, and so may round twice.
  if (mode == CAST && numbers[to].bits == 16 && rounded(FLOAT, x, RTE) != x)
    return EXACT(NAN);
  return EXACT(rounded(to, x, mode));
}

static inline answer model(operation what, number type, number to, const value operands[3]) {
  const value x = operands[0], y = operands[1], z = operands[2];
  switch (what) {
  case EQUAL:
    return TRUTH(x == y);
  case UNEQUAL:
    return TRUTH(x != y);
  case LESS:
    return TRUTH(x < y);
  case GREATER:
    return TRUTH(x > y);
  case AT_MOST:
    return TRUTH(x <= y);
  case AT_LEAST:
    return TRUTH(x >= y);
  case BOTH:
    return TRUTH(x != 0 && y != 0);
  case EITHER:
    return TRUTH(x != 0 || y != 0);
  case NOT:
    return TRUTH(x == 0);
  case MIN:
    return EXACT(fminl(x, y));
  case MAX:
    return EXACT(fmaxl(x, y));
  case CLAMP:
    return EXACT(y <= z ? fminl(fmaxl(x, y), z) : NAN);
  default:
    break;
  }
  if (what >= AUTOMATIC)
    return conversion_model(what, type, to, x);
  if (is_integer(type))
    return integer_model(what, type, (wide)x, (wide)y, (wide)z);
  answer exact = real_model(what, type, x, y, z);
  if (isfinite(exact.first))
    exact.first = rounded(type, exact.first, RTE);
  return exact;
}

#endif
