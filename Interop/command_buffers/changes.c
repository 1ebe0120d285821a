// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The layered extensions: changing a recorded launch, and copying a recording to another queue.
#include "recording.h"

// clang-format off
enum {
  MUTABLE = 2, INVALID_MUTABLE_COMMAND = -1141, DEVICE_MUTABLE_FIELDS = 0x12B0, UPDATABLE_FIELDS,
  FIELD_OFFSET = 1, FIELD_GLOBAL = 2, FIELD_ARGUMENTS = 8,
  COMMAND_QUEUE = 0x12A0, COMMAND_BUFFER, COMMAND_PROPERTIES, COMMAND_KERNEL, COMMAND_DIMENSIONS,
  COMMAND_OFFSET, COMMAND_GLOBAL, COMMAND_LOCAL, COMMAND_TYPE = 0x12AD,
  PLATFORM_CAPABILITIES = 0x0908, CAN_REMAP = 2,
};
// clang-format on

// As cl_mutable_dispatch_arg_khr and cl_mutable_dispatch_config_khr are since revision 0.9.2.
typedef struct argument {
  cl_uint index;
  size_t size;
  const void *value;
} argument;
typedef struct change {
  void *command;
  cl_uint count, svm_count, info_count, dims;
  const argument *arguments, *svm_arguments;
  const void *infos;
  const size_t *offset, *global, *local;
} change;

static cl_int update(void *buffer, cl_uint count, const change *changes) {
  const void *list[] = {changes, changes + 1};
  return ENTRY(cl_int, clUpdateMutableCommandsKHR, void *, cl_uint, const cl_uint *,
               const void **)(buffer, count, (cl_uint[]){0, 0}, list);
}

// A finalized recording of the digits 1 and 2, of which the second can change in these fields.
typedef struct changeable {
  counter made;
  cl_command_queue queue;
  void *buffer, *command;
} changeable;

static void require_changes(void) { revision_of("cl_khr_command_buffer_mutable_dispatch", 2, 3); }

static changeable new_changeable(cl_bitfield fields) {
  require_changes();
  if (fields & ~device_number(DEVICE_MUTABLE_FIELDS))
    t_skip("the device cannot change these fields");
  changeable it = {.made = new_counter(), recording_queue(the_context(), 0)};
  it.buffer = new_recording(it.queue, MUTABLE);
  record_digit((place){.buffer = it.buffer}, &it.made, 1);
  const cl_properties list[] = {UPDATABLE_FIELDS, fields, 0};
  record_digit((place){it.buffer, .properties = list, .handle = &it.command}, &it.made, 2);
  CL_OK(finalize(it.buffer));
  return it;
}

static void expect_replay(const changeable *it, const cl_uint *expected) {
  t_write(it->made.number, (cl_uint[4]){0});
  replay(it->queue, it->buffer);
  EXPECT_ARRAY(it->made.number, cl_uint, expected);
}
#define REPLAY_GIVES(it, ...) expect_replay(&(it), (cl_uint[4]){__VA_ARGS__})

CASE(updates, RULE(opencl_command_buffer_changes),
     "An update changes the fields that it names, of that command alone, for every later replay") {
  changeable it = new_changeable(FIELD_GLOBAL | FIELD_OFFSET);
  REPLAY_GIVES(it, 12);
  CL_OK(update(it.buffer, 1, &(change){it.command, .global = XYZ(2, 1, 1)}));
  REPLAY_GIVES(it, 12, 2);
  CL_OK(update(it.buffer, 1, &(change){it.command, .dims = 1, .offset = XYZ(2, 0, 0)}));
  REPLAY_GIVES(it, 1, 0, 2, 2);
  REPLAY_GIVES(it, 1, 0, 2, 2);
}

CASE(argument_updates, RULE(opencl_command_buffer_changes),
     "An update gives one launch another number or buffer, and leaves its other arguments") {
  t_mem other = t_array(T_BUFFER, cl_uint, 1);
  t_write(other, &(cl_uint){9});
  changeable it = new_changeable(FIELD_ARGUMENTS);
  const argument digit = {1, sizeof(cl_uint), &(cl_uint){5}};
  CL_OK(update(it.buffer, 1, &(change){it.command, .count = 1, .arguments = &digit}));
  REPLAY_GIVES(it, 15);
  const argument number = {0, sizeof(cl_mem), &(cl_mem){t_native_buffer(other)}};
  CL_OK(update(it.buffer, 1, &(change){it.command, .count = 1, .arguments = &number}));
  REPLAY_GIVES(it, 1);
  EXPECT_EACH(other, cl_uint, 95);
}

static cl_int of_command(const about *it, cl_uint name, size_t room, void *value, size_t *size) {
  return ENTRY(cl_int, clGetMutableCommandInfoKHR, void *, cl_uint, size_t, void *,
               size_t *)(it->object, name, room, value, size);
}

CASE(queries, RULE(opencl_command_buffer_changes),
     "A command answers each query as it was last updated") {
  changeable made = new_changeable(FIELD_GLOBAL);
  CL_OK(update(made.buffer, 1, &(change){made.command, .global = XYZ(3, 1, 1)}));
  about it = {.state = "a launch", .object = made.command, of_command};
  IS(it, COMMAND_QUEUE, cl_command_queue, made.queue);
  IS(it, COMMAND_BUFFER, void *, made.buffer);
  IS(it, COMMAND_TYPE, cl_command_type, CL_COMMAND_NDRANGE_KERNEL);
  IS(it, COMMAND_KERNEL, cl_kernel, made.made.launch.kernel);
  IS(it, COMMAND_DIMENSIONS, cl_uint, 1);
  IS_ARRAY(it, COMMAND_PROPERTIES, cl_properties,
           ((cl_properties[]){UPDATABLE_FIELDS, FIELD_GLOBAL, 0}), 3);
  IS_ARRAY(it, COMMAND_OFFSET, size_t, &(size_t){0}, 1);
  IS_ARRAY(it, COMMAND_GLOBAL, size_t, &(size_t){3}, 1);
  IS_ARRAY(it, COMMAND_LOCAL, size_t, &(size_t){1}, 1);
  IS_REFUSED(it, NO_SUCH_NAME, CL_INVALID_VALUE);
}

// The invalid change follows a valid one, which must then be undone.
#define WRONG_CHANGE(condition, code, ...)                                                         \
  IN_ROW ("%s", condition) {                                                                       \
    changeable it = new_changeable(FIELD_GLOBAL);                                                  \
    const change both[] = {{it.command, .global = XYZ(2, 1, 1)}, {.command = __VA_ARGS__}};        \
    if (EXPECT_CL_AMONG(update(it.buffer, 2, both), code))                                         \
      REPLAY_GIVES(it, 12);                                                                        \
  }

CASE(invalid_updates, RULE(opencl_command_buffer_changes),
     "Each invalid update gives its code, and changes nothing") {
  require_changes();
  WRONG_CHANGE("no command", INVALID_MUTABLE_COMMAND, NULL)
  WRONG_CHANGE("another buffer's command", INVALID_MUTABLE_COMMAND,
               new_changeable(FIELD_GLOBAL).command)
  WRONG_CHANGE("other dimensions", CL_INVALID_OPERATION, it.command, .dims = 2)
  WRONG_CHANGE("a fixed offset", CL_INVALID_OPERATION, it.command, .offset = XYZ(1, 0, 0))
  WRONG_CHANGE("a fixed group size", CL_INVALID_OPERATION, it.command, .local = XYZ(1, 1, 1))
  WRONG_CHANGE("no arguments", OR(CL_INVALID_VALUE, CL_INVALID_OPERATION), it.command, .count = 1)
  WRONG_CHANGE("a fixed argument", CL_INVALID_OPERATION, it.command, .count = 1,
               .arguments = &(argument){1, sizeof(cl_uint), &(cl_uint){1}})
  IN_ROW ("a buffer that is not mutable") {
    void *fixed = new_recording(recording_queue(the_context(), 0), 0);
    CL_OK(finalize(fixed));
    EXPECT_CL_AMONG(update(fixed, 1, &(change){.command = new_changeable(FIELD_GLOBAL).command}),
                    CL_INVALID_OPERATION, INVALID_MUTABLE_COMMAND);
  }
}

CASE(remapped, RULE(opencl_command_buffer_changes),
     "A copy of a command buffer for another queue runs there, and outlasts the original") {
  revision_of("cl_khr_command_buffer_multi_device", 0, 2);
  if (!(ANSWER(cl_bitfield, PLATFORM, the_platform(), PLATFORM_CAPABILITIES) & CAN_REMAP))
    t_skip("the platform cannot remap");
  counter made = new_counter();
  cl_command_queue queue = recording_queue(the_context(), 0);
  t_scope scope = t_scope_begin();
  void *original = new_recording(recording_queue(the_context(), 0), 0);
  cl_uint first = record_digit((place){.buffer = original}, &made, 3);
  record_digit((place){original, .waits = 1, .wait_list = &first}, &made, 4);
  CL_OK(finalize(original));
  SET(made.launch.kernel, 1, cl_uint, 8);
  void *copy =
      check_made("clRemapCommandBufferKHR",
                 ENTRY(void *, clRemapCommandBufferKHR, void *, cl_bool, cl_uint,
                       const cl_command_queue *, cl_uint, void *const *, void **,
                       cl_int *)(original, CL_FALSE, 1, &queue, 0, NULL, NULL, stored_code()));
  t_scope_end(scope);
  ASSERT(EXPECT_EQ(state_of(own_recording(copy)), EXECUTABLE));
  replay(queue, copy);
  EXPECT_NUMBER(made, 34);
}
