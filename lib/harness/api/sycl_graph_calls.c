// The functions of <syclit/sycl_graph.h>, whose bodies are in lib/companions.
#include "harness/public.h"

#include "harness/api/objects.h"
#include "harness/modes/plan.h"

#include <syclit/companion.h>
#include <syclit/mode_backend.h>
#include <syclit/sycl_graph.h>

// A scope's end waits for each queue, which one that records refuses.
static void stop(struct t_object *recording) { t_graph_stop(recording->handle); }
static const struct object_class recording_class = {.step = JOIN_THREADS, .settle = stop};

t_graph t_graph_new(void) {
  if (plan_modes() & T_MODE_GRAPH)
    t_skip("the case makes graphs of its own");
  return CALL(t_graph_new);
}
void t_graph_record(t_graph graph, t_queue queue) {
  object_keep(object_new(sizeof(struct t_object), &recording_class, graph));
  CALL(t_graph_record, graph, queue);
}
void t_graph_stop(t_graph graph) { CALL(t_graph_stop, graph); }
bool t_graph_orders(t_event earlier, t_event later) { return CALL(t_graph_orders, earlier, later); }
t_executable t_graph_finalize(t_graph graph) { return CALL(t_graph_finalize, graph); }
t_event t_graph_replay(t_queue queue, t_executable graph, t_after after) {
  return CALL(t_graph_replay, queue, graph, after);
}
