// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Drivers take a fast path when several things are equal, zero or aligned at once. These cases
// draw each such property separately, from a fixed seed.
#include <syclit.h>
#include <syclit/model.h>

#define MOVABLE (T_RESIDENT | T_ONLY(T_PLAIN))

static size_t draws;

static size_t below(size_t bound) {
  uint32_t word = 0;
  t_pattern(&word, sizeof word, 1, sizeof word * draws++);
  return word % bound;
}

static size_t often_zero(size_t bound) { return below(2) ? below(bound) : 0; }

// Zero or more, below `bound`, of any magnitude and any alignment.
static size_t amount(size_t bound) {
  size_t value = below(bound);
  value >>= often_zero(14);
  size_t zero_bits = often_zero(13);
  return value >> zero_bits << zero_bits;
}

static size_t length(size_t bound) {
  size_t value = amount(bound);
  return value ? value : 1 + below(64);
}

static t_mem somewhere(t_mem block, size_t size) {
  return t_slice(block, amount(block.size - size + 1), size);
}

static t_command any_fill(t_mem block) {
  size_t pattern = (size_t)1 << below(8), count = block.size / pattern, times = length(count);
  return FILL(t_slice(block, amount(count - times + 1) * pattern, times * pattern), pattern);
}

// A side of a box: often at zero, with no gap, or with the pitches of the other side.
static t_layout any_side(t_rect box, const t_layout *other) {
  t_layout side = {.x = often_zero(5)};
  side.y = often_zero(4);
  side.z = often_zero(3);
  side.row_pitch = side.x + box.width + often_zero(9);
  if (other && below(2) && other->row_pitch >= side.x + box.width)
    side.row_pitch = other->row_pitch;
  size_t rows = side.y + box.height + often_zero(4);
  if (other && below(2) && other->slice_pitch / other->row_pitch >= side.y + box.height)
    rows = other->slice_pitch / other->row_pitch;
  side.slice_pitch = rows * side.row_pitch;
  return side;
}

CASE(copies, RULE(copy_bytes), "Copies are exact for any mix of magnitude and alignment") {
  draws = 0;
  FOR_EACH_PAIR (row, MOVABLE, MOVABLE) {
    t_mem to = t_model_new(row.kind, 40000), from = t_model_new(row.from, 40000);
    for (int i = 0; i < 100; ++i) {
      size_t size = length(to.size);
      t_mem source = somewhere(from, size);
      EXPECT_COMMAND(row.queue, COPY(somewhere(to, size), source));
    }
  }
}

CASE(fills, RULE(fill_pattern), "Fills are exact for any mix of pattern, magnitude and alignment") {
  draws = 0;
  FOR_EACH_KIND (row, T_RESIDENT) {
    t_mem block = t_model_new(row.kind, 40960);
    for (int i = 0; i < 300; ++i)
      EXPECT_COMMAND(row.queue, any_fill(block));
  }
}

CASE(maps, RULE(map_contents), "Maps are exact for any mix of access, magnitude and alignment",
     NEEDS(T_MAPPING)) {
  draws = 0;
  t_mem buffer = t_model_new(T_BUFFER, 40000);
  t_queue queue = t_queue_new();
  for (int i = 0; i < 300; ++i)
    EXPECT_MAPPING(queue, somewhere(buffer, length(buffer.size)), i % (T_OVERWRITE + 1));
}

CASE(boxes, RULE(copy_strided),
     "Strided copies are exact for any mix of gaps, origins and equal pitches") {
  const unsigned kinds = T_ONLY(T_BUFFER) | T_ONLY(T_PLAIN);
  draws = 0;
  FOR_EACH_PAIR (row, kinds, kinds) {
    for (int i = 0; i < 300 && (row.kind == T_BUFFER || row.from == T_BUFFER); ++i) {
      t_rect box = {.width = 1 + below(32)};
      box.height = 1 + below(6);
      box.depth = 1 + often_zero(5);
      box.to = any_side(box, NULL);
      box.from = any_side(box, &box.to);
      t_scope scope = t_scope_begin();
      t_mem to = t_model_new(row.kind, (box.to.z + box.depth) * box.to.slice_pitch);
      t_mem from = t_model_new(row.from, (box.from.z + box.depth) * box.from.slice_pitch);
      EXPECT_COMMAND(row.queue, COPY_RECT(to, from, box));
      t_scope_end(scope);
    }
  }
}
