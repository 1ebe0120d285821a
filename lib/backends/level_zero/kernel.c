// SPIR-V modules, kernels and launches.
#include "driver.h"

#include <stdlib.h>

static void add_log_to_error(t_error error, ze_module_build_log_handle_t log) {
  size_t size = 0;
  zero_api.zeModuleBuildLogGetString(log, &size, NULL);
  char *text = t_backend_calloc(size + 1, 1);
  zero_api.zeModuleBuildLogGetString(log, &size, text);
  t_backend_error(error, t_error_code(), "%s\n%s", t_error_text(), text);
  free(text);
}

// Code that uses doubles is followed by a second module without them, since a device may refuse a
// whole module for one such kernel. An instruction's first word holds its length in its high half,
// and a module starts with five words of header.
static void choose_module(bool has_fp64, const uint32_t **words, size_t *count) {
  enum { MAGIC = 0x07230203, HEADER_WORDS = 5 };
  const uint32_t *all = *words;
  size_t end = HEADER_WORDS;
  while (end < *count && all[end] != MAGIC && all[end] >> 16)
    end += all[end] >> 16;
  if (end >= *count || all[end] != MAGIC)
    return;
  *words = has_fp64 ? all : all + end;
  *count = has_fp64 ? end : *count - end;
}

t_error zero_module_new(void *handle, const char *stem, void **module) {
  zero_context *context = handle;
  char *code = NULL;
  size_t size = 0;
  PROPAGATE(t_backend_read(stem, ".spv", &code, &size));
  const uint32_t *words = (const uint32_t *)code;
  size_t count = size / sizeof *words;
  choose_module(context->device->info.features[T_FP64], &words, &count);
  const ze_module_desc_t description = {.stype = ZE_STRUCTURE_TYPE_MODULE_DESC,
                                        .format = ZE_MODULE_FORMAT_IL_SPIRV,
                                        .inputSize = count * sizeof *words,
                                        .pInputModule = (const uint8_t *)words,
                                        .pBuildFlags = ""};
  ze_module_handle_t native = NULL;
  ze_module_build_log_handle_t log = NULL;
  t_error error = ZERO(zeModuleCreate, context->object.native, context->device->native,
                       &description, &native, &log);
  free(code);
  if (log && error != T_OK)
    add_log_to_error(error, log);
  if (log)
    zero_api.zeModuleBuildLogDestroy(log);
  PROPAGATE(error);
  *module = zero_object_new(sizeof(zero_object), T_OBJECT_MODULE, context, native);
  return T_OK;
}

t_error zero_kernel_new(void *module, const char *name, void **kernel) {
  const ze_kernel_desc_t description = {.stype = ZE_STRUCTURE_TYPE_KERNEL_DESC,
                                        .pKernelName = name};
  ze_kernel_handle_t native = NULL;
  ZERO_DO(zeKernelCreate, zero_native(module), &description, &native);
  zero_kernel *made = zero_object_new(sizeof *made, T_OBJECT_KERNEL, module, native);
  pthread_mutex_init(&made->lock, NULL);
  // As in SYCL, a kernel may follow a pointer into any USM.
  t_error error = ZERO(zeKernelSetIndirectAccess, native,
                       ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST | ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE |
                           ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED);
  if (error == T_OK)
    *kernel = made;
  else
    zero_drop(made);
  return error;
}

t_error zero_kernel_info(void *handle, const t_shape *group, t_kernel_info *info) {
  (void)group; // Level Zero answers nothing about a particular group.
  const zero_object *kernel = handle;
  ze_kernel_properties_t found = {.stype = ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES};
  ZERO_DO(zeKernelGetProperties, kernel->native, &found);
  size_t for_device = zero_context_of(kernel->parent)->device->info.max_group_size;
  size_t for_kernel = (size_t)found.maxSubgroupSize * found.maxNumSubgroups;
  *info = (t_kernel_info){.max_group_size =
                              for_kernel && for_kernel < for_device ? for_kernel : for_device,
                          .preferred_multiple = found.maxSubgroupSize ? found.maxSubgroupSize : 1,
                          .required_group = {found.requiredGroupSizeX, found.requiredGroupSizeY,
                                             found.requiredGroupSizeZ},
                          .required_sub_group = found.requiredSubgroupSize,
                          .max_sub_group_size = found.maxSubgroupSize};
  return T_OK;
}

static t_error bind_arguments(ze_kernel_handle_t kernel, t_args args) {
  for (uint32_t i = 0; i < args.count; ++i) {
    const t_arg *arg = &args.items[i];
    if (arg->kind != T_ARG_MEMORY) {
      ZERO_DO(zeKernelSetArgumentValue, kernel, i, arg->size,
              arg->kind == T_ARG_LOCAL ? NULL : t_arg_bytes(arg));
      continue;
    }
    void *address = t_address(arg->mem);
    ZERO_DO(zeKernelSetArgumentValue, kernel, i, sizeof address, address ? &address : NULL);
  }
  return T_OK;
}

static t_error set_shape(const zero_device *device, ze_kernel_handle_t kernel, const t_shape *shape,
                         ze_group_count_t *groups) {
  size_t global[] = {1, 1, 1};
  uint32_t local[] = {1, 1, 1}, offset[] = {0, 0, 0}, counts[3];
  for (int d = 0; d < shape->dims; ++d) {
    if ((shape->offset[d] | (shape->grouped ? shape->local[d] : shape->global[d])) > UINT32_MAX)
      return T_LACKS("Level Zero takes offsets, group sizes and ranges to divide in 32 bits");
    global[d] = shape->global[d];
    local[d] = shape->local[d];
    offset[d] = shape->offset[d];
  }
  if (!shape->grouped)
    ZERO_DO(zeKernelSuggestGroupSize, kernel, global[0], global[1], global[2], &local[0], &local[1],
            &local[2]);
  ZERO_DO(zeKernelSetGroupSize, kernel, local[0], local[1], local[2]);
  for (int d = 0; d < 3; ++d) {
    bool divides = local[d] && global[d] % local[d] == 0;
    if (!divides && !shape->grouped)
      return t_backend_error(T_ERR_ND_RANGE, 0,
                             "zeKernelSuggestGroupSize gave %u for a range of %zu", local[d],
                             global[d]);
    if (!divides || global[d] / local[d] > UINT32_MAX)
      return T_LACKS("Level Zero launches a whole number of groups, in 32 bits");
    counts[d] = global[d] / local[d];
  }
  *groups = (ze_group_count_t){counts[0], counts[1], counts[2]};
  if (device->info.features[T_GLOBAL_OFFSETS])
    return ZERO(zeKernelSetGlobalOffsetExp, kernel, offset[0], offset[1], offset[2]);
  return offset[0] || offset[1] || offset[2] ? T_LACKS("the driver has no global offsets") : T_OK;
}

static t_error bind_and_append(const zero_device *device, ze_command_list_handle_t list,
                               const t_command *command, zero_order order) {
  ze_kernel_handle_t kernel = zero_native(command->kernel);
  ze_group_count_t groups;
  PROPAGATE(set_shape(device, kernel, &command->shape, &groups));
  PROPAGATE(bind_arguments(kernel, command->args));
  return ZERO(zeCommandListAppendLaunchKernel, list, kernel, &groups, ZERO_ORDER(order));
}

t_error zero_launch(const zero_device *device, ze_command_list_handle_t list,
                    const t_command *command, zero_order order) {
  zero_kernel *kernel = command->kernel;
  pthread_mutex_lock(&kernel->lock);
  t_error error = bind_and_append(device, list, command, order);
  pthread_mutex_unlock(&kernel->lock);
  return error;
}
