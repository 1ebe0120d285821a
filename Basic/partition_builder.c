// RUN: %{build} %{code_split}per_kernel -o %t.out
// RUN: %{run} %t.out
// RUN: %if sycl %{ %{build} %{code_split}off -o %t.whole.out %}
// RUN: %if sycl %{ %{run} %t.whole.out --variant split_off %}
//
// The row partition of a gradient-boosted tree. Each node sends its rows left or right through
// 64-bit atomic counters and pointers into the middle of one allocation, then merges them back.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
#if HAS_ATOMIC64
RANGE_KERNEL(1, split, GLOBAL const uint64_t *rows, GLOBAL const uint8_t *goes_left,
             GLOBAL uint64_t *left, GLOBAL uint64_t *right, GLOBAL uint64_t *counts) {
  uint64_t row = rows[global_id(0)];
  if (goes_left[row])
    left[fetch_add(&counts[0], (uint64_t)1)] = row;
  else
    right[fetch_add(&counts[1], (uint64_t)1)] = row;
}

RANGE_KERNEL(1, merge, GLOBAL uint64_t *rows, GLOBAL const uint64_t *left,
             GLOBAL const uint64_t *right, GLOBAL const uint64_t *counts) {
  size_t i = global_id(0);
  rows[i] = i < counts[0] ? left[i] : right[i - counts[0]];
}
#endif
#else
typedef struct node {
  size_t rows, left;
} node;

typedef struct tree {
  const node *nodes;
  size_t node_count, row_count;
  uint8_t *goes_left;
  t_mem rows, sides, counts, decisions; // `sides` holds each node's left part, then its right.
} tree;

static tree tree_new(const node *nodes, size_t node_count) {
  t_require(T_USM_DEVICE);
  t_require(T_ATOMIC64);
  tree made = {.nodes = nodes, .node_count = node_count};
  for (size_t n = 0; n < node_count; ++n)
    made.row_count += nodes[n].rows;
  uint64_t *rows = T_SCRATCH(uint64_t, made.row_count);
  made.goes_left = T_SCRATCH(uint8_t, made.row_count);
  for (size_t n = 0, first = 0; n < node_count; first += nodes[n++].rows) {
    for (size_t i = 0; i < nodes[n].rows; ++i) {
      rows[first + i] = first + i;
      // A prime stride scatters the rows that go left, and still picks exactly that many.
      made.goes_left[first + i] = (i + 1) * 7919 % nodes[n].rows < nodes[n].left;
    }
  }
  made.rows = t_guarded(T_DEVICE, made.row_count * sizeof(uint64_t));
  made.sides = t_guarded(T_DEVICE, 2 * made.rows.size);
  made.counts = t_guarded(T_DEVICE, 2 * node_count * sizeof(uint64_t));
  made.decisions = t_upload(made.goes_left, made.row_count);
  t_write(made.rows, rows);
  t_kernel_load("split");
  t_kernel_load("merge");
  return made;
}

static t_event partition(const tree *tree, t_queue queue, size_t n, size_t first, t_event after) {
  size_t size = tree->nodes[n].rows;
  t_mem rows = t_elements(tree->rows, uint64_t, first, size);
  t_mem left = t_elements(tree->sides, uint64_t, 2 * first, size);
  t_mem right = t_elements(tree->sides, uint64_t, 2 * first + size, size);
  t_mem counts = t_elements(tree->counts, uint64_t, 2 * n, 2);
  t_event split = t_launch(queue, "split", RANGE(size),
                           ARGS(rows, tree->decisions, left, right, counts), AFTER(after));
  return t_launch(queue, "merge", RANGE(size), ARGS(rows, left, right, counts), AFTER(split));
}

// Each side of each node holds exactly that node's rows that go that way, once each.
static void expect_partitioned(const tree *tree) {
  const uint64_t *rows = t_download(tree->rows), *counts = t_download(tree->counts);
  bool *seen = T_SCRATCH(bool, tree->row_count);
  for (size_t n = 0, first = 0; n < tree->node_count; first += tree->nodes[n++].rows) {
    node expected = tree->nodes[n];
    t_row("node %zu", n);
    EXPECT_EQ(counts[2 * n], expected.left);
    EXPECT_EQ(counts[2 * n + 1], expected.rows - expected.left);
    for (size_t i = 0; i < expected.rows; ++i) {
      uint64_t row = rows[first + i];
      bool right_place = row - first < expected.rows && tree->goes_left[row] == (i < expected.left);
      if (!EXPECT_THAT(right_place && !seen[row], "place %zu holds row %zu", i, (size_t)row))
        break;
      seen[row] = true;
    }
  }
}

static void partition_all(const node *nodes, size_t node_count) {
  tree tree = tree_new(nodes, node_count);
  t_queue queue = t_queue_new();
  t_event zeroed = t_memset(queue, tree.counts, 0, NOW);
  for (size_t n = 0, first = 0; n < node_count; first += nodes[n++].rows)
    partition(&tree, queue, n, first, zeroed);
  t_finish(queue);
  expect_partitioned(&tree);
}

CASE(small_nodes, RULE(atomic64_counters),
     "Nodes that share one allocation each partition their own rows") {
  static const node nodes[] = {{5, 2}, {5, 0}, {10, 7}, {1, 1}, {2, 2}};
  partition_all(nodes, T_COUNT(nodes));
}

CASE(million_rows, RULE(atomic64_counters),
     "A million rows that contend for two counters each get a place of their own") {
  static const node nodes[] = {{1000000, 618034}};
  partition_all(nodes, T_COUNT(nodes));
}

CASE(empty_node_orders_its_dependants, RULE(empty_launch_orders),
     "A launch of size zero passes its dependency on to the commands that wait for it") {
  static const node nodes[] = {{0, 0}, {5, 2}};
  tree tree = tree_new(nodes, T_COUNT(nodes));
  // A kernel that runs too early stays in bounds, and the late memset then wipes its counts.
  t_write(tree.counts, T_SCRATCH(uint64_t, 2 * T_COUNT(nodes)));
  t_queue first = t_queue_new(), second = t_queue_new(), third = t_queue_new();
  t_gate gate = t_gate_closed();
  t_event zeroed = t_memset(first, tree.counts, 0, AFTER(gate.event));
  t_event empty = partition(&tree, second, 0, 0, zeroed);
  EXPECT_HELD(empty);
  t_event done = partition(&tree, third, 1, 0, empty);
  EXPECT_HELD(done);
  t_gate_open(gate);
  t_wait(done);
  expect_partitioned(&tree);
}
#endif
