// sycl_ext_oneapi_graph. While a queue records, each t_ command that it is given becomes a node.
// docs/guide/graphs.md is the guide, and the bodies are in lib/companions.
#ifndef SYCLIT_SYCL_GRAPH_H
#define SYCLIT_SYCL_GRAPH_H

#include <syclit/sycl.h>

T_BEGIN_C

// In a companion, each may be cast to a pointer to its command_graph.
typedef struct t_graph_object *t_graph;
typedef struct t_executable_object *t_executable;

// A graph of the current context. The buffers that it uses must be older, and so outlive it.
t_graph t_graph_new(void);
void t_graph_record(t_graph graph, t_queue queue);
// Ends the recording of every queue.
void t_graph_stop(t_graph graph);
// Whether edges lead from one recorded command's node to the other's.
bool t_graph_orders(t_event earlier, t_event later);
t_executable t_graph_finalize(t_graph graph);
// On a queue that records, this nests the graph.
t_event t_graph_replay(t_queue queue, t_executable graph, t_after after);

T_END_C

// As in located.h.
#ifndef T_UNLOCATED
#define t_graph_finalize(...) (T_HERE, t_graph_finalize(__VA_ARGS__))
#define t_graph_new(...) (T_HERE, t_graph_new(__VA_ARGS__))
#define t_graph_orders(...) (T_HERE, t_graph_orders(__VA_ARGS__))
#define t_graph_record(...) (T_HERE, t_graph_record(__VA_ARGS__))
#define t_graph_replay(...) (T_HERE, t_graph_replay(__VA_ARGS__))
#define t_graph_stop(...) (T_HERE, t_graph_stop(__VA_ARGS__))
#endif

#endif
