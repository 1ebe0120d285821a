// Shared libraries with kernels of their own are loaded, closed and loaded again.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "application.h"
#include "second.h"
#include "third.h"

#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <syclit/process.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

// A and B are unlike, C is a copy of B, and D is the third library. In a script, +A loads A, -A
// closes it, and A runs its kernel. !A closes it and keeps its addresses from further use, so that
// a pointer into it faults. * moves to a new context, and releases the old one.
enum { LIBRARIES = 4, LIST_KERNELS = FREE_FUNCTION + 1 };
typedef struct script {
  library_path paths[LIBRARIES];
  char steps[64];
  int kernel; // Or LIST_KERNELS.
} script;

typedef struct loaded {
  void *handle;
  int total; // Of its device_global, in this context.
} loaded;

static void run_kernel(loaded *library, int number, plugin_kernel kernel, int argument) {
  mishap error = {0};
  t_queue queue = t_queue_new();
  int result = SYMBOL(library->handle, plugin_run)(queue, kernel, argument, &error);
  t_release(queue);
  if (result == PLUGIN_LACKS_IT && !error.happened)
    t_skip("the implementation lacks what this kernel needs");
  library->total += argument;
  if (EXPECT_NO_MISHAP(error))
    EXPECT_EQ(result, 1000 * number + (kernel == STATEFUL ? library->total : argument));
}

static void check_kernel_ids(const loaded *libraries, void *asked) {
  mishap error = {0};
  int first = SYMBOL(asked, plugin_count_kernels)("first_plugin", &error);
  int second = SYMBOL(asked, plugin_count_kernels)("second_plugin", &error);
  if (first == PLUGIN_LACKS_IT)
    t_skip("the implementation has no kernel ids");
  EXPECT_NO_MISHAP(error);
  EXPECT_EQ(first > 0, libraries[0].handle != NULL);
  EXPECT_EQ(second > 0, libraries[1].handle || libraries[2].handle);
}

typedef struct extent {
  const char *path;
  uintptr_t start, bytes;
} extent;

static int find_extent(struct dl_phdr_info *library, size_t size, void *data) {
  (void)size;
  extent *found = data;
  if (strcmp(library->dlpi_name, found->path) != 0)
    return 0;
  found->start = library->dlpi_addr;
  for (int i = 0; i < library->dlpi_phnum; ++i)
    if (library->dlpi_phdr[i].p_type == PT_LOAD) // These are in ascending order.
      found->bytes = library->dlpi_phdr[i].p_vaddr + library->dlpi_phdr[i].p_memsz;
  return 1;
}

static void close_library(loaded *library, const char *path, bool keep_addresses) {
  extent was = {.path = path};
  dl_iterate_phdr(find_extent, &was);
  EXPECT(library->handle && dlclose(library->handle) == 0);
  library->handle = NULL;
  if (dlopen(path, RTLD_LAZY | RTLD_NOLOAD))
    t_skip("a library that is closed stays loaded");
  // Only a hint: another thread may have taken them, which serves as well.
  if (keep_addresses)
    (void)mmap((void *)was.start, was.bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static void play(void *data) {
  const script *plan = data;
  loaded libraries[LIBRARIES] = {0};
  t_scope scope = t_scope_begin();
  t_context_new();
  char *rest = strdupa(plan->steps);
  int turn = 0;
  for (const char *step; (step = strsep(&rest, " "));) {
    t_row("step %d, %s", ++turn, step);
    size_t index = step[0] == '*' ? 0 : (size_t)(step[strlen(step) - 1] - 'A');
    loaded *library = &libraries[index];
    if (step[0] == '*') {
      t_scope_end(scope);
      t_context_new();
      for (size_t i = 0; i < LIBRARIES; ++i)
        libraries[i].total = 0;
    } else if (step[0] == '+') {
      *library = (loaded){library_at(plan->paths[index].text), 0};
    } else if (step[0] == '-' || step[0] == '!') {
      close_library(library, plan->paths[index].text, step[0] == '!');
    } else if (plan->kernel == LIST_KERNELS) {
      check_kernel_ids(libraries, library->handle);
    } else {
      run_kernel(library, (int[]){1, 2, 2, 3}[index], plan->kernel, turn);
    }
  }
  t_row("the end");
}

static void remove_file(void *path) { unlink(path); }

static void copy_library(const library_path *from, library_path *to) {
  char *path = T_SCRATCH(library_path, 1)->text;
  const char *folder = getenv("TMPDIR");
  snprintf(path, sizeof to->text, "%s/syclit-library-XXXXXX",
           folder && folder[0] ? folder : "/tmp");
  int in = open(from->text, O_RDONLY), out = mkstemp(path);
  t_defer(remove_file, path);
  ssize_t copied = 0;
  while ((copied = sendfile(out, in, NULL, 1 << 30)) > 0)
    continue;
  close(in);
  close(out);
  if (copied < 0)
    t_cannot_test("cannot copy a library to %s", path);
  memcpy(to->text, path, sizeof to->text);
}

static void check_script(const char *kind, int kernel, const char *steps) {
  ROW_OR(return, "%s: %s", kind, steps);
  script plan = {{path_of("application"), path_of("second")}, "", kernel};
  if (strchr(steps, 'D'))
    plan.paths[3] = path_of("third");
  if (strchr(steps, 'C'))
    copy_library(&plan.paths[1], &plan.paths[2]);
  snprintf(plan.steps, sizeof plan.steps, "%s", steps);
  IN_PROCESS(play, &plan, sizeof plan);
}

// Each order in which two libraries can be loaded, run and closed. The first then comes back.
static void check_each_order(const char *kind, int kernel, char first, char second) {
  for (unsigned seconds_turns = 0; seconds_turns < 64 && t_thorough(); seconds_turns += 2) {
    if (__builtin_popcount(seconds_turns) != 3)
      continue;
    char steps[64], *at = steps;
    int done[2] = {0};
    for (int turn = 0; turn < 6; ++turn) {
      unsigned whose = seconds_turns >> turn & 1;
      at += sprintf(at, "%s%c ", (const char *[]){"+", "", "!"}[done[whose]++ % 3],
                    whose ? second : first);
    }
    sprintf(at, "+%c %c * %c", first, first, first);
    check_script(kind, kernel, steps);
  }
}

// https://github.com/intel/llvm/issues/11089
CASE(unlike, RULE(sycl_libraries),
     "A library's kernel runs, whichever were loaded and closed before") {
  check_script("a plain kernel", OWN_KERNEL, "+A A !A +B +A * A B -B -A");
  check_script("from a bundle", BUNDLED, "+A +B B -A B -B +B +A -B A");
  check_each_order("a plain kernel", OWN_KERNEL, 'A', 'B');
}

CASE(alike, RULE(sycl_libraries),
     "Of two copies of a library, either runs when the other is gone") {
  check_script("a plain kernel", OWN_KERNEL, "+B +C B C !B C !C +B * B");
  check_each_order("a plain kernel", OWN_KERNEL, 'B', 'C');
}

CASE(with_state, RULE(sycl_libraries),
     "A library's device globals start from zero in each context and at each load") {
  check_script("closed before its context", STATEFUL, "+D D D !D *");
  check_script("loaded again", STATEFUL, "+D D -D +D D *");
  check_script("loaded again elsewhere", STATEFUL, "+D D * !D +D D *");
  if (t_thorough())
    check_script("closed after its context", STATEFUL, "+D D * D * -D");
}

// https://github.com/intel/llvm/pull/20422
CASE(free_functions, RULE(sycl_libraries),
     "A library's free functions work when it is loaded again") {
  check_script("elsewhere", FREE_FUNCTION, "+D D * !D +D D *");
}

CASE(namesakes, RULE(sycl_libraries),
     "A library runs its own kernel, though a library that was closed had one of that name") {
  check_script("in turn", NAMESAKE, "+A A -A +B B -B");
}

CASE(kernel_ids, RULE(sycl_libraries),
     "get_kernel_ids lists a library's kernels while it is loaded") {
  check_script("unlike", LIST_KERNELS, "+A A +B A -A B +A -B A");
  check_script("alike", LIST_KERNELS, "+A +B +C -B A -C A");
}
