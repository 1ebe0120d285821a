// The OpenCL layer, over a driver that is a few lines of this file.
#include "hooks/opencl/call.h"
#include "require.h"

#include <string.h>

static char objects[8];
static int objects_made;
static bool saw_null_code;
static opencl_mem_callback destructor;

// NOLINTBEGIN(readability-named-parameter,misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"
static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *code) {
  if (code)
    *code = size ? CL_SUCCESS : CL_INVALID_BUFFER_SIZE;
  saw_null_code = !code;
  return size ? (cl_mem)&objects[objects_made++] : NULL;
}
static cl_mem create_sub_buffer(cl_mem mem, cl_mem_flags flags, cl_uint type, const void *info,
                                cl_int *code) {
  return (cl_mem)&objects[objects_made++];
}
static cl_int set_destructor(cl_mem mem, opencl_mem_callback callback, void *data) {
  destructor = callback;
  return CL_SUCCESS;
}
static cl_int release(cl_mem mem) { return CL_SUCCESS; }
static cl_int finish(cl_command_queue queue) {
  return hooks_a_thread_waits() ? CL_SUCCESS : CL_INVALID_OPERATION;
}
static void *svm_alloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  return &objects[objects_made++];
}
static cl_int enqueue_free(cl_command_queue queue, cl_uint count, void **pointers,
                           opencl_free_callback callback, void *data, cl_uint waits,
                           const cl_event *list, cl_event *event) {
  return queue ? CL_SUCCESS : CL_INVALID_COMMAND_QUEUE;
}
static cl_int device_info(cl_device_id device, cl_uint param, size_t room, void *answer,
                          size_t *size) {
  memset(answer, 0, room);
  return CL_SUCCESS;
}
static void *first_usm(cl_context context, const cl_properties *properties, size_t size,
                       cl_uint alignment, cl_int *code) {
  return &objects[6];
}
static void *second_usm(cl_context context, const cl_properties *properties, size_t size,
                        cl_uint alignment, cl_int *code) {
  return &objects[7];
}
static void *look_up(cl_platform_id platform, const char *name) {
  return platform ? (void *)second_usm : (void *)first_usm;
}
// NOLINTEND(readability-named-parameter,misc-unused-parameters)

static const cl_icd_dispatch *cl;

static void buffers_count_until_destroyed(void) {
  cl_int code = CL_SUCCESS;
  cl->clCreateBuffer(NULL, 0, 0, NULL, &code);
  REQUIRE(code == CL_INVALID_BUFFER_SIZE && hooks_read().allocations == 0);
  cl_mem mem = cl->clCreateBuffer(NULL, CL_MEM_READ_WRITE, 48, NULL, NULL);
  REQUIRE(saw_null_code);
  cl->clCreateSubBuffer(mem, 0, CL_BUFFER_CREATE_TYPE_REGION, NULL, NULL);
  cl->clReleaseMemObject(mem);
  REQUIRE(hooks_read().allocations == 1 && hooks_read().bytes == 48 && hooks_read().frees == 0);
  destructor(mem, NULL);
  REQUIRE(hooks_read().freed_bytes == 48);

  char text[1000];
  hooks_history_describe(text, sizeof text);
  REQUIRE(strstr(text, "clCreateBuffer flags=0x0 size=0 -> CL_INVALID_BUFFER_SIZE\n"
                       "clCreateBuffer flags=0x1 size=48 -> CL_SUCCESS (gives memory "));
}

static void enqueued_frees_count_if_accepted(void) {
  void *pointers[] = {cl->clSVMAlloc(NULL, 0, 1, 0), cl->clSVMAlloc(NULL, 0, 2, 0)};
  uint64_t before = hooks_read().freed_bytes;
  cl->clEnqueueSVMFree(NULL, 2, pointers, NULL, NULL, 0, NULL, NULL);
  REQUIRE(hooks_read().freed_bytes == before);
  cl->clEnqueueSVMFree((cl_command_queue)objects, 2, pointers, NULL, NULL, 0, NULL, NULL);
  REQUIRE(hooks_read().freed_bytes == before + 3);
}

static void extensions_count_and_keep_their_platform(void) {
  const char *name = "clHostMemAllocINTEL";
  clHostMemAllocINTEL_fn first = cl->clGetExtensionFunctionAddressForPlatform(NULL, name);
  clHostMemAllocINTEL_fn second =
      cl->clGetExtensionFunctionAddressForPlatform((cl_platform_id)objects, name);
  uint64_t before = hooks_read().bytes;
  void *made[] = {first(NULL, NULL, 10, 0, NULL), second(NULL, NULL, 20, 0, NULL)};
  REQUIRE(made[0] == &objects[6] && made[1] == &objects[7] && hooks_read().bytes == before + 30);

  cl_int code = CL_SUCCESS;
  hooks_fail_allocations(1, false);
  void *refused = first(NULL, NULL, 10, 0, &code);
  REQUIRE(!refused && code == CL_OUT_OF_RESOURCES);
}

static void limits_are_presented(void) {
  size_t sizes[3];
  hooks_present_item_sizes((size_t[]){4, 5, 6});
  cl->clGetDeviceInfo(NULL, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sizes, sizes, NULL);
  REQUIRE(sizes[0] == 4 && sizes[2] == 6);
  hooks_present_item_sizes(NULL);
  cl->clGetDeviceInfo(NULL, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sizes, sizes, NULL);
  REQUIRE(sizes[0] == 0);
}

static void a_wait_shows_while_it_lasts(void) {
  REQUIRE(!hooks_a_thread_waits());
  REQUIRE(cl->clFinish(NULL) == CL_SUCCESS);
  REQUIRE(!hooks_a_thread_waits());
}

int main(void) {
  static const cl_icd_dispatch driver = {
      .clCreateBuffer = create_buffer,
      .clCreateSubBuffer = create_sub_buffer,
      .clSetMemObjectDestructorCallback = set_destructor,
      .clReleaseMemObject = release,
      .clFinish = finish,
      .clSVMAlloc = svm_alloc,
      .clEnqueueSVMFree = enqueue_free,
      .clGetDeviceInfo = device_info,
      .clGetExtensionFunctionAddressForPlatform = look_up,
  };
  cl_uint entries = 0;
  hooks_history_share();
  clInitLayer(sizeof driver / sizeof(void *), &driver, &entries, &cl);
  buffers_count_until_destroyed();
  enqueued_frees_count_if_accepted();
  extensions_count_and_keep_their_platform();
  limits_are_presented();
  a_wait_shows_while_it_lasts();
  return 0;
}
