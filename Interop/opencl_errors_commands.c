// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Each invalid command of opencl_requests.h, enqueued.
#include "opencl_enqueue.h"

static cl_uint references(cl_mem buffer) {
  return buffer ? ANSWER(cl_uint, MEMORY, buffer, CL_MEM_REFERENCE_COUNT) : 0;
}

// A command that is wrongly accepted is left to finish, and may have done anything.
static void judge(const request *r, const cl_int *codes, size_t count) {
  cl_command_queue queue = in_order_queue();
  cl_uint before = references(r->from) + references(r->to);
  cl_event event = NULL;
  cl_int code = enqueue(queue, r, &event);
  check_among("the call", code, codes, count);
  if (code == CL_SUCCESS) {
    own_event(event);
  } else {
    t_check(event == NULL, "a refused command has an event");
    t_check(references(r->from) + references(r->to) <= before, "a refused command holds a buffer");
  }
  t_check_opencl("finishing the queue", CL->clFinish(queue), CL_SUCCESS);
}

CASE(transfers, RULE(opencl_transfer_errors),
     "Each invalid read, write, copy, fill, map or migration gives its code and no event") {
  each_invalid_request(READ | WRITE | COPY_BUFFER | FILL_BUFFER | MAP | MIGRATE, judge);
}

CASE(strided, RULE(opencl_transfer_errors),
     "Each invalid strided transfer gives its code and no event") {
  each_invalid_request(RECTS, judge);
}

CASE(svm, RULE(opencl_svm_commands), "Each invalid SVM command gives its code and no event") {
  each_invalid_request(SVM_COPY | SVM_FILL | SVM_MAP | SVM_MIGRATE, judge);
}

CASE(usm, RULE(opencl_usm_calls), "Each invalid USM copy or fill gives its code and no event") {
  each_invalid_request(USM_COPY | USM_FILL, judge);
}

CASE(launches, RULE(launch_errors), "Each invalid launch gives its code and no event") {
  each_invalid_request(LAUNCH, judge);
}

static void expect_empty_command(request r) {
  cl_command_queue queue = in_order_queue();
  cl_event event = NULL;
  if (!EXPECT_CL(CL_SUCCESS, enqueue(queue, &r, &event)) || !EXPECT(own_event(event) != NULL))
    return;
  CL_OK(CL->clWaitForEvents(1, &event));
  CL_OK(CL->clEnqueueReadBuffer(queue, r.to, CL_TRUE, 0, REQUEST_BYTES, r.host, UNORDERED));
  EXPECT_PATTERN(t_plain(r.host, REQUEST_BYTES), 2, 0);
}

CASE(empty_launches, RULE(work_dimensions), "A launch with no items completes and does nothing") {
  require_version(21);
  request r = valid_request(LAUNCH);
  r.kind = LAUNCH, r.dims = 3;
  const size_t *ranges[] = {NULL, XYZ(0, 4, 4), XYZ(4, 0, 4), XYZ(4, 4, 0), XYZ(0, 0, 0)};
  const size_t *group = XYZ(2, 2, 1);
  for (size_t i = 0; i < 2 * T_COUNT(ranges); ++i) {
    ROW("range %zu, %s a group size", i / 2, i % 2 ? "with" : "without");
    r.global = ranges[i / 2], r.local = i % 2 ? group : NULL;
    expect_empty_command(r);
  }
}

CASE(empty_transfers, RULE(opencl_empty_transfers),
     "A transfer of no bytes completes and does nothing") {
  require_version(21);
  unsigned kinds = READ | WRITE | COPY_BUFFER | FILL_BUFFER;
  kinds |= device_number(CL_DEVICE_SVM_CAPABILITIES) ? SVM_COPY | SVM_FILL : 0;
  request r = valid_request(kinds);
  r.size = 0;
  for (r.kind = 1; r.kind <= kinds; r.kind *= 2)
    if (r.kind & kinds)
      IN_ROW ("%s", request_name(r.kind))
        expect_empty_command(r);
}
