// Finds kernels by name, once for each context, and asks about their limits.
#include "harness/api/kernel.h"
#include "harness/api/context.h"
#include "harness/api/objects.h"
#include "harness/api/signature.h"
#include "harness/api/subject.h"
#include "harness/check/audit.h"
#include "harness/check/check.h"
#include "harness/runner/verdict.h"

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A module, named "core", by its path, or "" for the test's own; or a kernel, named as the test
// does.
struct loaded {
  t_object_kind kind;
  void *handle;
  signatures *signatures;     // A module's.
  const signature *signature; // A kernel's, if it is known.
  struct loaded *older;
  const char *program; // Whose own it is, or null for the stock.
  char name[];
};

static const char *owner_of(t_object_kind kind, const char *name) {
  bool is_stock = kind == T_OBJECT_MODULE ? name[0] != '\0' : name[0] != '.' && strchr(name, '.');
  return is_stock ? NULL : options.program;
}

static const struct loaded *recall(t_context context, t_object_kind kind, const char *name) {
  const char *program = owner_of(kind, name);
  for (const struct loaded *entry = context->loaded; entry; entry = entry->older)
    if (entry->kind == kind && entry->program == program && strcmp(entry->name, name) == 0)
      return entry;
  return NULL;
}

static struct loaded *remember(t_context context, t_object_kind kind, const char *name,
                               void *handle) {
  struct loaded *entry = t_backend_calloc(1, sizeof *entry + strlen(name) + 1);
  *entry = (struct loaded){kind, handle, .older = context->loaded, .program = owner_of(kind, name)};
  memcpy(entry->name, name, strlen(name));
  return context->loaded = entry;
}

// Without this, the subject would get the blame for a file that nobody made.
static void require_device_code(const char *stem) {
  static const char *const suffixes[] = {".cl", ".ptx", ".spv", ".sycl"};
  for (size_t i = 0; i < T_COUNT(suffixes); ++i) {
    char path[PATH_MAX + sizeof ".sycl"];
    snprintf(path, sizeof path, "%s%s", stem, suffixes[i]);
    if (access(path, F_OK) == 0)
      return;
  }
  t_cannot_test("there is no device code for %s; kernels go between `#ifdef SYCLIT_DEVICE` and "
                "`#else`, in the test or in a file of lib/kernels",
                stem);
}

// With `needed`, a refusal that is the test's doing ends the case as an error.
static t_error find_module(t_context context, const char *name, bool needed,
                           const struct loaded **module) {
  if ((*module = recall(context, T_OBJECT_MODULE, name)))
    return T_OK;
  char stem[PATH_MAX];
  const char *stock = getenv("SYCLIT_STOCK");
  if (!name[0])
    snprintf(stem, sizeof stem, "%s", options.program);
  else if (strchr(name, '/'))
    snprintf(stem, sizeof stem, "%s", name);
  else if (stock)
    snprintf(stem, sizeof stem, "%s/%s", stock, name);
  else
    t_cannot_test("SYCLIT_STOCK is not set, so there are no stock kernels; use `syclit run`");
  require_device_code(stem);
  signatures *known = signatures_read(stem);
  void *handle = NULL;
  t_error error = subject.backend->module_new(context->object.handle, stem, &handle);
  if (error == T_ERR_BUILD && needed)
    signatures_blame_text(known);
  if (error != T_OK) {
    signatures_free(known);
    return error;
  }
  struct loaded *entry = remember(context, T_OBJECT_MODULE, name, handle);
  entry->signatures = known;
  *module = entry;
  return T_OK;
}

static t_error find_kernel(t_context context, const char *name, bool needed,
                           const struct loaded **kernel) {
  if ((*kernel = recall(context, T_OBJECT_KERNEL, name)))
    return T_OK;
  const char *dot = strrchr(name, '.'), *own_name = dot ? dot + 1 : name;
  char module_name[PATH_MAX / 2];
  snprintf(module_name, sizeof module_name, "%.*s", dot ? (int)(dot - name) : 0, name);
  const struct loaded *module = NULL;
  PROPAGATE(find_module(context, module_name, needed, &module));
  void *handle = NULL;
  t_error error = subject.backend->kernel_new(module->handle, own_name, &handle);
  if (error != T_OK && error != T_UNSUPPORTED && needed)
    signatures_blame_name(module->signatures, own_name);
  PROPAGATE(error);
  struct loaded *entry = remember(context, T_OBJECT_KERNEL, name, handle);
  entry->signature = signatures_find(module->signatures, own_name);
  *kernel = entry;
  return T_OK;
}

static const struct loaded *load(t_context context, const char *name, bool needed) {
  if (!usable(context, "context"))
    return NULL;
  if (!name)
    t_cannot_test("a launch names no kernel");
  const struct loaded *kernel = NULL;
  pthread_mutex_lock(&context->lock);
  const struct loaded *newest = context->loaded;
  uint64_t mark = hooks_handles_mark();
  t_error error = find_kernel(context, name, needed, &kernel);
  if (error == T_OK && context->loaded != newest)
    audit_note_kept(context, mark);
  pthread_mutex_unlock(&context->lock);
  if (needed && (error == T_ERR_KERNEL || error == T_ERR_BUILD))
    try_abandon(); // Else it would pass as a launch's refusal.
  return succeeded(name, error) ? kernel : NULL;
}

void *kernel_find(t_context context, const char *name) {
  const struct loaded *kernel = load(context, name, true);
  return kernel ? kernel->handle : NULL;
}

void *kernel_for_launch(t_context context, const t_command *launch) {
  const struct loaded *kernel = load(context, launch->name, true);
  if (!kernel)
    return NULL;
  signature_check(kernel->signature, launch);
  return kernel->handle;
}

void kernel_release_all(t_context context) {
  while (context->loaded) {
    struct loaded *entry = context->loaded;
    context->loaded = entry->older;
    SUBJECT(release, entry->kind, entry->handle);
    if (entry->signatures)
      signatures_free(entry->signatures);
    free(entry);
  }
}

void t_kernel_load(const char *kernel) { load(t_context_current(), kernel, !try_is_open()); }

t_kernel_info t_kernel_query(const char *kernel, t_shape group) {
  t_kernel_info info = {0};
  void *handle = kernel_find(t_context_current(), kernel);
  uint64_t mark = hooks_handles_mark();
  if (handle && SUBJECT(kernel_info, handle, &group, &info))
    audit_note_built(t_context_current(), mark);
  return info;
}

// A limit of 0 is one that the subject does not state.
static bool exceeds(size_t size, size_t limit) { return limit && size > limit; }

void kernel_require_group(const t_command *launch) {
  const t_shape *shape = &launch->shape;
  if (!shape->grouped || t_shape_items(*shape) == 0) // An empty launch may have any group.
    return;
  const int code = t_error_code();
  char *refusal = strdup(t_error_text());
  t_shape group = {.dims = shape->dims};
  memcpy(group.global, shape->local, sizeof group.global);
  t_kernel_info info = {0};
  t_limits limits = {0};
  (void)CALL_ENTRY(subject.backend, kernel_info, launch->kernel, &group, &info);
  (void)CALL_ENTRY(subject.backend, device_limits, subject.device, shape->dims, &limits);
  t_backend_error(T_OK, code, "%s", refusal);
  free(refusal);

  size_t items = t_shape_items(group);
  bool too_large =
      exceeds(items, info.max_group_size) || exceeds(items, subject.info.max_group_size);
  for (int d = 0; d < shape->dims; ++d)
    too_large |= exceeds(shape->local[d], limits.item_sizes[d]);
  if (too_large)
    t_skip("this group of %zu items is past the limits that the subject states for %s", items,
           launch->name);
}
