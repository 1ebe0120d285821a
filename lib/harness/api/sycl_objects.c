// SYCL's own ways to make and ask buffers, contexts, queues, events and devices.
#include "sycl_only.h"

#include <dlfcn.h>

const t_sycl_backend *sycl_only(void) {
  if (!subject.is_sycl)
    t_skip("only a SYCL runtime has this");
  __typeof__(syclit_sycl_only) *table = NULL;
  *(void **)&table = dlsym(RTLD_DEFAULT, "syclit_sycl_only");
  if (!table)
    harness_error("the bridge lacks syclit_sycl_only");
  return table();
}

static t_mem wrap_buffer(void *handle, size_t bytes) {
  t_mem mem = {.kind = T_BUFFER, .handle = handle, .size = bytes};
  return memory_wrap(t_context_current(), mem);
}

t_mem t_buffer_from(t_source source, void *host, size_t bytes) {
  void *context = handle_of(t_context_current(), "context"), *made = NULL;
  return SYCL_ONLY(buffer_new, context, source, host, bytes, &made) ? wrap_buffer(made, bytes)
                                                                    : (t_mem){0};
}

t_mem t_buffer_share(t_mem buffer) {
  void *made = NULL;
  return SYCL_ONLY(buffer_share, handle_of(buffer.object, "buffer"), &made)
             ? wrap_buffer(made, buffer.size)
             : (t_mem){0};
}

t_mem t_sub_buffer_of(t_accessor box) {
  void *made = NULL;
  return SYCL_ONLY(sub_buffer_new, &box, &made)
             ? wrap_buffer(made, sizeof(int) * t_shape_items(box.range))
             : (t_mem){0};
}

void t_set_final_data(t_mem buffer, t_destination destination, void *to) {
  (void)SYCL_ONLY(set_final_data, handle_of(buffer.object, "buffer"), destination, to);
}

void t_set_write_back(t_mem buffer, bool wanted) {
  (void)SYCL_ONLY(set_write_back, handle_of(buffer.object, "buffer"), wanted);
}

t_context t_context_logged(t_async_log *log) {
  void *made = NULL;
  return SYCL_ONLY(context_logged, subject.device, log, &made) ? context_wrap(made) : NULL;
}

t_context t_context_derived(t_context from, t_derivation derivation) {
  void *made = NULL;
  return SYCL_ONLY(context_derived, handle_of(from, "context"), derivation, &made)
             ? context_wrap(made)
             : NULL;
}

t_queue t_queue_logged(unsigned flags, t_async_log *log) {
  CURRENT_CONTEXT(context, NULL);
  void *made = NULL;
  return SYCL_ONLY(queue_logged, context->object.handle, flags, log, &made)
             ? queue_wrap(context, made, flags)
             : NULL;
}

void t_finish_only(t_queue queue) { (void)SYCL_ONLY(queue_wait_only, handle_of(queue, "queue")); }

void t_throw_asynchronous(t_queue queue) {
  (void)SYCL_ONLY(queue_throw, handle_of(queue, "queue"));
}

bool t_queue_is_empty(t_queue queue) {
  bool empty = false;
  return SYCL_ONLY(queue_is_empty, handle_of(queue, "queue"), &empty) && empty;
}

void t_queue_prod(t_queue queue) { (void)SYCL_ONLY(queue_prod, handle_of(queue, "queue")); }

t_event t_event_default(void) {
  void *made = NULL;
  return SYCL_ONLY(event_default, &made) ? event_wrap(t_context_current(), made, T_CMD_MARKER)
                                         : NULL;
}

bool t_event_waits_for(t_event event, t_event other) {
  bool listed = false;
  return SYCL_ONLY(event_waits_for, handle_of(event, "event"), handle_of(other, "event"),
                   &listed) &&
         listed;
}

const t_root_devices *t_list_devices(t_selector type, bool by_platform) {
  t_root_devices *list = T_SCRATCH(t_root_devices, 1);
  (void)SYCL_ONLY(root_devices, type, by_platform, list);
  return list;
}

size_t t_select_device(t_selector selector, t_scores *scores, bool for_queue) {
  size_t index = 0;
  return SYCL_ONLY(select_device, selector, scores, for_queue, &index) ? index : 0;
}

size_t t_partition_equally(size_t units) {
  size_t parts = 0;
  return SYCL_ONLY(partition, subject.device, units, &parts) ? parts : 0;
}
