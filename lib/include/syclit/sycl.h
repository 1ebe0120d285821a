// What only a SYCL runtime has. On any other backend each call skips the case. sycl_types.h
// explains the values, docs/backends/sycl.md is the guide, and the bodies are in lib/companions.
#ifndef SYCLIT_SYCL_H
#define SYCLIT_SYCL_H

#include <syclit.h>
#include <syclit/sycl_types.h>

T_BEGIN_C

// Buffers. t_release runs the destructor.
t_mem t_buffer_from(t_source source, void *host, size_t bytes);
// Another sycl::buffer object for the same buffer.
t_mem t_buffer_share(t_mem buffer);
// A sub-buffer of `box.range` at `box.offset`, in the dimensions of `box.extent`.
t_mem t_sub_buffer_of(t_accessor box);
void t_set_final_data(t_mem buffer, t_destination destination, void *to);
void t_set_write_back(t_mem buffer, bool wanted);

// Command groups.
t_event t_submit_group(t_queue queue, t_group group, t_after after);
t_event t_submit_with_fallback(t_queue queue, t_queue secondary, t_group group, t_after after);
// Visits `group.to` through a host_accessor, which is gone when this returns.
void t_visit_on_host(t_group group);
// A barrier in a group that depends_on `after`. `list` is the barrier's own argument, or NULL.
t_event t_barrier_group(t_queue queue, const t_after *list, t_after after);
// queue::single_task or queue::parallel_for. Element i of the USM becomes 3 * old + value + i.
t_event t_kernel_shortcut(t_queue queue, t_kernel_form form, t_mem data, int value, t_after after);

// Contexts, each of which becomes the current one, and queues. A log must outlive its owner.
t_context t_context_logged(t_async_log *log);
t_context t_context_derived(t_context from, t_derivation derivation);
// With a NULL log the queue has no async_handler.
t_queue t_queue_logged(unsigned flags, t_async_log *log);

// t_finish and t_wait are wait_and_throw. These are wait and throw_asynchronous.
void t_finish_only(t_queue queue);
void t_wait_only(t_after events);
void t_throw_asynchronous(t_queue queue);
bool t_queue_is_empty(t_queue queue);
void t_queue_prod(t_queue queue);
t_event t_event_default(void);
// Whether get_wait_list holds `other`.
bool t_event_waits_for(t_event event, t_event other);

// Root devices, by device::get_devices or else by each platform's.
const t_root_devices *t_list_devices(t_selector type, bool by_platform);
// Gives a selector to the constructor of a device or a queue, and returns the device's index.
size_t t_select_device(t_selector selector, t_scores *scores, bool for_queue);
// How many sub-devices of this many compute units the device under test gives.
size_t t_partition_equally(size_t units);

// Bundles of the current context, for one kernel, named as for t_launch.
#define T_CONSTANTS_KERNEL NULL
t_bundle t_bundle_of(t_bundle_state state, const char *kernel);
bool t_bundle_exists(t_bundle_state state, const char *kernel);
t_bundle t_bundle_advance(t_bundle bundle, t_bundle_step step);
t_bundle t_bundle_join(t_bundle first, t_bundle second);
bool t_bundle_has(t_bundle bundle, const char *kernel);
// Calls get_kernel, and fails unless the result leads back to the bundle and its context.
void t_bundle_get_kernel(t_bundle bundle, const char *kernel);
bool t_kernel_is_compatible(const char *kernel);
t_event t_launch_from(t_bundle bundle, t_queue queue, const char *kernel, t_shape shape,
                      t_args args);

// Specialization constants.
void t_bundle_set(t_bundle bundle, t_setting setting);
t_constants t_bundle_constants(t_bundle bundle);
bool t_bundle_uses_constants(t_bundle bundle);
// The kernel stores a t_constants in the USM `to`.
t_event t_launch_constants(t_queue queue, t_constants_launch launch, t_mem to, t_after after);

T_END_C

// As in located.h.
#ifndef T_UNLOCATED
#define t_barrier_group(...) (T_HERE, t_barrier_group(__VA_ARGS__))
#define t_buffer_from(...) (T_HERE, t_buffer_from(__VA_ARGS__))
#define t_buffer_share(...) (T_HERE, t_buffer_share(__VA_ARGS__))
#define t_bundle_advance(...) (T_HERE, t_bundle_advance(__VA_ARGS__))
#define t_bundle_constants(...) (T_HERE, t_bundle_constants(__VA_ARGS__))
#define t_bundle_exists(...) (T_HERE, t_bundle_exists(__VA_ARGS__))
#define t_bundle_get_kernel(...) (T_HERE, t_bundle_get_kernel(__VA_ARGS__))
#define t_bundle_has(...) (T_HERE, t_bundle_has(__VA_ARGS__))
#define t_bundle_join(...) (T_HERE, t_bundle_join(__VA_ARGS__))
#define t_bundle_of(...) (T_HERE, t_bundle_of(__VA_ARGS__))
#define t_bundle_set(...) (T_HERE, t_bundle_set(__VA_ARGS__))
#define t_bundle_uses_constants(...) (T_HERE, t_bundle_uses_constants(__VA_ARGS__))
#define t_context_derived(...) (T_HERE, t_context_derived(__VA_ARGS__))
#define t_context_logged(...) (T_HERE, t_context_logged(__VA_ARGS__))
#define t_event_default(...) (T_HERE, t_event_default(__VA_ARGS__))
#define t_event_waits_for(...) (T_HERE, t_event_waits_for(__VA_ARGS__))
#define t_finish_only(...) (T_HERE, t_finish_only(__VA_ARGS__))
#define t_kernel_is_compatible(...) (T_HERE, t_kernel_is_compatible(__VA_ARGS__))
#define t_kernel_shortcut(...) (T_HERE, t_kernel_shortcut(__VA_ARGS__))
#define t_launch_constants(...) (T_HERE, t_launch_constants(__VA_ARGS__))
#define t_launch_from(...) (T_HERE, t_launch_from(__VA_ARGS__))
#define t_list_devices(...) (T_HERE, t_list_devices(__VA_ARGS__))
#define t_partition_equally(...) (T_HERE, t_partition_equally(__VA_ARGS__))
#define t_queue_is_empty(...) (T_HERE, t_queue_is_empty(__VA_ARGS__))
#define t_queue_prod(...) (T_HERE, t_queue_prod(__VA_ARGS__))
#define t_queue_logged(...) (T_HERE, t_queue_logged(__VA_ARGS__))
#define t_select_device(...) (T_HERE, t_select_device(__VA_ARGS__))
#define t_set_final_data(...) (T_HERE, t_set_final_data(__VA_ARGS__))
#define t_set_write_back(...) (T_HERE, t_set_write_back(__VA_ARGS__))
#define t_sub_buffer_of(...) (T_HERE, t_sub_buffer_of(__VA_ARGS__))
#define t_submit_group(...) (T_HERE, t_submit_group(__VA_ARGS__))
#define t_submit_with_fallback(...) (T_HERE, t_submit_with_fallback(__VA_ARGS__))
#define t_throw_asynchronous(...) (T_HERE, t_throw_asynchronous(__VA_ARGS__))
#define t_visit_on_host(...) (T_HERE, t_visit_on_host(__VA_ARGS__))
#define t_wait_only(...) (T_HERE, t_wait_only(__VA_ARGS__))
#endif

#endif
