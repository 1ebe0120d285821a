// Graphs.
// NEEDS: SYCL_EXT_ONEAPI_GRAPH, aspect-ext_oneapi_limited_graph
#include <syclit/sycl_graph.h>

namespace graphs = sycl::ext::oneapi::experimental;
using Graph = graphs::command_graph<graphs::graph_state::modifiable>;
using Executable = graphs::command_graph<graphs::graph_state::executable>;

Graph &graph_of(t_graph graph) { return *reinterpret_cast<Graph *>(graph); }

DEFINE_CALL(t_graph, t_graph_new) {
  t_context context = t_context_current();
  return reinterpret_cast<t_graph>(
      t_own(new Graph(t_sycl(context), t_sycl_device(context),
                      {graphs::property::graph::assume_buffer_outlives_graph()})));
}

DEFINE_CALL(void, t_graph_record, t_graph graph, t_queue queue) {
  graph_of(graph).begin_recording(t_sycl(queue));
}

DEFINE_CALL(void, t_graph_stop, t_graph graph) { graph_of(graph).end_recording(); }

// Older releases cannot compare nodes, and so cannot tell.
template <class Node> auto leads(const Node &from, const Node &to, int) -> decltype(from == to) {
  std::vector<Node> reached = from.get_successors();
  for (size_t next = 0; next < reached.size(); ++next)
    for (const Node &successor : reached[next].get_successors())
      if (std::find(reached.begin(), reached.end(), successor) == reached.end())
        reached.push_back(successor);
  return std::find(reached.begin(), reached.end(), to) != reached.end();
}
template <class Node> bool leads(const Node &, const Node &, long) {
  t_throw(T_UNSUPPORTED, "this release of the extension cannot compare nodes");
}

DEFINE_CALL(bool, t_graph_orders, t_event earlier, t_event later) {
  return leads(graphs::node::get_node_from_event(t_sycl(earlier)),
               graphs::node::get_node_from_event(t_sycl(later)), 0);
}

DEFINE_CALL(t_executable, t_graph_finalize, t_graph graph) {
  return reinterpret_cast<t_executable>(t_own(new Executable(graph_of(graph).finalize())));
}

DEFINE_CALL(t_event, t_graph_replay, t_queue handle, t_executable executable, t_after after) {
  sycl::queue &queue = t_sycl(handle);
  Executable &graph = *reinterpret_cast<Executable *>(executable);
  sycl::event event = after.count == 0   ? queue.ext_oneapi_graph(graph)
                      : after.count == 1 ? queue.ext_oneapi_graph(graph, t_sycl(after.events[0]))
                                         : queue.ext_oneapi_graph(graph, t_sycl(after));
  return t_keep(event, T_CMD_LAUNCH, handle);
}
