// Cleanup, threads, gates and clocks for a reproducer. Valid as C and as C++.
enum cleanup_step { OPEN_GATE, JOIN_THREAD, FINISH_QUEUE, CHECK_GUARD, RELEASE_OBJECT };
static struct cleanup {
  int step;
  void (*run)(void *data), *data;
} cleanups[1 << 20];
static size_t cleanup_count;

static void *at_scope_end(int step, void (*run)(void *data), void *data) {
  cleanups[__sync_fetch_and_add(&cleanup_count, 1)] = (struct cleanup){step, run, data};
  return data;
}

static void t_defer(void (*run)(void *), void *data) { at_scope_end(RELEASE_OBJECT, run, data); }
static uint64_t t_scope_begin(void) { return cleanup_count; }

static void t_scope_end(uint64_t scope) {
  for (int step = OPEN_GATE; step <= RELEASE_OBJECT; ++step)
    for (size_t i = cleanup_count; i-- > (step == OPEN_GATE || step == FINISH_QUEUE ? 0 : scope);)
      if (cleanups[i].step == step)
        cleanups[i].run(cleanups[i].data);
  cleanup_count = scope;
}

#define t_release(thing) release_now(_Generic(thing, t_mem : object_of, default : itself)(thing))
static void *object_of(t_mem mem) { return mem.handle; }
static void *itself(void *object) { return object; }
static void release_now(void *object) {
  for (struct cleanup *each = cleanups + cleanup_count; each-- > cleanups;)
    if (each->data == object && each->step == RELEASE_OBJECT)
      each->run(object), each->step = -1;
    else if (each->data == object)
      each->step = -1;
}

// Each member goes, with the line that sets it, unless the case reads it.
typedef struct t_device_info {
  t_api api;
  t_device_type type;
  char name[256];
  size_t compute_units;
  size_t max_group_size;
  size_t max_parameter_bytes;
  size_t buffer_alignment;
  uint64_t global_bytes;
  uint64_t local_bytes;
  uint64_t max_allocation_bytes;
  size_t sub_group_sizes[16];
} t_device_info;

// A model of memory tells allocations apart by this.
struct t_object {
  bool released;
};
static t_mem t_model_new(t_memory_kind kind, size_t bytes) {
  t_mem mem = t_alloc(kind, bytes);
  return mem.object = T_SCRATCH(struct t_object, 1), t_model_window(mem);
}

static void t_retire_process(void) {}

struct t_thread_object {
  void (*body)(void *data), *data;
  pthread_t id;
  bool joined;
};
static void *run_thread(void *it) { return ((t_thread)it)->body(((t_thread)it)->data), it; }
static void t_thread_join(void *it) {
  if (!((t_thread)it)->joined)
    ((t_thread)it)->joined = !pthread_join(((t_thread)it)->id, NULL);
}
static t_thread t_thread_start(void (*body)(void *data), void *data) {
  t_thread thread = T_SCRATCH(struct t_thread_object, 1);
  thread->body = body, thread->data = data;
  pthread_create(&thread->id, NULL, run_thread, thread);
  return (t_thread)at_scope_end(JOIN_THREAD, t_thread_join, thread);
}

static uint64_t t_now_ns(void) {
  struct timespec now;
  return clock_gettime(CLOCK_MONOTONIC, &now), now.tv_sec * 1000000000ULL + now.tv_nsec;
}
static void t_sleep_ms(unsigned milliseconds) { usleep(1000 * milliseconds); }
static void t_let_others_block(void) { usleep(300000); }

static t_gate t_gate_closed(void) { return t_gate_of(SHIM_USUAL_GATE); }
static t_gate_kind gate_usual_kind(void) { return SHIM_USUAL_GATE; }
static void t_gate_open(t_gate gate) { open_gate(gate.object); }
static bool t_gate_is_open(t_gate gate) { return gate.object->is_open; }
static void open_gate_soon(void *gate) { t_let_others_block(), open_gate(gate); }
static void t_gate_open_later(t_gate gate) { t_thread_start(open_gate_soon, gate.object); }

static bool completes_within(int milliseconds, t_event event) {
  while (milliseconds-- > 0 && t_event_status(event) != T_COMPLETE)
    usleep(1000);
  return milliseconds >= 0;
}
static bool t_completes(t_event event) { return completes_within(5000, event); }
static bool t_check_held(const char *text, t_event event) {
  flush_queues();
  return t_check(!completes_within(500, event), "%s: expected still held, actual complete", text);
}

static int t_cl_await_call(t_cl_calls *calls) {
  for (int i = 0; i < 500 && !calls->count; ++i)
    usleep(10000);
  return calls->count;
}

static void check_guards(void *data) {
  t_mem whole = *(t_mem *)data;
  t_check_pattern("the guard before this memory", t_slice(whole, 0, 512), 0x6a7d, 0);
  t_check_pattern("the guard after this memory", t_slice(whole, whole.size - 512, 512), 0x6a7d, 0);
}
static t_mem t_guarded(t_memory_kind kind, size_t bytes) {
  t_mem *whole = (t_mem *)at_scope_end(CHECK_GUARD, check_guards, T_SCRATCH(t_mem, 1));
  *whole = t_alloc(kind, bytes + 1024);
  t_write_pattern(t_slice(*whole, 0, 512), 0x6a7d);
  t_write_pattern(t_slice(*whole, 512 + bytes, 512), 0x6a7d);
  return t_slice(*whole, 512, bytes);
}

static void t_write_pattern(t_mem mem, unsigned seed) {
  void *bytes = t_scratch(mem.size);
  t_pattern(bytes, mem.size, seed, 0), t_write(mem, bytes), free(bytes);
}

static void t_pattern(void *to, size_t bytes, unsigned seed, size_t first) {
  for (size_t at = first; at < first + bytes; ++at) {
    uint64_t word = (at / 8 + 1 + ((uint64_t)seed << 40)) * 0x9E3779B97F4A7C15U;
    word = (word ^ word >> 32) * 0xD6E8FEB86659FD93U;
    ((char *)to)[at - first] = (char)((word ^ word >> 32) >> at % 8 * 8);
  }
}

static void *t_pointer(t_mem mem) { return mem.base ? mem.base + mem.offset : NULL; }
static void *t_address(t_mem mem) { return t_pointer(mem); }
static t_memory_kind t_device_kind(void) { return SHIM_DEVICE_KIND; }
static t_queue t_queue_new(void) { return t_queue_with(0); }
static const void *t_opencl(void) { return NULL; }
typedef void t_opencl_api;

static t_context current_context;
static t_context t_context_current(void) {
  static t_context common;
  return current_context ? current_context : common ? common : (common = make_context());
}
static void t_context_use(t_context context) { current_context = context; }

static void t_read(t_mem mem, void *to) { copy_now(t_plain(to, mem.size), mem, mem.kind); }
static void t_write(t_mem mem, const void *from) {
  copy_now(mem, t_plain(from, mem.size), mem.kind);
}
static t_arg t_arg_of_integer(uint64_t value, size_t size) {
  return (t_arg){T_ARG_VALUE, size, value};
}

// The first half of the rounds fills any cache, and the second is measured.
typedef struct t_growth {
  size_t rounds, round, scope, heap;
} t_growth;
static t_growth *t_growth_begin(size_t rounds) {
  t_growth *it = T_SCRATCH(t_growth, 1);
  return it->rounds = rounds, it->scope = t_scope_begin(), it;
}
static size_t heap_in_use(void) {
  return usleep(200000), mallinfo2().uordblks + mallinfo2().hblkhd;
}
static bool t_growth_goes_on(t_growth *it) {
  t_scope_end(it->scope);
  it->heap = it->round == it->rounds / 2 ? heap_in_use() : it->heap;
  if (it->round++ < it->rounds)
    return true;
  long each = (long)(heap_in_use() - it->heap) / (long)(it->rounds / 2);
  if (each > SHIM_LEAKED_BYTES / 2)
    printf("FAIL: each round leaves %ld more bytes of heap\n", each), exit(1);
  return false;
}
