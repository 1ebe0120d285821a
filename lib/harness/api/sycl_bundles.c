// Kernel bundles.
#include "sycl_only.h"

static void release(void *bundle) {
  succeeded("bundle_release", sycl_only()->bundle_release(bundle));
}

static t_bundle keep(t_bundle bundle) {
  t_defer(release, bundle);
  return bundle;
}

static void *current(void) { return handle_of(t_context_current(), "context"); }

static void *kernel_named(const char *name) {
  return name ? kernel_find(t_context_current(), name) : NULL;
}

t_bundle t_bundle_of(t_bundle_state state, const char *name) {
  void *context = current(), *kernel = kernel_named(name);
  t_bundle made = NULL;
  return SYCL_ONLY(bundle_new, context, state, kernel, &made) ? keep(made) : NULL;
}

bool t_bundle_exists(t_bundle_state state, const char *name) {
  void *context = current(), *kernel = kernel_named(name);
  bool exists = false;
  return SYCL_ONLY(bundle_exists, context, state, kernel, &exists) && exists;
}

t_bundle t_bundle_advance(t_bundle bundle, t_bundle_step step) {
  t_bundle made = NULL;
  return SYCL_ONLY(bundle_advance, bundle, step, &made) ? keep(made) : NULL;
}

t_bundle t_bundle_join(t_bundle first, t_bundle second) {
  t_bundle made = NULL;
  return SYCL_ONLY(bundle_join, first, second, &made) ? keep(made) : NULL;
}

bool t_bundle_has(t_bundle bundle, const char *name) {
  void *kernel = kernel_named(name);
  bool has = false;
  return SYCL_ONLY(bundle_has, bundle, kernel, &has) && has;
}

void t_bundle_get_kernel(t_bundle bundle, const char *name) {
  void *kernel = kernel_named(name);
  (void)SYCL_ONLY(bundle_get_kernel, bundle, kernel);
}

bool t_kernel_is_compatible(const char *name) {
  void *kernel = kernel_find(t_context_current(), name);
  bool compatible = false;
  return SYCL_ONLY(kernel_is_compatible, kernel, &compatible) && compatible;
}

t_event t_launch_from(t_bundle bundle, t_queue queue, const char *name, t_shape shape,
                      t_args args) {
  if (!usable(queue, "queue"))
    return NULL;
  t_command launch = {.kind = T_CMD_LAUNCH, .name = name, .shape = shape, .args = args};
  launch.kernel = kernel_for_launch(queue->context, &launch);
  void *event = NULL;
  if (!SYCL_ONLY(submit_from_bundle, queue->object.handle, bundle, &launch, &event))
    return NULL;
  return event_wrap(queue->context, event, T_CMD_LAUNCH);
}

void t_bundle_set(t_bundle bundle, t_setting setting) {
  (void)SYCL_ONLY(bundle_set, bundle, &setting);
}

t_constants t_bundle_constants(t_bundle bundle) {
  t_constants values = {0};
  (void)SYCL_ONLY(bundle_constants, bundle, &values, &(bool){false});
  return values;
}

bool t_bundle_uses_constants(t_bundle bundle) {
  bool used = false;
  return SYCL_ONLY(bundle_constants, bundle, &(t_constants){0}, &used) && used;
}
