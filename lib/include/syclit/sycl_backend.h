// The bridge's second table: what only a SYCL runtime has. sycl.h says what each entry does.
// Handles are those of backend.h, whose `release` takes them. Valid as C and as C++.
#ifndef SYCLIT_SYCL_BACKEND_H
#define SYCLIT_SYCL_BACKEND_H

#include <syclit/backend.h>
#include <syclit/sycl_types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct t_bundle_object *t_bundle;

typedef struct t_sycl_backend {
  t_error (*buffer_new)(void *context, t_source source, void *host, size_t bytes, void **memory);
  t_error (*buffer_share)(void *buffer, void **memory);
  t_error (*sub_buffer_new)(const t_accessor *box, void **memory);
  t_error (*set_final_data)(void *buffer, t_destination destination, void *to);
  t_error (*set_write_back)(void *buffer, bool wanted);

  // `secondary` is a queue or NULL.
  t_error (*submit_group)(void *queue, void *secondary, const t_group *group, t_handles after,
                          void **event);
  t_error (*visit_on_host)(const t_group *group);
  // `list` is NULL for the barrier that takes none.
  t_error (*submit_barrier)(void *queue, const t_handles *list, t_handles after, void **event);
  t_error (*submit_shortcut)(void *queue, t_kernel_form form, const t_mem *data, int value,
                             t_handles after, void **event);

  t_error (*context_logged)(void *device, t_async_log *log, void **context);
  t_error (*context_derived)(void *context, t_derivation derivation, void **derived);
  t_error (*queue_logged)(void *context, unsigned flags, t_async_log *log, void **queue);
  t_error (*queue_wait_only)(void *queue);
  t_error (*queue_throw)(void *queue);
  t_error (*queue_is_empty)(void *queue, bool *empty);
  t_error (*queue_prod)(void *queue);
  t_error (*event_default)(void **event);
  t_error (*event_wait_only)(t_handles events);
  t_error (*event_waits_for)(void *event, void *other, bool *listed);

  t_error (*root_devices)(t_selector type, bool by_platform, t_root_devices *list);
  t_error (*select_device)(t_selector selector, t_scores *scores, bool for_queue, size_t *index);
  t_error (*partition)(void *device, size_t units, size_t *parts);

  // A NULL kernel is the one that reads the specialization constants.
  t_error (*bundle_new)(void *context, t_bundle_state state, void *kernel, t_bundle *bundle);
  t_error (*bundle_exists)(void *context, t_bundle_state state, void *kernel, bool *exists);
  t_error (*bundle_advance)(t_bundle bundle, t_bundle_step step, t_bundle *result);
  t_error (*bundle_join)(t_bundle first, t_bundle second, t_bundle *result);
  t_error (*bundle_has)(t_bundle bundle, void *kernel, bool *has);
  t_error (*bundle_get_kernel)(t_bundle bundle, void *kernel);
  t_error (*bundle_set)(t_bundle bundle, const t_setting *setting);
  t_error (*bundle_constants)(t_bundle bundle, t_constants *values, bool *used);
  t_error (*bundle_release)(t_bundle bundle);
  t_error (*kernel_is_compatible)(void *kernel, bool *compatible);
  t_error (*submit_from_bundle)(void *queue, t_bundle bundle, const t_command *launch,
                                void **event);
  t_error (*submit_constants)(void *queue, const t_constants_launch *launch, t_constants *to,
                              t_handles after, void **event);
} t_sycl_backend;

const t_sycl_backend *syclit_sycl_only(void);

#ifdef __cplusplus
}
#endif

#endif
