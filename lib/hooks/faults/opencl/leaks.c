// Handles, heap, descriptors and threads that are lost a little at a time, and a bad exit.
#include "faults.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#define IGNORES_RELEASE(name, object, release, handle)                                             \
  FAULT(name##_never_released, leak, "Releasing " object " does nothing", ON(release)) {           \
    WHEN(call->handle);                                                                            \
    answer(call, CL_SUCCESS);                                                                      \
  }
// The hooks do not see this reference, as they would not see a driver's own.
#define KEEPS(name, sentence, retain, handle, ...)                                                 \
  AFTER_SUCCESS(name, leak, sentence, __VA_ARGS__) {                                               \
    WHEN(handle);                                                                                  \
    driver->retain(handle);                                                                        \
  }
#define LOSES_HEAP(phase, name, sentence, bytes, ...)                                              \
  phase(name##_leaks_heap, leak, sentence " leaves heap behind", __VA_ARGS__) {                    \
    WHEN(true);                                                                                    \
    lost = malloc(bytes);                                                                          \
  }

static void *volatile lost;

// clang-format off
IGNORES_RELEASE(queues, "a queue", clReleaseCommandQueue, queue)
IGNORES_RELEASE(events, "an event", clReleaseEvent, event)
IGNORES_RELEASE(programs, "a program", clReleaseProgram, program)
IGNORES_RELEASE(kernels, "a kernel", clReleaseKernel, kernel)
IGNORES_RELEASE(samplers, "a sampler", clReleaseSampler, sampler)

KEEPS(marker_keeps_event, "A marker's event is never destroyed", clRetainEvent,
      call->event_out ? *call->event_out : NULL, ON(clEnqueueMarkerWithWaitList))
KEEPS(wait_list_keeps_event, "An event that a fill waited for is never destroyed", clRetainEvent,
      call->waits ? call->wait_list[0] : NULL, FILLS)
KEEPS(clone_is_kept, "A cloned kernel is never destroyed", clRetainKernel, call->made,
      ON(clCloneKernel))
KEEPS(queue_is_kept, "A queue is never destroyed", clRetainCommandQueue, call->made,
      ON(clCreateCommandQueue, clCreateCommandQueueWithProperties))

LOSES_HEAP(AFTER_SUCCESS, context, "Each context", 32, ON(clCreateContext))
LOSES_HEAP(AFTER_SUCCESS, map, "Each map of a buffer", 128, ON(clEnqueueMapBuffer))
LOSES_HEAP(AFTER_SUCCESS, build, "Each built program", 2 * MIB, ON(clBuildProgram))
LOSES_HEAP(AFTER_SUCCESS, launch, "Each launch of a kernel", 8, LAUNCHES)
LOSES_HEAP(AFTER_SUCCESS, argument, "Setting a kernel's argument", 8, ON(clSetKernelArg))
LOSES_HEAP(AFTER_SUCCESS, callback, "Each callback of an event", 32, ON(clSetEventCallback))
LOSES_HEAP(AFTER_SUCCESS, image_fill, "Each fill of an image", 16, ON(clEnqueueFillImage))
LOSES_HEAP(AFTER_SUCCESS, sub_buffer, "Each sub-buffer", 24, ON(clCreateSubBuffer))
LOSES_HEAP(AFTER_ERROR, refused_buffer, "A buffer that is refused", 200, BUFFER_ALLOCATIONS)
LOSES_HEAP(AFTER_ERROR, refused_launch, "A launch that is refused", 64, LAUNCHES)
LOSES_HEAP(AFTER_ERROR, failed_build, "A build that fails", 4 * KIB, ON(clBuildProgram))
// clang-format on

AFTER_SUCCESS(build_leaks_descriptor, leak, "Each built program leaves a descriptor open",
              ON(clBuildProgram)) {
  WHEN(true);
  open("/dev/null", O_RDONLY | O_CLOEXEC);
}

AFTER_SUCCESS(context_leaks_mapping, leak, "Each context leaves a page mapped",
              ON(clCreateContext)) {
  WHEN(true);
  lost = mmap(NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static void *sleep_on(void *unused) {
  pause();
  return unused;
}

AFTER_SUCCESS(queue_leaks_thread, leak, "Each queue leaves a thread behind",
              ON(clCreateCommandQueue, clCreateCommandQueueWithProperties)) {
  WHEN(true);
  pthread_create(&(pthread_t){0}, NULL, sleep_on, NULL);
}

static void wait_for_ever(void) {
  static pthread_mutex_t held = PTHREAD_MUTEX_INITIALIZER;
  for (;;)
    pthread_mutex_lock(&held);
}

#define AT_EXIT(name, sentence, handler, ...)                                                      \
  AFTER_SUCCESS(name, lifetime, sentence, __VA_ARGS__) {                                           \
    static bool arranged;                                                                          \
    WHEN(true);                                                                                    \
    arranged = arranged || atexit(handler) == 0;                                                   \
  }
// clang-format off
AT_EXIT(crash_at_exit, "A process that has launched a kernel crashes at exit", abort, LAUNCHES)
AT_EXIT(hang_at_exit, "A process that has mapped a buffer hangs at exit", wait_for_ever,
        ON(clEnqueueMapBuffer))
// clang-format on

AFTER_SUCCESS(submit_time_never_recorded, profiling, "A command's time of submission is zero",
              ON(clGetEventProfilingInfo)) {
  WHEN(asks(call, CL_PROFILING_COMMAND_SUBMIT) || asks(call, CL_PROFILING_COMMAND_QUEUED));
  ANSWER(cl_ulong) = 0;
}
