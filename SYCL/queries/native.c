// Each make_* and get_native on OpenCL, and the references that they hold.
// REQUIRES: sycl && opencl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "native.h"
#include "../../Interop/opencl_program.h"
#include "each_device.h"

static object current_context(void) {
  return REPLY("sycl t_context %zu", ADDRESS(t_context_current()));
}

// Each gives a new handle, of which the case holds one reference.
static void *new_part(void) {
  cl_device_id parts[2];
  const cl_device_partition_property way[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, 0, 0};
  if (CL->clCreateSubDevices(the_device(), way, 2, parts, NULL) != CL_SUCCESS)
    t_skip("the device cannot be partitioned by counts");
  own_device(parts[1]);
  return own_device(parts[0]);
}
static void *own_new_context(void) { return new_context(); }
static void *new_queue(void) {
  return own_queue(MAKE(clCreateCommandQueue, the_context(), the_device(), 0));
}
static void *new_event(void) {
  cl_event event = t_cl_user_event();
  CL_OK(CL->clSetUserEventStatus(event, CL_COMPLETE));
  return event;
}
static void *new_buffer(void) {
  return own_buffer(MAKE(clCreateBuffer, the_context(), CL_MEM_READ_WRITE, 52, NULL));
}
static void *new_source(void) { return program_from(TINY_SOURCE); }
static void *new_object(void) {
  cl_program program = new_source();
  CL_OK(CL->clCompileProgram(program, 0, NULL, "", 0, NULL, NULL, NULL, NULL));
  return program;
}
static void *new_executable(void) { return built(new_source(), ""); }
static void *new_kernel(void) { return kernel_of(new_executable(), "tiny"); }

#define COUNTED(name, query, count, Type, make)                                                    \
  {                                                                                                \
    name, query, count, offsetof(t_opencl_api, clRetain##Type),                                    \
        offsetof(t_opencl_api, clRelease##Type), make                                              \
  }
static const struct class {
  const char *name;
  query query;
  cl_uint count;
  size_t retain, release;
  void *(*make)(void);
} classes[] = {
    COUNTED("device", DEVICE, CL_DEVICE_REFERENCE_COUNT, Device, new_part),
    COUNTED("context", CONTEXT, CL_CONTEXT_REFERENCE_COUNT, Context, own_new_context),
    COUNTED("queue", QUEUE, CL_QUEUE_REFERENCE_COUNT, CommandQueue, new_queue),
    COUNTED("event", EVENT, CL_EVENT_REFERENCE_COUNT, Event, new_event),
    COUNTED("buffer", MEMORY, CL_MEM_REFERENCE_COUNT, MemObject, new_buffer),
    COUNTED("kernel", KERNEL, CL_KERNEL_REFERENCE_COUNT, Kernel, new_kernel),
    COUNTED("input", PROGRAM, CL_PROGRAM_REFERENCE_COUNT, Program, new_source),
    COUNTED("object", PROGRAM, CL_PROGRAM_REFERENCE_COUNT, Program, new_object),
    COUNTED("executable", PROGRAM, CL_PROGRAM_REFERENCE_COUNT, Program, new_executable),
};

static void change_count(size_t entry, void *handle, int times) {
  while (times-- > 0)
    CL_OK((*(cl_int(**)(void *))((char *)CL + entry))(handle));
}

static int count_of(const struct class *class, void *handle) {
  return (int)ANSWER(cl_uint, class->query, handle, class->count);
}

// The case holds spare references meanwhile, so that a release too many shows and frees nothing.
static void check_references(const struct class *class) {
  enum { SPARE = 8 };
  void *handle = class->make();
  change_count(class->retain, handle, SPARE);
  int before = count_of(class, handle);
  t_row("make");
  object made = NATIVE("sycl make_%s %zu %s", class->name, ADDRESS(handle), current_context());
  EXPECT_GT(count_of(class, handle), before);
  t_row("get_native");
  for (int turn = 0; turn < 2; ++turn) {
    int held = count_of(class, handle);
    EXPECT_NATIVE(text_of("%zu", ADDRESS(handle)), "%s get_native", made);
    int given = count_of(class, handle) - held;
    EXPECT_EQ(given, 1);
    change_count(class->release, handle, given);
  }
  t_row("destructor");
  REPLY("sycl drop %s", made);
  int kept = count_of(class, handle) - before;
  EXPECT_EQ(kept, 0);
  change_count(class->release, handle, SPARE + (kept < 0 ? kept : 0));
}

CASE(
    references, RULE(opencl_ownership),
    "make_* retains its handle, get_native gives it with a reference, and the destructor releases it") {
  for (const struct class *class = classes; class < classes + T_COUNT(classes); ++class)
    IN_ROW ("%s", class->name)
      check_references(class);
}

static void check_round_trip(object device) {
  object platform = REPLY("%s get_platform", device);
  cl_device_id native = own_device(pointer_in(NATIVE("%s get_native", device)));
  cl_platform_id its_platform = ANSWER(cl_platform_id, DEVICE, native, CL_DEVICE_PLATFORM);
  IN_ROW ("platform") {
    EXPECT_NATIVE(text_of("%zu", ADDRESS(its_platform)), "%s get_native", platform);
    EXPECT_NATIVE(platform, "sycl make_platform %zu", ADDRESS(its_platform));
  }
  IN_ROW ("device") {
    object made = NATIVE("sycl make_device %zu", ADDRESS(native));
    if (!ANSWER(cl_device_id, DEVICE, native, CL_DEVICE_PARENT_DEVICE))
      EXPECT_TEXT(made, device);
    FOR_EACH_WORD (descriptor, "get_platform name max_compute_units partition_type_property")
      EXPECT_REPLY(REPLY("%s %s", device, descriptor), "%s %s", made, descriptor);
  }
}

CASE(same_platform_and_device, RULE(sycl_fixed_devices),
     "A platform or root device made from its own handle is a copy of it") {
  for_each_device(check_round_trip);
}

// `references` judges the count. Where a runtime takes no reference, this gives it one.
static object adopted(const char *name, void *handle, object context) {
  const struct class *class = classes;
  while (!same(class->name, name))
    ++class;
  int before = count_of(class, handle);
  object made = NATIVE("sycl make_%s %zu %s", name, ADDRESS(handle), context);
  change_count(class->retain, handle, count_of(class, handle) == before);
  return made;
}

CASE(know_their_owners, RULE(opencl_adoption),
     "An object made from a handle reports that handle's context, devices and size") {
  object context = current_context(), device = REPLY("sycl tested_device");
  IN_ROW ("a queue") {
    object queue = adopted("queue", new_queue(), context);
    EXPECT_REPLY(context, "%s get_context", queue);
    EXPECT_REPLY(device, "%s get_device", queue);
  }
  IN_ROW ("a buffer")
    EXPECT_NATIVE("52", "%s byte_size",
                  NATIVE("sycl make_buffer %zu %s", ADDRESS(new_buffer()), context));
  IN_ROW ("a kernel") {
    object kernel = NATIVE("sycl make_kernel %zu %s", ADDRESS(new_kernel()), context);
    EXPECT_REPLY(context, "%s get_context", kernel);
    EXPECT_REPLY("1", "%s num_args", kernel);
    t_mem out = t_alloc(T_BUFFER, sizeof(int));
    NATIVE("%s run %s %s", REPLY("sycl t_queue %zu", ADDRESS(t_queue_new())), kernel,
           REPLY("sycl t_mem %zu", ADDRESS(&out)));
    EXPECT_EACH(out, int, 42);
  }
}

CASE(parts_of_the_driver, RULE(opencl_adoption),
     "Sub-devices that the driver made keep their parent, and their places in a context") {
  cl_device_id parts[] = {new_part(), new_part()};
  cl_context native = own_context(MAKE(clCreateContext, NULL, 2, parts, NULL, NULL));
  object context = adopted("context", native, "");
  const char *devices = REPLY("%s get_devices", context);
  ASSERT(EXPECT_EQ(count_words(devices), 2));
  for (size_t i = 0; i < 2; ++i) {
    ROW("part %zu", i);
    object device = word_at(devices, i);
    cl_device_id handle = own_device(pointer_in(NATIVE("%s get_native", device)));
    EXPECT(handle == parts[0] || handle == parts[1]);
    EXPECT_REPLY("1", "%s max_compute_units", device);
    EXPECT_REPLY(REPLY("sycl tested_device"), "%s parent_device", device);
    cl_command_queue queue = own_queue(MAKE(clCreateCommandQueue, native, handle, 0));
    EXPECT_REPLY(device, "%s get_device", adopted("queue", queue, context));
  }
}

CASE(
    bundle_states, RULE(sycl_make_kernel_bundle),
    "A program is compiled and linked up to the state asked for, and is invalid for an earlier one") {
  const struct class *bundles = classes + T_COUNT(classes) - 3;
  const cl_program_binary_type types[] = {CL_PROGRAM_BINARY_TYPE_NONE,
                                          CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
                                          CL_PROGRAM_BINARY_TYPE_EXECUTABLE};
  for (size_t from = 0; from < 3; ++from)
    for (size_t to = 0; to < 3; ++to) {
      ROW("%s as %s", bundles[from].name, bundles[to].name);
      const char *request = text_of("sycl make_%s %zu %s", bundles[to].name,
                                    ADDRESS(bundles[from].make()), current_context());
      if (to < from) {
        EXPECT_NATIVE("throws invalid", "%s", request);
        continue;
      }
      FOR_EACH_WORD (program, NATIVE("%s get_native", NATIVE("%s", request)))
        EXPECT_EQ(binary_type_of(own_program(pointer_in(program))), types[to]);
    }
}

CASE(waits_for_its_events, RULE(opencl_adoption),
     "An event made of several, and a buffer made with one, wait for all that they were given") {
  object context = current_context();
  t_queue queue = t_queue_new();
  IN_ROW ("an event") {
    t_gate gate = t_gate_closed();
    object both = NATIVE("sycl make_event_of_all %s %zu %zu", context, ADDRESS(new_event()),
                         ADDRESS(t_native_event(gate.event)));
    EXPECT(!same(REPLY("%s command_execution_status", both), "complete"));
    t_gate_open(gate);
    t_wait(pointer_in(REPLY("%s keep", both)));
  }
  IN_ROW ("a buffer") {
    cl_mem native = new_buffer();
    t_gate gate = t_gate_closed();
    cl_event closed = t_native_event(gate.event), filled = NULL;
    CL_OK(CL->clEnqueueFillBuffer(in_order_queue(), native, &(int){7}, sizeof(int), 0, 52, 1,
                                  &closed, &filled));
    object ready = NATIVE("sycl make_event %zu %s", ADDRESS(own_event(filled)), context);
    t_gate_open_later(gate);
    object buffer = NATIVE("sycl make_buffer_after %zu %s %s", ADDRESS(native), context, ready);
    t_mem *from = pointer_in(REPLY("%s keep", buffer)), to = t_alloc(T_BUFFER, 52);
    t_wait(t_copy(queue, to, *from, NOW));
    EXPECT(t_gate_is_open(gate));
    EXPECT_EACH(to, int, 7);
  }
}
