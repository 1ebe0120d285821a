// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Common, geometric, relational and shuffle functions. Most of them look at a whole vector.
#include "opencl_operations.h"

FLOATING_TABLE(common, COMMON_FUNCTIONS);
FLOATING_TABLE(relational, RELATIONAL_FUNCTIONS);

// clang-format off
#define BESIDE_SCALARS(X) \
  X(clamp_scalar, "TTtt", 0, 0, 0, clamp(x, y, z), clamped(e, x, y, z)) \
  X(max_scalar, "TTt", 0, 0, 0, max(x, y), floating_max(e, x, y, z)) \
  X(min_scalar, "TTt", 0, 0, 0, min(x, y), floating_min(e, x, y, z)) \
  X(mix_scalar, "TTTt", ABSENT, 0, ABSENT, mix(x, y, z), mixed(e, x, y, z)) \
  X(step_scalar, "TtT", 0, 0, 0, step(x, y), !(y < x)) \
  X(smoothstep_scalar, "TttT", ABSENT, 0, ABSENT, smoothstep(x, y, z), smooth_step(e, x, y, z))
// clang-format on
FLOATING_TABLE(beside_scalars, BESIDE_SCALARS);

CASE(common, RULE(common_functions), "Each common function is within its bound") {
  operations list = new_operations("");
  for (number_type type = HALF; type <= DOUBLE; ++type) {
    add_functions(&list, common, type, SCALAR | VECTORS, 1);
    add_functions(&list, beside_scalars, type, VECTORS, 1);
  }
  check_operations(&list);
}

// The largest magnitude among the arguments. It is NaN if one is not finite or may be flushed.
static real largest(const evaluation *e) {
  real most = 0;
  for (int i = 0; i < e->width * e->operation->arity; ++i) {
    real lane = i < e->width ? e->xs[i] : e->ys[i - e->width];
    if (!isfinite(lane) || (e->may_flush && is_subnormal(e->type, lane)))
      return NAN;
    most = fmaxl(most, fabsl(lane));
  }
  return most;
}

static real norm(const real *lanes, const real *origin, int width) {
  real squares = 0;
  for (int i = 0; i < width; ++i)
    squares += (lanes[i] - (origin ? origin[i] : 0)) * (lanes[i] - (origin ? origin[i] : 0));
  return sqrtl(squares);
}

// Whether no product of two lanes overflows, and the largest does not underflow.
static bool is_moderate(const evaluation *e, real size) {
  return 8 * size * size < highest(e->type) &&
         size * size * ulp_at(e->type, 1) > least_normal(e->type);
}

// The bound grows with the width, by so many ulps a lane in half, float and double.
#define A_LANE(h, f, d, value) (e->ulps += e->width * (real[]){h, f, d}[e->type - HALF], (value))

// The specification gives doubles the tolerance of floats.
static real products(evaluation *e, int epsilons, real value) {
  real most = largest(e), epsilon = ulp_at(e->type == HALF ? HALF : FLOAT, 1);
  return ONLY_IF(is_moderate(e, most), WITHIN(most * most * epsilons * epsilon, value));
}

static real dot_product(evaluation *e) {
  real total = 0;
  for (int i = 0; i < e->width; ++i)
    total += e->xs[i] * e->ys[i];
  return products(e, 2 * e->width - 1, total);
}

static real cross_product(evaluation *e) {
  int j = (e->lane + 1) % 3, k = (e->lane + 2) % 3;
  return products(e, 3, e->lane == 3 ? 0 : e->xs[j] * e->ys[k] - e->xs[k] * e->ys[j]);
}

static real distance_from(evaluation *e, const real *origin, bool is_fast) {
  real length = norm(e->xs, origin, e->width);
  for (int i = 0; origin && e->may_flush && i < e->width; ++i)
    e->is_undefined |= is_subnormal(e->type, e->xs[i] - origin[i]);
  return ONLY_IF(!isnan(largest(e)) && (!is_fast || is_moderate(e, length)), length);
}

// OpenCL C 7.5.1 prescribes what zeros, infinities and NaNs give.
static real direction(evaluation *e) {
  real lanes[4] = {0}, length = norm(e->xs, NULL, e->width);
  for (int i = 0; i < e->width; ++i) {
    e->is_undefined |= e->may_flush && is_subnormal(e->type, e->xs[i]);
    lanes[i] = isinf(length) ? copysignl(isinf(e->xs[i]) != 0, e->xs[i]) : e->xs[i];
  }
  return length == 0 ? lanes[e->lane] : lanes[e->lane] / norm(lanes, NULL, e->width);
}

// clang-format off
#define GEOMETRIC(X) \
  X(dot, "TTT", 0, 0, 0, (T)dot(x, y), dot_product(e)) \
  X(length, "TT", 0.25, 2.75, 5.5, (T)length(x), A_LANE(0.5, 0.5, 1, distance_from(e, NULL, false))) \
  X(distance, "TTT", 0, 2.5, 5.5, (T)distance(x, y), A_LANE(2, 2, 2, distance_from(e, e->ys, false))) \
  X(normalize, "TT", 1, 2, 4.5, normalize(x), A_LANE(1, 1, 1, direction(e))) \
  X(fast_length, "TT", ABSENT, 8191.5, ABSENT, (T)fast_length(x), \
    A_LANE(0, 1, 0, distance_from(e, NULL, true))) \
  X(fast_distance, "TTT", ABSENT, 8191.5, ABSENT, (T)fast_distance(x, y), \
    A_LANE(0, 2, 0, distance_from(e, e->ys, true))) \
  X(fast_normalize, "TT", ABSENT, 8192, ABSENT, fast_normalize(x), \
    A_LANE(0, 1, 0, ONLY_IF(largest(e) == 0 || is_moderate(e, largest(e)), direction(e))))
#define CROSS(X) X(cross, "TTT", 0, 0, 0, cross(x, y), cross_product(e))
// clang-format on
FLOATING_TABLE(geometric, GEOMETRIC);
FLOATING_TABLE(cross, CROSS);

CASE(geometric, RULE(opencl_geometric_functions),
     "Each geometric function is within its bound, and lengths neither overflow nor underflow") {
  operations list = new_operations("");
  for (number_type type = HALF; type <= DOUBLE; ++type)
    FOR_EACH_WIDTH (width, SCALAR | WIDTH(2) | WIDTH(3) | WIDTH(4)) {
      add_functions(&list, geometric, type, WIDTH(width), 1);
      add_functions(&list, cross, type, WIDTH(width) & (WIDTH(3) | WIDTH(4)), 1);
    }
  check_operations(&list);
}

// A scalar is true if it is not zero, and a lane if its top bit is set.
static bool chooses(const evaluation *e, real mask) {
  number_type type = e->operation->arguments[2];
  return e->width == 1 ? mask != 0 : bits_of(type, mask) >> (bits_in(type) - 1);
}

static real bits_chosen(const evaluation *e, real x, real y, real z) {
  uint64_t mask = bits_of(e->type, z);
  return value_of(e->type, (bits_of(e->type, x) & ~mask) | (bits_of(e->type, y) & mask));
}

static int negative_lanes(const evaluation *e) {
  int count = 0;
  for (int i = 0; i < e->width; ++i)
    count += e->xs[i] < 0;
  return count;
}

REFERENCE(selected, chooses(e, z) ? y : x)
REFERENCE(any_negative, negative_lanes(e) > 0)
REFERENCE(all_negative, negative_lanes(e) == e->width)
#define EVERY_TYPE {0, 0, 0}, ANY_SIZE
REFERENCE(bit_selected, bits_chosen(e, x, y, z))
static const function selections[] = {
    {"select", "TTTS", "select(x, y, z)", selected, EVERY_TYPE},
    {"select_unsigned", "TTTU", "select(x, y, z)", selected, EVERY_TYPE},
    {"conditional", "TTTS", "z ? y : x", selected, EVERY_TYPE},
    {"bitselect", "TTTT", "bitselect(x, y, z)", bit_selected, EVERY_TYPE},
    {0}};
static const function of_signs[] = {{"any", "TT", "(T)any(x)", any_negative, EVERY_TYPE},
                                    {"all", "TT", "(T)all(x)", all_negative, EVERY_TYPE},
                                    {0}};

CASE(relational, RULE(relational_functions),
     "Tests give 1 for a scalar and -1 in a lane, and selections follow a lane's top bit") {
  operations list = new_operations("");
  for (number_type type = CHAR; type <= DOUBLE; ++type) {
    add_functions(&list, relational, type, SCALAR | VECTORS, 1);
    add_functions(&list, selections, type, SCALAR | VECTORS, 1);
    if (type == signed_like(type))
      add_functions(&list, of_signs, type, SCALAR | VECTORS, 1);
  }
  check_operations(&list);
}

// Only the low bits of the mask z count. Each source has `lanes` lanes.
static real picked(const evaluation *e, real z, int lanes, int sources) {
  int index = (uint64_t)z % (lanes * sources);
  return index < lanes ? e->xs[index] : e->ys[index - lanes];
}
REFERENCE(from_one, picked(e, z, e->width, 1))
REFERENCE(from_two, picked(e, z, e->width, 2))
REFERENCE(from_one_half, picked(e, z, e->width / 2, 1))
REFERENCE(from_two_halves, picked(e, z, e->width / 2, 2))
static const function shuffles[] = {{"shuffle", "TTTU", "shuffle(x, z)", from_one, EVERY_TYPE},
                                    {"shuffle2", "TTTU", "shuffle2(x, y, z)", from_two, EVERY_TYPE},
                                    {0}};
static const function resizing[] = {
    {"shuffle_to_wider", "TTTU", "shuffle(x.lo, z)", from_one_half, EVERY_TYPE},
    {"shuffle2_to_wider", "TTTU", "shuffle2(x.lo, y.lo, z)", from_two_halves, EVERY_TYPE},
    {"shuffle_to_narrower", "TTTU", "(T)(shuffle(x, z.lo), shuffle(x, z.hi))", from_one,
     EVERY_TYPE},
    {"shuffle2_to_narrower", "TTTU", "(T)(shuffle2(x, y, z.lo), shuffle2(x, y, z.hi))", from_two,
     EVERY_TYPE},
    {0}};

CASE(shuffles, RULE(opencl_shuffles), "A shuffle picks lanes by the low bits of its mask") {
  operations list = new_operations("");
  for (number_type type = CHAR; type <= DOUBLE; ++type, ++list.turn) {
    add_functions(&list, shuffles, type, VECTORS & ~WIDTH(3), 1);
    add_functions(&list, resizing, type, WIDTH(4) | WIDTH(8) | WIDTH(16), 2);
  }
  check_operations(&list);
}
