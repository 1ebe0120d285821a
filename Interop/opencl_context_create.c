// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Making contexts, and their end.
#include "opencl_program.h"

#include <semaphore.h>

CASE(context_keeps_properties, RULE(context_creation),
     "A context reports the device and the properties that it was given, or none") {
  cl_device_id device = the_device();
  const cl_context_properties given[] = {CL_CONTEXT_PLATFORM, (intptr_t)the_platform(), 0};
  void *copy = memcpy(t_scratch(sizeof given), given, sizeof given);
  cl_context context = own_context(MAKE(clCreateContext, copy, 1, &device, NULL, NULL));
  EXPECT_EQ(ANSWER(cl_uint, CONTEXT, context, CL_CONTEXT_NUM_DEVICES), 1);
  EXPECT(ANSWER(cl_device_id, CONTEXT, context, CL_CONTEXT_DEVICES) == device);
  ASSERT(EXPECT_EQ(answer_size(CONTEXT, context, CL_CONTEXT_PROPERTIES), sizeof given));
  EXPECT(memcmp(answer(CONTEXT, context, CL_CONTEXT_PROPERTIES), given, sizeof given) == 0);
  EXPECT_EQ(answer_size(CONTEXT, new_context(), CL_CONTEXT_PROPERTIES), 0);
}

CASE(context_from_type, RULE(context_creation), "A context made from a type has devices of it") {
  const cl_context_properties given[] = {CL_CONTEXT_PLATFORM, (intptr_t)the_platform(), 0};
  cl_device_type type = ANSWER(cl_device_type, DEVICE, the_device(), CL_DEVICE_TYPE);
  cl_context context = own_context(MAKE(clCreateContextFromType, given, type, NULL, NULL));
  cl_uint count = ANSWER(cl_uint, CONTEXT, context, CL_CONTEXT_NUM_DEVICES);
  const cl_device_id *devices = answer(CONTEXT, context, CL_CONTEXT_DEVICES);
  EXPECT_GE(count, 1);
  for (cl_uint i = 0; i < count; ++i)
    EXPECT(ANSWER(cl_device_type, DEVICE, devices[i], CL_DEVICE_TYPE) & type);
}

CASE(invalid_contexts, RULE(context_creation), "Each invalid request has its own error") {
  cl_device_id device = the_device();
  const intptr_t platform = (intptr_t)the_platform();
  const cl_context_properties twice[] = {CL_CONTEXT_PLATFORM, platform, CL_CONTEXT_PLATFORM,
                                         platform, 0};
  const cl_context_properties unknown[] = {CL_CONTEXT_PLATFORM, platform, 0x0fff, 1, 0};
  // With no platform named, CL_INVALID_PLATFORM would be a right answer too.
  const cl_context_properties valid[] = {CL_CONTEXT_PLATFORM, platform, 0};
  t_row("a repeated property");
  EXPECT_NOT_MADE(CL_INVALID_PROPERTY, clCreateContext, twice, 1, &device, NULL, NULL);
  t_row("an unknown property");
  EXPECT_NOT_MADE(CL_INVALID_PROPERTY, clCreateContext, unknown, 1, &device, NULL, NULL);
  t_row("no devices");
  EXPECT_NOT_MADE(CL_INVALID_VALUE, clCreateContext, valid, 0, &device, NULL, NULL);
  t_row("data for no callback");
  EXPECT_NOT_MADE(CL_INVALID_VALUE, clCreateContext, valid, 1, &device, NULL, &device);
}

typedef struct ending {
  sem_t *done;
  int *calls, place;
} ending;

static void CL_CALLBACK note_ending(cl_context context, void *data) {
  (void)context;
  ending *mine = data;
  mine->place = ++*mine->calls;
  sem_post(mine->done);
}

CASE(destructors_run_last_first, RULE(context_destructor),
     "A context's destructors run in reverse order, once its last object is released") {
  require_version(30);
  sem_t *done = T_SCRATCH(sem_t, 1);
  int *calls = T_SCRATCH(int, 1);
  ending *endings = T_SCRATCH(ending, 3);
  sem_init(done, 0, 0);
  t_scope scope = t_scope_begin();
  cl_context context = new_context();
  for (int i = 0; i < 3; ++i) {
    endings[i] = (ending){done, calls, 0};
    CL_OK(CL->clSetContextDestructorCallback(context, note_ending, &endings[i]));
  }
  cl_mem buffer = MAKE(clCreateBuffer, context, CL_MEM_READ_WRITE, 64, NULL);
  t_scope_end(scope);
  EXPECT_EQ(*calls, 0);
  release_buffer(buffer);
  for (int ended = 0; ended < 3;)
    ended += sem_wait(done) == 0;
  for (int i = 0; i < 3; ++i)
    EXPECT_EQ(endings[i].place, 3 - i);
}
