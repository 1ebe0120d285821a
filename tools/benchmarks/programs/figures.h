// Where a benchmark's program writes its lines, each a name and some numbers.
#include <syclit.h>

#include <stdio.h>
#include <stdlib.h>

static inline void write_figures(const char *name, const double *numbers, size_t count) {
  const char *path = getenv("BENCHMARK_FIGURES");
  FILE *file = fopen(path ? path : "/dev/stderr", "a");
  ASSERT(file != NULL);
  fputs(name, file);
  for (size_t i = 0; i < count; ++i)
    fprintf(file, " %f", numbers[i]);
  fputc('\n', file);
  fclose(file);
}
