// Random outlines.
#include "outline.h"

#include <stdlib.h>

enum { FEWEST_NODES = 6, NODE_RANGE = 14, DEEPEST = 4 };

uint32_t random_below(uint64_t *state, uint32_t bound) {
  uint64_t z = *state += 0x9E3779B97F4A7C15U;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
  z = (z ^ z >> 27) * 0x94D049BB133111EBU;
  return (uint32_t)((z ^ z >> 31) % bound);
}

uint64_t hash_of(const char *text) {
  uint64_t hash = 0xCBF29CE484222325U;
  for (; *text; ++text)
    hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
  return hash;
}

typedef struct maker {
  uint64_t state;
  FILE *to;
  bool uniform;
  int budget;
  // A kernel keeps to a few statements, so that each private value is used more than once.
  const char *plain[4], *meeting[3];
} maker;

typedef struct place {
  int depth;
  bool loop, breakable, block;
  bool by_item; // Within a condition or loop that may depend on the item.
} place;

static uint32_t below(maker *m, uint32_t bound) { return random_below(&m->state, bound); }

static const char *any_statement(maker *m, bool meets) {
  bool with_functions = below(m, 4) == 0; // Not every device has them.
  for (;;) {
    const statement *s = &statements[below(m, statement_count)];
    if (s->flow == GOES_ON && !s->is_quality && (s->company != PLAIN) == meets &&
        (s->company <= MEETS || with_functions))
      return s->name;
  }
}

static void make_jump(maker *m, place in) {
  const char *jumps[] = {"return", below(m, 3) ? NULL : "unreachable",
                         in.breakable ? "break" : NULL, in.loop ? "continue" : NULL,
                         in.block ? "goto" : NULL};
  const char *jump = jumps[below(m, COUNT(jumps))];
  if (jump && !(m->uniform && in.by_item))
    fprintf(m->to, " %s", jump);
}

static subject any_subject(maker *m, node_kind kind, place in) {
  for (;;) {
    subject of = below(m, 3) ? below(m, SUBJECT_COUNT) : below(m, 2) ? ARGUMENT : ITEM;
    if ((in.loop || (of != ROUND && of != ITEM_AND_ROUND)) && suits(of, kind) &&
        (of != CONSTANT || kind == FOR || kind == DO))
      return of;
  }
}

static void make_list(maker *m, place in, uint32_t most);

static void make_control(maker *m, place in) {
  static const node_kind kinds[] = {IF,  IF,  IF, IF,     IF,    IF,   FOR,
                                    FOR, FOR, DO, SWITCH, BLOCK, CALL, NOINLINE_CALL};
  node at = {.kind = kinds[below(m, COUNT(kinds))], .block_count = 1};
  fprintf(m->to, " %s", kind_words[at.kind]);
  if (has_subject(at.kind)) {
    at.subject = any_subject(m, at.kind, in);
    bool compares = at.kind == IF && !stands_alone(at.subject);
    fprintf(m->to, "(%s%s)", subject_words[at.subject],
            compares ? relation_words[below(m, 3)] : "");
    in.by_item |= at.subject >= ITEM || at.subject == VOLATILE;
  }
  if (at.kind == IF || at.kind == SWITCH)
    at.block_count += at.kind == IF ? below(m, 3) == 0 : 1 + (int)below(m, MOST_BLOCKS - 1);
  in.loop = is_loop(&at) || (in.loop && !is_call(&at));
  in.breakable = is_loop(&at) || at.kind == SWITCH || (in.breakable && !is_call(&at));
  in.block = at.kind == BLOCK || (in.block && !is_call(&at));
  ++in.depth;
  for (int block = 0; block < at.block_count; ++block) {
    fputs(block ? " else {" : " {", m->to);
    make_list(m, in, at.kind == SWITCH ? 2 : 3);
    if (at.kind == SWITCH && below(m, 3))
      fputs(" break", m->to);
    else if ((at.kind == IF || at.kind == SWITCH) && below(m, 2))
      make_jump(m, in);
    fputs(" }", m->to);
  }
}

static void make_list(maker *m, place in, uint32_t most) {
  for (uint32_t count = m->budget > 0 ? 1 + below(m, most) : 1; count > 0; --count) {
    uint32_t choice = below(m, 10);
    if (--m->budget > 0 && choice < 4 && in.depth < DEEPEST)
      make_control(m, in);
    else if (choice < 7 && (!in.by_item || (!m->uniform && below(m, 2))))
      fprintf(m->to, " %s", m->meeting[below(m, COUNT(m->meeting))]);
    else
      fprintf(m->to, " %s", m->plain[below(m, COUNT(m->plain))]);
  }
}

void random_outline(uint64_t seed, bool uniform, char text[OUTLINE_BYTES]) {
  static const char *const groups[] = {"1",  "2",   "3",   "7",   "8",   "16",    "16",   "33",
                                       "64", "4x3", "1x5", "5x1", "8x8", "2x3x4", "3x1x2"};
  maker m = {.state = seed, .uniform = uniform};
  outline kernel;
  do {
    if (!(m.to = fmemopen(text, OUTLINE_BYTES, "w")))
      abort();
    m.budget = FEWEST_NODES + (int)below(&m, NODE_RANGE);
    for (size_t i = 0; i < COUNT(m.plain); ++i)
      m.plain[i] = i < 2 ? "work" : any_statement(&m, false);
    for (size_t i = 0; i < COUNT(m.meeting); ++i)
      m.meeting[i] = i == 0 ? "barrier" : any_statement(&m, true);
    fprintf(m.to, "%s:", groups[below(&m, COUNT(groups))]);
    while (m.budget > 0)
      make_list(&m, (place){0}, 3);
    fputs(below(&m, 4) ? " work" : "", m.to);
    fclose(m.to);
  } while (outline_parse(text, &kernel) || launches_choose(&kernel).count == 0);
}
