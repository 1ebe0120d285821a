// Reads and writes outlines.
#include "outline.h"

#include <stdlib.h>
#include <string.h>

#define WORD(name, word) word,
const char *const subject_words[] = {SUBJECTS(WORD)};
const char *const kind_words[] = {KINDS(WORD)};
const char *const relation_words[] = {"<", ">=", "=="};

typedef struct parser {
  const char *rest, *error;
  char word[64];
  outline *kernel;
  int numbers;
} parser;

// What encloses a statement, within its function.
typedef struct scope {
  bool loop, breakable, block, helper;
} scope;

static void advance(parser *p) {
  p->rest += strspn(p->rest, " \t\n");
  size_t length = strcspn(p->rest, " \t\n");
  snprintf(p->word, sizeof p->word, "%.*s", (int)length, p->rest);
  p->rest += length;
}

static bool accept(parser *p, const char *word) {
  if (p->error || strcmp(p->word, word) != 0)
    return false;
  advance(p);
  return true;
}

static void fail(parser *p, const char *why) {
  static char text[160];
  if (p->error)
    return;
  snprintf(text, sizeof text, "%s, at '%s'", why, p->word[0] ? p->word : "the end");
  p->error = text;
}

static void word_of(const node *at, char *word, size_t size) {
  bool compares = at->kind == IF && !stands_alone(at->subject);
  if (at->kind == STATEMENT)
    snprintf(word, size, "%s", at->statement->name);
  else if (has_subject(at->kind))
    snprintf(word, size, "%s(%s%s)", kind_words[at->kind], subject_words[at->subject],
             compares ? relation_words[at->relation] : "");
  else
    snprintf(word, size, "%s", kind_words[at->kind]);
}

static bool recognise(const char *word, node *at) {
  for (size_t i = 0; i < statement_count; ++i)
    if (strcmp(word, statements[i].name) == 0) {
      *at = (node){STATEMENT, .statement = &statements[i]};
      return true;
    }
  for (int choice = 0; choice < STATEMENT * SUBJECT_COUNT * 3; ++choice) {
    char known[64];
    *at = (node){choice % STATEMENT, .subject = choice / STATEMENT % SUBJECT_COUNT,
                 .relation = choice / STATEMENT / SUBJECT_COUNT};
    word_of(at, known, sizeof known);
    if (strcmp(word, known) == 0)
      return suits(at->subject, at->kind);
  }
  return false;
}

static bool may_stand_in(const node *at, scope in) {
  if (at->kind != STATEMENT)
    return in.loop || (at->subject != ROUND && at->subject != ITEM_AND_ROUND);
  const statement *s = at->statement;
  return (s->flow != BREAKS || in.breakable) && (s->flow != CONTINUES || in.loop) &&
         (s->flow != LEAVES_BLOCK || in.block) && !(s->only_in_kernel && in.helper);
}

static int parse_list(parser *p, scope in);

static void parse_blocks(parser *p, node *at, scope in) {
  in.loop |= is_loop(at);
  in.breakable |= is_loop(at) || at->kind == SWITCH;
  in.block |= at->kind == BLOCK;
  int most = at->kind == SWITCH ? MOST_BLOCKS : 1 + (at->kind == IF);
  do {
    if (!accept(p, "{"))
      fail(p, "expected {");
    at->blocks[at->block_count++] = parse_list(p, is_call(at) ? (scope){.helper = true} : in);
    if (!accept(p, "}"))
      fail(p, "expected }");
  } while (at->block_count < most && accept(p, "else"));
}

static int parse_list(parser *p, scope in) {
  int first = 0;
  for (int *link = &first; !p->error && p->word[0] && strcmp(p->word, "}") != 0;) {
    if (p->kernel->node_count == MOST_NODES) {
      fail(p, "too many statements");
      break;
    }
    node *at = &p->kernel->nodes[ *link = p->kernel->node_count++];
    if (!recognise(p->word, at))
      fail(p, "no such statement");
    else if (!may_stand_in(at, in))
      fail(p, "this statement cannot stand here");
    advance(p);
    if (has_number(at))
      at->number = p->numbers++ % T_HOST_NUMBERS;
    if (at->kind != STATEMENT)
      parse_blocks(p, at, in);
    link = &at->next;
  }
  return first;
}

static void parse_group(parser *p) {
  outline *kernel = p->kernel;
  char *end = p->word;
  do {
    unsigned long size = strtoul(end + (kernel->dims > 0), &end, 10);
    kernel->items *= kernel->group[kernel->dims++] = size <= T_HOST_ITEMS ? size : 0;
  } while (*end == 'x' && kernel->dims < 3);
  if (strcmp(end, ":") != 0 || kernel->items == 0 || kernel->items > T_HOST_ITEMS)
    fail(p, "expected a group of 1 to 64 items, such as 16: or 2x3x4:");
  advance(p);
}

const char *outline_parse(const char *text, outline *into) {
  *into = (outline){.items = 1, .node_count = 1, .nodes = {{CALL, .block_count = 1}}};
  parser p = {text, .kernel = into};
  if (strlen(text) >= OUTLINE_BYTES)
    return "the outline is too long";
  advance(&p);
  parse_group(&p);
  into->nodes[0].blocks[0] = parse_list(&p, (scope){0});
  if (p.word[0])
    fail(&p, "no block is open");
  return p.error;
}

static void print_list(const outline *kernel, int index, FILE *to) {
  for (; index; index = kernel->nodes[index].next) {
    const node *at = &kernel->nodes[index];
    char word[64];
    word_of(at, word, sizeof word);
    fprintf(to, " %s", word);
    for (int block = 0; block < at->block_count; ++block) {
      fputs(block ? " else {" : " {", to);
      print_list(kernel, at->blocks[block], to);
      fputs(" }", to);
    }
  }
}

void outline_print(const outline *kernel, char text[OUTLINE_BYTES]) {
  FILE *to = fmemopen(text, OUTLINE_BYTES, "w");
  if (!to)
    abort();
  for (unsigned d = 0; d < kernel->dims; ++d)
    fprintf(to, "%u%c", kernel->group[d], d + 1 < kernel->dims ? 'x' : ':');
  print_list(kernel, kernel->nodes[0].blocks[0], to);
  fclose(to);
}
