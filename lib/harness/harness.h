// What the parts of the harness that call the subject share.
#ifndef SYCLIT_HARNESS_H
#define SYCLIT_HARNESS_H

#define T_UNLOCATED
#include <syclit.h>

#include "backends/drivers.h"
#include "harness/runner/verdict.h"

#include <pthread.h>
#include <stdatomic.h>

// subject.c: the backend and device under test.
extern struct subject {
  const t_backend *backend;
  void *device;
  t_device_info info;
  bool is_sycl;
} subject;
// `name` is "opencl", "sycl:opencl" and so on.
t_error subject_backend(const char *name, const t_backend **backend);
t_error subject_sycl_platforms(const char *const **platforms);
t_error subject_open(const char *id);
const char *feature_name(t_feature feature);

// check.c: true for T_OK. Otherwise ends the case or, inside TRY, notes the error and gives false.
bool succeeded(const char *what, t_error error);
#define SUBJECT(entry, ...) succeeded(#entry, CALL_ENTRY(subject.backend, entry, __VA_ARGS__))
bool try_is_open(void);
bool try_has_failed(void);
void try_abandon(void);
// Ends the case as an error: the test or the harness is at fault, not the subject.
_Noreturn void harness_error(const char *format, ...) T_PRINTF(1);
#define CHECK_HOLDS() t_check(true, "%s", "")
typedef struct number_text {
  char text[48];
} number_text;
number_text number_format(t_number number);

// objects.c: what a case owns. Each kind of object starts with this.
struct t_object {
  const struct object_class *class;
  void *handle;
  t_scope serial;
  atomic_bool released;
  struct t_object *older;
};

// A scope ends in these steps, each over its objects from the newest on.
typedef enum scope_step {
  OPEN_GATES,
  JOIN_THREADS,
  DRAIN_QUEUES,
  CHECK_GUARDS,
  STEP_COUNT
} scope_step;

struct object_class {
  scope_step step;
  void (*settle)(struct t_object *object); // At that step, if not NULL.
  void (*release)(struct t_object *object);
};

// Makes a zeroed object of `size` bytes. It is the case's once object_keep has been called.
void *object_new(size_t size, const struct object_class *class, void *handle);
void *object_keep(void *object);
// False for an object that a failed TRY did not make. Any other null or released one is an error.
bool usable(const void *object, const char *what);
// The backend's handle for a usable object, else NULL.
void *handle_of(const void *object, const char *what);
// Visits the unreleased objects of a class, from the newest on. `visit` may not skip the case.
void object_each(const struct object_class *class, void (*visit)(struct t_object *object));

// context.c
struct t_context_object {
  struct t_object object;
  pthread_mutex_t lock; // Guards the rest.
  struct loaded *loaded;
  void *transfers; // The queue of t_read and t_write.
  struct probe *probe;
};
t_context context_wrap(void *handle);
// The current context, or NULL inside a TRY that could not make it.
#define CURRENT_CONTEXT(name, result)                                                              \
  t_context name = t_context_current();                                                            \
  if (!(name))                                                                                     \
  return result
// Leaves the shared context current, with nothing in it but kernels and an idle queue.
void context_end_case(void);
void context_release_shared(void);

// kernel.c. A kernel that is missing or does not build ends the case, even inside TRY.
void *kernel_find(t_context context, const char *name);
// For a launch that was refused: skips the case if its group is past a limit that the subject
// states, since every specification lets those limits be small. Keeps the last error.
void kernel_require_group(const t_command *launch);
void kernel_release_all(t_context context);

// queue.c
struct t_queue_object {
  struct t_object object;
  t_context context;
  unsigned flags;
};
struct t_event_object {
  struct t_object object;
  t_context context;
  t_command_kind kind;
};
t_queue queue_wrap(t_context context, void *handle, unsigned flags);
t_event event_wrap(t_context context, void *handle, t_command_kind kind);
void queue_flush_all(void);
// The backend's handles for a list of events. The caller frees `heap`.
typedef struct handle_list {
  t_handles handles;
  void *few[16], **heap;
} handle_list;
bool handles_of(t_after events, handle_list *list);

// memory.c
t_mem memory_wrap(t_context context, t_mem mem);

// pattern.c: fills `bytes` with copies of a pattern of `size` bytes.
void pattern_repeat(void *to, size_t bytes, const void *pattern, size_t size);

// probe.c: scratch work that shows how far an independent command gets.
void probe_prepare(t_context context);
void probe_run(t_context context, t_command_kind kind);
void probe_drain(t_context context);
void probe_release(t_context context);

// gate.c
t_gate_kind gate_usual_kind(void); // What t_gate_closed makes.
void gate_open_all(void);
void gate_start_watchdog(void);

// clock.c: calls `done` until it says so, or `patience_ns` pass. Gives its last answer.
bool poll_until(bool (*done)(void *data), void *data, uint64_t patience_ns);
// The same, but gives up early once the other threads have done nothing for `quiet_ns`.
bool poll_while_busy(bool (*done)(void *data), void *data, uint64_t quiet_ns, uint64_t patience_ns);

// counts.c
// Waits until as much has been freed since `begin` as was allocated, and says whether it was.
bool counts_settle(t_counts begin, uint64_t patience_ns);
int64_t counts_live(t_counts counts);

#endif
