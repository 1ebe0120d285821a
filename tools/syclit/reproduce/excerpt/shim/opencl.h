// The harness's calls as plain OpenCL, for a reproducer. USM is SVM.
typedef cl_context t_context;
typedef cl_command_queue t_queue;
typedef cl_event t_event;
#define AFTER(...) ((t_after){T_COUNT(((t_event[]){__VA_ARGS__})), (t_event[]){__VA_ARGS__}})
#define NOW ((t_after){0})
#define RANGE(...) ((t_shape){T_COUNT(((size_t[]){__VA_ARGS__})), {__VA_ARGS__}})
#define ARG(x)                                                                                     \
  _Generic(x, t_mem                                                                                \
           : t_arg_of_mem, t_arg                                                                   \
           : t_arg_of_arg, float                                                                   \
           : t_arg_of_floating, double                                                             \
           : t_arg_of_floating, default                                                            \
           : t_arg_of_integer)(x, sizeof(__typeof__(x)))
#define TRY(...) (is_trying = true, last_code = 0, (void)(__VA_ARGS__), end_of_try())
#define CL_CALL(function, ...) cl_checked(#function, function(__VA_ARGS__))
#define CL_MAKE(function, ...)                                                                     \
  ({                                                                                               \
    cl_int code_;                                                                                  \
    void *made_ = function(__VA_ARGS__, &code_);                                                   \
    cl_checked(#function, code_), made_;                                                           \
  })
#define CL_ENQUEUE(function, ...)                                                                  \
  ({                                                                                               \
    cl_event made_ = NULL;                                                                         \
    CL_CALL(function, queue, ##__VA_ARGS__, after.count, after.count ? after.events : NULL,        \
            &made_);                                                                               \
    keep_event(made_);                                                                             \
  })

static __thread bool is_trying;
static __thread cl_int last_code;
static void cl_checked(const char *function, cl_int code) {
  last_code = last_code ? last_code : code;
  t_opencl_ok(function, is_trying ? CL_SUCCESS : code);
}
static t_error end_of_try(void) {
  is_trying = false;
  bool is_range = last_code <= CL_INVALID_WORK_DIMENSION && last_code >= CL_INVALID_GLOBAL_OFFSET;
  return !last_code ? T_OK : is_range ? T_ERR_ND_RANGE : T_ERR_INVALID;
}
static const char *t_error_text(void) { return t_opencl_error_name(last_code); }

static void *t_native_device(void) {
  static cl_platform_id platform;
  static cl_device_id device;
  if (!device) {
    SHIM_FIND_DEVICE
  }
  return device;
}

static int t_cl_device_version(void) {
  char text[1024];
  CL_CALL(clGetDeviceInfo, t_native_device(), CL_DEVICE_VERSION, sizeof text, text, NULL);
  return 10 * (text[7] - '0') + text[9] - '0';
}

static const t_device_info *t_device(void) {
  static t_device_info info;
  cl_device_id id = t_native_device();
  uint64_t bits;
  info.api = T_OPENCL;
  clGetDeviceInfo(id, CL_DEVICE_TYPE, 8, &bits, NULL), info.type = !(bits & CL_DEVICE_TYPE_CPU);
  clGetDeviceInfo(id, CL_DEVICE_NAME, sizeof info.name, info.name, NULL);
  clGetDeviceInfo(id, CL_DEVICE_MAX_COMPUTE_UNITS, 8, &info.compute_units, NULL);
  clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, 8, &info.max_group_size, NULL);
  clGetDeviceInfo(id, CL_DEVICE_MAX_PARAMETER_SIZE, 8, &info.max_parameter_bytes, NULL);
  clGetDeviceInfo(id, CL_DEVICE_MEM_BASE_ADDR_ALIGN, 8, &info.buffer_alignment, NULL),
      info.buffer_alignment /= 8;
  clGetDeviceInfo(id, CL_DEVICE_GLOBAL_MEM_SIZE, 8, &info.global_bytes, NULL);
  clGetDeviceInfo(id, CL_DEVICE_LOCAL_MEM_SIZE, 8, &info.local_bytes, NULL);
  clGetDeviceInfo(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, 8, &info.max_allocation_bytes, NULL);
  return &info;
}

static t_context make_context(void) {
  return CL_MAKE(clCreateContext, NULL, 1, (cl_device_id[]){t_native_device()}, NULL, NULL);
}
static void drop_context(void *it) { current_context = NULL, clReleaseContext(it); }
static t_context t_context_new(void) {
  return current_context = at_scope_end(RELEASE_OBJECT, drop_context, make_context());
}
static t_context t_adopt_context(void *it) { return clRetainContext(it), current_context = it; }

static void *t_native_context(void *it) { return it; }
static void *t_native_queue(void *it) { return it; }
static void *t_native_event(void *it) { return it; }
static void *t_native_buffer(t_mem mem) { return mem.handle; }

static void t_flush(void *queue) { CL_CALL(clFlush, queue); }
static void t_finish(void *queue) { CL_CALL(clFinish, queue); }
static void drop_queue(void *it) { clReleaseCommandQueue(it); }
static t_queue keep_queue(t_queue queue) {
  return at_scope_end(RELEASE_OBJECT, drop_queue, at_scope_end(FINISH_QUEUE, t_finish, queue));
}
static t_queue t_adopt_queue(void *it) { return clRetainCommandQueue(it), keep_queue(it); }
static t_queue t_queue_with(unsigned flags) {
  cl_bitfield bits = (flags & T_IN_ORDER ? 0 : CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) |
                     (flags & T_PROFILED ? CL_QUEUE_PROFILING_ENABLE : 0);
  return keep_queue(CL_MAKE(clCreateCommandQueue, t_context_current(), t_native_device(), bits));
}
static void flush_queues(void) {
  for (size_t i = 0; i < cleanup_count; ++i)
    if (cleanups[i].step == FINISH_QUEUE)
      clFlush(cleanups[i].data);
}

static void drop_event(void *it) { clReleaseEvent(it); }
static t_event keep_event(t_event event) { return at_scope_end(RELEASE_OBJECT, drop_event, event); }
static t_event t_adopt_event(void *it) { return clRetainEvent(it), keep_event(it); }
static t_event t_cl_keep(cl_event event) { return keep_event(event); }
static void t_wait(t_event event) { CL_CALL(clWaitForEvents, 1, &event); }
static void t_wait_all(t_after all) { CL_CALL(clWaitForEvents, all.count, all.events); }
static t_status t_event_status(t_event event) {
  cl_int is = t_cl_status(event);
  return is < 0 ? T_FAILED : is == CL_COMPLETE ? T_COMPLETE : is == CL_RUNNING ? T_RUNNING : 0;
}
static t_times t_event_times(t_event event) {
  t_times is;
  CL_CALL(clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_QUEUED, 8, &is.submit, NULL);
  CL_CALL(clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_START, 8, &is.start, NULL);
  CL_CALL(clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END, 8, &is.end, NULL);
  return is;
}

struct t_gate_object {
  cl_event event;
  _Atomic bool is_open;
};
static void open_gate(void *it) {
  struct t_gate_object *gate = it;
  if (!atomic_exchange(&gate->is_open, true))
    clSetUserEventStatus(gate->event, CL_COMPLETE);
}
static t_gate t_gate_of(t_gate_kind kind) {
  struct t_gate_object *gate = at_scope_end(OPEN_GATE, open_gate, t_scratch(sizeof *gate));
  return (t_gate){gate->event = CL_MAKE(clCreateUserEvent, t_context_current()), gate, kind};
}

static void drop_buffer(void *it) { clReleaseMemObject(it); }
static void drop_svm(void *it) { clSVMFree(((void **)it)[0], ((void **)it)[1]); }
static t_mem new_buffer(cl_mem_flags flags, size_t size, void *host) {
  cl_mem buffer = CL_MAKE(clCreateBuffer, t_context_current(), flags, size, host);
  return (t_mem){T_BUFFER, at_scope_end(RELEASE_OBJECT, drop_buffer, buffer), NULL, 0, size};
}
static t_mem t_alloc(t_memory_kind kind, size_t size) {
  if (kind == T_BUFFER)
    return new_buffer(CL_MEM_READ_WRITE, size, NULL);
  if (kind == T_PLAIN)
    return (t_mem){kind, NULL, t_scratch(size), 0, size};
  void **svm = at_scope_end(RELEASE_OBJECT, drop_svm, T_SCRATCH(void *, 2));
  cl_mem_flags flags = CL_MEM_READ_WRITE | (kind == T_DEVICE ? 0 : CL_MEM_SVM_FINE_GRAIN_BUFFER);
  return (t_mem){kind, svm, svm[1] = clSVMAlloc(svm[0] = t_context_current(), flags, size, 0), 0,
                 size};
}
static t_mem t_allocate(t_memory_request it) {
  if (it.alignment)
    t_skip("it needs an aligned allocation, which only syclit has");
  if (it.use)
    return new_buffer(it.use == T_USE_HOST_DATA ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR,
                      it.size, it.host_data);
  if (!it.parent)
    return t_alloc(it.kind, it.size);
  cl_buffer_region part = {it.parent->offset, it.parent->size};
  cl_mem made =
      CL_MAKE(clCreateSubBuffer, it.parent->handle, 0, CL_BUFFER_CREATE_TYPE_REGION, &part);
  return (t_mem){T_BUFFER, at_scope_end(RELEASE_OBJECT, drop_buffer, made), NULL, 0, part.size};
}
static t_mem t_adopt_buffer(void *it, size_t size) {
  clRetainMemObject(it);
  return (t_mem){T_BUFFER, at_scope_end(RELEASE_OBJECT, drop_buffer, it), NULL, 0, size};
}

static t_event t_copy(t_queue queue, t_mem to, t_mem from, t_after after) {
  if (to.kind == T_BUFFER && from.kind == T_BUFFER)
    return CL_ENQUEUE(clEnqueueCopyBuffer, from.handle, to.handle, from.offset, to.offset, to.size);
  if (to.kind == T_BUFFER)
    return CL_ENQUEUE(clEnqueueWriteBuffer, to.handle, 0, to.offset, to.size, t_pointer(from));
  if (from.kind == T_BUFFER)
    return CL_ENQUEUE(clEnqueueReadBuffer, from.handle, 0, from.offset, to.size, t_pointer(to));
  return CL_ENQUEUE(clEnqueueSVMMemcpy, 0, t_pointer(to), t_pointer(from), to.size);
}
static void copy_now(t_mem to, t_mem from, t_memory_kind kind) {
  if (kind != T_DEVICE && kind != T_BUFFER)
    memcpy(t_pointer(to), t_pointer(from), to.size);
  else if (to.size)
    t_wait(t_copy(t_queue_with(T_IN_ORDER), to, from, NOW));
}
static t_event t_fill_bytes(t_queue queue, t_mem to, const void *with, size_t size, t_after after) {
  if (to.kind == T_BUFFER)
    return CL_ENQUEUE(clEnqueueFillBuffer, to.handle, with, size, to.offset, to.size);
  return CL_ENQUEUE(clEnqueueSVMMemFill, t_pointer(to), with, size, to.size);
}
static t_event t_memset(t_queue queue, t_mem to, unsigned char value, t_after after) {
  return t_fill_bytes(queue, to, &value, 1, after);
}
static t_event t_submit(t_queue queue, t_command it, t_after after) {
  t_event event = NULL;
  if (it.kind == T_CMD_COPY)
    event = t_copy(queue, it.to, it.from, after);
  else if (it.kind == T_CMD_FILL || it.kind == T_CMD_MEMSET)
    event = t_fill_bytes(queue, it.to, it.pattern, it.pattern_size, after);
  else if (it.kind == T_CMD_LAUNCH)
    event = t_launch(queue, it.name, it.shape, it.args, after);
  else
    t_cannot_test("this kind of command is not written out");
  return it.blocking ? t_wait(event), event : event;
}
static t_event t_marker(t_queue queue, t_after after) {
  return CL_ENQUEUE(clEnqueueMarkerWithWaitList);
}
static t_event t_barrier(t_queue queue, t_after after) {
  return CL_ENQUEUE(clEnqueueBarrierWithWaitList);
}
static void *t_map(t_queue queue, t_mem buffer, t_access access, t_after after) {
  cl_map_flags flags[] = {CL_MAP_READ, CL_MAP_WRITE, 3, CL_MAP_WRITE_INVALIDATE_REGION};
  return CL_MAKE(clEnqueueMapBuffer, queue, buffer.handle, CL_TRUE, flags[access], buffer.offset,
                 buffer.size, after.count, after.events, NULL);
}
static t_event t_unmap(t_queue queue, t_mem buffer, void *mapped, t_after after) {
  return CL_ENQUEUE(clEnqueueUnmapMemObject, buffer.handle, mapped);
}

static void *t_native_kernel(const char *name) {
  static struct loaded {
    const char *name;
    void *context, *kernel;
  } all[256], *end = all;
  for (struct loaded *each = all; each < end; ++each)
    if (each->context == t_context_current() && !strcmp(each->name, name))
      return each->kernel;
  const char *text = source_of(name), *dot = strchr(name, '.');
  cl_program program = CL_MAKE(clCreateProgramWithSource, t_context_current(), 1, &text, NULL);
  CL_CALL(clBuildProgram, program, 0, NULL, SHIM_BUILD_OPTIONS, NULL, NULL);
  *end = (struct loaded){name, t_context_current(),
                         CL_MAKE(clCreateKernel, program, dot ? dot + 1 : name)};
  return end++->kernel;
}
static void t_kernel_load(const char *name) { t_native_kernel(name); }

// The first index is the fastest here, and the size of a last argument says how many there are.
static t_event t_launch(t_queue queue, const char *name, t_shape shape, t_args args,
                        t_after after) {
  cl_kernel kernel = t_native_kernel(name);
  for (const t_arg *it = args.items; it < args.items + args.count; ++it)
    if (it->mem.base)
      CL_CALL(clSetKernelArgSVMPointer, kernel, it - args.items, t_pointer(it->mem));
    else if (it->kind == T_ARG_MEMORY)
      CL_CALL(clSetKernelArg, kernel, it - args.items, sizeof(cl_mem), &it->mem.handle);
    else
      CL_CALL(clSetKernelArg, kernel, it - args.items, it->size,
              it->kind == T_ARG_LOCAL ? NULL : t_arg_bytes(it));
  CL_CALL(clSetKernelArg, kernel, args.count, 1 << (shape.dims - 1), &(int){0});
  size_t offset[3], global[3], local[3];
  for (int d = 0, from = shape.dims - 1; d < shape.dims; ++d, --from)
    offset[d] = shape.offset[from], global[d] = shape.global[from], local[d] = shape.local[from];
  return CL_ENQUEUE(clEnqueueNDRangeKernel, kernel, shape.dims, offset, global,
                    shape.grouped ? local : NULL);
}
