// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Copies and fills of no bytes. SYCL takes them; drivers differ on whether they do.
#include <syclit.h>
#include <syclit/model.h>

static void expect_no_change(t_queue queue, t_command command) {
  t_error error = TRY(t_submit(queue, command, NOW));
  t_finish(queue);
  EXPECT_THAT(error == T_OK || error == T_UNSUPPORTED || !t_is_sycl(), "refused: %s",
              t_error_text());
  EXPECT_MODEL(command.to);
}

static t_mem nothing_of(t_memory_kind kind) { return t_slice(t_model_new(kind, 64), 16, 0); }

static void expect_empty_copies(unsigned kinds) {
  FOR_EACH_PAIR (row, kinds, kinds)
    expect_no_change(row.queue, COPY(nothing_of(row.kind), nothing_of(row.from)));
}

static void expect_empty_fills(unsigned kinds) {
  FOR_EACH_KIND (row, kinds) {
    expect_no_change(row.queue, MEMSET(nothing_of(row.kind)));
    expect_no_change(row.queue, FILL(nothing_of(row.kind), 4));
  }
}

CASE(usm_copy, RULE(empty_transfer), "A copy of no bytes between pointers changes nothing") {
  expect_empty_copies(T_POINTERS);
}

CASE(usm_fill, RULE(empty_transfer), "A fill of no bytes of USM changes nothing") {
  expect_empty_fills(T_USM);
}

CASE(buffer_copy, RULE(empty_transfer), "A copy of an empty span of a buffer changes nothing") {
  expect_empty_copies(T_ONLY(T_BUFFER) | T_ONLY(T_PLAIN));
}

CASE(buffer_fill, RULE(empty_transfer), "A fill of an empty span of a buffer changes nothing") {
  expect_empty_fills(T_ONLY(T_BUFFER));
}

CASE(has_an_event, RULE(empty_usm_fill_event), "A fill of no bytes that is accepted has an event") {
  FOR_EACH_KIND (row, T_USM) {
    t_event event = NULL;
    t_error error = TRY(event = t_memset(row.queue, nothing_of(row.kind), 1, NOW));
    if (EXPECT_THAT(error != T_OK || event, "the fill succeeded and gave no event") && event)
      t_wait(event);
  }
}
