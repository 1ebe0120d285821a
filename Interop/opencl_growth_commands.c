// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} env GLIBC_TUNABLES=glibc.malloc.tcache_count=0 %t.out
//
// Each of OpenCL's enqueue calls leaves nothing behind, whether it is accepted or refused.
#include "opencl_query.h"

#include <syclit/growth.h>

CASE(with_callbacks, RULE(no_growth),
     "A command with a wait list and a callback leaves nothing behind") {
  t_queue queue = t_queue_new();
  FOR_EACH_CL_ROW (command, t_cl_commands(true))
    REPEAT_WITHOUT_GROWTH (T_MANY_ROUNDS) {
      cl_event user = t_cl_user_event(), done = NULL;
      CL_OK(CL->clSetUserEventStatus(user, CL_COMPLETE));
      t_cl_calls *calls = T_SCRATCH(t_cl_calls, 1);
      CL_OK(t_cl_enqueue(command, queue, (t_cl_order){1, &user, &done, CL_FALSE}));
      CL_OK(CL->clSetEventCallback(own_event(done), CL_COMPLETE, t_cl_note_call, calls));
      t_finish(queue);
      ASSERT(t_cl_await_call(calls) == 1);
    }
}

// The wait list is checked late, by when a driver may have begun to make the command.
CASE(refused, RULE(no_growth),
     "A command that is refused for its wait list leaves nothing behind") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  const t_cl_command *commands = t_cl_commands(true);
  cl_event foreign = own_event(MAKE(clCreateUserEvent, new_context()));
  CL_OK(CL->clSetUserEventStatus(foreign, CL_COMPLETE));
  FOR_EACH_CL_ROW (command, commands)
    REPEAT_WITHOUT_GROWTH (T_MANY_ROUNDS) {
      cl_event done = NULL;
      if (t_cl_enqueue(command, queue, (t_cl_order){1, &foreign, &done, CL_FALSE}) == CL_SUCCESS) {
        own_event(done);
        t_row_left_out("the driver accepts an event of another context");
        break;
      }
    }
}

static cl_mem new_image(void) {
  if (!ANSWER(cl_bool, DEVICE, the_device(), CL_DEVICE_IMAGE_SUPPORT))
    t_skip("the device has no images");
  const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 4};
  return own_buffer(MAKE(clCreateImage, the_context(), CL_MEM_READ_WRITE,
                         &(cl_image_format){CL_RGBA, CL_UNSIGNED_INT8}, &shape, NULL));
}

CASE(images, RULE(no_growth), "Images, samplers and commands on images leave nothing behind") {
  static const size_t origin[3], region[] = {4, 4, 1};
  static const cl_uint colour[4];
  cl_mem image = new_image(), other = new_image();
  cl_mem buffer = t_native_buffer(t_alloc(T_BUFFER, 64));
  void *host = t_scratch(64);
  cl_command_queue queue = in_order_queue();
#define REPEAT(call, ...)                                                                          \
  REPEAT_ROW (#call, T_MANY_ROUNDS)                                                                \
  CL_OK(CL->call(queue, __VA_ARGS__, 0, NULL, NULL))
  REPEAT(clEnqueueFillImage, image, colour, origin, region);
  REPEAT(clEnqueueWriteImage, image, CL_FALSE, origin, region, 0, 0, host);
  REPEAT(clEnqueueReadImage, image, CL_FALSE, origin, region, 0, 0, host);
  REPEAT(clEnqueueCopyImage, image, other, origin, origin, region);
  REPEAT(clEnqueueCopyImageToBuffer, image, buffer, origin, region, 0);
  REPEAT(clEnqueueCopyBufferToImage, buffer, image, 0, origin, region);
  REPEAT_ROW ("clEnqueueMapImage", T_MANY_ROUNDS) {
    void *mapped = MAKE(clEnqueueMapImage, queue, image, CL_TRUE, CL_MAP_READ, origin, region,
                        &(size_t){0}, NULL, 0, NULL, NULL);
    CL_OK(CL->clEnqueueUnmapMemObject(queue, image, mapped, 0, NULL, NULL));
  }
  REPEAT_ROW ("clCreateImage", T_MANY_ROUNDS)
    CL_OK(CL->clEnqueueFillImage(queue, new_image(), colour, origin, region, 0, NULL, NULL));
  REPEAT_ROW ("clCreateSampler", T_MANY_ROUNDS)
    CL_OK(CL->clReleaseSampler(
        MAKE(clCreateSampler, the_context(), CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)));
}
