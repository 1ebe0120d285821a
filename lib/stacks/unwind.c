#include "stacks/unwind.h"

#include <elfutils/libdwfl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FRAMES = 128, MOST_STEPS = 1 << 20 };

// NOLINTNEXTLINE(bugprone-reserved-identifier): the C++ ABI's name, which no C header declares.
char *__cxa_demangle(const char *name, char *buffer, size_t *size, int *status);

typedef struct stack {
  size_t depth, steps, threads;
  Dwarf_Addr frames[MOST_FRAMES];
} stack;

// libdw's own search for separate debug files may ask a debuginfod server. Without it, a frame's
// name also does not depend on which debug packages a machine has.
static int find_no_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                              const char *file, const char *link, GElf_Word checksum,
                              char **found) {
  (void)module, (void)data, (void)name, (void)base, (void)file, (void)link, (void)checksum;
  *found = NULL;
  return -1;
}

static int add_frame(Dwfl_Frame *frame, void *data) {
  stack *calls = data;
  Dwarf_Addr address = 0;
  bool exact = false;
  if (!dwfl_frame_pc(frame, &address, &exact))
    return DWARF_CB_ABORT;
  address -= !exact; // A return address may already belong to the next line.
  if (calls->depth == 0 || calls->frames[calls->depth - 1] != address) // Recursion shows once.
    calls->frames[calls->depth++] = address;
  return calls->depth < MOST_FRAMES && ++calls->steps < MOST_STEPS ? DWARF_CB_OK : DWARF_CB_ABORT;
}

// Leaves out a C++ name's parameters and template arguments, which can fill a page.
static void write_name(FILE *out, const char *symbol) {
  char *name = strndup(symbol, strcspn(symbol, "@"));
  char *readable = name && strncmp(name, "_Z", 2) == 0 ? __cxa_demangle(name, 0, 0, 0) : NULL;
  int depth = 0;
  for (const char *at = readable ? readable : name; at && *at; ++at) {
    size_t keyword = strlen("operator");
    if (depth == 0 && strncmp(at, "operator", keyword) == 0) {
      size_t length = keyword + strspn(at + keyword, "<>-=");
      fwrite(at, 1, length, out);
      at += length - 1;
    } else if (*at == '<' || *at == '(') {
      ++depth;
    } else if (*at == '>' || *at == ')') {
      depth -= depth > 0;
    } else if (depth == 0) {
      fputc(*at, out);
    }
  }
  free(readable);
  free(name);
}

// A file's name and its folder's: "Basic/fill.c", wherever the suite was built.
static const char *short_path(const char *path) {
  const char *start = path, *name = path;
  for (const char *slash; (slash = strchr(name, '/')); name = slash + 1)
    start = name;
  return start;
}

// dwfl_module_getsrc needs a table of address ranges, which clang does not write.
static void write_line(FILE *out, Dwfl_Module *module, Dwarf_Addr address) {
  Dwarf_Addr bias = 0;
  for (Dwarf_Die *unit = NULL; (unit = dwfl_module_nextcu(module, unit, &bias));) {
    Dwarf_Line *line =
        dwarf_haspc(unit, address - bias) > 0 ? dwarf_getsrc_die(unit, address - bias) : NULL;
    const char *file = line ? dwarf_linesrc(line, NULL, NULL) : NULL;
    int number = 0;
    if (file && dwarf_lineno(line, &number) == 0) {
      fprintf(out, " %s:%d", short_path(file), number);
      return;
    }
  }
}

static void write_frame(FILE *out, Dwfl *process, Dwarf_Addr address) {
  Dwfl_Module *module = dwfl_addrmodule(process, address);
  Dwarf_Addr start = 0, end = 0;
  const char *path = module ? dwfl_module_info(module, 0, &start, &end, 0, 0, 0, 0) : NULL;
  if (!path || address >= end) { // Code that was made at run time, such as a kernel.
    fputs("?? (no library)\n", out);
    return;
  }
  GElf_Off offset = 0;
  GElf_Sym symbol;
  const char *name = dwfl_module_addrinfo(module, address, &offset, &symbol, NULL, NULL, NULL);
  if (name && offset < symbol.st_size)
    write_name(out, name);
  else
    fprintf(out, "+0x%" PRIx64, address - start);
  fprintf(out, " (%s)", basename(path));
  write_line(out, module, address);
  fputc('\n', out);
}

static bool same_frames(const stack *a, const stack *b) {
  return a->depth == b->depth && memcmp(a->frames, b->frames, sizeof a->frames) == 0;
}

static void write_stack(FILE *out, Dwfl *process, const stack *calls, const char *role) {
  if (role)
    fprintf(out, "%s:\n", role);
  else if (calls->threads == 1)
    fputs("another thread:\n", out);
  else
    fprintf(out, "%zu other threads:\n", calls->threads);
  for (size_t i = 0; i < calls->depth; ++i)
    write_frame(out, process, calls->frames[i]);
  if (calls->depth == 0)
    fputs("?? (its stack could not be read)\n", out);
}

void syclit_write_stacks(FILE *out, pid_t process, const stacks_thread *threads, size_t count) {
  static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_linux_proc_find_elf,
                                           .find_debuginfo = find_no_debug_file};
  Dwfl *view = dwfl_begin(&callbacks);
  stack *stacks = calloc(count, sizeof *stacks);
  if (!view || !stacks || dwfl_linux_proc_report(view, process) != 0 ||
      dwfl_report_end(view, NULL, NULL) != 0 || dwfl_linux_proc_attach(view, process, true) != 0) {
    fprintf(out, "no stacks: libdw cannot read the process: %s\n", dwfl_errmsg(-1));
    count = 0;
  }
  for (size_t i = 0; i < count; ++i) {
    dwfl_getthread_frames(view, threads[i].id, add_frame, &stacks[i]);
    size_t first = 0;
    while (first < i &&
           (threads[i].role || threads[first].role || !same_frames(&stacks[first], &stacks[i])))
      ++first;
    ++stacks[first].threads;
  }
  for (size_t i = 0; i < count; ++i)
    if (stacks[i].threads)
      write_stack(out, view, &stacks[i], threads[i].role);
  free(stacks);
  dwfl_end(view);
}
