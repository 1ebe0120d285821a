#include "harness/modes/modes.h"

#include "harness/api/context.h"
#include "harness/api/subject.h"
#include "harness/check/check.h"
#include "harness/modes/disk_cache.h"
#include "harness/modes/plan.h"
#include "harness/runner/verdict.h"

#include <syclit/mode_backend.h>
#include <syclit/notes.h>

enum {
  OF_CONTEXT = T_MODE_DEFAULT_CONTEXT | T_MODE_SUB_DEVICE,
  OF_CALLS = T_MODE_SHORTCUTS | T_MODE_FREE_FUNCTIONS | T_MODE_KHR_FUNCTIONS,
};

static const char *mode_name(unsigned modes) {
#define NAME(enumerator, bit, name)                                                                \
  if (modes & (enumerator))                                                                        \
    return name;
  T_MODES(NAME)
#undef NAME
  return "plain";
}

void t_mode_taken(unsigned modes) {
  if (modes && (shared->modes_taken & modes) != modes)
    shared->modes_taken |= modes;
}

void t_mode_declined(t_mode mode, const char *what) {
  char note[256];
  snprintf(note, sizeof note, "%s: %s went the plain way", mode_name(mode), what);
  t_note_emulated(note);
}

// For a mode that acts wherever it has a use.
static void note_use_and_take(unsigned modes) {
  plan_note_use(modes);
  t_mode_taken(plan_modes() & modes);
}

static t_error use_device_of(unsigned modes) {
  static void *root;
  root = root ? root : subject.device;
  if (!subject.is_sycl)
    return T_LACKS("a mode changes how a SYCL runtime is called");
  __typeof__(syclit_sycl_mode_device) *choose = subject_bridge_symbol("syclit_sycl_mode_device");
  void *device = NULL;
  PROPAGATE(choose ? choose(modes, root, &device) : T_ERR_PLATFORM);
  if (device == subject.device)
    return T_OK;
  subject.device = device;
  return subject.backend->device_info(device, &subject.info);
}

// A context keeps the programs that it has built, so only a new one goes to the disk.
static void start_cached_pass(void) {
  context_release_shared();
  disk_cache_watch();
}

static bool skipped(const char *reason) {
  snprintf(shared->skip_reason, sizeof shared->skip_reason, "%s", reason);
  return false;
}

bool modes_enter(void) {
  static unsigned last_modes;
  unsigned modes = plan_modes();
  if (modes == 0 && (last_modes == 0 || !subject.is_sycl))
    return true;
  if (modes &&
      plan_would_repeat_failure()) // Each failure costs a process, and tells little that is new.
    return skipped("the case fails in its plain form");
  last_modes = modes;
  context_choose_shared(modes & T_MODE_SUB_DEVICE ? 2 : (modes & T_MODE_DEFAULT_CONTEXT) != 0);
  t_error error = use_device_of(modes);
  if (error == T_UNSUPPORTED)
    return skipped(t_error_text());
  succeeded("entering the mode", error);
  if (modes & T_MODE_DISK_CACHE)
    start_cached_pass();
  return true;
}

bool modes_need_second_pass(void) {
  if (!(plan_modes() & T_MODE_DISK_CACHE) || !disk_cache_has_grown() || shared->failure_count ||
      shared->skip_reason[0])
    return false;
  start_cached_pass();
  return true;
}

void modes_leave(void) {
  if ((plan_modes() & T_MODE_DISK_CACHE) && disk_cache_was_read())
    t_mode_taken(T_MODE_DISK_CACHE);
}

void modes_judge(void) {
  if (shared->failure_count)
    plan_note_failure();
  if (shared->counts.launches)
    plan_note_use(T_MODE_DISK_CACHE);
  unsigned idle = plan_modes() & ~shared->modes_taken;
  if (idle && shared->checks && !shared->skip_reason[0])
    snprintf(shared->skip_reason, sizeof shared->skip_reason,
             "the mode %s changed nothing in this case", mode_name(idle));
}

t_error modes_context_new(void **context) {
  if (!(plan_modes() & T_MODE_DEFAULT_CONTEXT))
    return subject.backend->context_new(subject.device, context);
  __typeof__(syclit_sycl_default_context) *make =
      subject_bridge_symbol("syclit_sycl_default_context");
  return make ? make(subject.device, context) : T_ERR_PLATFORM;
}

void modes_note_context(bool is_shared) {
  note_use_and_take(is_shared ? OF_CONTEXT : T_MODE_SUB_DEVICE);
}

// Where the case itself says how commands are to be submitted, its word stands.
unsigned modes_for_queue(unsigned flags) {
  unsigned modes = plan_modes() & (OF_CALLS | T_MODE_GRAPH | T_MODE_TYPED_ACCESSORS);
  if (flags & T_SHORTCUTS)
    modes &= ~(unsigned)OF_CALLS;
  if (flags & T_NO_EVENTS)
    modes &= ~(unsigned)T_MODE_SHORTCUTS;
  if (flags & T_PROFILED)
    return modes;
  note_use_and_take(T_MODE_PROFILED);
  return modes | ((plan_modes() & T_MODE_PROFILED) ? T_PROFILED : 0);
}

void modes_note_command(const t_command *command) {
  plan_note_use(OF_CALLS | T_MODE_GRAPH | (t_uses_buffer(command) ? T_MODE_TYPED_ACCESSORS : 0));
}

void modes_before_times(void) {
  if (shared->modes_taken & T_MODE_PROFILED)
    t_skip("the case asks for times, and has a queue that it did not want profiled");
}
