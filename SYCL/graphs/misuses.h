// The states of a queue that records, and each misuse of a graph.
#include <syclit/companion.h>

// Each is errc::invalid.
#define MISUSES(X)                                                                                 \
  X(add_while_recording)                                                                           \
  X(add_empty_while_recording)                                                                     \
  X(edge_while_recording)                                                                          \
  X(edge_to_itself)                                                                                \
  X(edge_from_another_graph)                                                                       \
  X(edge_to_another_graph)                                                                         \
  X(short_cycle)                                                                                   \
  X(long_cycle)                                                                                    \
  X(barrier_as_node)                                                                               \
  X(buffer_without_promise)                                                                        \
  X(buffer_that_writes_back)                                                                       \
  X(host_accessor_while_recording)                                                                 \
  X(record_twice)                                                                                  \
  X(record_to_two_graphs)                                                                          \
  X(record_other_context)                                                                          \
  X(stop_other_graph)                                                                              \
  X(device_outside_context)                                                                        \
  X(graph_of_idle_queue)                                                                           \
  X(wait_for_recording_queue)                                                                      \
  X(wait_for_recorded_event)                                                                       \
  X(status_of_recorded_event)                                                                      \
  X(times_of_recorded_event)                                                                       \
  X(depend_on_executed_event)                                                                      \
  X(depend_on_other_graph)                                                                         \
  X(barrier_on_other_graph)                                                                        \
  X(recorded_event_after_recording)                                                                \
  X(node_of_executed_event)                                                                        \
  X(replay_in_other_context)                                                                       \
  X(update_without_property)                                                                       \
  X(update_graph_without_property)                                                                 \
  X(range_of_empty_node)                                                                           \
  X(print_to_wrong_suffix)                                                                         \
  X(print_to_missing_folder)                                                                       \
  X(record_memcpy2d)                                                                               \
  X(record_stream)                                                                                 \
  X(record_reduction)                                                                              \
  X(record_device_global_copy)                                                                     \
  X(range_of_other_dimensions)                                                                     \
  X(parameter_outside_graph)                                                                       \
  X(parameter_while_recording)                                                                     \
  X(parameter_of_host_task)                                                                        \
  X(no_choices)                                                                                    \
  X(choice_of_copies) X(choice_of_two_kinds) X(choice_past_the_last) X(choice_of_other_graph)
#define MISUSE_ENUMERATOR(name) MISUSE_##name,
typedef enum misuse { MISUSES(MISUSE_ENUMERATOR) } misuse;

// Two graphs, and a queue that one of them may record. The first has two nodes in a chain, which
// store 1 and then 2 in `*word`.
typedef struct scene_object *scene;
scene scene_for(misuse what, t_queue queue, int *word);
void commit_misuse(scene in, misuse what);
bool scene_has_host_task(scene in); // In the first graph.
// Ends all recording, and replays the first graph.
t_event replay_scene(scene in);

typedef struct recording_facts {
  bool idle_before, recording, same_graph, follows_event, idle_after_own_end, idle_after_graph_died,
      empty_meanwhile;
} recording_facts;
recording_facts watch_recording(t_queue queue, t_queue other, int *word);
