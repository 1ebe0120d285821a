// The OpenCL layer: an entry point for each row of signatures.h, and the loader's protocol.
#include "call.h"
#include "hooks/each.h"
#include "hooks/fault.h"
#include "journal.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const cl_icd_dispatch *hooks_opencl_next;

typedef struct signature {
  bool makes;
  size_t count;
  opencl_parameter parameters[14];
} signature;

static void forward_with_faults(opencl_call *call, bool makes) {
  hooks_faults_run("opencl", HOOKS_BEFORE, call->id, call);
  if (!call->answered)
    hooks_opencl_forward(call);
  bool failed = call->code != CL_SUCCESS || (makes && !call->made);
  hooks_faults_run("opencl", failed ? HOOKS_AFTER_ERROR : HOOKS_AFTER_SUCCESS, call->id, call);
}

static void handle(opencl_call *call, const signature *shape) {
  char details[HOOKS_DETAILS_SIZE] = "";
  for (size_t i = 0; i < shape->count && hooks_watched(); i++)
    hooks_opencl_describe(details, call, shape->parameters[i]);
  if (hooks_watched())
    hooks_opencl_name_objects(details, call);
  hooks_opencl_journal_call(call, shape->parameters, shape->count);

  // A null pointer for the code reaches the driver as it is, since drivers forget to check it.
  cl_int *code_out = call->code_out;
  if (code_out)
    call->code_out = &call->code;

  hooks_call entered = hooks_enter(call->entry_name, details);
  if (hooks_faults_armed())
    forward_with_faults(call, shape->makes);
  else
    hooks_opencl_forward(call);
  hooks_opencl_journal_result(call, shape->parameters, shape->count);
  if (hooks_watched())
    hooks_opencl_name_outcome(details, call);
  bool bare_null = shape->makes && !code_out && !call->made;
  hooks_leave(entered, bare_null ? "NULL" : hooks_opencl_result(call));
  if (code_out)
    *code_out = call->code;
}

#define TYPE_OF(name) __typeof__(((opencl_call *)0)->name)
#define DECLARE(name) TYPE_OF(name) name
#define INITIALISE(name) .name = name
#define PASS(name) call->name
#define ZERO(name) 0
#define IDENTIFY(name) PARAMETER_##name

#define KEEP_CODE call->code =
#define KEEP_MAKES call->made =
#define KEEP_VOID
#define RETURN_CODE return call.code
#define RETURN_MAKES return call.made
#define RETURN_VOID return
#define IS_MAKES_CODE false
#define IS_MAKES_MAKES true
#define IS_MAKES_VOID false

#define INVOKER(form, name, ...)                                                                   \
  static void invoke_##name(opencl_call *call) {                                                   \
    KEEP_##form((__typeof__(name) *)call->target)(HOOKS_EACH(PASS, __VA_ARGS__));                  \
  }                                                                                                \
  static const signature signature_##name = {                                                      \
      IS_MAKES_##form,                                                                             \
      HOOKS_LENGTH(((char[]){HOOKS_EACH(ZERO, __VA_ARGS__)})),                                     \
      {HOOKS_EACH(IDENTIFY, __VA_ARGS__)}};
OPENCL_SIGNATURES(INVOKER)

#define ENTRY(entry, next, form, called, ...)                                                      \
  static __typeof__(called) entry;                                                                 \
  static __typeof__(called(HOOKS_EACH(ZERO, __VA_ARGS__))) entry(                                  \
      HOOKS_EACH(DECLARE, __VA_ARGS__)) {                                                          \
    opencl_call call = {.id = ID_##called,                                                         \
                        .entry_name = #called,                                                     \
                        .target = (void (*)(void))(next),                                          \
                        .invoke = invoke_##called,                                                 \
                        HOOKS_EACH(INITIALISE, __VA_ARGS__)};                                      \
    handle(&call, &signature_##called);                                                            \
    RETURN_##form;                                                                                 \
  }

#define CORE_ENTRY(form, name, ...)                                                                \
  ENTRY(enter_##name, hooks_opencl_next->name, form, name, __VA_ARGS__)
OPENCL_CORE_SIGNATURES(CORE_ENTRY)

#define IS_WRAPPED(name) _Static_assert(ID_##name >= 0, #name);
T_OPENCL_CALLS(IS_WRAPPED)
T_OPENCL_USM_CALLS(IS_WRAPPED)

// Each platform has its own function for an extension call, so each needs its own entry point.
enum { PLATFORMS = 4 };
#define EXTENSION_ENTRIES(form, name, ...)                                                         \
  static void *_Atomic targets_##name[PLATFORMS];                                                  \
  ENTRY(enter0_##name, targets_##name[0], form, name, __VA_ARGS__)                                 \
  ENTRY(enter1_##name, targets_##name[1], form, name, __VA_ARGS__)                                 \
  ENTRY(enter2_##name, targets_##name[2], form, name, __VA_ARGS__)                                 \
  ENTRY(enter3_##name, targets_##name[3], form, name, __VA_ARGS__)
OPENCL_EXTENSION_SIGNATURES(EXTENSION_ENTRIES)

static const struct extension {
  const char *name;
  void *_Atomic *targets;
  void *entries[PLATFORMS];
} extensions[] = {
#define EXTENSION(form, name, ...)                                                                 \
  {#name, targets_##name, {enter0_##name, enter1_##name, enter2_##name, enter3_##name}},
    OPENCL_EXTENSION_SIGNATURES(EXTENSION)};

void *hooks_opencl_wrap_extension(const char *name, void *target) {
  for (size_t i = 0; i < HOOKS_LENGTH(extensions); i++) {
    if (strcmp(name, extensions[i].name) != 0)
      continue;
    for (size_t slot = 0; slot < PLATFORMS; slot++) {
      void *held = NULL;
      if (atomic_compare_exchange_strong(&extensions[i].targets[slot], &held, target) ||
          held == target)
        return extensions[i].entries[slot];
    }
    fprintf(stderr, "syclit: over %d platforms have %s; the hooks miss the rest\n", PLATFORMS,
            name);
  }
  return target;
}

CL_API_ENTRY cl_int CL_API_CALL clGetLayerInfo(cl_layer_info param_name, size_t param_value_size,
                                               void *param_value, size_t *param_value_size_ret) {
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (param_name != CL_LAYER_API_VERSION || (param_value && param_value_size < sizeof version))
    return CL_INVALID_VALUE;
  if (param_value)
    memcpy(param_value, &version, sizeof version);
  if (param_value_size_ret)
    *param_value_size_ret = sizeof version;
  return CL_SUCCESS;
}

CL_API_ENTRY cl_int CL_API_CALL clInitLayer(cl_uint num_entries,
                                            const cl_icd_dispatch *target_dispatch,
                                            cl_uint *num_entries_ret,
                                            const cl_icd_dispatch **layer_dispatch_ret) {
  // The loader fills the entries that we leave empty from the next layer.
#define INSTALL(form, name, ...) .name = enter_##name,
  static const cl_icd_dispatch ours = {OPENCL_CORE_SIGNATURES(INSTALL)};
  const cl_uint our_entries = sizeof ours / sizeof(void *);
  hooks_opencl_next = target_dispatch;
  *layer_dispatch_ret = &ours;
  *num_entries_ret = num_entries < our_entries ? num_entries : our_entries;
  return CL_SUCCESS;
}

// Newer loaders ask for these two in place of clInitLayer. The layer has no options, and nothing
// to undo: it is never unloaded.
CL_API_ENTRY cl_int CL_API_CALL clInitLayerWithProperties(
    cl_uint num_entries, const cl_icd_dispatch *target_dispatch, cl_uint *num_entries_ret,
    const cl_icd_dispatch **layer_dispatch_ret, const cl_properties *properties) {
  (void)properties;
  return clInitLayer(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}

CL_API_ENTRY cl_int CL_API_CALL clDeinitLayer(void) { return CL_SUCCESS; }

bool hooks_opencl_layer_is_loaded(void) { return hooks_opencl_next; }

// The last layer in the list is nearest the program, so ours moves there if it is listed already.
void hooks_opencl_add_layer(void) {
  const char *ours = hooks_library_path();
  const char *theirs = getenv("OPENCL_LAYERS");
  char *layers = NULL;
  size_t size = 0;
  FILE *list = open_memstream(&layers, &size);
  if (!list)
    hooks_out_of_memory();
  while (theirs && *theirs) {
    size_t length = strcspn(theirs, ":");
    if (length && (length != strlen(ours) || strncmp(theirs, ours, length) != 0))
      fprintf(list, "%.*s:", (int)length, theirs);
    theirs += length + (theirs[length] == ':');
  }
  fputs(ours, list);
  fclose(list);
  setenv("OPENCL_LAYERS", layers, 1);
  free(layers);
}

HOOKS_API(opencl) { hooks_opencl_add_layer(); }
