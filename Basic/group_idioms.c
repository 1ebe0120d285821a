// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The ways in which applications use barriers and local memory. Both sides compile these kernels,
// and the host's run of each gives the right answer.
#include <syclit/host_run.h>

#define PARAMETERS                                                                                 \
  GLOBAL uint32_t *out, GLOBAL const uint32_t *in, LOCAL_PTR(uint32_t) shared, uint32_t n0,        \
      uint32_t n1, uint32_t n2, uint32_t n3, uint32_t n4, uint32_t n5
#define PLACE                                                                                      \
  const uint32_t id = local_id(0), size = local_size(0), at = global_id(0);                        \
  (void)at, (void)n0, (void)n1, (void)n2, (void)n3, (void)n4, (void)n5

// Sums n0 words, with a tree that halves and then with one that doubles its stride.
ND_KERNEL(1, tree_reduction, PARAMETERS) {
  PLACE;
  uint32_t sum = 0;
  for (uint32_t i = at; i < n0; i += global_size(0))
    sum += in[256 + i];
  shared[id] = shared[size + id] = sum;
  group_barrier();
  for (uint32_t stride = size / 2; stride > 0; stride /= 2) {
    if (id < stride)
      shared[id] += shared[id + stride];
    group_barrier();
  }
  for (uint32_t stride = 1; stride < size; stride *= 2) {
    if (id % (2 * stride) == 0 && id + stride < size)
      shared[size + id] ^= shared[size + id + stride];
    group_barrier();
  }
  if (id == 0) {
    out[group_id(0)] = shared[size];
    fetch_add(&out[8], shared[0]);
  }
}

// A scan in place, for any size, and then compaction by it.
ND_KERNEL(1, scan_and_compact, PARAMETERS) {
  PLACE;
  const uint32_t value = in[256 + at], keep = at < n0 && value % 4 < n1;
  shared[id] = keep;
  for (uint32_t offset = 1; offset < size; offset *= 2) {
    group_barrier();
    uint32_t before = id >= offset ? shared[id - offset] : 0;
    group_barrier();
    shared[id] += before;
  }
  if (!keep)
    return;
  out[at - id + shared[id] - 1] = value;
}

// An exclusive scan of two words for each item: up the tree, and down again.
ND_KERNEL(1, two_sweep_scan, PARAMETERS) {
  PLACE;
  uint32_t offset = 1;
  shared[2 * id] = in[n0 + 2 * at];
  shared[2 * id + 1] = in[n0 + 2 * at + 1];
  for (uint32_t active = size; active > 0; active /= 2, offset *= 2) {
    group_barrier();
    if (id < active)
      shared[offset * (2 * id + 2) - 1] += shared[offset * (2 * id + 1) - 1];
  }
  if (id == 0)
    shared[2 * size - 1] = 0;
  for (uint32_t active = 1; active <= size; active *= 2) {
    offset /= 2;
    group_barrier();
    if (id < active) {
      uint32_t left = offset * (2 * id + 1) - 1, right = left + offset, was = shared[left];
      shared[left] = shared[right];
      shared[right] += was;
    }
  }
  group_barrier();
  out[2 * at] = shared[2 * id];
  out[2 * at + 1] = shared[2 * id + 1];
}

// An n0 by n2 matrix times an n2 by n1 one, in square tiles that overhang their edges.
ND_KERNEL(2, tiled_product, PARAMETERS) {
  PLACE;
  const uint32_t x = local_id(1);
  uint32_t sum = 0;
  for (uint32_t tile = 0; tile < n2; tile += size) {
    shared[id * size + x] = at < n0 && tile + x < n2 ? in[256 + at * n2 + tile + x] : 0;
    shared[64 + id * size + x] = x < n1 && tile + id < n2 ? in[700 + (tile + id) * n1 + x] : 0;
    group_barrier();
    if (at < n0 && x < n1)
      for (uint32_t k = 0; k < size; ++k)
        sum += shared[id * size + k] * shared[64 + k * size + x];
    group_barrier();
  }
  if (at < n0 && x < n1)
    out[at * n1 + x] = sum;
}

// Up to n0 steps of a stencil whose valid part narrows. The loop is left between its barriers.
ND_KERNEL(1, narrowing_stencil, PARAMETERS) {
  PLACE;
  bool computed = false;
  uint32_t result = 0;
  shared[id] = in[256 + at] % 100;
  group_barrier();
  for (uint32_t step = 0; step < n0; ++step) {
    computed = false;
    if (id > step && id + step + 1 < size && at < n1) {
      uint32_t left = shared[id - 1], right = shared[id + 1];
      result = (left < right ? left : right) + shared[id];
      computed = true;
    }
    group_barrier();
    if (step == n0 - 1)
      break;
    if (computed)
      shared[id] = result;
    group_barrier();
  }
  if (computed)
    out[at] = result;
}

ND_KERNEL(1, bitonic_sort, PARAMETERS) {
  PLACE;
  shared[id] = in[n0 + at];
  for (uint32_t run = 2; run <= size; run *= 2)
    for (uint32_t gap = run / 2; gap > 0; gap /= 2) {
      group_barrier();
      uint32_t other = id ^ gap;
      if (other > id && (shared[id] > shared[other]) == ((id & run) == 0)) {
        uint32_t was = shared[id];
        shared[id] = shared[other];
        shared[other] = was;
      }
    }
  group_barrier();
  out[at] = shared[id];
}

// n0 words into n1 bins.
ND_KERNEL(1, histogram, PARAMETERS) {
  PLACE;
  for (uint32_t bin = id; bin < n1; bin += size)
    shared[bin] = 0;
  group_barrier();
  for (uint32_t i = at; i < n0; i += global_size(0))
    fetch_add(&shared[in[256 + i] % n1], 1U);
  group_barrier();
  for (uint32_t bin = id; bin < n1; bin += size)
    if (shared[bin] > 0)
      fetch_add(&out[bin], shared[bin]);
}

// The least value spreads until a flag in local memory says that nothing changed.
ND_KERNEL(1, until_settled, PARAMETERS) {
  PLACE;
  uint32_t rounds = 0;
  bool again = false;
  shared[1 + id] = in[n0 + at];
  do {
    if (id == 0)
      shared[0] = 0;
    group_barrier();
    uint32_t next = shared[1 + (id + 1) % size];
    group_barrier();
    if (next < shared[1 + id]) {
      shared[1 + id] = next;
      fetch_or(&shared[0], 1U);
    }
    group_barrier();
    again = shared[0] != 0;
    group_barrier();
  } while (again && ++rounds < n1);
  out[at] = shared[1 + id] + rounds;
}

// Each group takes pieces of work from a counter until there are none of the n0 left.
ND_KERNEL(1, work_queue, PARAMETERS) {
  PLACE;
  if (id == 0)
    out[group_id(0)] = 0;
  for (uint32_t round = 0; round < 20; ++round) {
    if (id == 0)
      shared[0] = fetch_add(&out[group_id(0)], 1U + (uint32_t)group_id(0));
    group_barrier();
    uint32_t piece = shared[0];
    if (piece >= n0)
      return;
    if (piece * size + id < n1)
      out[8 + at] += in[256 + piece * size + id];
    group_barrier();
  }
}

#ifdef SYCLIT_DEVICE
#else
#define IDIOM(name, ...)                                                                           \
  { #name, #name, name, __VA_ARGS__, .family = NULL }
static const t_host_kernel idioms[] = {
    IDIOM(tree_reduction, {64}, 4, {{700}, {192}, {70}, {0}}),
    IDIOM(scan_and_compact, {21}, 4, {{63, 4}, {63, 2}, {30, 1}, {63, 0}}),
    IDIOM(two_sweep_scan, {16}, 2, {{0}, {300}}),
    IDIOM(tiled_product, {4, 4}, 4, {{12, 4, 8}, {10, 3, 9}, {1, 1, 1}, {12, 4, 0}}),
    IDIOM(narrowing_stencil, {16}, 4, {{3, 48}, {1, 48}, {6, 21}, {0, 48}}),
    IDIOM(bitonic_sort, {32}, 2, {{300}, {0}}),
    IDIOM(histogram, {24}, 4, {{700, 24}, {700, 61}, {30, 5}, {0, 1}}),
    IDIOM(until_settled, {13}, 3, {{300, 20}, {0, 20}, {400, 2}}),
    IDIOM(work_queue, {8}, 3, {{6, 48}, {7, 27}, {0, 0}}),
    {0},
};

CASE(idioms, RULE(barrier_in_control_flow),
     "Reductions, scans, tiles, stencils, sorts and queues in local memory give the right result") {
  t_expect_as_on_host(idioms, NULL);
}
#endif
