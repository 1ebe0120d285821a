// Modules, kernels and launches.
#include "driver.h"

#include <limits.h>
#include <stdlib.h>
#include <syclit/hooks.h>

// lib/backends/cuda/device/prelude.h aligns dynamic shared memory to this.
enum { LOCAL_ALIGNMENT = 16, WARP = 32 };

t_error cuda_module_new(void *context, const char *stem, void **module) {
  CUDA_ENTER((cuda_context *)context);
  PROPAGATE(cuda_outwait_gates());
  char *ptx = NULL;
  size_t size = 0;
  PROPAGATE(t_backend_read(stem, ".ptx", &ptx, &size));
  char log[2048] = "";
  unsigned options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, t_cuda_pointer(sizeof log - 1)};
  CUmodule native = NULL;
  CUresult code = cuda_api.cuModuleLoadDataEx(&native, ptx, 2, options, values);
  free(ptx);
  t_error error = cuda_result("cuModuleLoadDataEx", code);
  if (error)
    return t_backend_error(error, (int)code, "loading %s.ptx gave %s\n%s", stem,
                           t_cuda_error_name(code), log);
  cuda_module *made = cuda_object_new(sizeof *made, context, native);
  made->references = 1;
  *module = made;
  return T_OK;
}

static void read_parameters(cuda_kernel *kernel) {
  size_t count = 0, offset = 0, size = 0;
  while (cuda_api.cuFuncGetParamInfo &&
         cuda_api.cuFuncGetParamInfo(kernel->native, count, &offset, &size) == CUDA_SUCCESS) {
    kernel->parameter_sizes = reallocarray(kernel->parameter_sizes, count + 1, sizeof size);
    if (!kernel->parameter_sizes)
      hooks_out_of_memory();
    kernel->parameter_sizes[count++] = size;
  }
  kernel->parameter_count = count;
}

// With lazy loading, this is where the driver loads the kernel.
t_error cuda_kernel_new(void *handle, const char *name, void **kernel) {
  cuda_module *module = handle;
  CUDA_ENTER(module->object.context);
  CUfunction native = NULL;
  CUDA_DO(cuModuleGetFunction, &native, module->object.native, name);
  cuda_kernel *made = t_backend_calloc(1, sizeof *made);
  *made = (cuda_kernel){.module = module, .native = native};
  ++module->references;
  read_parameters(made);
  *kernel = made;
  return T_OK;
}

t_error cuda_kernel_info(void *handle, const t_shape *group, t_kernel_info *info) {
  const cuda_kernel *kernel = handle;
  (void)group;
  CUDA_ENTER(kernel->module->object.context);
  int threads = 0;
  CUDA_DO(cuFuncGetAttribute, &threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel->native);
  *info = (t_kernel_info){
      .max_group_size = (size_t)threads, .preferred_multiple = WARP, .max_sub_group_size = WARP};
  return T_OK;
}

static t_error measure(const t_shape *shape, unsigned grid[3], unsigned block[3]) {
  if (!shape->grouped)
    return T_LACKS("CUDA does not pick a group size");
  for (int d = 0; d < shape->dims; ++d) {
    size_t local = shape->local[d];
    if (shape->offset[d])
      return T_LACKS("CUDA has no global offsets");
    if (local && shape->global[d] % local != 0)
      return T_LACKS("CUDA takes a count of groups, so it cannot be asked for a part of one");
    size_t count = local ? shape->global[d] / local : 1;
    if (local > UINT_MAX || count > UINT_MAX)
      return T_LACKS("CUDA takes launch sizes of 32 bits");
    grid[d] = (unsigned)count;
    block[d] = (unsigned)local;
  }
  return T_OK;
}

// CUDA reads as many bytes as the kernel has parameters, and cannot notice a wrong list.
static t_error check_arguments(const cuda_kernel *kernel, t_args args) {
  if (kernel->parameter_count && args.count != kernel->parameter_count)
    return t_backend_error(T_ERR_KERNEL_ARGUMENT, 0, "the kernel takes %zu arguments, not %zu",
                           kernel->parameter_count - 1, args.count - 1);
  for (size_t index = 0; index < kernel->parameter_count; ++index) {
    const t_arg *arg = &args.items[index];
    size_t size = arg->kind == T_ARG_MEMORY  ? sizeof(CUdeviceptr)
                  : arg->kind == T_ARG_LOCAL ? sizeof(uint32_t)
                                             : arg->size;
    if (size != kernel->parameter_sizes[index])
      return t_backend_error(T_ERR_KERNEL_ARGUMENT, 0, "parameter %zu takes %zu bytes, not %zu",
                             index, kernel->parameter_sizes[index], size);
  }
  return T_OK;
}

t_error cuda_launch(CUstream stream, const t_command *command) {
  const cuda_kernel *kernel = command->kernel;
  unsigned grid[3] = {1, 1, 1}, block[3] = {1, 1, 1};
  PROPAGATE(measure(&command->shape, grid, block));
  PROPAGATE(check_arguments(kernel, command->args));

  void *parameters[command->args.count];
  union {
    CUdeviceptr address;
    uint32_t local_offset;
  } values[command->args.count];
  size_t shared = 0;
  for (size_t index = 0; index < command->args.count; ++index) {
    const t_arg *arg = &command->args.items[index];
    parameters[index] = &values[index];
    if (arg->kind == T_ARG_MEMORY) {
      values[index].address = cuda_address_of(arg->mem);
    } else if (arg->kind == T_ARG_LOCAL) {
      shared = (shared + LOCAL_ALIGNMENT - 1) / LOCAL_ALIGNMENT * LOCAL_ALIGNMENT;
      values[index].local_offset = (uint32_t)shared;
      if (arg->size > UINT_MAX || shared + arg->size > UINT_MAX)
        return T_LACKS("CUDA takes a size of local memory of 32 bits");
      shared += arg->size;
    } else {
      parameters[index] = (void *)t_arg_bytes(arg);
    }
  }
  return CUDA(cuLaunchKernel, kernel->native, grid[0], grid[1], grid[2], block[0], block[1],
              block[2], (unsigned)shared, stream, parameters, NULL);
}
