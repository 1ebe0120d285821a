// Strided copies.
#include "faults.h"

static bool is_box(const opencl_call *call) {
  return call->region && call->to_origin && call->from_origin;
}

#define RECT_FAULTS(name, command, calls)                                                          \
  FAULT(name##_ignores_source_slice, rect, command " ignores the source's first slice", calls) {   \
    WHEN(is_box(call) && call->from_origin[2]);                                                    \
    replace(call, &call->from_origin, 2, 0);                                                       \
  }                                                                                                \
  FAULT(name##_ignores_target_row, rect, command " ignores the target's first row", calls) {       \
    WHEN(is_box(call) && call->to_origin[1]);                                                      \
    replace(call, &call->to_origin, 1, 0);                                                         \
  }                                                                                                \
  FAULT(name##_ignores_slice_pitch, rect, command " takes the target's slices to be packed",       \
        calls) {                                                                                   \
    WHEN(is_box(call) && call->region[2] > 1 && call->to_row &&                                    \
         call->to_slice > call->to_row * call->region[1]);                                         \
    call->to_slice = 0;                                                                            \
  }
// clang-format off
RECT_FAULTS(rect_read, "A strided read", ON(clEnqueueReadBufferRect))
RECT_FAULTS(rect_write, "A strided write", ON(clEnqueueWriteBufferRect))
RECT_FAULTS(rect_copy, "A strided copy", ON(clEnqueueCopyBufferRect))
// clang-format on

FAULT(rect_drops_last_slice, rect, "A strided copy of over two slices loses the last",
      RECT_COPIES) {
  WHEN(is_box(call) && call->region[2] > 2);
  replace(call, &call->region, 2, call->region[2] - 1);
}

FAULT(rect_rows_are_16_bits, scale, "A strided copy stops after 65535 rows", RECT_COPIES) {
  WHEN(is_box(call) && call->region[1] > UINT16_MAX);
  replace(call, &call->region, 1, UINT16_MAX);
}

FAULT(rect_width_in_words, rect, "A strided copy's width is rounded down to whole words",
      RECT_COPIES) {
  WHEN(is_box(call) && call->region[0] > 4 && call->region[0] % 4);
  replace(call, &call->region, 0, call->region[0] / 4 * 4);
}

FAULT(rect_uses_smaller_pitch, rect, "A strided copy gives a wider source the target's pitches",
      RECT_COPIES) {
  WHEN(is_box(call) && call->region[1] > 1 && call->to_row && call->from_row > call->to_row &&
       call->region[2] == 1);
  call->from_row = call->to_row;
  call->from_slice = 0;
}

FAULT(rect_default_pitch_borrowed, rect, "A row pitch of zero means the other side's pitch",
      RECT_COPIES) {
  WHEN(is_box(call) && call->region[1] > 1 && !call->from_row && call->to_row > call->region[0]);
  call->from_row = call->to_row;
}

FAULT(rect_taken_for_linear, rect, "A strided copy with equal pitches copies the gaps too",
      RECT_COPIES) {
  WHEN(is_box(call) && call->region[1] > 1 && call->region[2] == 1 &&
       call->to_row == call->from_row && call->to_row > call->region[0] && !call->to_origin[0] &&
       !call->from_origin[0]);
  replace(call, &call->region, 0, call->to_row);
}
