// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Every query of a context, a queue, a buffer and an event, in each of their states.
#include "opencl_answers.h"
#include "opencl_memory.h"

// A driver gets a copy of a property list. It must not change that, nor read it after the call.
static void *lent(const void *list, size_t size) {
  return size ? memcpy(t_scratch(size), list, size) : NULL;
}

static void take_back(void *copy, const void *list, size_t size) {
  if (!size)
    return;
  IN_ROW ("the caller's list of %zu words", size / sizeof(cl_properties))
    EXPECT_THAT(memcmp(copy, list, size) == 0, "the call changed its caller's list");
  memset(copy, 0x5a, size);
}

static void expect_context(const char *state, bool by_type, const cl_context_properties *list,
                           size_t words) {
  ROW_OR(return, "%s", state);
  cl_device_id device = the_device();
  void *copy = lent(list, words * sizeof *list);
  cl_context context =
      own_context(by_type ? MAKE(clCreateContextFromType, copy, CL_DEVICE_TYPE_DEFAULT, NULL, NULL)
                          : MAKE(clCreateContext, copy, 1, &device, NULL, NULL));
  take_back(copy, list, words * sizeof *list);
  if (by_type)
    CL_OK(CL->clGetDeviceIDs(the_platform(), CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL));
  about it = {.state = "it", CONTEXT, context};
  IS(it, CL_CONTEXT_NUM_DEVICES, cl_uint, 1);
  IS_ARRAY(it, CL_CONTEXT_DEVICES, cl_device_id, &device, 1);
  IS_AT_LEAST(it, CL_CONTEXT_REFERENCE_COUNT, cl_uint, 1);
  IS_ARRAY(it, CL_CONTEXT_PROPERTIES, cl_context_properties, list, words);
}

CASE(contexts, RULE(opencl_object_answers), "A context answers each query, however it was made") {
  const cl_context_properties both[] = {CL_CONTEXT_INTEROP_USER_SYNC, CL_FALSE, CL_CONTEXT_PLATFORM,
                                        (intptr_t)the_platform(), 0};
  expect_context("no list", false, NULL, 0);
  expect_context("an empty list", false, both + 4, 1);
  expect_context("a platform", false, both + 2, 3);
  expect_context("two properties", false, both, 5);
  expect_context("the default type", true, both + 2, 3);
}

static void expect_queue(cl_command_queue queue, cl_bitfield bits, const cl_queue_properties *list,
                         size_t words) {
  about it = {.state = "it", QUEUE, queue};
  IS(it, CL_QUEUE_CONTEXT, cl_context, the_context());
  IS(it, CL_QUEUE_DEVICE, cl_device_id, the_device());
  IS(it, CL_QUEUE_PROPERTIES, cl_bitfield, bits);
  IS_AT_LEAST(it, CL_QUEUE_REFERENCE_COUNT, cl_uint, 1);
  if (t_cl_device_version() < 30)
    return;
  IS_ARRAY(it, CL_QUEUE_PROPERTIES_ARRAY, cl_queue_properties, list, words);
  IS(it, CL_QUEUE_DEVICE_DEFAULT, cl_command_queue, NULL);
  IS_REFUSED(it, CL_QUEUE_SIZE, CL_INVALID_COMMAND_QUEUE);
}

static void expect_listed_queue(const char *state, cl_bitfield bits,
                                const cl_queue_properties *list, size_t words) {
  ROW_OR(return, "%s", state);
  require_version(20);
  void *copy = lent(list, words * sizeof *list);
  cl_command_queue queue =
      own_queue(MAKE(clCreateCommandQueueWithProperties, the_context(), the_device(), copy));
  take_back(copy, list, words * sizeof *list);
  expect_queue(queue, bits, list, words);
}

CASE(queues, RULE(opencl_object_answers), "A queue answers each query, however it was made") {
  const cl_bitfield all = OF_DEVICE(cl_bitfield, QUEUE_ON_HOST_PROPERTIES) & 3;
  IN_ROW ("a bit-field")
    expect_queue(queue_in(the_context(), the_device(), all), all, NULL, 0);
  expect_listed_queue("no list", 0, NULL, 0);
  expect_listed_queue("an empty list", 0, (cl_queue_properties[]){0}, 1);
  expect_listed_queue("no bits", 0, (cl_queue_properties[]){CL_QUEUE_PROPERTIES, 0, 0}, 3);
  expect_listed_queue("all bits", all, (cl_queue_properties[]){CL_QUEUE_PROPERTIES, all, 0}, 3);
  const cl_queue_properties hints[] = {CL_QUEUE_THROTTLE_KHR,
                                       CL_QUEUE_THROTTLE_LOW_KHR,
                                       CL_QUEUE_PRIORITY_KHR,
                                       CL_QUEUE_PRIORITY_HIGH_KHR,
                                       CL_QUEUE_PROPERTIES,
                                       all,
                                       0};
  if (!has_extension("cl_khr_priority_hints"))
    return;
  expect_listed_queue("a priority", all, hints + 2, 5);
  if (has_extension("cl_khr_throttle_hints"))
    expect_listed_queue("two hints", all, hints, 7);
}

typedef struct buffer_facts {
  cl_mem_flags flags;
  size_t size, origin;
  void *host;
  cl_mem parent;
  cl_uint maps;
  bool svm, system; // With system SVM, any host memory may count as SVM.
} buffer_facts;

static void expect_buffer(const char *state, cl_mem buffer, buffer_facts has) {
  about it = {.state = state, MEMORY, buffer};
  IS(it, CL_MEM_TYPE, cl_mem_object_type, CL_MEM_OBJECT_BUFFER);
  IS(it, CL_MEM_FLAGS, cl_mem_flags, has.flags);
  IS(it, CL_MEM_SIZE, size_t, has.size);
  IS(it, CL_MEM_OFFSET, size_t, has.origin);
  IS(it, CL_MEM_HOST_PTR, void *, has.host);
  IS(it, CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem, has.parent);
  IS(it, CL_MEM_CONTEXT, cl_context, the_context());
  IS(it, CL_MEM_MAP_COUNT, cl_uint, has.maps);
  IS_AT_LEAST(it, CL_MEM_REFERENCE_COUNT, cl_uint, 1);
  if (t_cl_device_version() >= 20)
    IS_BETWEEN(it, CL_MEM_USES_SVM_POINTER, cl_bool, has.svm, has.svm || has.system);
  if (t_cl_device_version() >= 30)
    IS_ARRAY(it, CL_MEM_PROPERTIES, cl_mem_properties, NULL, 0);
}

static void expect_family(const char *state, const char *part_state, buffer_facts has) {
  size_t unit = t_device()->buffer_alignment;
  has.size = 3 * unit;
  t_mem whole = buffer_with(has.flags, has.size, has.host);
  has.host = has.flags & CL_MEM_USE_HOST_PTR ? has.host : NULL;
  expect_buffer(state, t_native_buffer(whole), has);
  has.parent = t_native_buffer(whole);
  has.origin = 2 * unit;
  has.size = 5;
  has.host = has.host ? (char *)has.host + has.origin : NULL;
  expect_buffer(part_state, t_native_buffer(sub_buffer_with(whole, 0, has.origin, has.size)), has);
}

CASE(buffers, RULE(opencl_object_answers),
     "A buffer and a sub-buffer answer each query, wherever their store lies") {
  const cl_mem_flags use = CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR;
  const cl_mem_flags copy = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_NO_ACCESS;
  size_t size = 3 * t_device()->buffer_alignment;
  cl_bitfield svm = device_number(CL_DEVICE_SVM_CAPABILITIES);
  cl_command_queue queue = in_order_queue();
  expect_family("a buffer", "a sub-buffer", (buffer_facts){.flags = CL_MEM_WRITE_ONLY});
  expect_family("a copy", "part of a copy", (buffer_facts){copy, .host = t_scratch(size)});
  expect_family("host memory", "part of host memory",
                (buffer_facts){use, .host = t_scratch(size),
                               .system = svm & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM});
  if (svm)
    expect_family(
        "SVM", "part of SVM",
        (buffer_facts){use, .host = svm_with(queue, CL_MEM_READ_WRITE, size, 1), .svm = true});
  buffer_facts has = {CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, .size = 100, .maps = 2};
  cl_mem buffer = buffer_in(the_context(), has.flags, has.size);
  void *maps[] = {map_now(queue, buffer, CL_MAP_READ, 0, 50),
                  map_now(queue, buffer, CL_MAP_READ, 0, 50)};
  expect_buffer("a buffer mapped twice", buffer, has);
  unmap_now(queue, buffer, maps[0]);
  unmap_now(queue, buffer, maps[1]);
  has.maps = 0;
  expect_buffer("a buffer unmapped", buffer, has);
}

static void expect_event(const char *state, cl_event event, cl_command_queue queue, cl_int least,
                         cl_int most, bool has_times) {
  about it = {.state = state, EVENT, event}, times = {.state = state, PROFILE, event};
  IS(it, CL_EVENT_CONTEXT, cl_context, the_context());
  IS(it, CL_EVENT_COMMAND_QUEUE, cl_command_queue, queue);
  IS(it, CL_EVENT_COMMAND_TYPE, cl_command_type, queue ? CL_COMMAND_FILL_BUFFER : CL_COMMAND_USER);
  IS_BETWEEN(it, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int, (cl_uint)least, (cl_uint)most);
  IS_AT_LEAST(it, CL_EVENT_REFERENCE_COUNT, cl_uint, 1);
  static const char *const names[] = {"QUEUED", "SUBMIT", "START", "END", "COMPLETE"};
  for (cl_uint i = 0; i < (t_cl_device_version() < 20 ? 4U : 5U); ++i) {
    ROW("CL_PROFILING_COMMAND_%s of %s", names[i], state);
    cl_uint name = CL_PROFILING_COMMAND_QUEUED + i;
    if (!has_times) {
      expect_no_answer(&times, name, CL_PROFILING_INFO_NOT_AVAILABLE);
      continue;
    }
    uint64_t before = i ? ANSWER(cl_ulong, PROFILE, event, name - 1) : 0;
    bool no_children =
        t_cl_device_version() >= 30 && !device_number(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES);
    expect_between(&times, name, sizeof(cl_ulong), before,
                   name == CL_PROFILING_COMMAND_COMPLETE && no_children ? before : UINT64_MAX);
  }
}

CASE(events, RULE(opencl_object_answers),
     "An event answers each query while it is held and when it is done, and has times only then") {
  t_queue profiled = t_queue_with(T_IN_ORDER | T_PROFILED), plain = t_queue_with(T_IN_ORDER);
  t_mem buffer = t_array(T_BUFFER, int, 4);
  t_gate gate = t_gate_closed();
  cl_event user = t_native_event(gate.event);
  t_event filled = t_fill(profiled, buffer, int, 1, AFTER(gate.event));
  t_flush(profiled);
  expect_event("a user event", user, NULL, CL_SUBMITTED, CL_SUBMITTED, false);
  expect_event("a held command", t_native_event(filled), t_native_queue(profiled), CL_SUBMITTED,
               CL_QUEUED, false);
  t_gate_open(gate);
  t_wait(filled);
  expect_event("a set user event", user, NULL, CL_COMPLETE, CL_COMPLETE, false);
  expect_event("a complete command", t_native_event(filled), t_native_queue(profiled), CL_COMPLETE,
               CL_COMPLETE, true);
  filled = t_fill(plain, buffer, int, 2, NOW);
  t_wait(filled);
  expect_event("an unprofiled command", t_native_event(filled), t_native_queue(plain), CL_COMPLETE,
               CL_COMPLETE, false);
}
