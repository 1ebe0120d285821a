// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Profiling tags: events that carry the time at which a queue reached them.
#include "tags.h"
#include "held.h"
#include "times.h"

static void expect_between_tags(t_specimen sample, unsigned flags) {
  ROW_OR(return, "%s (%s%s)", t_specimen_name(sample), queue_name(flags),
               (flags & T_PROFILED) ? ", profiled" : "");
  t_queue queue = t_queue_with(flags);
  t_specimen_begin(sample);
  t_event before = CALL(submit_tag, queue), own = t_specimen_submit(sample, queue, NOW);
  t_event after = CALL(submit_tag, queue);
  t_wait(after);
  if (own)
    EXPECT_EQ(t_event_status(own), T_COMPLETE);
  t_finish(queue);
  t_specimen_end(sample);
  uint64_t from = CALL(time_of, before, ENDED_AT), to = CALL(time_of, after, ENDED_AT);
  EXPECT_LE(from, to);
  if (own && (flags & T_PROFILED) && t_specimen_group(sample) == T_WORK) {
    EXPECT_LE(from, CALL(time_of, own, STARTED_AT));
    EXPECT_LE(CALL(time_of, own, ENDED_AT), to);
  }
}

CASE(around_commands, RULE(sycl_profiling_tag), "Two tags span any command between them",
     NEEDS(T_PROFILING)) {
  const unsigned queues[] = {T_PROFILED, T_PROFILED | T_IN_ORDER, 0, T_IN_ORDER,
                             T_IN_ORDER | T_NO_EVENTS};
  size_t count = CALL(tags_need_no_profiling) ? T_COUNT(queues) : 2;
  t_specimen *samples = t_specimens(T_COMMANDS | T_TASKS);
  for (size_t i = 0; i < count; ++i)
    FOR_EACH_SPECIMEN (sample, samples)
      expect_between_tags(sample, queues[i]);
}

// A tag is a barrier, whose submission may block.
CASE(orders, RULE(sycl_profiling_tag), "A tag waits for held work, and later commands for the tag",
     NEEDS(T_PROFILING)) {
  CALL(tags_need_no_profiling);
  EACH_GATE(kind) for (unsigned flags = 0; flags <= T_IN_ORDER; ++flags) {
    ROW("%s gate, %s", t_gate_name(kind), queue_name(flags));
    t_queue queue = t_queue_with(T_PROFILED | flags);
    t_mem data = t_device_array(int, 64);
    t_gate gate = t_gate_of(kind);
    t_event first = t_memset(queue, data, 1, AFTER(gate.event));
    t_gate_open_later(gate);
    t_event tag = CALL(submit_tag, queue), second = t_memset(queue, data, 2, NOW);
    t_wait(second);
    EXPECT(t_gate_is_open(gate));
    t_finish(queue);
    EXPECT_EACH(data, uint8_t, 2);
    EXPECT_LE(CALL(time_of, first, ENDED_AT), CALL(time_of, tag, ENDED_AT));
  }
}

// A runtime may keep other commands' times of submission itself, and ask its adapter only for this.
CASE(submission, RULE(sycl_profiling_tag),
     "A tag's time of submission lies between the tags around it", NEEDS(T_PROFILING)) {
  CALL(tags_need_no_profiling);
  for (unsigned flags = 0; flags <= T_IN_ORDER; ++flags) {
    ROW("%s", queue_name(flags));
    t_queue queue = t_queue_with(T_PROFILED | flags);
    t_event tags[3];
    for (size_t i = 0; i < T_COUNT(tags); ++i) {
      tags[i] = CALL(submit_tag, queue);
      t_wait(tags[i]);
      t_sleep_ms(2);
    }
    EXPECT_GE(CALL(time_of, tags[1], SUBMITTED_AT), CALL(time_of, tags[0], ENDED_AT));
    EXPECT_LE(CALL(time_of, tags[1], SUBMITTED_AT), CALL(time_of, tags[2], ENDED_AT));
  }
}

CASE(refused, RULE(sycl_profiling_tag),
     "Without the aspect or the property a tag is invalid, and otherwise it is accepted") {
  EXPECT_ERROR(CALL(tags_need_no_profiling) ? T_OK : T_ERR_INVALID,
               CALL(submit_tag, t_queue_logged(0, NULL)));
}
