// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The four calls of sycl_ext_oneapi_memcpy2d. A runtime has a path for each pair of kinds of
// memory: the driver's call, a kernel of its own, or a host task.
#include "rectangles.h"

#include <string.h>
#include <syclit/model.h>

static const char *const call_names[] = {"memcpy2d", "memset2d", "copy2d", "fill2d"};
#define EACH_CALL(call) for (call_2d call = MEMCPY_2D; call <= FILL_2D; ++call)
enum { ROOM = 4096 };

static bool copies(call_2d call) { return call == MEMCPY_2D || call == COPY_2D; }

// Gives the call its memory, and does to the model what it must do. Both start past an element.
static rectangle modelled(rectangle what, t_mem to, t_mem from) {
  size_t unit = what.call >= COPY_2D ? ELEMENT : 1;
  uint8_t *target = t_model_bytes(to) + ELEMENT, *source = t_model_bytes(from) + ELEMENT;
  for (size_t y = 0; y < what.height; ++y)
    for (size_t x = 0; x < what.width; ++x)
      memcpy(target + (y * what.to_pitch + x) * unit,
             source + (copies(what.call) ? y * what.from_pitch + x : 0) * unit, unit);
  what.to = (char *)t_pointer(to) + ELEMENT;
  what.from = copies(what.call) ? (void *)((char *)t_pointer(from) + ELEMENT) : source;
  return what;
}

static void expect_shapes(t_kind_row row, call_2d call) {
  // Width, height, and the two pitches.
  static const size_t shapes[][4] = {{5, 7, 11, 13}, {5, 7, 5, 13}, {5, 7, 11, 5},
                                     {5, 7, 5, 5},   {1, 9, 3, 2},  {9, 1, 9, 17}};
  for (size_t i = 0; i < T_COUNT(shapes); ++i) {
    const size_t *shape = shapes[i];
    ROW("%s of %zux%zu, pitches %zu and %zu", call_names[call], shape[0], shape[1], shape[2],
        shape[3]);
    t_mem to = t_model_new(row.kind, ROOM),
          from = t_model_new(copies(call) ? row.from : T_PLAIN, ROOM);
    rectangle what = {call, NULL, NULL, shape[2], shape[3], shape[0], shape[1], i % 2};
    t_wait(CALL(submit_2d, row.queue, modelled(what, to, from), NOW));
    EXPECT_MODEL(to);
    EXPECT_MODEL(from);
  }
}

CASE(copies, RULE(sycl_memcpy2d),
     "A 2-D copy moves exactly its rectangle between any kinds of memory") {
  FOR_EACH_PAIR (row, T_POINTERS, T_POINTERS) {
    expect_shapes(row, MEMCPY_2D);
    expect_shapes(row, COPY_2D);
  }
}

CASE(fills, RULE(sycl_memcpy2d), "A 2-D fill sets exactly its rectangle in any USM") {
  FOR_EACH_KIND (row, T_USM) {
    expect_shapes(row, MEMSET_2D);
    expect_shapes(row, FILL_2D);
  }
}

CASE(wait_for_events, RULE(sycl_memcpy2d),
     "Each 2-D call waits for its events, however it is given them", NEEDS(T_USM_DEVICE)) {
  EACH_CALL(call)
  for (int way = 0; way < 3; ++way)
    for (int on_host = 0; on_host <= copies(call); ++on_host) {
      ROW("%s%s, %s", call_names[call], on_host ? " on the host" : "",
          (const char *[]){"handler", "shortcut", "shortcut with a list"}[way]);
      t_queue queue = t_queue_new();
      t_mem to = t_model_new(on_host ? T_PLAIN : T_DEVICE, ROOM),
            from = t_model_new(copies(call) ? to.kind : T_PLAIN, ROOM);
      rectangle what = modelled((rectangle){call, NULL, NULL, 11, 13, 5, 7, way > 0}, to, from);
      t_event first = CALL(submit_2d, queue, what, NOW); // Builds any kernel that it needs.
      t_wait(first);
      t_gate gate = t_gate_closed();
      t_event held =
          CALL(submit_2d, queue, what, way == 2 ? AFTER(first, gate.event) : AFTER(gate.event));
      EXPECT_HELD(held);
      t_gate_open(gate);
      t_wait(held);
      EXPECT_MODEL(to);
    }
}

CASE(too_wide, RULE(sycl_memcpy2d), "A width past either pitch is invalid", NEEDS(T_USM_DEVICE)) {
  t_mem to = t_model_new(T_DEVICE, ROOM), from = t_model_new(T_PLAIN, ROOM);
  EACH_CALL(call) for (int side = 0; side <= copies(call); ++side) {
    ROW("%s, %s", call_names[call], side ? "source" : "destination");
    rectangle what = {call, t_pointer(to), t_pointer(from), 4 + side, 5 - side, 5, .height = 2};
    EXPECT_ERROR(T_ERR_INVALID, CALL(submit_2d, t_queue_new(), what, NOW));
    EXPECT_MODEL(to);
  }
}

CASE(empty, RULE(sycl_memcpy2d), "A rectangle with no width or no height changes nothing",
     NEEDS(T_USM_DEVICE)) {
  EACH_CALL(call) for (size_t width = 0; width < 2; ++width) {
    if (!t_thorough() && (call > MEMSET_2D || width != call))
      continue;
    ROW("%s with no %s", call_names[call], width ? "height" : "width");
    t_mem to = t_model_new(T_DEVICE, ROOM),
          from = t_model_new(copies(call) ? T_DEVICE : T_PLAIN, ROOM);
    rectangle what =
        modelled((rectangle){call, NULL, NULL, 11, 13, width, .height = !width}, to, from);
    t_wait(CALL(submit_2d, t_queue_new(), what, NOW));
    EXPECT_MODEL(to);
  }
}
