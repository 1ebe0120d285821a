// syclit/blas.h. Neither library is needed to build, so the few calls we make are declared here.
#include "harness/public.h"

#include <syclit/blas.h>
#include <syclit/cuda.h>
#include <syclit/opencl.h>

#include <dlfcn.h>

enum { CUBLAS_OP_N = 0, CLBLAST_ROW_MAJOR = 101, CLBLAST_NO_TRANSPOSE = 111 };

struct t_blas_object {
  int (*sgemm)(t_blas blas, t_gemm gemm, const t_interop *interop);

  const t_cuda_api *cu;
  void *context, *handle;
  int (*cublasCreate_v2)(void **handle);
  int (*cublasDestroy_v2)(void *handle);
  int (*cublasSetStream_v2)(void *handle, CUstream stream);
  int (*cublasSgemm_v2)(void *handle, int transpose_a, int transpose_b, int m, int n, int k,
                        const float *alpha, const void *a, int a_pitch, const void *b, int b_pitch,
                        const float *beta, void *c, int c_pitch);

  const t_opencl_api *cl;
  int (*CLBlastSgemm)(int layout, int transpose_a, int transpose_b, size_t m, size_t n, size_t k,
                      float alpha, cl_mem a, size_t a_offset, size_t a_pitch, cl_mem b,
                      size_t b_offset, size_t b_pitch, float beta, cl_mem c, size_t c_offset,
                      size_t c_pitch, cl_command_queue *queue, cl_event *event);
};

// Opens the first of `names` that exists. It stays open, as its exit handlers call the driver.
static void *open_library(const char *const *names, size_t count) {
  for (size_t index = 0; index < count; ++index) {
    void *library = dlopen(names[index], RTLD_NOW | RTLD_LOCAL);
    if (library)
      return library;
  }
  t_skip("%s was not found: install it, or add its folder to LD_LIBRARY_PATH", names[0]);
}

static void *find(void *library, const char *name) {
  void *function = dlsym(library, name);
  if (!function)
    t_skip("the BLAS library has no %s", name);
  return function;
}
#define FIND(blas, library, name) (*(void **)&(blas)->name = find(library, #name))

// cuBLAS is column-major, so it computes the transpose: C' = B' A'.
static int cublas_sgemm(t_blas blas, t_gemm gemm, const t_interop *interop) {
  int code = (int)blas->cu->cuCtxPushCurrent(interop->context);
  if (code)
    return code;
  code = blas->cublasSetStream_v2(blas->handle, interop->queue);
  if (!code)
    code = blas->cublasSgemm_v2(blas->handle, CUBLAS_OP_N, CUBLAS_OP_N, gemm.n, gemm.m, gemm.k,
                                &gemm.alpha, interop->memory[1], gemm.n, interop->memory[0], gemm.k,
                                &gemm.beta, interop->memory[2], gemm.n);
  if (!code)
    code = (int)blas->cu->cuStreamSynchronize(interop->queue);
  // The handle must not outlive a stream that it is set to.
  blas->cublasSetStream_v2(blas->handle, NULL);
  blas->cu->cuCtxPopCurrent(&(CUcontext){NULL});
  return code;
}

static void close_cublas(void *data) {
  t_blas blas = data;
  blas->cu->cuCtxPushCurrent(blas->context);
  blas->cublasDestroy_v2(blas->handle);
  blas->cu->cuCtxPopCurrent(&(CUcontext){NULL});
}

static void open_cublas(t_blas blas) {
  static const char *const names[] = {"libcublas.so.13", "libcublas.so.12", "libcublas.so.11"};
  blas->cu = t_cuda();
  void *library = open_library(names, T_COUNT(names));
  FIND(blas, library, cublasCreate_v2);
  FIND(blas, library, cublasDestroy_v2);
  FIND(blas, library, cublasSetStream_v2);
  FIND(blas, library, cublasSgemm_v2);
  blas->sgemm = cublas_sgemm;
  blas->context = t_native_context(t_context_current());

  t_cuda_ok("cuCtxPushCurrent", blas->cu->cuCtxPushCurrent(blas->context));
  int code = blas->cublasCreate_v2(&blas->handle);
  blas->cu->cuCtxPopCurrent(&(CUcontext){NULL});
  if (code && !t_check(false, "cublasCreate gave status %d", code))
    t_stop();
  t_defer(close_cublas, blas);
}

static int clblast_sgemm(t_blas blas, t_gemm gemm, const t_interop *interop) {
  cl_command_queue queue = interop->queue;
  size_t m = (size_t)gemm.m, n = (size_t)gemm.n, k = (size_t)gemm.k;
  int code = blas->CLBlastSgemm(CLBLAST_ROW_MAJOR, CLBLAST_NO_TRANSPOSE, CLBLAST_NO_TRANSPOSE, m, n,
                                k, gemm.alpha, interop->memory[0], 0, k, interop->memory[1], 0, n,
                                gemm.beta, interop->memory[2], 0, n, &queue, NULL);
  return code ? code : blas->cl->clFinish(queue);
}

static void open_clblast(t_blas blas) {
  static const char *const names[] = {"libclblast.so.1"};
  blas->cl = t_opencl();
  FIND(blas, open_library(names, T_COUNT(names)), CLBlastSgemm);
  blas->sgemm = clblast_sgemm;
}

t_blas t_blas_open(void) {
  t_blas blas = T_SCRATCH(struct t_blas_object, 1);
  if (t_device()->api == T_CUDA)
    open_cublas(blas);
  else if (t_device()->api == T_OPENCL)
    open_clblast(blas);
  else
    t_skip("no BLAS is known for this driver");
  return blas;
}

void t_blas_prepare(t_blas blas, t_gemm gemm) {
  if (!blas->cu)
    return;
  t_scope scope = t_scope_begin();
  const int counts[] = {gemm.m * gemm.k, gemm.k * gemm.n, gemm.m * gemm.n};
  void *memory[3];
  for (int index = 0; index < 3; ++index)
    memory[index] = t_alloc(T_DEVICE, sizeof(float) * (size_t)counts[index]).base;
  int code = cublas_sgemm(blas, gemm, &(t_interop){.context = blas->context, .memory = memory});
  if (code && !t_check(false, "cublasSgemm gave status %d", code))
    t_stop();
  t_scope_end(scope);
}

int t_blas_sgemm(t_blas blas, t_gemm gemm, const t_interop *interop) {
  return blas->sgemm(blas, gemm, interop);
}
