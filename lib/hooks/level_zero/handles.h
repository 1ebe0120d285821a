// Which Level Zero calls make and destroy handles.
#ifndef SYCLIT_HOOKS_LEVEL_ZERO_HANDLES_H
#define SYCLIT_HOOKS_LEVEL_ZERO_HANDLES_H

// X(kind, call, the name of its parameters' type, the member that leads to the handle)
#define LEVEL_ZERO_MAKERS(X)                                                                       \
  X(HOOKS_CONTEXTS, zeContextCreate, context_create, pphContext)                                   \
  X(HOOKS_QUEUES, zeCommandQueueCreate, command_queue_create, pphCommandQueue)                     \
  X(HOOKS_QUEUES, zeCommandListCreate, command_list_create, pphCommandList)                        \
  X(HOOKS_QUEUES, zeCommandListCreateImmediate, command_list_create_immediate, pphCommandList)     \
  X(HOOKS_EVENTS, zeEventCreate, event_create, pphEvent)                                           \
  X(HOOKS_EVENTS, zeFenceCreate, fence_create, pphFence)                                           \
  X(HOOKS_POOLS, zeEventPoolCreate, event_pool_create, pphEventPool)                               \
  X(HOOKS_PROGRAMS, zeModuleCreate, module_create, pphModule)                                      \
  X(HOOKS_KERNELS, zeKernelCreate, kernel_create, pphKernel)                                       \
  X(HOOKS_IMAGES, zeImageCreate, image_create, pphImage)                                           \
  X(HOOKS_SAMPLERS, zeSamplerCreate, sampler_create, pphSampler)

#define LEVEL_ZERO_DESTROYERS(X)                                                                   \
  X(HOOKS_CONTEXTS, zeContextDestroy, context_destroy, phContext)                                  \
  X(HOOKS_QUEUES, zeCommandQueueDestroy, command_queue_destroy, phCommandQueue)                    \
  X(HOOKS_QUEUES, zeCommandListDestroy, command_list_destroy, phCommandList)                       \
  X(HOOKS_EVENTS, zeEventDestroy, event_destroy, phEvent)                                          \
  X(HOOKS_EVENTS, zeFenceDestroy, fence_destroy, phFence)                                          \
  X(HOOKS_POOLS, zeEventPoolDestroy, event_pool_destroy, phEventPool)                              \
  X(HOOKS_PROGRAMS, zeModuleDestroy, module_destroy, phModule)                                     \
  X(HOOKS_KERNELS, zeKernelDestroy, kernel_destroy, phKernel)                                      \
  X(HOOKS_BUILD_LOGS, zeModuleBuildLogDestroy, module_build_log_destroy, phModuleBuildLog)         \
  X(HOOKS_IMAGES, zeImageDestroy, image_destroy, phImage)                                          \
  X(HOOKS_SAMPLERS, zeSamplerDestroy, sampler_destroy, phSampler)

#endif
