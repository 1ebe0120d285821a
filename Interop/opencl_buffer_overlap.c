// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Strided copies within one buffer, between every pair of places for a box.
#include "opencl_memory.h"

enum { ROW_PITCH = 4, SLICE = 16, ROOM = 128 };
// Whether a box runs past the end of its row into the next, and past the end of its slice.
enum { WRAPS_ROW = 1, WRAPS_SLICE = 2, WRAPS = 4 };
#define ORIGIN(byte) XYZ((byte) % ROW_PITCH, (byte) % SLICE / ROW_PITCH, (byte) / SLICE)

static unsigned wraps(size_t start, const size_t *box) {
  const size_t *origin = ORIGIN(start);
  return (origin[0] + box[0] > ROW_PITCH ? WRAPS_ROW : 0) |
         ((origin[1] + box[1] - 1) * ROW_PITCH + origin[0] + box[0] > SLICE ? WRAPS_SLICE : 0);
}

static bool share_a_byte(size_t a, size_t b, const size_t *box) {
  unsigned char times[ROOM] = {0};
  for (size_t i = 0; i < box[0] * box[1] * box[2]; ++i) {
    size_t at = i % box[0] + i / box[0] % box[1] * ROW_PITCH + i / box[0] / box[1] * SLICE;
    ++times[a + at], ++times[b + at];
  }
  return memchr(times, 2, ROOM) != NULL;
}

// As OpenCL's appendix D has it. That takes some boxes which interleave and share nothing for
// overlapping, so those are not tried.
static bool are_apart(size_t a, size_t b, const size_t *box) {
  size_t in_slice = (box[1] - 1) * ROW_PITCH + box[0], gap = a > b ? a - b : b - a;
  return gap >= (box[2] - 1) * SLICE + in_slice ||
         (gap % ROW_PITCH >= box[0] && gap % ROW_PITCH + box[0] <= ROW_PITCH) ||
         (gap % SLICE >= in_slice && gap % SLICE + in_slice <= SLICE);
}

// Two views of one store. `to` starts `shift` bytes into `from`.
typedef struct views {
  cl_mem from, to;
  size_t shift;
} views;

// Each pair of places with this wrapping that overlaps, or that is apart, up to the first failure.
static void expect_pairs(views of, size_t depth, unsigned wrapping, bool overlapping) {
  cl_command_queue queue = in_order_queue();
  for (size_t shape = 0; shape < 16; ++shape)
    for (size_t pair = 0; pair < 2 * SLICE * 3 * SLICE; ++pair) {
      const size_t *box = XYZ(1 + shape % 4, 1 + shape / 4, depth);
      size_t a = pair / (3 * SLICE), b = pair % (3 * SLICE);
      if ((wraps(a, box) | wraps(b, box)) != wrapping ||
          !(overlapping ? share_a_byte(a, b, box) : are_apart(a, b, box)))
        continue;
      // Copies that are carried out cost more, so a default run takes a sample of them.
      if (!overlapping && !t_thorough() && pair % 7 != shape % 7)
        continue;
      cl_int code =
          CL->clEnqueueCopyBufferRect(queue, of.from, of.to, ORIGIN(a + of.shift), ORIGIN(b), box,
                                      ROW_PITCH, SLICE, ROW_PITCH, SLICE, UNORDERED);
      if (!EXPECT_THAT(code == (overlapping ? CL_MEM_COPY_OVERLAP : CL_SUCCESS),
                       "a box of %zux%zux%zu from byte %zu to byte %zu: %s", box[0], box[1], box[2],
                       a, b, t_opencl_error_name(code)))
        return;
    }
}

CASE(strided_overlap, RULE(opencl_copy_overlap),
     "A strided copy is refused when its boxes share a byte, also where they wrap into the next "
     "row or slice, and not when they are apart") {
  static const char *const wrapping[] = {"no wrap", "rows wrap", "slices wrap", "both wrap"};
  size_t unit = t_device()->buffer_alignment;
  t_mem parent = buffer_with(0, unit + ROOM, NULL);
  t_write_pattern(parent, 1);
  views whole = {t_native_buffer(parent), t_native_buffer(parent), 0};
  views parts = {t_native_buffer(sub_buffer_with(parent, 0, 0, unit + ROOM)),
                 t_native_buffer(sub_buffer_with(parent, 0, unit, ROOM)), unit};
  for (int overlapping = 0; overlapping < 2; ++overlapping) {
    const char *how = overlapping ? "overlapping" : "apart";
    for (unsigned i = 0; i < 2 * WRAPS; ++i)
      IN_ROW ("%s, depth %u, %s", how, 1 + i / WRAPS, wrapping[i % WRAPS])
        expect_pairs(whole, 1 + i / WRAPS, i % WRAPS, overlapping);
    IN_ROW ("%s, in two sub-buffers", how)
      expect_pairs(parts, 2, 0, overlapping);
  }
}
