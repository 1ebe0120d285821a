// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Local memory whose size is given at the launch.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
#define EACH_INDEX(first, count) for (uint32_t i = first; i < count; i += local_size(0))
#define MARK(array) ((i + 1) * 2654435761U + (uint32_t)group_id(0) * 40503U + sizeof(array[0]))

// The group fills three arrays. Each item then adds up how many of its neighbour's marks are there.
ND_KERNEL(1, fill_and_count, GLOBAL uint32_t *intact, LOCAL_PTR(uint8_t) bytes, uint32_t byte_count,
          LOCAL_PTR(uint64_t) longs, uint32_t long_count, LOCAL_PTR(uint16_t) shorts,
          uint32_t short_count) {
  uint32_t mine = local_id(0), next = (mine + 1) % local_size(0), found = 0;
  EACH_INDEX(mine, byte_count) bytes[i] = MARK(bytes) >> 8;
  EACH_INDEX(mine, long_count) longs[i] = ~(uint64_t)MARK(longs);
  EACH_INDEX(mine, short_count) shorts[i] = MARK(shorts);
  group_barrier();
  EACH_INDEX(next, byte_count) found += bytes[i] == (uint8_t)(MARK(bytes) >> 8);
  EACH_INDEX(next, long_count) found += longs[i] == ~(uint64_t)MARK(longs);
  EACH_INDEX(next, short_count) found += shorts[i] == (uint16_t)MARK(shorts);
  fetch_add(intact + group_id(0), found);
}

typedef struct __attribute__((aligned(16))) block {
  uint32_t words[4];
} block;

ND_KERNEL(1, addresses, GLOBAL uint64_t *out, LOCAL_PTR(uint8_t) bytes, LOCAL_PTR(block) blocks) {
  out[0] = (uintptr_t)(LOCAL uint8_t *)bytes;
  out[1] = (uintptr_t)(LOCAL block *)blocks;
}

#else
enum { GROUP = 16 };

typedef struct trial {
  size_t groups;
  uint32_t bytes, longs, shorts;
  t_mem intact;
} trial;

static trial prepare(size_t groups, uint32_t bytes, uint32_t longs, uint32_t shorts) {
  t_kernel_load("fill_and_count");
  return (trial){groups, bytes, longs, shorts,
                 t_upload(T_SCRATCH(uint32_t, groups), groups * sizeof(uint32_t))};
}

static t_event start(t_queue queue, trial it, t_after after) {
  return t_launch(queue, "fill_and_count", ND_RANGE(RANGE(it.groups * GROUP), RANGE(GROUP)),
                  ARGS(it.intact, LOCAL_BYTES(it.bytes), it.bytes, LOCAL_BYTES(it.longs * 8UL),
                       it.longs, LOCAL_BYTES(it.shorts * 2UL), it.shorts),
                  after);
}

static void expect_intact(trial it) {
  t_row("%u bytes, %u longs and %u shorts", it.bytes, it.longs, it.shorts);
  EXPECT_EACH(it.intact, uint32_t, it.bytes + it.longs + it.shorts);
}

static void run(trial it) {
  t_wait(start(t_queue_new(), it, NOW));
  expect_intact(it);
}

CASE(arrays_do_not_overlap, RULE(local_memory),
     "Each local argument has all its bytes, as sizes grow and shrink between launches") {
  static const uint32_t counts[][3] = {{1, 1, 1},    {129, 17, 65}, {4097, 1, 3}, {3, 1025, 1},
                                       {7, 3, 8193}, {255, 33, 1},  {20011, 5, 9}};
  for (size_t i = 0; i < T_COUNT(counts); ++i)
    run(prepare(3, counts[i][0], counts[i][1], counts[i][2]));
}

CASE(each_group_has_its_own, RULE(local_memory), "Groups that run at once share no local memory") {
  run(prepare(1031, 1021, 127, 509));
}

CASE(held_launches_keep_their_sizes, RULE(local_memory),
     "A waiting launch keeps its local sizes while later launches ask for others") {
  const trial trials[] = {prepare(2, 9001, 1, 1), prepare(2, 1, 1201, 1), prepare(2, 1, 1, 1)};
  t_queue queue = t_queue_new();
  t_gate gate = t_gate_closed();
  for (size_t i = 0; i < T_COUNT(trials); ++i)
    start(queue, trials[i], AFTER(gate.event));
  t_gate_open(gate);
  t_finish(queue);
  for (size_t i = 0; i < T_COUNT(trials); ++i)
    expect_intact(trials[i]);
}

CASE(reported_size_is_usable, RULE(local_memory_limit),
     "A group can use the local memory that the device reports") {
  // The subject may need a little for itself and for alignment.
  uint32_t most = (t_device()->local_bytes < 1U << 26 ? t_device()->local_bytes : 1U << 26) - 1024;
  run(prepare(2, 8, most / 8 - 2, 4));
}

// https://github.com/intel/llvm/issues/5007
CASE(arrays_are_aligned, RULE(local_memory), "A local array is aligned whatever comes before it") {
  t_mem out = t_device_array(uint64_t, 2);
  t_queue queue = t_queue_new();
  for (size_t before = 1; before < 32; before += 7) {
    ROW("after %zu bytes", before);
    t_wait(t_launch(queue, "addresses", ND_RANGE(RANGE(1), RANGE(1)),
                    ARGS(out, LOCAL_BYTES(before), LOCAL_BYTES(16)), NOW));
    const uint64_t *at = t_download(out);
    EXPECT_EQ(at[1] % 16, 0);
    EXPECT(at[0] + before <= at[1] || at[1] + 16 <= at[0]);
  }
}

// https://github.com/intel/llvm/issues/5682
// Only SYCL has local arrays of size zero.
CASE(empty_arrays, RULE(empty_accessor_argument), "A local accessor may have no elements",
     NEEDS(T_SYCL)) {
  run(prepare(2, 0, 5, 0));
  run(prepare(2, 3, 0, 7));
}

#endif
