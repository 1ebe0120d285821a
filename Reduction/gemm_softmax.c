// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A batched matrix product and the softmax of its rows, as three kernels joined by events.
#include <syclit.h>

#define ROWS 16
#define DEPTH 64
#define TILE 128

#ifdef SYCLIT_DEVICE
// A group works out one tile of one row, then the tile's maximum and its sum of exponentials.
ND_KERNEL(3, multiply_tiles, GLOBAL float *out, GLOBAL float *tiles, GLOBAL const float *a,
          GLOBAL const float *b, uint32_t columns, LOCAL_PTR(float) logits) {
  size_t batch = global_id(0), row = batch * ROWS + global_id(1), column = global_id(2);
  if (column < columns) {
    float logit = 0;
    for (size_t k = 0; k < DEPTH; ++k)
      logit += a[row * DEPTH + k] * b[(batch * DEPTH + k) * columns + column];
    out[row * columns + column] = logit;
    logits[local_id(2)] = logit;
  }
  group_barrier();
  if (local_id(2) == 0) {
    size_t width = columns - column < TILE ? columns - column : TILE;
    float peak = logits[0], sum = 0;
    for (size_t i = 1; i < width; ++i)
      peak = logits[i] > peak ? logits[i] : peak;
    for (size_t i = 0; i < width; ++i)
      sum += exp_f(logits[i] - peak);
    tiles[2 * group_linear_id()] = peak;
    tiles[2 * group_linear_id() + 1] = sum;
  }
}

RANGE_KERNEL(1, merge_tiles, GLOBAL float *rows, GLOBAL const float *tiles, uint32_t count) {
  GLOBAL const float *own = tiles + 2 * global_id(0) * count;
  float peak = own[0], sum = 0;
  for (size_t i = 1; i < count; ++i)
    peak = own[2 * i] > peak ? own[2 * i] : peak;
  for (size_t i = 0; i < count; ++i)
    sum += own[2 * i + 1] * exp_f(own[2 * i] - peak);
  rows[2 * global_id(0)] = peak;
  rows[2 * global_id(0) + 1] = sum;
}

ND_KERNEL(2, normalise, GLOBAL float *out, GLOBAL const float *rows, uint32_t columns) {
  size_t row = global_id(0), at = row * columns + global_id(1);
  if (global_id(1) < columns)
    out[at] = exp_f(out[at] - rows[2 * row]) / rows[2 * row + 1];
}
#else
#include "gemm_softmax.h"

static void launch(const problem *p, t_queue queue, t_after after, t_event stages[3]) {
  size_t padded = (size_t)p->tile_count * TILE;
  stages[0] = t_launch(
      queue, "multiply_tiles", ND_RANGE(RANGE(BATCHES, ROWS, padded), RANGE(1, 1, TILE)),
      ARGS(p->out, p->tiles, p->a, p->b, p->columns, LOCAL_BYTES(TILE * sizeof(float))), after);
  stages[1] = t_launch(queue, "merge_tiles", RANGE(ALL_ROWS),
                       ARGS(p->rows, p->tiles, p->tile_count), AFTER(stages[0]));
  stages[2] = t_launch(queue, "normalise", ND_RANGE(RANGE(ALL_ROWS, padded), RANGE(1, TILE)),
                       ARGS(p->out, p->rows, p->columns), AFTER(stages[1]));
}

static void solve(const problem *p) {
  t_event stages[3];
  launch(p, t_queue_new(), NOW, stages);
  t_wait(stages[2]);
  check_softmax(p);
}

CASE(batches, RULE(kernel_pipeline), "Three dependent kernels give the softmax of 16 products") {
  solve(problem_new(24, 1));
}

CASE(row_lengths, RULE(kernel_pipeline),
     "Rows that end on or beside a tile's edge come out right") {
  const uint32_t lengths[] = {1, 127, 128, 129, 257};
  for (size_t i = 0; i < T_COUNT(lengths); ++i)
    solve(problem_new(lengths[i], 1));
}

CASE(large_logits, RULE(kernel_pipeline),
     "Logits whose exponentials overflow give a true softmax") {
  const problem *p = problem_new(257, 64);
  ASSERT(EXPECT_GT(p->largest_logit, 89));
  solve(p);
}

// Holds a fill of A behind a gate, submits the pipeline after it, and gives the last kernel's
// event.
static t_event follow_held_fill(const problem *p, bool depends, t_gate *gate) {
  solve(p); // Compiles the kernels before the gate closes.
  t_queue filling = t_queue_new();
  t_queue queue = t_has(T_OUT_OF_ORDER) ? filling : t_queue_new();
  t_wait(t_memset(queue, p->out, 0, NOW));
  *gate = t_gate_closed();
  t_event filled = t_fill(filling, p->a, float, 0.25F, AFTER(gate->event));
  t_event stages[3];
  launch(p, queue, depends ? AFTER(filled) : NOW, stages);
  t_flush(queue);
  return stages[2];
}

CASE(waits_for_initialisation, RULE(depends_on),
     "A pipeline that depends on a held fill reads what the fill wrote") {
  problem *p = problem_new(24, 1);
  t_gate gate;
  t_event done = follow_held_fill(p, true, &gate);
  EXPECT_HELD(done);
  t_gate_open(gate);
  t_wait(done);
  for (size_t i = 0; i < (size_t)ALL_ROWS * DEPTH; ++i)
    p->host_a[i] = 0.25F;
  work_out_softmax(p);
  check_softmax(p);
}

CASE(only_the_dependency_protects, RULE(kernel_pipeline),
     "A pipeline that overtakes a held fill reads the values from before it", NEEDS(T_USM_DEVICE)) {
  const problem *p = problem_new(24, 1);
  t_gate gate;
  t_event done = follow_held_fill(p, false, &gate);
  if (!t_completes(done))
    t_skip("the device runs nothing ahead of a held command");
  t_gate_open(gate);
  t_wait(done);
  check_softmax(p);
}

CASE(stages_are_timed, RULE(profiling_times),
     "Each kernel's event has an interval of its own, in order, within the host's elapsed time",
     NEEDS(T_PROFILING)) {
  const problem *p = problem_new(257, 1);
  t_queue queue = t_queue_with(T_PROFILED);
  t_event stages[3];
  uint64_t began = t_now_ns();
  launch(p, queue, NOW, stages);
  t_wait(stages[2]);
  uint64_t elapsed = t_now_ns() - began, busy = 0, previous_end = 0;
  for (int i = 0; i < 3; ++i) {
    t_row("stage %d", i);
    t_times times = t_event_times(stages[i]);
    EXPECT_GE(times.start, previous_end);
    EXPECT_GE(times.end, times.start);
    busy += times.end - times.start;
    previous_end = times.end;
  }
  EXPECT_GT(busy, 0);
  EXPECT_LE(busy, 1.1 * elapsed); // The two clocks need not run at one rate.
  check_softmax(p);
}
#endif
