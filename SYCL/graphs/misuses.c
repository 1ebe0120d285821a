// The states of a queue that records, and each error that sycl_ext_oneapi_graph lists.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "misuses.h"

CASE(
    states, RULE(sycl_graph_recording),
    "A queue records from when it is told to, or is given a recorded event, until that is ended or the graph dies") {
  for (int in_order = 0; in_order < 2; ++in_order) {
    ROW("%s", in_order ? "in order" : "out of order");
    unsigned flags = in_order ? T_IN_ORDER : 0;
    t_mem word = t_array(T_HOST, int, 1);
    t_write(word, &(int){0});
    recording_facts facts =
        CALL(watch_recording, t_queue_with(flags), t_queue_with(flags), t_pointer(word));
    EXPECT(facts.idle_before && facts.recording);
    EXPECT(facts.follows_event && facts.same_graph);
    EXPECT(facts.empty_meanwhile);
    EXPECT(facts.idle_after_own_end);
    EXPECT(facts.idle_after_graph_died);
    EXPECT_EACH(word, int, 0);
  }
}

CASE(misuses, RULE(sycl_graph_errors),
     "Each misuse that the extension lists is errc::invalid, and leaves the graph as it was") {
#define NAME(name) #name,
  const char *const names[] = {MISUSES(NAME)};
  for (misuse what = 0; what < T_COUNT(names); ++what) {
    for (int in_order = 0; in_order < (t_thorough() ? 2 : 1); ++in_order) {
      ROW("%s, %s", names[what], in_order ? "in order" : "out of order");
      t_scope scope = t_scope_begin();
      t_mem word = t_array(T_HOST, int, 1);
      scene in = CALL(scene_for, what, t_queue_with(in_order ? T_IN_ORDER : 0), t_pointer(word));
      if (EXPECT_ERROR(T_ERR_INVALID, CALL(commit_misuse, in, what)) &&
          EXPECT_THAT(!CALL(scene_has_host_task, in), "the refused host task is in the graph")) {
        t_wait(CALL(replay_scene, in));
        EXPECT_EACH(word, int, 2);
      }
      t_scope_end(scope);
    }
  }
}
