// Cuts one kernel out of the test's device code. Most drivers compile a whole program at once, so
// one kernel that crashes the compiler would take the others with it. No compiler of ours is
// needed.
#include "host_run.h"

#include "harness/runner/verdict.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <syclit/backend.h>

// In text, a kernel runs from a line that has `opening` at its start to a line that is a brace.
static void copy_text(FILE *to, const char *text, const char *opening, const char *wanted) {
  bool copying = true;
  for (const char *line = text, *end; *line; line = end) {
    end = strchrnul(line, '\n');
    end += *end != '\0';
    if (strncmp(line, opening, strlen(opening)) == 0)
      copying = memmem(line, (size_t)(end - line), wanted, strlen(wanted)) != NULL;
    if (copying)
      fwrite(line, 1, (size_t)(end - line), to);
    copying |= line[0] == '}';
  }
}

static void copy_source(FILE *to, const char *code, size_t size, const char *kernel) {
  char wanted[NAME_MAX];
  snprintf(wanted, sizeof wanted, " %s,", kernel);
  (void)size;
  copy_text(to, code, "ND_KERNEL(", wanted);
}

static void copy_ptx(FILE *to, const char *code, size_t size, const char *kernel) {
  char wanted[NAME_MAX];
  snprintf(wanted, sizeof wanted, " %s(", kernel);
  (void)size;
  copy_text(to, code, ".visible .entry ", wanted);
}

// The other kernels stop being entry points, and become functions that nothing calls.
static void copy_spirv(FILE *to, const char *code, size_t size, const char *kernel) {
  enum { MAGIC = 0x07230203, HEADER_WORDS = 5, ENTRY_POINT = 15, EXECUTION_MODE = 16 };
  const uint32_t *word = (const uint32_t *)code, *end = word + size / sizeof *word;
  uint32_t kept = 0;
  for (size_t count; word < end; word += count) {
    count = *word == MAGIC ? HEADER_WORDS : *word >> 16;
    if (count == 0 || count > (size_t)(end - word))
      t_cannot_test("the test's SPIR-V is malformed");
    uint32_t opcode = *word & 0xFFFF;
    if (opcode == ENTRY_POINT && strcmp((const char *)&word[3], kernel) == 0)
      kept = word[2];
    else if (opcode == ENTRY_POINT || (opcode == EXECUTION_MODE && word[1] != kept))
      continue;
    fwrite(word, sizeof *word, count, to);
  }
}

const char *host_run_alone(const char *kernel) {
  static const struct {
    const char *suffix;
    void (*copy)(FILE *to, const char *code, size_t size, const char *kernel);
  } forms[] = {{".cl", copy_source}, {".ptx", copy_ptx}, {".spv", copy_spirv}};
  const char *program = options.program;
  char *path = t_scratch(PATH_MAX);
  for (size_t i = 0; i < T_COUNT(forms); ++i) {
    char *code = NULL;
    size_t size = 0;
    if (t_backend_read(program, forms[i].suffix, &code, &size) != T_OK)
      continue;
    snprintf(path, PATH_MAX, "%s-%s%s", program, kernel, forms[i].suffix);
    FILE *file = fopen(path, "wb");
    if (file)
      forms[i].copy(file, code, size, kernel);
    free(code);
    if (!file || fclose(file) != 0)
      t_cannot_test("cannot write %s: %s", path, strerror(errno));
    snprintf(path, PATH_MAX, "%s-%s.%s", program, kernel, kernel);
    return path;
  }
  return kernel;
}
