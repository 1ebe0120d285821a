// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Work-group and sub-group functions at their edges: any true value, each identity, the ends of
// each type, and groups whose last sub-group is short. Basic/group_algorithms.c has the portable
// ones.
#include "source.h"

// The items that a function joins, in order, as one of them sees them.
typedef struct team {
  number_type type;
  const real *x;
  int size, mine, most; // `most` is the largest that a sub-group may be.
} team;

typedef enum fold { ADD, MIN, MAX, MUL, AND, OR, XOR } fold;

static real folded(const team *of, fold how, int first, int end, int step) {
  number_type type = of->type;
  bool floats = is_floating(type);
  real total = (real[]){0, floats ? INFINITY : highest(type), floats ? -INFINITY : lowest(type),
                        1, floats ? 0 : wrapped(type, -1),    0,
                        0}[how];
  for (int i = first; i < end; i += step) {
    uint64_t a = bits_of(type, total), b = bits_of(type, of->x[i]);
    total =
        how == MIN   ? fminl(total, of->x[i])
        : how == MAX ? fmaxl(total, of->x[i])
        : floats
            ? total + of->x[i]
            : wrapped(type,
                      (uint64_t[]){
                          [ADD] = a + b, [MUL] = a * b, [AND] = a & b, [OR] = a | b, [XOR] = a ^ b}
                          [how]);
  }
  return total;
}

static int count_true(const team *of, int end) {
  int count = 0;
  for (int i = 0; i < end; ++i)
    count += of->x[i] != 0;
  return count;
}

static real ballot(const team *of) {
  uint32_t bits = 0;
  for (int i = 0; i < of->size && i < 32; ++i)
    bits |= (uint32_t)(of->x[i] != 0) << i;
  return wrapped(of->type, bits);
}

// NAN marks an undefined result.
static real from_item(const team *of, int item) {
  return item >= 0 && item < of->size ? of->x[item] : NAN;
}

enum { OF_INT = 1 << INT, OF_UNSIGNED = 1 << UINT | 1 << ULONG, OF_ANY = (1 << TYPE_COUNT) - 1 };

// X(name, the extension or NULL, types, code on x, reference on `of`). In the code, `mine` is the
// item's place in its team of `size`, and G(name) is the function of the work-group or sub-group.
// clang-format off
#define FOLDS(X, op, how) \
  X(reduce_##op, NULL, OF_ANY, "G(reduce_" #op ")(x)", folded(of, how, 0, of->size, 1)) \
  X(scan_inclusive_##op, NULL, OF_ANY, "G(scan_inclusive_" #op ")(x)", folded(of, how, 0, of->mine + 1, 1)) \
  X(scan_exclusive_##op, NULL, OF_ANY, "G(scan_exclusive_" #op ")(x)", folded(of, how, 0, of->mine, 1))
#define SHARED(X) \
  X(all, NULL, OF_INT, "G(all)(x) != 0", count_true(of, of->size) == of->size) \
  X(any, NULL, OF_INT, "G(any)(x) != 0", count_true(of, of->size) > 0) \
  FOLDS(X, add, ADD) FOLDS(X, min, MIN) FOLDS(X, max, MAX) \
  X(broadcast, NULL, OF_ANY, "LAST(x)", of->x[of->size - 1])
#define BALLOT "cl_khr_subgroup_ballot"
#define UNEVEN "cl_khr_subgroup_non_uniform_arithmetic"
// Only the even items make the call.
#define EVEN_FOLD(X, op, how, types) \
  X(non_uniform_reduce_##op, UNEVEN, types, "mine % 2 ? 0 : G(non_uniform_reduce_" #op ")(x)", \
    of->mine % 2 ? 0 : folded(of, how, 0, of->size, 2)) \
  X(non_uniform_scan_exclusive_##op, UNEVEN, types, "mine % 2 ? 0 : G(non_uniform_scan_exclusive_" #op ")(x)", \
    of->mine % 2 ? 0 : folded(of, how, 0, of->mine, 2))
#define EXTENDED(X) \
  X(shuffle, "cl_khr_subgroup_shuffle", OF_ANY, "G(shuffle)(x, size - 1 - mine)", of->x[of->size - 1 - of->mine]) \
  X(shuffle_xor, "cl_khr_subgroup_shuffle", OF_ANY, "G(shuffle_xor)(x, 1)", from_item(of, of->mine ^ 1)) \
  X(shuffle_up, "cl_khr_subgroup_shuffle_relative", OF_ANY, "G(shuffle_up)(x, 1)", from_item(of, of->mine - 1)) \
  X(shuffle_down, "cl_khr_subgroup_shuffle_relative", OF_ANY, "G(shuffle_down)(x, 2)", from_item(of, of->mine + 2)) \
  X(intel_shuffle_up, "cl_intel_subgroups", OF_INT, "intel_sub_group_shuffle_up(~x, x, 1)", \
    of->mine ? of->x[of->mine - 1] : -1 - from_item(of, of->most - 1)) \
  X(intel_shuffle_down, "cl_intel_subgroups", OF_INT, "intel_sub_group_shuffle_down(x, ~x, 1)", \
    of->mine + 1 < of->most ? from_item(of, of->mine + 1) : -1 - of->x[0]) \
  X(ballot, BALLOT, OF_INT, "G(ballot)(x).x", ballot(of)) \
  X(ballot_bit_count, BALLOT, OF_INT, "G(ballot_bit_count)(G(ballot)(x))", count_true(of, of->size)) \
  X(ballot_exclusive_scan, BALLOT, OF_INT, "G(ballot_exclusive_scan)(G(ballot)(x))", count_true(of, of->mine)) \
  X(inverse_ballot, BALLOT, OF_INT, "G(inverse_ballot)(G(ballot)(x)) != 0", of->x[of->mine] != 0) \
  X(broadcast_first, BALLOT, OF_ANY, "mine ? G(broadcast_first)(x) : 0", of->mine ? of->x[1] : 0) \
  X(elect, "cl_khr_subgroup_non_uniform_vote", OF_INT, "mine && G(elect)()", of->mine == 1) \
  X(non_uniform_all, "cl_khr_subgroup_non_uniform_vote", OF_INT, "x && G(non_uniform_all)(x)", of->x[of->mine] != 0) \
  EVEN_FOLD(X, add, ADD, OF_ANY) EVEN_FOLD(X, min, MIN, OF_ANY) EVEN_FOLD(X, max, MAX, OF_ANY) \
  EVEN_FOLD(X, mul, MUL, OF_UNSIGNED) EVEN_FOLD(X, and, AND, OF_UNSIGNED) \
  EVEN_FOLD(X, or, OR, OF_UNSIGNED) EVEN_FOLD(X, xor, XOR, OF_UNSIGNED) \
  X(clustered_reduce_max, "cl_khr_subgroup_clustered_reduce", OF_ANY, "G(clustered_reduce_max)(x, 2)", \
    (of->mine | 1) < of->size ? folded(of, MAX, of->mine & ~1, (of->mine | 1) + 1, 1) : NAN)
// clang-format on

#define DEFINE(name, extension, types, code, ...)                                                  \
  static real expect_##name(const team *of) { return __VA_ARGS__; }
#define LIST(name, extension, types, code, ...) {#name, extension, code, types, expect_##name},
SHARED(DEFINE) EXTENDED(DEFINE) static const struct collective {
  const char *name, *extension, *code;
  unsigned types;
  real (*expected)(const team *of);
} shared[] = {SHARED(LIST){0}}, extended[] = {EXTENDED(LIST){0}};

enum { GROUPS = 6, MAX_ITEMS = 64 };

// One pattern for each group. Sums of signed and floating values are exact, in any order.
static real value_for(number_type type, int group, int item, int size) {
  real large = is_floating(type)   ? 16
               : is_unsigned(type) ? highest(type)
                                   : floorl(highest(type) / MAX_ITEMS);
  real negative = is_unsigned(type) ? floorl(large / 2) + 1 : -large;
  const real patterns[GROUPS] = {2,
                                 0,
                                 item == size - 1 ? 256 : 0,
                                 1 << item % 5,
                                 negative + item % 3,
                                 item % 3   ? large - item % 7
                                 : item % 2 ? negative
                                            : 0};
  return type == HALF && group == 2 ? patterns[group] / 16 : patterns[group];
}

typedef struct place {
  int team, mine, size, most, teams;
} place;

// Each function is called by every item, one after the other.
static cl_kernel collective_kernel(const struct collective *const *rows, size_t count,
                                   number_type type, bool of_sub_groups) {
  source text = new_source();
  append(&text, "#define G(name) %s_group_##name\n#define LAST(x) G(broadcast)(x, %s)\n",
         of_sub_groups ? "sub" : "work",
         of_sub_groups ? "size - 1"
                       : "get_local_size(0) - 1, get_local_size(1) - 1, get_local_size(2) - 1");
  append(
      &text,
      "kernel void join(global %s *in, global %s *out, global int *places) {\n"
      "int items = get_local_size(0) * get_local_size(1) * get_local_size(2);\n"
      "size_t i = get_group_id(0) * items + get_local_linear_id(); %s x = in[i]; places += 5 * i;\n",
      types[type].name, types[type].name, types[type].name);
  append(
      &text, "%s",
      of_sub_groups
          ? "uint mine = places[1] = get_sub_group_local_id(), size = places[2] = get_sub_group_size();\n"
            "places[0] = get_sub_group_id(), places[3] = get_max_sub_group_size(), places[4] = get_num_sub_groups();\n"
          : "places[0] = 0, places[1] = get_local_linear_id(), places[2] = places[3] = items, places[4] = 1;\n");
  for (size_t k = 0; k < count; ++k)
    append(&text, "out[i * %zu + %zu] = %s;\n", count, k, rows[k]->code);
  append(&text, "}\n");
  return kernel_of(program_of(text.text, newest_language()), "join");
}

// Each team must have every place up to its size once, and only the last may be short.
static bool gather_team(const place *places, const real *values, int items, int item, real *x) {
  place own = places[item];
  uint64_t seen = 0;
  int whole = 1;
  for (int other = 0; other < items; ++other) {
    whole = fmax(whole, places[other].size);
    if (places[other].team == own.team && places[other].mine >= 0 &&
        places[other].mine < MAX_ITEMS) {
      x[places[other].mine] = values[other];
      seen += UINT64_C(1) << places[other].mine;
    }
  }
  return whole <= own.most && own.teams == (items + whole - 1) / whole && own.size > 0 &&
         own.size == fmin(whole, items - own.team * whole) && seen == UINT64_MAX >> (64 - own.size);
}

static void check_launch(cl_kernel kernel, const struct collective *const *rows, size_t count,
                         number_type type, const size_t *local) {
  int items = local[0] * local[1] * local[2];
  real values[GROUPS * MAX_ITEMS];
  long given[GROUPS * MAX_ITEMS] = {0};
  for (int i = 0; i < GROUPS * items; ++i)
    store(type, given, i, values[i] = value_for(type, i / items, i % items, items));
  t_mem out = t_array(T_BUFFER, long, GROUPS *items *count),
        where = t_array(T_BUFFER, place, GROUPS * items);
  bind(kernel, 0, buffer_of(given, sizeof given)), bind(kernel, 1, out), bind(kernel, 2, where);
  launch(in_order_queue(), kernel, 3, NULL, (size_t[]){GROUPS * local[0], local[1], local[2]},
         local);
  const place *places = t_download(where);
  const void *results = t_download(out);
  real(*teams)[MAX_ITEMS] = t_scratch(sizeof *teams * GROUPS * items);
  for (int i = 0; i < GROUPS * items; ++i) {
    int first = i - i % items;
    place own = places[i];
    if (!EXPECT_THAT(gather_team(places + first, values + first, items, i % items, teams[i]),
                     "item %d is number %d of %d in sub-group %d of %d, of at most %d each",
                     i % items, own.mine, own.size, own.team, own.teams, own.most))
      return;
  }
  for (size_t k = 0; k < count; ++k) {
    t_row("%s", rows[k]->name);
    bool holds = true;
    for (int i = 0; i < GROUPS * items && holds; ++i) {
      team of = {type, teams[i], places[i].size, places[i].mine, places[i].most};
      real expected = rows[k]->expected(&of), actual = load(type, results, i * count + k);
      if (!isnan(expected))
        holds = EXPECT_THAT(actual == expected,
                            "group %d, item %d, x = %.20Lg: expected %.20Lg, actual %.20Lg",
                            i / items, i % items, values[i], expected, actual);
    }
  }
}

// Each extension has a kernel of its own, so that a missing function costs only its extension.
static void check_table(const struct collective *table, const char *extension, bool of_sub_groups) {
  static const size_t groups[][3] = {{3, 2, 3}, {1, 1, 1}, {37, 1, 1}, {64, 1, 1}};
  for (number_type type = INT; type <= DOUBLE; ++type) {
    const struct collective *rows[32];
    size_t count = 0;
    for (const struct collective *row = table; row->name; ++row)
      if (row->types >> type & 1 && (!extension || strcmp(row->extension, extension) == 0))
        rows[count++] = row;
    if (!count || !has_type(type) ||
        (extension && !t_thorough() && type != INT && type != ULONG && type != FLOAT))
      continue;
    ROW("%s%s%s", extension ? extension : "", extension ? ", " : "", types[type].name);
    cl_kernel kernel = collective_kernel(rows, count, type, of_sub_groups);
    for (size_t g = 0; g < (t_thorough() ? T_COUNT(groups) : type == INT ? 3 : 1); ++g)
      IN_ROW ("groups of %zu by %zu by %zu", groups[g][0], groups[g][1], groups[g][2])
        check_launch(kernel, rows, count, type, groups[g]);
  }
}

CASE(work_groups, RULE(opencl_work_group_functions),
     "A work-group's votes, sums, extremes and scans are exact", NEEDS(T_GROUP_ALGORITHMS)) {
  check_table(shared, NULL, false);
}

CASE(sub_groups, RULE(opencl_sub_group_functions),
     "A sub-group's votes, sums, extremes and scans are exact, even if it is short",
     NEEDS(T_SUB_GROUPS)) {
  check_table(shared, NULL, true);
}

CASE(extensions, RULE(opencl_sub_group_extensions),
     "Shuffles, ballots and the functions of some items are exact", NEEDS(T_SUB_GROUPS)) {
  bool has_one = false;
  for (const struct collective *row = extended; row->name; ++row)
    if ((row == extended || strcmp(row->extension, row[-1].extension) != 0) &&
        has_extension(row->extension)) {
      has_one = true;
      check_table(extended, row->extension, true);
    }
  if (!has_one)
    t_skip("the device has no extension of sub-groups");
}
