// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Reductions into arrays. No item ever names the last bin.
#include <syclit.h>

#define BINS 11
#define BIN_OF(id) ((id) * (id) % 17 % (BINS - 1))

#ifdef SYCLIT_DEVICE
FUNCTION int larger(int a, int b) { return a < b ? b : a; }

RANGE_REDUCTION(1, histogram, REDUCE_SPAN(int, bins, plus, BINS)) {
  COMBINE_AT(bins, BIN_OF(item_id(0)), 1);
}

ND_REDUCTION(1, nd_histogram, REDUCE_SPAN(int, bins, plus, BINS)) {
  COMBINE_AT(bins, BIN_OF(item_id(0)), 1);
}

ND_REDUCTION(1, first_of_each, REDUCE_SPAN(int16_t, bins, minimum, BINS)) {
  COMBINE_AT(bins, BIN_OF(item_id(0)), (int16_t)(item_id(0) + 10));
}

RANGE_REDUCTION(1, count_and_last, REDUCE(int, count, plus),
                REDUCE_SPAN(int, bins, CUSTOM(larger), BINS)) {
  COMBINE(count, 1);
  COMBINE_AT(bins, BIN_OF(item_id(0)), (int)item_id(0) - 20000);
}
#else
enum { GROUP = 49, ITEMS = 201 * GROUP };

static t_mem bins_holding(const void *old, size_t bytes) {
  t_mem bins = t_guarded(t_device_kind(), bytes);
  t_write(bins, old);
  return bins;
}

static void count(bool grouped, size_t items, unsigned options) {
  ROW_OR(return, "%s of %zu", grouped ? "nd_range" : "range", items);
  int counts[BINS];
  for (int bin = 0; bin < BINS; ++bin)
    counts[bin] = 1000 * (bin + 1);
  t_mem bins = bins_holding(counts, sizeof counts);
  t_wait(t_launch(t_queue_new(), grouped ? "nd_histogram" : "histogram",
                  grouped ? ND_RANGE(RANGE(items), RANGE(GROUP)) : RANGE(items),
                  ARGS(INTO_WITH(bins, options)), NOW));
  for (int bin = 0; bin < BINS && options; ++bin)
    counts[bin] = 0;
  for (size_t i = 0; i < items; ++i)
    ++counts[BIN_OF(i)];
  EXPECT_ARRAY(bins, int, counts);
}

CASE(range, RULE(reduction_span), "Over a range, each element adds its own values to its old one") {
  count(false, 1, 0);
  count(false, 65, 0);
  count(false, 65537, 0);
}

CASE(nd_range, RULE(reduction_span), "In groups, each element adds its own values to its old one") {
  count(true, GROUP, 0);
  count(true, ITEMS, 0);
}

CASE(initialises_every_element, RULE(reduction_initialize),
     "initialize_to_identity resets each element, also those that no item names") {
  for (int grouped = 0; grouped < 2; ++grouped) {
    count(grouped, GROUP, T_INITIALIZE_TO_IDENTITY);
    count(grouped, ITEMS, T_INITIALIZE_TO_IDENTITY);
  }
}

CASE(narrow_minimum, RULE(reduction_span), "Each 16-bit element starts from the identity") {
  int16_t least[BINS] = {0};
  t_mem bins = bins_holding(least, sizeof least);
  t_wait(t_launch(t_queue_new(), "first_of_each", ND_RANGE(RANGE(ITEMS), RANGE(GROUP)),
                  ARGS(INTO_FRESH(bins)), NOW));
  for (int bin = 0; bin < BINS; ++bin)
    least[bin] = INT16_MAX;
  for (size_t i = ITEMS; i-- > 0;)
    least[BIN_OF(i)] = (int16_t)(i + 10);
  EXPECT_ARRAY(bins, int16_t, least);
}

// Every value that an item gives is below zero. Checks the first `checked` elements.
static void count_and_find_last(int old, size_t checked) {
  int last[BINS];
  for (int bin = 0; bin < BINS; ++bin)
    last[bin] = old + bin;
  t_mem bins = bins_holding(last, sizeof last);
  t_mem items = t_device_array(int, 1);
  t_wait(t_launch(t_queue_new(), "count_and_last", RANGE(ITEMS),
                  ARGS(INTO_FRESH(items), INTO(bins)), NOW));
  for (size_t i = 0; i < ITEMS && old < 0; ++i)
    last[BIN_OF(i)] = (int)i - 20000;
  t_mem elements = t_elements(bins, int, 0, checked);
  EXPECT_ARRAY(elements, int, last);
  EXPECT_EACH(items, int, ITEMS);
}

// https://github.com/intel/llvm/pull/8655
CASE(no_identity_beside_a_scalar, RULE(reduction_span),
     "A span with no identity and a scalar are reduced by one kernel") {
  count_and_find_last(-30000, 7); // Items name each of the first seven.
}

CASE(no_identity_keeps_old_values, RULE(reduction_span),
     "The old values of a span with no identity take part, beside a scalar too") {
  count_and_find_last(500, BINS);
}
#endif
