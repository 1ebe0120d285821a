// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// When a stream's output arrives, that items' outputs do not mix, and what its two limits mean.
#include "../holding/held.h"
#include "output.h"

// Each item prints "<id:id>", in five pieces.
#define TAGGED                                                                                     \
  {CHAR, '<'}, {OWN_ID}, {CHAR, ':'}, {OWN_ID}, { CHAR, '>' }

static void expect_each_item(const char *text, size_t items, int times) {
  size_t length = 0;
  for (size_t item = 0; item < items; ++item) {
    char tag[48];
    length += times * snprintf(tag, sizeof tag, "<%zu:%zu>", item, item);
    int found = 0;
    for (const char *at = text; (at = strstr(at, tag)); ++at)
      ++found;
    if (!EXPECT_THAT(found == times, "%s is there %d times, not %d", tag, found, times))
      return;
  }
  EXPECT_EQ(strlen(text), length);
}

CASE(items_do_not_mix, RULE(sycl_stream_output),
     "Each item's output arrives whole, flushed by the item or by the kernel's end") {
  const capture *caught = capture_begin();
  t_queue queue = t_queue_new();
  for (size_t items = 2; items <= 2000; items *= 10) {
    ROW("%zu items", items);
    expect_each_item(printed(caught, queue, (printing){{TAGGED}, items, 16 * items, 16}), items, 1);
    printing twice = {{TAGGED, {FLUSH}, TAGGED}, items, 32 * items, 16};
    expect_each_item(printed(caught, queue, twice), items, 2);
  }
}

CASE(limits_are_usable, RULE(sycl_stream_output),
     "Both limits may be filled to the last byte, and a flush gives an item its room back") {
  const capture *caught = capture_begin();
  t_queue queue = t_queue_new();
  IN_ROW ("an item's buffer is full")
    expect_each_item(printed(caught, queue, (printing){{TAGGED, {FLUSH}, TAGGED}, 4, 4096, 5}), 4,
                     2);
  IN_ROW ("the whole buffer is full")
    expect_each_item(printed(caught, queue, (printing){{TAGGED}, 8, 40, 32}), 8, 1);
}

CASE(limits_are_harmless, RULE(sycl_stream_output),
     "Output past a limit may be lost, but harms neither other output nor the next kernel") {
  const capture *caught = capture_begin();
  t_queue queue = t_queue_new();
  const printing excesses[] = {{{{STRING}, {STRING}, {STRING}}, 64, 4096, 10},
                               {{{STRING}, {FLUSH}, {STRING}}, 64, 20, 10}};
  for (size_t i = 0; i < T_COUNT(excesses); ++i) {
    ROW("past %s", i ? "the whole buffer" : "an item's buffer");
    const char *text = printed(caught, queue, excesses[i]);
    EXPECT_EQ(strspn(text, "two words"), strlen(text));
    expect_each_item(printed(caught, queue, (printing){{TAGGED}, 4}), 4, 1);
  }
}

CASE(two_streams, RULE(sycl_stream_output), "Each of a kernel's streams is flushed at its end") {
  printing both = {{TAGGED, {OTHER_STREAM}, TAGGED}, 4};
  expect_each_item(printed(capture_begin(), t_queue_new(), both), 4, 2);
}

CASE(arrives_with_event, RULE(sycl_stream_output),
     "A held kernel's output has arrived when a wait for its event or its queue returns") {
  const capture *caught = capture_begin();
  const printing what = {{TAGGED}, 4, 4096, 16};
  printed(caught, t_queue_new(), what);
  EACH_GATE(kind) for (unsigned way = 0; way < 4; ++way) {
    // A runtime that leaks in-order queues leaks the stream too, and the audit takes seconds.
    if ((way & 1) && kind != T_GATE_NATIVE && !t_thorough())
      continue;
    ROW("%s gate, %s, wait for the %s", t_gate_name(kind), way & 1 ? "in order" : "out of order",
        way & 2 ? "queue" : "event");
    t_queue queue = t_queue_with(way & 1 ? T_IN_ORDER : 0);
    t_gate gate = t_gate_of(kind);
    t_event event = CALL(print_tokens, queue, what, AFTER(gate.event));
    EXPECT_EQ(strlen(captured(caught)), 0);
    t_gate_open(gate);
    if (way & 2)
      t_finish(queue);
    else
      t_wait(event);
    expect_each_item(captured(caught), 4, 1);
    finish_with_no_buffer(queue);
    captured(caught);
  }
}
