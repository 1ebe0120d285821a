// REQUIRES: cuda
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// cuLaunchHostFunc. A host function may not call CUDA, so these make no check themselves.
#include <syclit.h>
#include <syclit/cuda.h>

#include <stdatomic.h>

enum { ROUNDS = 300 };

static void twice(void *value) { *(int *)value *= 2; }

CASE(between_kernels, RULE(cuda_host_function),
     "A host function runs once, between its neighbours") {
  const t_cuda_api *cu = t_cuda_enter();
  t_mem data = t_array(T_HOST, int, 1);
  t_write(data, &(int){1});
  CUstream stream = t_cuda_stream(CU_STREAM_NON_BLOCKING);
  t_queue queue = t_adopt_queue(stream);
  t_gate gate = t_cuda_gate(stream);
  t_launch(queue, "core.add", RANGE(1), ARGS(data, 4), NOW);
  CU_OK(cu->cuLaunchHostFunc(stream, twice, t_pointer(data)));
  t_event last = t_launch(queue, "core.add", RANGE(1), ARGS(data, 3), NOW);
  EXPECT_HELD(last);
  EXPECT_EACH(data, int, 1);
  t_gate_open(gate);
  t_wait(last);
  EXPECT_EACH(data, int, 13);
}

static void wait_for_flag(void *flag) {
  for (int waited = 0; waited < 30000 && !*(atomic_bool *)flag; ++waited)
    t_sleep_ms(1);
}

CASE(holds_later_work, RULE(cuda_host_function),
     "Work after a host function waits until it returns") {
  const t_cuda_api *cu = t_cuda_enter();
  t_mem data = t_array(T_HOST, int, 1);
  t_write(data, &(int){1});
  atomic_bool *flag = T_SCRATCH(atomic_bool, 1);
  CUstream stream = t_cuda_stream(CU_STREAM_NON_BLOCKING);
  t_queue queue = t_adopt_queue(stream);
  t_kernel_load("core.add");
  CU_OK(cu->cuLaunchHostFunc(stream, wait_for_flag, flag));
  t_event added = t_launch(queue, "core.add", RANGE(1), ARGS(data, 4), NOW);
  EXPECT_HELD(added);
  EXPECT_EACH(data, int, 1);
  *flag = true;
  t_wait(added);
  EXPECT_EACH(data, int, 5);
}

typedef struct turn {
  atomic_int *next;
  int taken;
} turn;

static void take_turn(void *data) { ((turn *)data)->taken = (*((turn *)data)->next)++; }

CASE(chain_of_streams, RULE(cuda_host_function),
     "Host functions joined by events run in that order") {
  const t_cuda_api *cu = t_cuda_enter();
  CUstream streams[3];
  for (size_t index = 0; index < T_COUNT(streams); ++index)
    streams[index] = t_cuda_stream(CU_STREAM_NON_BLOCKING);
  CUevent previous = t_cuda_event(CU_EVENT_DISABLE_TIMING);
  atomic_int *next = T_SCRATCH(atomic_int, 1);
  turn *turns = T_SCRATCH(turn, ROUNDS);
  t_gate gate = t_cuda_gate(streams[0]);
  for (int round = 0; round < ROUNDS; ++round) {
    CUstream stream = streams[round / 2 % T_COUNT(streams)];
    turns[round] = (turn){next, -1};
    CU_OK(cu->cuStreamWaitEvent(stream, previous, 0));
    CU_OK(cu->cuLaunchHostFunc(stream, take_turn, &turns[round]));
    CU_OK(cu->cuEventRecord(previous, stream));
  }
  EXPECT_EQ(*next, 0);
  t_gate_open(gate);
  CU_OK(cu->cuEventSynchronize(previous));
  for (int round = 0; round < ROUNDS; ++round)
    ASSERT(EXPECT_EQ(turns[round].taken, round));
}
