// Command buffers that lose their order or their ranges. The hooks do not wrap this extension's
// calls, whose arguments differ between its revisions, so each fault gives the program a wrong
// entry point when it looks one up. The two that are used here are the same in every revision.
#include "faults.h"

typedef cl_int enqueue_call(cl_uint queue_count, cl_command_queue *queues, void *buffer,
                            cl_uint waits, const cl_event *wait_list, cl_event *event);
typedef cl_int launch_call(void *buffer, cl_command_queue queue, const cl_properties *properties,
                           cl_kernel kernel, cl_uint dims, const size_t *offset,
                           const size_t *global, const size_t *local, cl_uint waits,
                           const cl_uint *wait_list, cl_uint *sync_point, void **handle);

#define REPLACES(fault, sentence, entry)                                                           \
  AFTER_SUCCESS(fault, recording, sentence, ON(clGetExtensionFunctionAddressForPlatform)) {        \
    WHEN(call->made && call->name && strcmp(call->name, #entry) == 0);                             \
    real_##fault = call->made;                                                                     \
    call->made = wrong_##fault;                                                                    \
  }

// `change` alters the call's parameters.
#define WRONG_ENQUEUE(fault, sentence, change)                                                     \
  static enqueue_call *real_##fault;                                                               \
  static cl_int wrong_##fault(cl_uint queue_count, cl_command_queue *queues, void *buffer,         \
                              cl_uint waits, const cl_event *wait_list, cl_event *event) {         \
    change;                                                                                        \
    return real_##fault(queue_count, queues, buffer, waits, wait_list, event);                     \
  }                                                                                                \
  REPLACES(fault, sentence, clEnqueueCommandBufferKHR)
#define WRONG_LAUNCH(fault, sentence, change)                                                      \
  static launch_call *real_##fault;                                                                \
  static cl_int wrong_##fault(                                                                     \
      void *buffer, cl_command_queue queue, const cl_properties *properties, cl_kernel kernel,     \
      cl_uint dims, const size_t *offset, const size_t *global, const size_t *local,               \
      cl_uint waits, const cl_uint *wait_list, cl_uint *sync_point, void **handle) {               \
    change;                                                                                        \
    return real_##fault(buffer, queue, properties, kernel, dims, offset, global, local, waits,     \
                        wait_list, sync_point, handle);                                            \
  }                                                                                                \
  REPLACES(fault, sentence, clCommandNDRangeKernelKHR)

WRONG_ENQUEUE(replay_ignores_wait_list, "A command buffer does not wait for its events",
              if (waits && wait_list)(waits = 0, wait_list = NULL))
WRONG_ENQUEUE(replay_ignores_given_queue,
              "A command buffer runs in its own queue, not the one given",
              if (queue_count && queues)(queue_count = 0, queues = NULL))
WRONG_LAUNCH(recorded_offset_lost, "A recorded launch loses its offset", offset = NULL)
WRONG_LAUNCH(sync_points_ignored, "A recorded launch does not wait for its sync points",
             if (waits && wait_list)(waits = 0, wait_list = NULL))
