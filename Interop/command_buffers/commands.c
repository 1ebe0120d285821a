// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// What a recorded command does: the same as when it is enqueued, with the arguments that it had.
#include "../opencl_enqueue.h"
#include "recording.h"

enum { TEXELS = 4 * 4 * 4, ALL = 2 * REQUEST_BYTES + TEXELS };

// Gives the request's sources a pattern, and its targets the next one.
static void reset(cl_command_queue queue, const request *r, unsigned seed) {
  for (unsigned target = 0; target < 2; ++target) {
    t_pattern(r->host, REQUEST_BYTES, seed + target, 0);
    CL_OK(CL->clEnqueueWriteBuffer(queue, target ? r->to : r->from, CL_TRUE, 0, REQUEST_BYTES,
                                   r->host, UNORDERED));
    if (r->to_image)
      CL_OK(CL->clEnqueueWriteImage(queue, target ? r->to_image : r->from_image, CL_TRUE,
                                    XYZ(0, 0, 0), XYZ(4, 4, 1), 0, 0, r->host, UNORDERED));
    if (r->target)
      CL_OK(CL->clEnqueueSVMMemcpy(queue, CL_TRUE, target ? r->target : r->source, r->host,
                                   REQUEST_BYTES, UNORDERED));
    CL_OK(CL->clFinish(queue));
  }
}

static uint8_t *targets(cl_command_queue queue, const request *r) {
  uint8_t *all = t_scratch(ALL);
  CL_OK(CL->clEnqueueReadBuffer(queue, r->to, CL_FALSE, 0, REQUEST_BYTES, all, UNORDERED));
  if (r->target)
    CL_OK(CL->clEnqueueSVMMemcpy(queue, CL_FALSE, all + REQUEST_BYTES, r->target, REQUEST_BYTES,
                                 UNORDERED));
  if (r->to_image)
    CL_OK(CL->clEnqueueReadImage(queue, r->to_image, CL_FALSE, XYZ(0, 0, 0), XYZ(4, 4, 1), 0, 0,
                                 all + 2 * REQUEST_BYTES, UNORDERED));
  CL_OK(CL->clFinish(queue));
  return all;
}

// What a request points to. The caller may overwrite it once the command is recorded.
typedef struct lent {
  size_t from[3], to[3];
  cl_uint pattern[4];
} lent;

static request placed(request r, lent *parts) {
  *parts = (lent){{1, 2, 0}, {2, 1, 0}, {11, 22, 33, 44}};
  r.from_offset = 12, r.to_offset = 32, r.pattern_size = 8, r.to_row = 16, r.to_slice = 64;
  r.from_origin = parts->from, r.to_origin = parts->to, r.pattern = parts->pattern;
  return r;
}

CASE(like_enqueued, RULE(opencl_command_buffer),
     "A recorded command does nothing until it is replayed, and then each time what the enqueued "
     "one does") {
  cl_command_queue queue = recording_queue(the_context(), 0);
  FOR_EACH_REQUEST(kind, recordable() & ~BARRIER) {
    ROW("%s", request_name(kind));
    lent *parts = T_SCRATCH(lent, 2);
    request valid = valid_request(kind);
    valid.kind = kind;
    request recorded = placed(valid, &parts[0]), enqueued = placed(valid, &parts[1]);
    void *buffer = new_recording(queue, 0);
    reset(queue, &valid, 1);
    const uint8_t *before = targets(queue, &valid);
    CL_OK(record((place){.buffer = buffer}, &recorded));
    parts[0] = (lent){0};
    CL_OK(finalize(buffer));
    EXPECT_ARRAY(t_plain(targets(queue, &valid), ALL), uint8_t, before);
    for (unsigned seed = 1; seed <= 3; seed += 2) {
      reset(queue, &valid, seed);
      CL_OK(enqueue(queue, &enqueued, NULL));
      const uint8_t *expected = targets(queue, &valid);
      ASSERT(memcmp(expected, before, ALL) != 0);
      reset(queue, &valid, seed);
      replay(queue, buffer);
      EXPECT_ARRAY(t_plain(targets(queue, &valid), ALL), uint8_t, expected);
    }
  }
}

CASE(arguments_are_captured, RULE(opencl_command_buffer),
     "A recorded launch keeps the arguments that its kernel had then") {
  counter made = new_counter();
  cl_command_queue queue = recording_queue(the_context(), 0);
  void *buffer = new_recording(queue, 0);
  record_digit((place){.buffer = buffer}, &made, 6);
  record_digit((place){.buffer = buffer}, &made, 7);
  CL_OK(finalize(buffer));
  SET(made.launch.kernel, 1, cl_uint, 8);
  replay(queue, buffer);
  EXPECT_NUMBER(made, 67);
}

CASE(range_is_captured, RULE(opencl_command_buffer),
     "A recorded launch keeps its range and offset") {
  counter made = new_counter();
  cl_command_queue queue = recording_queue(the_context(), 0);
  void *buffer = new_recording(queue, 0);
  size_t *range = memcpy(T_SCRATCH(size_t, 2), (size_t[]){1, 2}, 2 * sizeof(size_t));
  made.launch.offset = &range[0], made.launch.global = &range[1];
  record_digit((place){.buffer = buffer}, &made, 5);
  range[0] = 0, range[1] = 4;
  CL_OK(finalize(buffer));
  replay(queue, buffer);
  replay(queue, buffer);
  EXPECT_ARRAY(made.number, cl_uint, ((cl_uint[]){0, 55, 55, 0}));
}

// Before 0.9.3, releasing an object made the buffers that used it invalid.
CASE(objects_are_held, RULE(opencl_command_buffer),
     "A command buffer works after the kernel and the memory of its commands are released") {
  revision_of("cl_khr_command_buffer", 3, 7);
  cl_command_queue queue = recording_queue(the_context(), 0);
  request r = valid_request(COPY_BUFFER);
  void *buffer = new_recording(queue, 0);
  t_scope scope = t_scope_begin();
  r.from = own_buffer(
      MAKE(clCreateBuffer, the_context(), CL_MEM_COPY_HOST_PTR, 16, (int[]){1, 2, 3, 4}));
  r.kernel = kernel_with_output(built(program_from(TINY_SOURCE), NULL), r.to);
  for (int i = 0; i < 2; ++i) {
    r.kind = i ? LAUNCH : COPY_BUFFER;
    CL_OK(record((place){.buffer = buffer}, &r));
  }
  CL_OK(finalize(buffer));
  t_scope_end(scope);
  replay(queue, buffer);
  EXPECT_ARRAY(t_plain(targets(queue, &r), 16), int, ((int[]){42, 2, 3, 4}));
}
