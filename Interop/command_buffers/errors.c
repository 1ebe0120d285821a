// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Each invalid command of opencl_requests.h recorded, and each valid one recorded in a wrong place.
#include "recording.h"

// What is wrongly accepted is never run.
static void judge(const request *r, const cl_int *codes, size_t count) {
  void *buffer = new_recording(recording_queue(the_context(), 0), 0);
  check_among("the call", record((place){.buffer = buffer}, r), codes, count);
}

static void expect_requests_refused(unsigned kinds) {
  if (!(recordable() & kinds))
    t_skip("the device cannot record these commands");
  each_invalid_request(kinds, judge);
}

CASE(buffers, RULE(opencl_command_buffer), "Recording an invalid copy or fill gives its code") {
  expect_requests_refused(RECORDED_BUFFERS);
}

CASE(images, RULE(opencl_command_buffer), "Recording an invalid image command gives its code") {
  expect_requests_refused(RECORDED_IMAGES);
}

CASE(svm, RULE(opencl_command_buffer), "Recording an invalid SVM command gives its code") {
  expect_requests_refused(SVM_COPY | SVM_FILL);
}

CASE(launches, RULE(opencl_command_buffer), "Recording an invalid launch gives its code") {
  expect_requests_refused(LAUNCH);
}

// The last arguments change the place `at`.
#define MISPLACED(condition, codes, ...)                                                           \
  IN_ROW ("%s: %s", request_name(kind), condition) {                                               \
    place at = {.buffer = new_recording(queue, 0)};                                                \
    __VA_ARGS__;                                                                                   \
    EXPECT_CL_AMONG(record(at, &r), codes);                                                        \
  }

CASE(places, RULE(opencl_command_buffer),
     "Each recording call refuses a wrong buffer, queue, property, handle or list of sync points") {
  cl_command_queue queue = recording_queue(the_context(), 0),
                   other = recording_queue(the_context(), 0);
  const cl_uint unknown = 1000, zero = 0; // An empty buffer has no sync point at all.
  const cl_properties wrong[] = {NO_SUCH_NAME, 1, 0};
  void *handle = NULL;
  FOR_EACH_REQUEST(kind, recordable()) {
    request r = valid_request(kind);
    r.kind = kind;
    MISPLACED("no buffer", INVALID_COMMAND_BUFFER, at.buffer = NULL)
    MISPLACED("a finalized buffer", CL_INVALID_OPERATION, CL_OK(finalize(at.buffer)))
    MISPLACED("another queue", CL_INVALID_COMMAND_QUEUE, at.queue = other)
    MISPLACED("no sync points", INVALID_SYNC_POINTS, at.waits = 1)
    MISPLACED("no count of sync points", INVALID_SYNC_POINTS, at.wait_list = &unknown)
    MISPLACED("an unknown sync point", INVALID_SYNC_POINTS, at.waits = 1, at.wait_list = &unknown)
    MISPLACED("a sync point of zero", INVALID_SYNC_POINTS, at.waits = 1, at.wait_list = &zero)
    if (kind != LAUNCH || !has_extension("cl_khr_command_buffer_mutable_dispatch"))
      MISPLACED("a handle", CL_INVALID_VALUE, at.handle = &handle)
    if (kind == LAUNCH || revision() >= 5)
      MISPLACED("an unknown property", CL_INVALID_VALUE, at.properties = wrong)
  }
}
