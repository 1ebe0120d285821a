// NEEDS: SYCL_EXT_ONEAPI_GRAPH, aspect-ext_oneapi_limited_graph, aspect-usm_host_allocations
#include "built.h"
#include "graphs.hpp"

struct Step {
  uint32_t *values;
  unsigned own, reads;
  void operator()() const {
    uint32_t sum = 0;
    for (unsigned i = 0; i < MOST_NODES; ++i)
      sum += reads >> i & 1 ? values[i] : 0;
    values[own] = values[MOST_NODES] + 3 * sum;
  }
};

// depends_on takes its nodes as arguments, so no more than two are given that way.
sycl::property_list properties_of(const node_plan &plan, const std::vector<Node> &nodes) {
  std::vector<Node> after;
  for (size_t i = 0; i < nodes.size(); ++i)
    if (plan.by_property >> i & 1)
      after.push_back(nodes[i]);
  if (after.empty())
    return plan.after_all_leaves ? sycl::property_list{node_property::depends_on_all_leaves()}
                                 : sycl::property_list{};
  auto named = after.size() == 1 ? node_property::depends_on(after[0])
                                 : node_property::depends_on(after[0], after[1]);
  return plan.after_all_leaves ? sycl::property_list{named, node_property::depends_on_all_leaves()}
                               : sycl::property_list{named};
}

Node add_node(Graph &graph, node_kind kind, Step step, const sycl::property_list &properties) {
  auto kernel = [&](sycl::handler &handler) { handler.single_task(step); };
  if (kind == EMPTY_NODE)
    return graph.add(properties);
  if (kind == KERNEL_NODE)
    return graph.add(kernel, properties);
  if (kind == HOST_NODE)
    return graph.add([&](sycl::handler &handler) { handler.host_task(step); }, properties);
  Graph inner(t_sycl(t_context_current()), t_sycl_device());
  inner.add(kernel, {node_property::depends_on(inner.add(), inner.add())});
  Executable nested = inner.finalize();
  return graph.add([&](sycl::handler &handler) { handler.ext_oneapi_graph(nested); }, properties);
}

DEFINE_CALL(graph_facts, build_graph, t_graph handle, size_t count, const node_plan *plans,
            uint32_t *values) {
  Graph &graph = *reinterpret_cast<Graph *>(handle);
  std::vector<Node> nodes;
  nodes.reserve(count);
  for (unsigned n = 0; n < count; ++n)
    nodes.push_back(add_node(graph, plans[n].kind, {values, n, plans[n].reads},
                             properties_of(plans[n], nodes)));
  for (size_t n = 0; n < count; ++n)
    for (size_t from = 0; from < count; ++from)
      if (plans[n].by_edge >> from & 1)
        graph.make_edge(nodes[from], nodes[n]);
#if DPCPP_2025_3
  auto set_of = [&](const std::vector<Node> &some) {
    unsigned set = 0;
    for (const Node &node : some)
      set |= 1U << (std::find(nodes.begin(), nodes.end(), node) - nodes.begin());
    return set;
  };
  using experimental::node_type;
  const node_type types[] = {node_type::kernel, node_type::host_task, node_type::subgraph,
                             node_type::empty};
  graph_facts facts{set_of(graph.get_root_nodes()), {}, {}, graph.get_nodes() == nodes, true};
  for (size_t n = 0; n < count; ++n) {
    facts.predecessors[n] = set_of(nodes[n].get_predecessors());
    facts.successors[n] = set_of(nodes[n].get_successors());
    facts.right_types &= nodes[n].get_type() == types[plans[n].kind];
  }
  return facts;
#else
  release_lacks_call();
#endif
}

DEFINE_CALL(t_command_kind, kind_of_node, t_event recorded) {
  using experimental::node_type;
  const std::pair<node_type, t_command_kind> kinds[] = {
      {node_type::memcpy, T_CMD_COPY},      {node_type::memset, T_CMD_MEMSET},
      {node_type::memfill, T_CMD_FILL},     {node_type::prefetch, T_CMD_PREFETCH},
      {node_type::memadvise, T_CMD_ADVISE}, {node_type::ext_oneapi_barrier, T_CMD_BARRIER}};
  for (auto [type, kind] : kinds)
    if (Node::get_node_from_event(t_sycl(recorded)).get_type() == type)
      return kind;
  return T_CMD_LAUNCH;
}

t_executable keep(const Executable &graph) {
  return reinterpret_cast<t_executable>(t_own(new Executable(graph)));
}

DEFINE_CALL(t_executable, finalize_for_profiling, [[maybe_unused]] t_graph graph) {
#if DPCPP_2025_1
  return keep(reinterpret_cast<Graph *>(graph)->finalize(
      {experimental::property::graph::enable_profiling()}));
#else
  release_lacks_call();
#endif
}

DEFINE_CALL(void, replay_and_forget, t_queue handle, int *word, t_after after) {
  sycl::queue &queue = t_sycl(handle);
  Executable executable = [&] {
    Graph graph(queue);
    {
      sycl::queue recorder(queue.get_context(), queue.get_device(),
                           sycl::property::queue::in_order());
      graph.begin_recording(recorder);
      recorder.single_task(Store{word, -1});
      recorder.single_task(Store{word, -1});
    }
    graph.end_recording();
    return graph.finalize();
  }();
  queue.submit([&](sycl::handler &handler) {
    t_sycl_depend(handler, after);
    handler.ext_oneapi_graph(executable);
  });
#if DPCPP_2025_1
  experimental::execute_graph(queue, executable);
#else
  queue.ext_oneapi_graph(executable);
#endif
}

#if HAS_FUNCTION_KERNELS
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((experimental::nd_range_kernel<1>))
void store_value(int *to, int value) {
  to[sycl::ext::oneapi::this_work_item::get_nd_item<1>().get_global_id(0)] = value;
}

struct Changeable {
  Graph graph;
  experimental::dynamic_parameter<int *> pointer;
  experimental::dynamic_parameter<int> value;
  std::optional<Choice> choice;
  std::optional<Node> node;

  Changeable(sycl::queue &queue, change what, int *to)
      : graph(queue), pointer(graph, to), value(graph, 1) {
    sycl::kernel kernel =
        experimental::get_kernel_bundle<store_value, sycl::bundle_state::executable>(
            queue.get_context())
            .ext_oneapi_get_kernel<store_value>();
    auto first = [&](sycl::handler &handler) {
      handler.set_arg(0, pointer);
      handler.set_arg(1, value);
      handler.parallel_for(sycl::nd_range<1>(4, 4), kernel);
    };
    auto second = [&](sycl::handler &handler) {
      handler.single_task([to] { to[0] = to[1] = to[2] = to[3] = -1; });
    };
    if (what == NEW_KERNEL)
      choice.emplace(graph, std::vector<std::function<void(sycl::handler &)>>{first, second});
    node = choice ? graph.add(*choice) : graph.add(first);
  }

  void make(change what, int *to) {
    if (what == NEW_VALUE)
      value.update(2);
    else if (what == NEW_POINTER)
      pointer.update(to + 8);
    else if (what == NEW_RANGE)
      node->update_nd_range(sycl::nd_range<1>(8, 2));
    else
      choice->set_active_index(1);
  }
};
#endif

DEFINE_CALL(changed, change_graph, [[maybe_unused]] t_queue handle, [[maybe_unused]] change what,
            [[maybe_unused]] commit how, [[maybe_unused]] int *to) {
#if HAS_FUNCTION_KERNELS
  sycl::queue &queue = t_sycl(handle);
  if (how != FINALIZE_AGAIN && !queue.get_device().has(sycl::aspect::ext_oneapi_graph))
    t_throw(T_UNSUPPORTED, "the device cannot update a graph");
  Changeable made(queue, what, to);
  if (how == FINALIZE_AGAIN) {
    t_executable before = keep(made.graph.finalize());
    made.make(what, to);
    return {before, keep(made.graph.finalize())};
  }
  Executable graph = made.graph.finalize({experimental::property::graph::updatable()});
  if (how == UPDATE_GRAPH) {
    Changeable other(queue, what, to);
    other.make(what, to);
    graph.update(other.graph);
  } else {
    made.make(what, to);
    how == UPDATE_NODE ? graph.update(*made.node) : graph.update(std::vector{*made.node});
  }
  return {nullptr, keep(graph)};
#else
  release_lacks_call();
#endif
}
