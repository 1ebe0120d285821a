// The BLAS that goes with the device's driver, opened at run time: cuBLAS on CUDA, CLBlast on
// OpenCL.
#ifndef SYCLIT_BLAS_H
#define SYCLIT_BLAS_H

#include <syclit/types.h>

T_BEGIN_C

// C = alpha A B + beta C, in row-major floats with no padding. A is m by k, and B is k by n.
typedef struct t_gemm {
  int m, n, k;
  float alpha, beta;
} t_gemm;

typedef struct t_blas_object *t_blas;

// Opens the library for the current context, until the scope ends. Skips the case if there is none.
t_blas t_blas_open(void);
// cuBLAS loads a kernel at its first use, which waits for every stream. Call this before a gate
// closes or a native task is submitted, for each product that the task computes.
void t_blas_prepare(t_blas blas, t_gemm gemm);
// For a native task whose memory is the buffers A, B and C. Computes the product on the task's
// native queue and waits for it. Gives 0, or the code of the library or the driver.
int t_blas_sgemm(t_blas blas, t_gemm gemm, const t_interop *interop);

T_END_C

#endif
