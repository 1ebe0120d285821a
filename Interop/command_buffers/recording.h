// cl_khr_command_buffer, in its revisions 0.9.0 to 0.9.7. Their calls take different arguments, and
// a system's headers describe one revision or none, so nothing here comes from those.
#ifndef SYCLIT_INTEROP_COMMAND_BUFFERS_RECORDING_H
#define SYCLIT_INTEROP_COMMAND_BUFFERS_RECORDING_H

#include "../opencl_answers.h"
#include "../opencl_requests.h"

// clang-format off
enum {
  BUFFER_FLAGS = 0x1293, BUFFER_QUEUES, BUFFER_NUM_QUEUES, BUFFER_REFERENCE_COUNT, BUFFER_STATE,
  BUFFER_PROPERTIES_ARRAY, BUFFER_CONTEXT, DEVICE_SUPPORTED_QUEUE_PROPERTIES,
  COMMAND_COMMAND_BUFFER = 0x12A8, DEVICE_CAPABILITIES, DEVICE_REQUIRED_QUEUE_PROPERTIES,
  INVALID_COMMAND_BUFFER = -1138, INVALID_SYNC_POINTS = -1139, INCOMPATIBLE_QUEUE = -1140,
  RECORDING = 0, EXECUTABLE = 1, PENDING = 2,
  SIMULTANEOUS_USE = 1, CAN_USE_SIMULTANEOUSLY = 4, CAN_RECORD_OUT_OF_ORDER = 8,
  RECORDED_IMAGES = FILL_IMAGE | COPY_IMAGE | BUFFER_TO_IMAGE | IMAGE_TO_BUFFER,
  RECORDED_BUFFERS = COPY_BUFFER | COPY_BUFFER_RECT | FILL_BUFFER,
};
// clang-format on

// The last number of an extension's version 0.9.N. Skips unless that lies between these two.
static inline unsigned revision_of(const char *extension, unsigned first, unsigned last) {
  require_extension(extension);
  require_version(30);
  const cl_name_version *all = answer(DEVICE, the_device(), CL_DEVICE_EXTENSIONS_WITH_VERSION);
  size_t size = answer_size(DEVICE, the_device(), CL_DEVICE_EXTENSIONS_WITH_VERSION);
  for (size_t i = 0; i < size / sizeof *all; ++i)
    if (strcmp(all[i].name, extension) == 0 && all[i].version >= CL_MAKE_VERSION(0, 9, first) &&
        all[i].version <= CL_MAKE_VERSION(0, 9, last))
      return CL_VERSION_PATCH(all[i].version);
  t_skip("needs a revision of %s from 0.9.%u to 0.9.%u", extension, first, last);
}
static inline unsigned revision(void) { return revision_of("cl_khr_command_buffer", 0, 7); }

#define ENTRY(result, name, ...) ((result(CL_API_CALL *)(__VA_ARGS__))extension_call(#name))

static inline cl_int release_recording(void *buffer) {
  return ENTRY(cl_int, clReleaseCommandBufferKHR, void *)(buffer);
}
static inline void drop_recording(void *buffer) { CL_OK(release_recording(buffer)); }
static inline void *own_recording(void *buffer) {
  if (buffer)
    t_defer(drop_recording, buffer);
  return buffer;
}

// Leaves its code in stored_code().
static inline void *create_recording(cl_uint count, const cl_command_queue *queues,
                                     const cl_properties *list) {
  revision();
  *stored_code() = 1;
  return ENTRY(void *, clCreateCommandBufferKHR, cl_uint, const cl_command_queue *,
               const cl_properties *, cl_int *)(count, queues, list, stored_code());
}

// With these properties, and those that the device requires of a recording's queue.
static inline cl_command_queue recording_queue(cl_context context, cl_bitfield bits) {
  cl_bitfield has = revision() >= 6 ? device_number(DEVICE_SUPPORTED_QUEUE_PROPERTIES)
                    : device_number(DEVICE_CAPABILITIES) & CAN_RECORD_OUT_OF_ORDER ? 3
                                                                                   : 2;
  if (bits & ~has)
    t_skip("the device records to no such queue");
  return queue_in(context, the_device(), bits | device_number(DEVICE_REQUIRED_QUEUE_PROPERTIES));
}

static inline void *new_recording(cl_command_queue queue, cl_bitfield flags) {
  if (flags & SIMULTANEOUS_USE && !(device_number(DEVICE_CAPABILITIES) & CAN_USE_SIMULTANEOUSLY))
    t_skip("the device has no simultaneous use");
  const cl_properties list[] = {BUFFER_FLAGS, flags, 0};
  return own_recording(
      check_made("clCreateCommandBufferKHR", create_recording(1, &queue, flags ? list : NULL)));
}

static inline cl_int finalize(void *buffer) {
  return ENTRY(cl_int, clFinalizeCommandBufferKHR, void *)(buffer);
}

static inline cl_int submit(cl_uint count, cl_command_queue *queues, void *buffer, cl_uint waits,
                            const cl_event *wait_list, cl_event *event) {
  return ENTRY(cl_int, clEnqueueCommandBufferKHR, cl_uint, cl_command_queue *, void *, cl_uint,
               const cl_event *, cl_event *)(count, queues, buffer, waits, wait_list, event);
}

static inline cl_int of_recording(const about *it, cl_uint name, size_t room, void *value,
                                  size_t *size) {
  return ENTRY(cl_int, clGetCommandBufferInfoKHR, void *, cl_uint, size_t, void *,
               size_t *)(it->object, name, room, value, size);
}

static inline cl_uint state_of(void *buffer) {
  cl_uint state = PENDING;
  CL_OK(of_recording(&(about){.object = buffer}, BUFFER_STATE, sizeof state, &state, NULL));
  return state;
}

// A driver may leave the pending state only some time after the wait for it has ended. One case
// judges that, and the others allow for it.
static inline void await_executable(void *buffer) {
  for (int waited = 0; waited < 10000 && state_of(buffer) == PENDING; ++waited)
    t_sleep_ms(1);
}

static inline void replay(cl_command_queue queue, void *buffer) {
  CL_OK(submit(0, NULL, buffer, UNORDERED));
  CL_OK(CL->clFinish(queue));
  await_executable(buffer);
}

// What every recording call takes beside its command.
typedef struct place {
  void *buffer;
  cl_command_queue queue;
  const cl_properties *properties;
  cl_uint waits;
  const cl_uint *wait_list;
  cl_uint *sync_point;
  void **handle;
} place;

// `types` and `arguments` stand in brackets, and end with a comma.
#define BARE(...) __VA_ARGS__
#define RECORD(name, types, arguments)                                                             \
  (revision() >= 5 || r->kind == LAUNCH                                                            \
       ? ENTRY(cl_int, name, void *, cl_command_queue, const cl_properties *, BARE types cl_uint,  \
               const cl_uint *, cl_uint *,                                                         \
               void **)(at.buffer, at.queue, at.properties, BARE arguments at.waits, at.wait_list, \
                        at.sync_point, at.handle)                                                  \
       : ENTRY(cl_int, name, void *, cl_command_queue, BARE types cl_uint, const cl_uint *,        \
               cl_uint *, void **)(at.buffer, at.queue, BARE arguments at.waits, at.wait_list,     \
                                   at.sync_point, at.handle))

static inline cl_int record(place at, const request *r) {
  typedef const size_t *xyz;
  switch (r->kind) {
  case COPY_BUFFER:
    return RECORD(clCommandCopyBufferKHR, (cl_mem, cl_mem, size_t, size_t, size_t, ),
                  (r->from, r->to, r->from_offset, r->to_offset, r->size, ));
  case COPY_BUFFER_RECT:
    return RECORD(clCommandCopyBufferRectKHR,
                  (cl_mem, cl_mem, xyz, xyz, xyz, size_t, size_t, size_t, size_t, ),
                  (r->from, r->to, r->from_origin, r->to_origin, r->region, r->from_row,
                   r->from_slice, r->to_row, r->to_slice, ));
  case FILL_BUFFER:
    return RECORD(clCommandFillBufferKHR, (cl_mem, const void *, size_t, size_t, size_t, ),
                  (r->to, r->pattern, r->pattern_size, r->to_offset, r->size, ));
  case FILL_IMAGE:
    return RECORD(clCommandFillImageKHR, (cl_mem, const void *, xyz, xyz, ),
                  (r->to_image, r->pattern, r->to_origin, r->region, ));
  case COPY_IMAGE:
    return RECORD(clCommandCopyImageKHR, (cl_mem, cl_mem, xyz, xyz, xyz, ),
                  (r->from_image, r->to_image, r->from_origin, r->to_origin, r->region, ));
  case BUFFER_TO_IMAGE:
    return RECORD(clCommandCopyBufferToImageKHR, (cl_mem, cl_mem, size_t, xyz, xyz, ),
                  (r->from, r->to_image, r->from_offset, r->to_origin, r->region, ));
  case IMAGE_TO_BUFFER:
    return RECORD(clCommandCopyImageToBufferKHR, (cl_mem, cl_mem, xyz, xyz, size_t, ),
                  (r->from_image, r->to, r->from_origin, r->region, r->to_offset, ));
  case SVM_COPY:
    return RECORD(clCommandSVMMemcpyKHR, (void *, const void *, size_t, ),
                  (r->target, r->source, r->size, ));
  case SVM_FILL:
    return RECORD(clCommandSVMMemFillKHR, (void *, const void *, size_t, size_t, ),
                  (r->target, r->pattern, r->pattern_size, r->size, ));
  case BARRIER:
    return RECORD(clCommandBarrierWithWaitListKHR, (), ());
  default:
    return RECORD(clCommandNDRangeKernelKHR, (cl_kernel, cl_uint, xyz, xyz, xyz, ),
                  (r->kernel, r->dims, r->offset, r->global, r->local, ));
  }
}

// The kinds of request that this device can record.
static inline unsigned recordable(void) {
  return RECORDED_BUFFERS | LAUNCH | BARRIER |
         (OF_DEVICE(cl_bool, IMAGE_SUPPORT) ? RECORDED_IMAGES : 0) |
         (revision() >= 4 && device_number(CL_DEVICE_SVM_CAPABILITIES) ? SVM_COPY | SVM_FILL : 0);
}
#define FOR_EACH_REQUEST(kind, kinds)                                                              \
  for (unsigned kind = 1, of_##kind = (kinds); kind <= of_##kind; kind *= 2)                       \
    if (kind & of_##kind)

// A launch of one item that appends a digit to a number, so that the number shows what ran, and in
// which order.
typedef struct counter {
  t_mem number;
  request launch;
} counter;

static inline counter new_counter(void) {
  static const size_t ones[] = {1, 1, 1};
  const char *source = "kernel void append(global uint *x, uint digit) {\n"
                       "  x[get_global_id(0)] = 10 * x[get_global_id(0)] + digit;\n"
                       "}\n";
  revision();
  cl_kernel kernel = kernel_of(built(program_from(source), NULL), "append");
  t_mem number = bind_buffer(kernel, 0, 4 * sizeof(cl_uint));
  t_write(number, (cl_uint[4]){0});
  return (counter){number,
                   {.kind = LAUNCH, .kernel = kernel, .dims = 1, .global = ones, .local = ones}};
}

// Gives the command's sync point.
static inline cl_uint record_digit(place at, const counter *in, cl_uint digit) {
  cl_uint point = 0;
  at.sync_point = &point;
  SET(in->launch.kernel, 1, cl_uint, digit);
  CL_OK(record(at, &in->launch));
  return point;
}

#define EXPECT_NUMBER(counter, expected)                                                           \
  EXPECT_EQ(t_element((counter).number, cl_uint, 0), expected)

#endif
