// Kernels that are judged by running the same text on the host, with each work-item as a coroutine.
// docs/guide/generated-kernels.md is the guide.
//
// Such kernels stand above `#ifdef SYCLIT_DEVICE`, so both sides compile them. On the host, this
// header brings the kernel language with it.
#ifndef SYCLIT_HOST_RUN_H
#define SYCLIT_HOST_RUN_H

#include <syclit.h>
#include <syclit/host_run_calls.h>
#include <syclit/host_run_types.h>

// Each launch has T_HOST_GROUPS groups, side by side in dimension 0. `out` starts as a pattern, and
// is compared afterwards. `in` is as t_host_input says.
typedef void t_host_body(uint32_t *out, const uint32_t *in, uint32_t *shared, uint32_t n0,
                         uint32_t n1, uint32_t n2, uint32_t n3, uint32_t n4, uint32_t n5);

typedef struct t_host_kernel {
  const char *row; // NULL ends a table.
  const char *name;
  t_host_body *body;
  size_t group[3]; // Zeros stand for dimensions that it does not have.
  size_t launch_count;
  uint32_t launches[T_HOST_LAUNCHES][T_HOST_NUMBERS]; // The values of n0 to n5.
  bool needs_group_algorithms, needs_sub_groups;
  const char *family; // Or NULL.
} t_host_kernel;

// Makes a row of each kernel of this family, or of all if that is NULL.
void t_expect_as_on_host(const t_host_kernel *table, const char *family);

// What `%{build} --generate` adds to a test.
extern const t_host_kernel t_generated_kernels[];

#endif
