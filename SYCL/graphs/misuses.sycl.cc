// NEEDS: SYCL_EXT_ONEAPI_GRAPH, aspect-ext_oneapi_limited_graph, aspect-usm_host_allocations
#include "misuses.h"
#include "graphs.hpp"

#include <algorithm>

static experimental::device_global<int> graph_global;

struct Scene {
  sycl::queue queue, other_queue;
  int *word;
  int host = 0;
  sycl::buffer<int> buffer{1}, backed{&host, 1};
  Graph graph{queue, {experimental::property::graph::assume_buffer_outlives_graph()}}, other{queue};
  Node first = graph.add(storing(1)),
       second = graph.add(storing(2), {node_property::depends_on(first)});
  Node foreign = other.add();
  sycl::event executed = queue.single_task(Store{word, 0}), recorded{};

  std::function<void(sycl::handler &)> storing(int value) const {
    return [=, word = word](sycl::handler &handler) { handler.single_task(Store{word, value}); };
  }
  static auto filling(sycl::buffer<int> &to) {
    return [&to](sycl::handler &handler) { handler.fill(to.get_access(handler), 0); };
  }
  static void idle_task(sycl::handler &handler) {
    handler.host_task([] {});
  }
  auto with_parameter(const std::function<void(sycl::handler &)> &command) {
    return [this, command](sycl::handler &handler) {
      experimental::dynamic_parameter parameter(graph, word);
      handler.set_arg(0, parameter);
      command(handler);
    };
  }
  sycl::queue in_other_context() const {
    return {sycl::context(queue.get_device()), queue.get_device()};
  }
};

// What the misuse needs first. Nothing here is an error.
DEFINE_CALL(scene, scene_for, misuse what, t_queue handle, int *word) {
  sycl::queue &queue = t_sycl(handle);
  Scene &in = *t_own(new Scene{sycl::queue(queue.get_context(), queue.get_device(),
                                           t_sycl_properties(queue.is_in_order() ? T_IN_ORDER : 0)),
                               sycl::queue(queue.get_context(), queue.get_device()), word});
  in.executed.wait();
  switch (what) {
  case MISUSE_add_while_recording:
  case MISUSE_add_empty_while_recording:
  case MISUSE_edge_while_recording:
  case MISUSE_buffer_that_writes_back:
  case MISUSE_record_stream:
  case MISUSE_record_reduction:
    in.graph.begin_recording(in.queue);
    break;
  case MISUSE_host_accessor_while_recording:
    in.graph.begin_recording(in.queue);
    in.queue.submit(Scene::filling(in.buffer));
    break;
  case MISUSE_depend_on_other_graph:
  case MISUSE_barrier_on_other_graph:
    in.graph.begin_recording(in.other_queue);
    [[fallthrough]];
  default:
    in.other.begin_recording(in.queue);
    in.recorded = in.queue.submit(in.storing(3));
  }
  if (what == MISUSE_recorded_event_after_recording || what == MISUSE_graph_of_idle_queue)
    in.other.end_recording();
  return reinterpret_cast<scene>(&in);
}

DEFINE_CALL(void, commit_misuse, scene handle, misuse what) {
  Scene &in = *reinterpret_cast<Scene *>(handle);
  sycl::device device = in.queue.get_device();
  switch (what) {
#define MISUSE(name, ...)                                                                          \
  case MISUSE_##name: {                                                                            \
    __VA_ARGS__;                                                                                   \
    return;                                                                                        \
  }
    MISUSE(add_while_recording, in.graph.add(in.storing(3), {node_property::depends_on(in.second)}))
    MISUSE(add_empty_while_recording, in.graph.add())
    MISUSE(edge_while_recording, in.graph.make_edge(in.first, in.second))
    MISUSE(edge_to_itself, in.graph.make_edge(in.first, in.first))
    MISUSE(edge_from_another_graph, in.graph.make_edge(in.foreign, in.first))
    MISUSE(edge_to_another_graph, in.graph.make_edge(in.second, in.foreign))
    MISUSE(short_cycle, in.graph.make_edge(in.second, in.first))
    MISUSE(long_cycle,
           Node last = in.graph.add({node_property::depends_on(in.second, in.graph.add())});
           in.graph.make_edge(last, in.first))
    MISUSE(barrier_as_node,
           in.graph.add([](sycl::handler &handler) { handler.ext_oneapi_barrier(); }))
    MISUSE(buffer_without_promise, in.queue.submit(Scene::filling(in.buffer)))
    MISUSE(buffer_that_writes_back, in.queue.submit(Scene::filling(in.backed)))
    MISUSE(host_accessor_while_recording, in.buffer.get_host_access())
    MISUSE(record_twice, in.other.begin_recording(in.queue))
    MISUSE(record_to_two_graphs, in.graph.begin_recording(std::vector{in.queue}))
    MISUSE(record_other_context, sycl::queue foreign = in.in_other_context();
           in.graph.begin_recording(foreign))
    MISUSE(stop_other_graph, in.graph.end_recording(in.queue))
    MISUSE(graph_of_idle_queue, in.queue.ext_oneapi_get_graph())
    MISUSE(wait_for_recording_queue, in.queue.wait())
    MISUSE(wait_for_recorded_event, in.recorded.wait())
    MISUSE(status_of_recorded_event,
           in.recorded.get_info<sycl::info::event::command_execution_status>())
    MISUSE(times_of_recorded_event,
           in.recorded.get_profiling_info<sycl::info::event_profiling::command_start>())
    MISUSE(depend_on_executed_event, in.queue.single_task(in.executed, Store{in.word, 3}))
    MISUSE(depend_on_other_graph, in.other_queue.single_task(in.recorded, Store{in.word, 3}))
    MISUSE(barrier_on_other_graph, in.other_queue.ext_oneapi_submit_barrier({in.recorded}))
    MISUSE(recorded_event_after_recording, in.queue.single_task(in.recorded, Store{in.word, 3}))
    MISUSE(node_of_executed_event, Node::get_node_from_event(in.executed))
    MISUSE(replay_in_other_context,
           in.in_other_context().ext_oneapi_graph(in.graph.finalize()).wait())
    MISUSE(update_without_property, in.graph.finalize().update(in.first))
    MISUSE(update_graph_without_property, in.graph.finalize().update(in.graph))
    MISUSE(range_of_empty_node, in.foreign.update_nd_range(sycl::nd_range<1>(4, 4)))
    MISUSE(print_to_wrong_suffix, in.graph.print_graph(std::string("/dev/null")))
    MISUSE(print_to_missing_folder, in.graph.print_graph(std::string("/dev/null/graph.dot")))
    MISUSE(record_memcpy2d, in.queue.submit([&](sycl::handler &handler) {
      handler.ext_oneapi_memcpy2d(in.word, 4, &in.host, 4, 4, 1);
    }))
    MISUSE(record_stream, in.queue.submit([](sycl::handler &handler) {
      sycl::stream out(64, 16, handler);
      handler.single_task([=] { out << sycl::flush; });
    }))
    MISUSE(record_reduction,
           in.queue.parallel_for(sycl::nd_range<1>(4, 4), sycl::reduction(in.word, sycl::plus<>()),
                                 [](sycl::nd_item<1>, auto &sum) { sum += 1; }))
    MISUSE(record_device_global_copy, in.queue.copy(in.word, graph_global))
    MISUSE(range_of_other_dimensions, in.first.update_range(sycl::range<2>(4, 4)))
#if DPCPP_2025_1
    MISUSE(parameter_outside_graph, in.other_queue.submit(in.with_parameter(in.storing(3))))
    MISUSE(parameter_while_recording, in.queue.submit(in.with_parameter(in.storing(3))))
    MISUSE(parameter_of_host_task, in.graph.add(in.with_parameter(Scene::idle_task)))
    MISUSE(no_choices, Choice(in.graph, {}))
    MISUSE(choice_of_copies, Choice(in.graph, {[&](sycl::handler &handler) {
                                      handler.memcpy(in.word, &in.host, 4);
                                    }}))
    MISUSE(choice_of_two_kinds, Choice(in.graph, {in.storing(3), Scene::idle_task}))
    MISUSE(choice_past_the_last, Choice(in.graph, {in.storing(3)}).set_active_index(1))
    MISUSE(choice_of_other_graph, Choice choice(in.other, {in.storing(3)}); in.graph.add(choice))
#else
  default:
    release_lacks_call();
#endif
  case MISUSE_device_outside_context:
    if (device.get_info<sycl::info::device::partition_max_sub_devices>() < 2)
      t_throw(T_UNSUPPORTED, "the device has no sub-devices");
    Graph(sycl::context(
              device.create_sub_devices<sycl::info::partition_property::partition_equally>(1)[0]),
          device)
        .end_recording();
  }
}

DEFINE_CALL(bool, scene_has_host_task, scene handle) {
  const std::vector<Node> nodes = reinterpret_cast<Scene *>(handle)->graph.get_nodes();
  return std::any_of(nodes.begin(), nodes.end(), [](const Node &node) {
    return node.get_type() == experimental::node_type::host_task;
  });
}

DEFINE_CALL(t_event, replay_scene, scene handle) {
  Scene &in = *reinterpret_cast<Scene *>(handle);
  in.graph.end_recording();
  in.other.end_recording();
  in.queue.wait();
  return t_keep(in.queue.ext_oneapi_graph(*t_own(new Executable(in.graph.finalize()))));
}

DEFINE_CALL(recording_facts, watch_recording, t_queue handle, t_queue other_handle, int *word) {
  sycl::queue &queue = t_sycl(handle), &other = t_sycl(other_handle);
  auto records = [](sycl::queue &any) {
    return any.ext_oneapi_get_state() == experimental::queue_state::recording;
  };
  recording_facts facts{};
  facts.idle_before = !records(queue);
  {
    Graph graph(queue);
    graph.begin_recording(queue);
    facts.recording = records(queue) && !records(other);
    other.ext_oneapi_submit_barrier({queue.single_task(Store{word, 3})});
    facts.follows_event = records(other);
    facts.same_graph = other.ext_oneapi_get_graph().get_nodes().size() == 2;
    facts.empty_meanwhile = queue.ext_oneapi_empty();
    graph.end_recording(queue);
    graph.end_recording(queue);
    facts.idle_after_own_end = !records(queue) && records(other);
  }
  facts.idle_after_graph_died = !records(other);
  return facts;
}
