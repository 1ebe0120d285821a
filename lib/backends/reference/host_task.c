// Host tasks. Each has a thread, which waits for one marker, runs the task and opens a gate. A
// second marker waits for that gate, and so stands for the task in its queue. The thread is ours
// because a driver's callback may not call the driver.
#include "reference.h"

#include <stdlib.h>
#include <string.h>

struct task {
  struct reference_queue *queue;
  t_command command;
  t_interop interop;
  void *ready, *gate;
  pthread_t thread;
  t_error error; // The gate's.
  struct task *next;
  void *memory[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct task *returned;

// Like any command, a task does not run after a dependency that failed. The wait may also fail for
// a reason of its own.
static bool becomes_ready(const t_backend *driver, void *ready) {
  t_status status = T_FAILED;
  return driver->event_wait((t_handles){1, &ready}) == T_OK ||
         (driver->event_status(ready, &status) == T_OK && status == T_COMPLETE);
}

static void *run(void *data) {
  struct task *task = data;
  const t_backend *driver = task->queue->context->driver;
  if (becomes_ready(driver, task->ready)) {
    if (task->command.native_task)
      task->command.native_task(task->command.data, &task->interop);
    else
      task->command.task(task->command.data);
  }
  // Listed before the gate opens, so whoever has waited for the task finds it there.
  pthread_mutex_lock(&lock);
  task->thread = pthread_self();
  task->next = returned;
  returned = task;
  pthread_mutex_unlock(&lock);
  task->error = reference_gate_open(driver, task->gate);
  return NULL;
}

static t_error discard(struct task *task) {
  struct reference_queue *queue = task->queue;
  void *events[] = {task->ready, task->gate};
  t_error error = task->error;
  free(task);
  for (size_t i = 0; i < 2; ++i)
    if (events[i])
      PROPAGATE(queue->context->driver->release(T_OBJECT_EVENT, events[i]));
  PROPAGATE(reference_queue_drop(queue));
  return error;
}

t_error reference_reap_tasks(void) {
  pthread_mutex_lock(&lock);
  struct task *task = returned;
  returned = NULL;
  pthread_mutex_unlock(&lock);
  while (task) {
    struct task *next = task->next;
    pthread_join(task->thread, NULL);
    PROPAGATE(discard(task));
    task = next;
  }
  return T_OK;
}

static t_error find_natives(struct task *task, t_args memory) {
  struct reference_queue *queue = task->queue;
  struct reference_context *context = queue->context;
  const t_backend *driver = context->driver;
  pthread_mutex_lock(&context->lock);
  t_error error = queue->side ? T_OK : driver->queue_new(context->native, T_IN_ORDER, &queue->side);
  pthread_mutex_unlock(&context->lock);
  PROPAGATE(error);

  task->interop = (t_interop){.device = context->device, .memory = task->memory};
  PROPAGATE(driver->native_of(T_OBJECT_CONTEXT, context->native, &task->interop.context));
  PROPAGATE(driver->native_of(T_OBJECT_QUEUE, queue->side, &task->interop.queue));
  for (size_t i = 0; i < memory.count; ++i) {
    t_mem mem = memory.items[i].mem;
    task->memory[i] = t_address(mem);
    if (!task->memory[i])
      PROPAGATE(driver->native_of(T_OBJECT_MEMORY, mem.handle, &task->memory[i]));
  }
  return T_OK;
}

static t_error submit_markers(struct task *task, t_handles after, void **event) {
  PROPAGATE(reference_nothing(task->queue, after, &task->ready));
  PROPAGATE(reference_gate_new(task->queue->context, &task->gate));
  return reference_nothing(task->queue, (t_handles){1, &task->gate}, event);
}

static t_error start(struct task *task, t_handles after, void **event) {
  struct reference_queue *queue = task->queue;
  if (task->command.native_task)
    PROPAGATE(find_natives(task, task->command.args));
  // With their markers interleaved, two tasks of an in-order queue would run at once. Other
  // commands take no lock, which would hide a driver's races, so one from another thread may come
  // between.
  pthread_mutex_lock(&queue->task_lock);
  t_error error = submit_markers(task, after, event);
  pthread_mutex_unlock(&queue->task_lock);
  const bool gave_event = error == T_OK && event;
  if (error == T_OK)
    error = reference_queue_flush(queue);
  pthread_t thread;
  int code = error == T_OK ? pthread_create(&thread, NULL, run, task) : 0;
  if (code != 0)
    error = t_backend_error(T_ERR_RUNTIME, code, "no thread for a host task: %s", strerror(code));
  if (error != T_OK && task->gate)
    reference_gate_open(queue->context->driver, task->gate);
  if (error != T_OK && gave_event)
    queue->context->driver->release(T_OBJECT_EVENT, *event);
  return error;
}

t_error reference_host_task(struct reference_queue *queue, const t_command *command,
                            t_handles after, void **event) {
  if (!queue->context->info.features[T_NATIVE_GATES])
    return T_LACKS("host tasks and gates need a driver that can hold a flushed command back");
  PROPAGATE(reference_reap_tasks());
  struct task *task = t_backend_calloc(1, sizeof *task + command->args.count * sizeof(void *));
  task->queue = queue;
  task->command = *command;
  ++queue->owners;
  t_error error = start(task, after, event);
  if (error != T_OK)
    discard(task);
  return error;
}
