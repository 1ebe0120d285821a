// Streams, events and the host's waits.
#include "faults.h"

static bool pending(CUevent event) {
  return event && CUDA_THEIRS(cuEventQuery)(event) == CUDA_ERROR_NOT_READY;
}

FAULT(cuda_stream_ignores_event, dependency, "A stream does not wait for an event",
      ON(cuStreamWaitEvent)) {
  WHEN(pending(IN(cuStreamWaitEvent)->event));
  answer(call, CUDA_SUCCESS);
}

FAULT(cuda_stream_keeps_first_wait, dependency,
      "Of several waits before a command, only the first counts",
      ON(cuStreamWaitEvent, cuEventRecord)) {
  static _Thread_local bool waiting;
  bool again = waiting;
  waiting = call->call.id == ID_cuStreamWaitEvent;
  WHEN(again && waiting && pending(IN(cuStreamWaitEvent)->event));
  answer(call, CUDA_SUCCESS);
}

FAULT(cuda_wait_17_dropped, scale, "A stream keeps 16 waits before a command",
      ON(cuStreamWaitEvent, cuEventRecord)) {
  static _Thread_local unsigned waits;
  waits = call->call.id == ID_cuStreamWaitEvent ? waits + 1 : 0;
  WHEN(waits > 16 && pending(IN(cuStreamWaitEvent)->event));
  answer(call, CUDA_SUCCESS);
}

FAULT(cuda_stream_ignores_value, dependency, "A stream does not wait for a value in memory",
      ON(cuStreamWaitValue32)) {
  WHEN(true);
  answer(call, CUDA_SUCCESS);
}

// The work goes to the thread's own stream, ahead of whatever the given one holds.
#define OVERTAKES(name, command, called)                                                           \
  FAULT(cuda_##name##_overtakes, dependency, command " overtakes earlier work of its stream",      \
        ON(called)) {                                                                              \
    WHEN(CUDA_THEIRS(cuStreamQuery)(IN(called)->stream) == CUDA_ERROR_NOT_READY);                  \
    IN(called)->stream = CU_STREAM_PER_THREAD;                                                     \
  }
// clang-format off
OVERTAKES(copy, "A copy", cuMemcpyAsync)
OVERTAKES(rect_copy, "A strided copy", cuMemcpy3DAsync)
OVERTAKES(byte_fill, "A fill of bytes", cuMemsetD8Async)
OVERTAKES(word_fill, "A fill of words", cuMemsetD32Async)
OVERTAKES(launch, "A launch", cuLaunchKernel)
OVERTAKES(event, "An event", cuEventRecord)
// clang-format on

FAULT(cuda_stream_wait_returns_early, waiting, "Waiting for a stream returns at once",
      ON(cuStreamSynchronize)) {
  WHEN(CUDA_THEIRS(cuStreamQuery)(IN(cuStreamSynchronize)->stream) == CUDA_ERROR_NOT_READY);
  answer(call, CUDA_SUCCESS);
}

FAULT(cuda_event_wait_returns_early, waiting, "Waiting for an event returns at once",
      ON(cuEventSynchronize)) {
  WHEN(pending(IN(cuEventSynchronize)->event));
  answer(call, CUDA_SUCCESS);
}

AFTER_ERROR(cuda_pending_reads_complete, event, "An event that is held back is reported complete",
            ON(cuEventQuery)) {
  WHEN(call->code == CUDA_ERROR_NOT_READY);
  call->code = CUDA_SUCCESS;
}

#define ELAPSED(name, sentence, factor)                                                            \
  AFTER_SUCCESS(name, profiling, sentence, ON(cuEventElapsedTime)) {                               \
    WHEN(true);                                                                                    \
    *IN(cuEventElapsedTime)->milliseconds *= (factor);                                             \
  }
// clang-format off
ELAPSED(cuda_times_in_microseconds, "Elapsed times are in microseconds", 1000)
ELAPSED(cuda_times_negative, "Elapsed times run from the end to the start", -1)
ELAPSED(cuda_times_zero, "Elapsed times are zero", 0)
// clang-format on
