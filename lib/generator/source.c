// Writes an outline in the kernel language.
#include "outline.h"

#include <stdarg.h>
#include <string.h>

// The kernel language has no barrier in a helper, and no local array that a kernel declares. These
// lines give each compiler its own form of them.
void source_begin(FILE *to) {
  fputs("#include <syclit/host_run.h>\n"
        "\n"
        "#define PARAMETERS GLOBAL uint32_t *out, GLOBAL const uint32_t *in, "
        "LOCAL_PTR(uint32_t) shared, \\\n"
        "  uint32_t n0, uint32_t n1, uint32_t n2, uint32_t n3, uint32_t n4, uint32_t n5\n"
        "#define ARGUMENTS ITEM, out, in, shared, n0, n1, n2, n3, n4, n5\n"
        "#if defined(SYCLIT_DEVICE_LANGUAGE_H)\n"
        "#define ITEM_PARAMETER(dims) syclit_dims_##dims syclit_dims\n"
        "#define ITEM syclit_dims\n"
        "#elif defined(SYCLIT_DEVICE_HOST_H)\n"
        "#define ITEM_PARAMETER(dims) syclit_nd_item syclit_item\n"
        "#define ITEM syclit_item\n"
        "#elif defined(SYCLIT_DEVICE)\n"
        "#define ITEM_PARAMETER(dims) sycl::nd_item<dims> syclit_item\n"
        "#define ITEM syclit_item\n"
        "#else\n"
        "#define ITEM_PARAMETER(dims) int item\n"
        "#define ITEM 0\n"
        "#endif\n"
        "#ifdef __OPENCL_C_VERSION__\n"
        "#define AUTOMATIC_LOCAL(name) __local uint32_t name[128]\n"
        "#else\n"
        "#define AUTOMATIC_LOCAL(name) LOCAL uint32_t *name = &shared[256]\n"
        "#endif\n"
        "#if defined(__clang__) || defined(__GNUC__)\n"
        "#define UNREACHABLE() __builtin_unreachable()\n"
        "#else\n"
        "#define UNREACHABLE()\n"
        "#endif\n",
        to);
}

typedef struct writer {
  FILE *to;
  const outline *kernel;
  const char *name;
  int depth, loop, block; // The innermost loop's node, and the innermost block's.
  bool in_helper;
} writer;

__attribute__((format(printf, 2, 3))) static void line(writer w, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fprintf(w.to, "%*s", 2 * w.depth, "");
  vfprintf(w.to, format, arguments);
  fputc('\n', w.to);
  va_end(arguments);
}

static void write_lines(writer w, const char *text, int index) {
  for (bool starts = true; *text; starts = *text++ == '\n') {
    fprintf(w.to, "%*s", starts ? 2 * w.depth : 0, "");
    if (*text == '@' || *text == '$')
      fprintf(w.to, "%d", *text == '@' ? 2 * index - 1 : (int)w.kernel->dims - 1);
    else
      fputc(*text, w.to);
  }
  fputc('\n', w.to);
}

typedef struct expression {
  char text[96];
} expression;

__attribute__((format(printf, 1, 2))) static expression express(const char *format, ...) {
  expression made;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(made.text, sizeof made.text, format, arguments);
  va_end(arguments);
  return made;
}

// launches.c computes the same three functions.
static expression value_of(writer w, const node *at) {
  const expression values[SUBJECT_COUNT] = {[ARGUMENT] = express("n%d", at->number),
                                            [LOADED] = express("in[n%d]", at->number),
                                            [VOLATILE] = express("volatile_n%d", at->number),
                                            [CONSTANT] = {"2"},
                                            [GROUP] = {"group_id(0)"},
                                            [ROUND] = express("i%d", w.loop),
                                            [ITEM] = {"id"},
                                            [GLOBAL_ITEM] = {"global_linear_id()"},
                                            [FIRST_INDEX] = {"local_id(0)"},
                                            [DATA] = {"(in[256 + at] % 16)"},
                                            [ITEM_AND_ROUND] = express("(id + i%d)", w.loop)};
  return values[at->subject];
}

static expression condition_of(writer w, const node *at) {
  if (at->subject >= FIRST_ITEM)
    return express("%s", at->subject == FIRST_ITEM ? "id == 0" : "id >= size");
  if (stands_alone(at->subject))
    return express("%s > 1", value_of(w, at).text);
  return express("%s %s n%d", value_of(w, at).text, relation_words[at->relation], at->number);
}

static expression count_of(writer w, const node *at) {
  if (stands_alone(at->subject))
    return value_of(w, at);
  return express("(%s & n%d)%s", value_of(w, at).text, at->number,
                 is_loop(at) && at->subject != DATA ? " + 1" : "");
}

static void write_list(writer w, int index);

static void write_statement(writer w, int index) {
  const statement *s = w.kernel->nodes[index].statement;
  if (s->flow == LEAVES_BLOCK)
    line(w, "goto after%d;", w.block);
  else if (s->flow == RETURNS && w.in_helper)
    line(w, "return v;");
  else
    write_lines(w, s->text, index);
}

static void write_opening(writer w, const node *at, int i) {
  if (at->kind == IF)
    line(w, "if (%s) {", condition_of(w, at).text);
  else if (at->subject == STRIDE)
    line(w, "for (uint32_t i%d = id; i%d < n%d; i%d += size) {", i, i, at->number, i);
  else if (at->kind == FOR)
    line(w, "for (uint32_t i%d = 0; i%d < %s; ++i%d) {", i, i, count_of(w, at).text, i);
  else if (at->kind == DO)
    line(w, "i%d = 0;\n%*sdo {", i, 2 * w.depth, "");
  else if (at->kind == SWITCH)
    line(w, "switch (%s %% %d) {", count_of(w, at).text, MOST_BLOCKS);
  else
    line(w, "{");
}

static void write_control(writer w, int index) {
  const node *at = &w.kernel->nodes[index];
  writer inside = w;
  ++inside.depth;
  inside.loop = is_loop(at) ? index : w.loop;
  inside.block = at->kind == BLOCK ? index : w.block;
  write_opening(w, at, index);
  for (int block = 0; block < at->block_count; ++block) {
    if (at->kind == SWITCH)
      line(w, "case %d:%s", block, at->blocks[block] ? "" : ";");
    else if (block > 0)
      line(w, "} else {");
    write_list(inside, at->blocks[block]);
  }
  if (at->kind == DO)
    line(w, "} while (++i%d < %s);", index, count_of(w, at).text);
  else
    line(w, "}");
  if (at->kind == BLOCK)
    line(w, "after%d:;", index);
}

static void write_list(writer w, int index) {
  for (; index; index = w.kernel->nodes[index].next) {
    if (w.kernel->nodes[index].kind == STATEMENT)
      write_statement(w, index);
    else if (is_call(&w.kernel->nodes[index]))
      line(w, "v = %s_helper%d(ARGUMENTS, turn, v);", w.name, index);
    else
      write_control(w, index);
  }
}

// Marks the nodes of one function.
static void mark(const outline *kernel, int index, bool *own) {
  for (; index; index = kernel->nodes[index].next) {
    const node *at = &kernel->nodes[index];
    own[index] = true;
    for (int block = 0; block < at->block_count && !is_call(at); ++block)
      mark(kernel, at->blocks[block], own);
  }
}

static void write_declarations(writer w, int function) {
  bool own[MOST_NODES] = {0}, has_volatile[T_HOST_NUMBERS] = {0};
  mark(w.kernel, w.kernel->nodes[function].blocks[0], own);
  for (size_t s = 0; s < statement_count; ++s) {
    bool used = false;
    for (int i = 1; i < w.kernel->node_count; ++i)
      used |= own[i] && w.kernel->nodes[i].statement == &statements[s];
    if (used && statements[s].declaration)
      write_lines(w, statements[s].declaration, 0);
  }
  for (int i = 1; i < w.kernel->node_count; ++i) {
    const node *at = &w.kernel->nodes[i];
    if (own[i] && at->kind == DO)
      line(w, "uint32_t i%d;", i);
    if (own[i] && at->subject == VOLATILE && !has_volatile[at->number]) {
      has_volatile[at->number] = true;
      line(w, "volatile uint32_t volatile_n%d = n%d;", at->number, at->number);
    }
  }
}

static void write_function(writer w, int index) {
  static const char *const sizes[] = {"", " * local_size(1)", " * local_size(1) * local_size(2)"};
  const node *at = &w.kernel->nodes[index];
  w.in_helper = index != 0;
  if (w.in_helper)
    line(w, "FUNCTION %suint32_t %s_helper%d(ITEM_PARAMETER(%u), PARAMETERS, uint32_t *turn, %s",
         at->kind == NOINLINE_CALL ? "__attribute__((noinline)) " : "", w.name, index,
         w.kernel->dims, "uint32_t v) {");
  else
    line(w, "ND_KERNEL(%u, %s, PARAMETERS) {", w.kernel->dims, w.name);
  ++w.depth;
  line(w, "const uint32_t %s;",
       w.kernel->dims == 1 ? "id = local_id(0), at = global_id(0)"
                           : "id = local_linear_id(), at = global_linear_id()");
  line(w, "const uint32_t size = local_size(0)%s;", sizes[w.kernel->dims - 1]);
  if (!w.in_helper)
    line(w, "uint32_t v = at * 11 + 1, turn[1] = {0};");
  write_declarations(w, index);
  write_list(w, at->blocks[0]);
  if (w.in_helper)
    line(w, "return v;");
  fputs("}\n", w.to);
}

static bool has_company(const outline *kernel, unsigned company) {
  for (int i = 1; i < kernel->node_count; ++i)
    if (kernel->nodes[i].kind == STATEMENT && kernel->nodes[i].statement->company == company)
      return true;
  return false;
}

void source_add(FILE *to, const outline *kernel, const char *name) {
  char text[OUTLINE_BYTES];
  outline_print(kernel, text);
  fprintf(to, "\n// %s\n", text);
  bool in_group = has_company(kernel, IN_GROUP), in_sub_group = has_company(kernel, IN_SUB_GROUP);
  if (in_group || in_sub_group)
    fprintf(to, "#if %s%s%s\n", in_group ? "HAS_GROUP_ALGORITHMS" : "",
            in_group && in_sub_group ? " && " : "", in_sub_group ? "HAS_SUB_GROUPS" : "");
  // A helper comes later in the outline than its caller.
  for (int i = kernel->node_count; i-- > 0;)
    if (is_call(&kernel->nodes[i]))
      write_function((writer){to, kernel, .name = name}, i);
  if (in_group || in_sub_group)
    fputs("#endif\n", to);
}

void source_add_row(FILE *to, const outline *kernel, const char *name, const char *row,
                    const char *family) {
  launches chosen = launches_choose(kernel);
  fprintf(to, "    {\"%s\", \"%s\", %s, {%u, %u, %u}, %zu,\n     {", row, name, name,
          kernel->group[0], kernel->group[1], kernel->group[2], chosen.count);
  for (size_t launch = 0; launch < chosen.count; ++launch) {
    const uint32_t *n = chosen.numbers[launch];
    fprintf(to, "%s{%u, %u, %u, %u, %u, %u},",
            launch % 4 ? " "
            : launch   ? "\n      "
                       : "",
            n[0], n[1], n[2], n[3], n[4], n[5]);
  }
  fprintf(to, "},\n     .needs_group_algorithms = %d, .needs_sub_groups = %d, .family = \"%s\"},\n",
          has_company(kernel, IN_GROUP), has_company(kernel, IN_SUB_GROUP), family);
}
