// Gates. A stream waits, with cuStreamWaitValue32, for a word of pinned host memory to reach a
// value. Opening is one store, so no thread that is blocked inside CUDA can delay it.
//
// A word only counts upwards: its next gate waits for one more. It can therefore be reused while a
// stream has still to notice the last value.
#include "driver.h"

#include <stdlib.h>
#include <syclit/hooks.h>
#include <syclit/notes.h>

enum { WORDS = 1 << 16 };

// The words are our own memory, registered, so that they are in no count of allocations.
struct cuda_gates {
  _Alignas(4096) _Atomic uint32_t words[WORDS];
  CUdeviceptr address;
  size_t fresh;      // Words from here on were never used.
  size_t idle_count; // Words whose gates were released.
  uint16_t idle[WORDS];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t opened = PTHREAD_COND_INITIALIZER;
static atomic_size_t closed_count;

// The driver waits for every stream when it grows its stock of streams, about once in 40. It keeps
// those that were destroyed, so after this a case can make its queues behind a closed gate.
static t_error stock_streams(void) {
  CUstream streams[256];
  size_t count = 0;
  t_error error = T_OK;
  while (count < sizeof streams / sizeof(CUstream) &&
         !(error = CUDA(cuStreamCreate, &streams[count], CU_STREAM_NON_BLOCKING)))
    ++count;
  while (count)
    CUDA_DO(cuStreamDestroy, streams[--count]);
  return error;
}

t_error cuda_gates_new(cuda_context *context) {
  CUDA_ENTER(context);
  PROPAGATE(stock_streams());
  struct cuda_gates *gates = aligned_alloc(_Alignof(struct cuda_gates), sizeof *gates);
  if (!gates)
    hooks_out_of_memory();
  gates->fresh = gates->idle_count = 0;
  t_error error = CUDA(cuMemHostRegister, (void *)gates->words, sizeof gates->words,
                       CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP);
  if (error) {
    free(gates);
    return error;
  }
  context->gates = gates;
  return CUDA(cuMemHostGetDevicePointer, &gates->address, (void *)gates->words, 0);
}

t_error cuda_gates_free(cuda_context *context) {
  if (context->gates)
    CUDA_DO(cuMemHostUnregister, (void *)context->gates->words);
  free(context->gates);
  return T_OK;
}

t_error cuda_gate_hold(const cuda_event *gate, CUstream stream) {
  const struct cuda_gates *gates = gate->object.context->gates;
  CUdeviceptr word = gates->address + sizeof(uint32_t) * (size_t)(gate->gate_word - gates->words);
  return CUDA(cuStreamWaitValue32, stream, word, gate->gate_value, CU_STREAM_WAIT_VALUE_GEQ);
}

t_error cuda_gate_new(void *context, void **event) {
  struct cuda_gates *gates = ((cuda_context *)context)->gates;
  _Atomic uint32_t *word = NULL;
  pthread_mutex_lock(&lock);
  if (gates->idle_count) {
    word = &gates->words[gates->idle[--gates->idle_count]];
  } else if (gates->fresh < WORDS) {
    word = &gates->words[gates->fresh++];
    *word = 0;
  }
  pthread_mutex_unlock(&lock);
  if (!word)
    return t_backend_error(T_UNSUPPORTED, 0, "a CUDA context holds %d gates at most", WORDS);

  cuda_event *gate = cuda_object_new(sizeof *gate, context, NULL);
  gate->gate_word = word;
  gate->gate_value = *word + 1;
  ++closed_count;
  *event = gate;
  return T_OK;
}

bool cuda_gate_is_open(const cuda_event *gate) { return *gate->gate_word == gate->gate_value; }

bool cuda_any_gate_is_closed(void) { return closed_count != 0; }

// A free, a load and an unload wait for every stream, and hold a lock meanwhile. A host task that
// calls CUDA would wait for that lock, and they for its gate. This is the same wait with no lock.
t_error cuda_outwait_gates(void) {
  if (!closed_count)
    return T_OK;
  t_note_emulated("a wait for all streams before a free, a load or an unload");
  return cuda_result("cuCtxSynchronize", cuda_api.cuCtxSynchronize());
}

t_error cuda_gate_open(void *event) {
  cuda_event *gate = event;
  pthread_mutex_lock(&lock);
  if (!cuda_gate_is_open(gate)) {
    --closed_count;
    *gate->gate_word = gate->gate_value;
    pthread_cond_broadcast(&opened);
  }
  pthread_mutex_unlock(&lock);
  return T_OK;
}

void cuda_gate_wait(const cuda_event *gate) {
  pthread_mutex_lock(&lock);
  while (!cuda_gate_is_open(gate))
    pthread_cond_wait(&opened, &lock);
  pthread_mutex_unlock(&lock);
}

// Nobody could open it afterwards, and its streams would wait for ever.
void cuda_gate_retire(cuda_event *gate) {
  struct cuda_gates *gates = gate->object.context->gates;
  cuda_gate_open(gate);
  pthread_mutex_lock(&lock);
  gates->idle[gates->idle_count++] = (uint16_t)(gate->gate_word - gates->words);
  pthread_mutex_unlock(&lock);
}
