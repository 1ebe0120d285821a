// A process ends with the driver's objects still there, or its work unfinished.
// REQUIRES: direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include <stdlib.h>
#include <syclit/opencl.h>
#include <syclit/process.h>

enum { ITEMS = 1 << 18, COMMANDS = 16 };

typedef enum state { RELEASED, IDLE, COPYING, COMPUTING, HELD } state;

typedef struct ending {
  const char *name;
  state state;
  bool in_thread;
} ending;

static void quit(void *data) {
  (void)data;
  exit(0);
}

static void work_and_end(void *data) {
  const ending *plan = data;
  t_queue queue = t_queue_new();
  t_mem first = t_device_array(int, ITEMS), second = t_device_array(int, ITEMS);
  t_event last = t_memset(queue, first, 0, NOW);
  if (plan->state == RELEASED || plan->state == COMPUTING)
    last = t_launch(queue, "core.add", RANGE(ITEMS), ARGS(first, 1), AFTER(last));
  t_wait(last);
  if (plan->state == RELEASED)
    return;
  if (plan->state == HELD)
    last = t_gate_closed().event;
  for (int i = 0; plan->state != IDLE && i < COMMANDS; ++i)
    last = plan->state == COMPUTING
               ? t_launch(queue, "core.add", RANGE(ITEMS), ARGS(first, 1), AFTER(last))
               : t_copy(queue, second, first, AFTER(last));
  t_flush(queue);
  if (plan->in_thread)
    t_thread_join(t_thread_start(quit, NULL));
  quit(NULL);
}

CASE(exit_ends_the_process, RULE(driver_shutdown),
     "A call of exit ends the process, whatever objects and work the driver still has") {
  static const ending endings[] = {
      {"with all released", RELEASED, false}, {"with nothing released", IDLE, false},
      {"in another thread", IDLE, true},      {"during copies", COPYING, false},
      {"during kernels", COMPUTING, false},   {"with work held", HELD, false},
  };
  for (size_t i = 0; i < T_COUNT(endings); ++i) {
    ROW("%s", endings[i].name);
    ending plan = endings[i];
    // On a GPU a gate is work that is under way, and a driver may wait for that at exit.
    if (plan.state == HELD && (t_device()->api != T_OPENCL || !t_has(T_NATIVE_GATES)))
      t_row_left_out("only OpenCL holds work without starting it");
    else
      IN_PROCESS(work_and_end, &plan, sizeof plan, .exits = plan.state != RELEASED);
  }
}

static struct {
  const t_opencl_api *api;
  cl_context context;
  cl_command_queue queue;
  cl_mem buffer;
  cl_event event;
  bool *released;
} held;

// A driver that has shut down may refuse these calls.
static void release_held(void) {
  if (!held.api)
    return;
  held.api->clReleaseEvent(held.event);
  held.api->clReleaseMemObject(held.buffer);
  held.api->clReleaseCommandQueue(held.queue);
  held.api->clReleaseContext(held.context);
  *held.released = true;
}

static void hold_until_exit(void *data) {
  EXPECT_EQ(atexit(release_held), 0);
  t_process_open_device();
  t_queue queue = t_queue_new();
  t_mem buffer = t_alloc(T_BUFFER, 64);
  t_event filled = t_memset(queue, buffer, 0, NOW);
  t_wait(filled);
  CL_OK(t_opencl()->clRetainContext(held.context = t_native_context(t_context_current())));
  CL_OK(t_opencl()->clRetainCommandQueue(held.queue = t_native_queue(queue)));
  CL_OK(t_opencl()->clRetainMemObject(held.buffer = t_native_buffer(buffer)));
  CL_OK(t_opencl()->clRetainEvent(held.event = t_native_event(filled)));
  held.released = data;
  held.api = t_opencl();
}

CASE(release_at_exit, RULE(driver_shutdown),
     "A static that is older than the driver's own may release its objects at exit",
     NEEDS(T_OPENCL)) {
  bool released = false;
  if (IN_PROCESS(hold_until_exit, &released, sizeof released, .bare = true))
    EXPECT(released);
}
