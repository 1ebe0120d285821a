// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A blocking transfer has finished with the host's memory when it returns. Each one here is held
// by a gate that opens later, so one that returns early is seen every time.
#include <syclit.h>
#include <syclit/model.h>

#include <string.h>

enum { SMALL = 96, LARGE = (1 << 20) + 4096 };

static t_command strided(t_mem to, t_mem from) {
  size_t width = to.size / 4;
  t_layout dense = {.row_pitch = width, .slice_pitch = to.size};
  return COPY_RECT(to, from, ((t_rect){width, 4, 1, dense, dense}));
}

static bool run_blocking(t_queue queue, t_command command) {
  t_gate gate = t_gate_closed();
  command.blocking = true;
  t_model_apply(command);
  t_gate_open_later(gate);
  return SUPPORTED(t_submit(queue, command, AFTER(gate.event)));
}

static void expect_ready(t_queue queue, t_command command) {
  if (run_blocking(queue, command))
    EXPECT_MODEL(command.to);
}

static void expect_consumed(t_queue queue, t_command command) {
  if (!run_blocking(queue, command))
    return;
  memset(t_pointer(command.from), 0, command.from.size);
  t_finish(queue);
  EXPECT_MODEL(command.to);
}

CASE(destination_ready, RULE(blocking_transfer),
     "A blocking copy to the host has delivered every byte on return") {
  FOR_EACH_KIND (row, T_RESIDENT) {
    expect_ready(row.queue, COPY(t_model_new(T_PLAIN, SMALL), t_model_new(row.kind, SMALL)));
    expect_ready(t_queue_with(T_IN_ORDER),
                 COPY(t_model_new(T_PLAIN, LARGE), t_model_new(row.kind, LARGE)));
  }
}

CASE(source_reusable, RULE(blocking_transfer),
     "The source of a blocking copy may be overwritten on return") {
  FOR_EACH_KIND (row, T_RESIDENT) {
    expect_consumed(t_queue_with(T_IN_ORDER),
                    COPY(t_model_new(row.kind, SMALL), t_model_new(T_PLAIN, SMALL)));
    expect_consumed(row.queue, COPY(t_model_new(row.kind, LARGE), t_model_new(T_PLAIN, LARGE)));
  }
}

CASE(between_allocations, RULE(blocking_transfer),
     "A blocking copy from USM to USM has finished on return") {
  FOR_EACH_PAIR (row, T_ONLY(T_HOST), T_ONLY(T_DEVICE))
    expect_ready(row.queue, COPY(t_model_new(row.kind, SMALL), t_model_new(row.from, SMALL)));
}

CASE(strided, RULE(blocking_transfer),
     "A blocking strided copy has finished with the host's memory on return") {
  FOR_EACH_KIND (row, T_ONLY(T_BUFFER)) {
    expect_ready(row.queue, strided(t_model_new(T_PLAIN, SMALL), t_model_new(row.kind, SMALL)));
    expect_consumed(row.queue, strided(t_model_new(row.kind, SMALL), t_model_new(T_PLAIN, SMALL)));
  }
}

CASE(map, RULE(blocking_map), "A blocking map shows what the commands before it stored",
     NEEDS(T_MAPPING)) {
  t_queue queue = t_queue_new();
  for (t_access access = T_READ; access <= T_OVERWRITE; ++access) {
    t_mem buffer = t_model_new(T_BUFFER, SMALL);
    t_gate gate = t_gate_closed();
    t_event filled = t_model_submit(queue, FILL(buffer, 4), AFTER(gate.event));
    t_gate_open_later(gate);
    // A host accessor has no wait list: it must find the fill by itself.
    void *mapped = t_map(queue, buffer, access, t_is_sycl() ? NOW : AFTER(filled));
    if (access != T_OVERWRITE)
      EXPECT_ARRAY(t_plain(mapped, SMALL), uint8_t, t_model_bytes(buffer));
    if (access != T_READ)
      t_model_store(buffer, mapped);
    t_unmap(queue, buffer, mapped, NOW);
    t_finish(queue);
    EXPECT_MODEL(buffer);
  }
}
