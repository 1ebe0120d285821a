// OpenCL programs, kernels and launches.
#include "driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <syclit/notes.h>

static t_error build(const opencl_device *device, cl_program program) {
  const bool *has = device->info.features;
  char options[256];
  snprintf(options, sizeof options,
           "%s -DHAS_GROUP_ALGORITHMS=%d -DHAS_SUB_GROUPS=%d -DHAS_REQUIRED_SUB_GROUPS=%d",
           device->language, has[T_GROUP_ALGORITHMS], has[T_SUB_GROUPS],
           has[T_REQUIRED_SUB_GROUPS]);
  t_error error = OPENCL(clBuildProgram, program, 1, &device->id, options, NULL, NULL);
  if (error == T_OK)
    return T_OK;
  size_t size = 0;
  opencl.clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  char *log = t_backend_calloc(size + 1, 1);
  opencl.clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
  t_backend_error(error, t_error_code(), "%s\n%s", t_error_text(), log);
  free(log);
  return error;
}

t_error opencl_module_new(void *context, const char *stem, void **module) {
  const opencl_context *owner = context;
  char *source = NULL;
  size_t size = 0;
  PROPAGATE(t_backend_read(stem, ".cl", &source, &size));
  cl_int code = CL_SUCCESS;
  cl_program program =
      opencl.clCreateProgramWithSource(owner->native, 1, (const char **)&source, &size, &code);
  free(source);
  PROPAGATE(opencl_result("clCreateProgramWithSource", code));
  t_error error = build(owner->device, program);
  if (error != T_OK) {
    opencl.clReleaseProgram(program);
    return error;
  }
  opencl_module *made = t_backend_calloc(1, sizeof *made);
  *made = (opencl_module){owner->device, program};
  *module = made;
  return T_OK;
}

t_error opencl_kernel_new(void *module, const char *name, void **kernel) {
  const opencl_module *owner = module;
  cl_int code = CL_SUCCESS;
  cl_kernel native = opencl.clCreateKernel(owner->native, name, &code);
  PROPAGATE(opencl_result("clCreateKernel", code));
  opencl_kernel *made = t_backend_calloc(1, sizeof *made);
  *made = (opencl_kernel){owner->device, native, PTHREAD_MUTEX_INITIALIZER,
                          .program = owner->native, .name = strdup(name)};
  *kernel = made;
  return T_OK;
}

t_error opencl_kernel_release(opencl_kernel *kernel) {
  while (kernel) {
    opencl_kernel gone = *kernel;
    free(kernel->name);
    free(kernel);
    PROPAGATE(OPENCL(clReleaseKernel, gone.native));
    kernel = gone.next;
  }
  return T_OK;
}

// NVIDIA's driver refuses a buffer for an argument that once held a pointer, which would end every
// sweep over kinds of memory. So there each mix of pointers and buffers has its own kernel object,
// and Interop/opencl_argument_rebinding.c alone tests the change from one to the other.
static t_error object_for(t_args args, opencl_kernel **kernel) {
  uint64_t pointers = 0;
  for (size_t i = 0; i < args.count; ++i)
    if (args.items[i].kind == T_ARG_MEMORY && args.items[i].mem.base)
      pointers |= UINT64_C(1) << i % 64;
  opencl_kernel *at = *kernel;
  for (; at->launched && at->pointers != pointers; at = at->next)
    if (!at->next)
      PROPAGATE(opencl_kernel_new(&(opencl_module){at->device, at->program}, at->name,
                                  (void **)&at->next));
  if (at != *kernel)
    t_note_emulated("a buffer in place of a pointer argument, by another kernel object");
  at->launched = true;
  at->pointers = pointers;
  *kernel = at;
  return T_OK;
}

#define ASK(name, field)                                                                           \
  OPENCL(clGetKernelWorkGroupInfo, kernel->native, kernel->device->id, name, sizeof(field),        \
         &(field), NULL)
#define ASK_ABOUT_GROUP(name, field)                                                               \
  OPENCL(clGetKernelSubGroupInfo, kernel->native, kernel->device->id, name,                        \
         (size_t)group->dims * sizeof(size_t), group->global, sizeof(field), &(field), NULL)

t_error opencl_kernel_info(void *handle, const t_shape *group, t_kernel_info *info) {
  const opencl_kernel *kernel = handle;
  *info = (t_kernel_info){0};
  PROPAGATE(ASK(CL_KERNEL_WORK_GROUP_SIZE, info->max_group_size));
  PROPAGATE(ASK(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, info->preferred_multiple));
  PROPAGATE(ASK(CL_KERNEL_COMPILE_WORK_GROUP_SIZE, info->required_group));
  if (kernel->device->info.features[T_SUB_GROUPS]) {
    PROPAGATE(ASK_ABOUT_GROUP(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, info->max_sub_group_size));
    PROPAGATE(ASK_ABOUT_GROUP(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, info->sub_group_count));
  }
  // Only a case about this answer should fail if the driver refuses the question.
  if (kernel->device->info.features[T_REQUIRED_SUB_GROUPS])
    opencl.clGetKernelSubGroupInfo(kernel->native, kernel->device->id,
                                   CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL, 0, NULL, sizeof(size_t),
                                   &info->required_sub_group, NULL);
  return T_OK;
}

static t_error bind_and_enqueue(const opencl_queue *queue, const t_command *command,
                                opencl_order order) {
  opencl_kernel *kernel = command->kernel;
  if (strcmp(kernel->device->info.platform, "NVIDIA CUDA") == 0)
    PROPAGATE(object_for(command->args, &kernel));
  for (cl_uint i = 0; i < command->args.count; ++i) {
    const t_arg *arg = &command->args.items[i];
    const void *value = arg->kind == T_ARG_LOCAL ? NULL : t_arg_bytes(arg);
    PROPAGATE(arg->kind == T_ARG_MEMORY
                  ? opencl_memory_bind(kernel, i, arg->mem)
                  : OPENCL(clSetKernelArg, kernel->native, i, arg->size, value));
  }
  const t_shape *shape = &command->shape;
  bool shifted = shape->offset[0] || shape->offset[1] || shape->offset[2];
  return OPENCL(clEnqueueNDRangeKernel, queue->native, kernel->native, (cl_uint)shape->dims,
                shifted ? shape->offset : NULL, shape->global, shape->grouped ? shape->local : NULL,
                ORDER(order));
}

t_error opencl_launch(const opencl_queue *queue, const t_command *command, opencl_order order) {
  opencl_kernel *kernel = command->kernel;
  pthread_mutex_lock(&kernel->lock);
  t_error error = bind_and_enqueue(queue, command, order);
  pthread_mutex_unlock(&kernel->lock);
  return error;
}
