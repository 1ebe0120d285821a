// Modules and their build logs.
#include "software.h"

#include <stdlib.h>
#include <string.h>

struct _ze_module_build_log_handle_t {
  size_t size;
  char text[];
};

// Each new context asks for the same modules again, so built programs are kept.
typedef struct built {
  cl_program program;
  struct built *next;
  size_t size;
  uint32_t code[];
} built;

static ze_module_build_log_handle_t log_of(cl_program program) {
  const runtime *cpu = opencl();
  size_t size = 0;
  cpu->cl->clGetProgramBuildInfo(program, cpu->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  ze_module_build_log_handle_t log = zeroed(sizeof *log + size + 1);
  cpu->cl->clGetProgramBuildInfo(program, cpu->device, CL_PROGRAM_BUILD_LOG, size, log->text, NULL);
  log->size = size + 1;
  return log;
}

static const built *build(const ze_module_desc_t *description, cl_program *program) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static built *kept;
  const runtime *cpu = opencl();
  size_t size = description->inputSize;
  pthread_mutex_lock(&lock);
  built *found = kept;
  while (found &&
         (found->size != size || memcmp(found->code, description->pInputModule, size) != 0))
    found = found->next;
  *program =
      found ? found->program
            : cpu->cl->clCreateProgramWithIL(cpu->context, description->pInputModule, size, NULL);
  if (!found && cpu->cl->clBuildProgram(*program, 1, &cpu->device, "", NULL, NULL) == CL_SUCCESS) {
    found = zeroed(sizeof *found + size);
    *found = (built){*program, kept, size};
    memcpy(found->code, description->pInputModule, size);
    kept = found;
  }
  pthread_mutex_unlock(&lock);
  return found;
}

static ze_result_t module_create(ze_context_handle_t context, ze_device_handle_t device,
                                 const ze_module_desc_t *description, ze_module_handle_t *module,
                                 ze_module_build_log_handle_t *log) {
  (void)device;
  REQUIRE_TYPE(description, MODULE_DESC);
  REQUIRE(description->format == ZE_MODULE_FORMAT_IL_SPIRV, "the fixture takes only SPIR-V");
  cl_program program = NULL;
  const built *made = build(description, &program);
  if (log)
    *log = log_of(program);
  if (!made) {
    opencl()->cl->clReleaseProgram(program);
    return ZE_RESULT_ERROR_MODULE_BUILD_FAILURE;
  }
  spirv code = {made->code, made->size / sizeof *made->code};
  REQUIRE(has_fp64() || !spirv_needs_fp64(code), "a module may need only what the device has");
  LOCK_UNTIL_RETURN();
  *NEW(*module) = (struct _ze_module_handle_t){code, context, program, 0};
  ++context->children;
  return ZE_RESULT_SUCCESS;
}

static ze_result_t module_destroy(ze_module_handle_t module) {
  LOCK_UNTIL_RETURN();
  REQUIRE(!module->children, "a module must outlast its kernels");
  --module->context->children;
  free(module);
  return ZE_RESULT_SUCCESS;
}

static ze_result_t log_text(ze_module_build_log_handle_t log, size_t *size, char *text) {
  if (text)
    memcpy(text, log->text, *size < log->size ? *size : log->size);
  else
    *size = log->size;
  return ZE_RESULT_SUCCESS;
}

static ze_result_t log_destroy(ze_module_build_log_handle_t log) {
  free(log);
  return ZE_RESULT_SUCCESS;
}

TABLE(Module, module) {
  table->pfnCreate = module_create;
  table->pfnDestroy = module_destroy;
}

TABLE(ModuleBuildLog, module_build_log) {
  table->pfnGetString = log_text;
  table->pfnDestroy = log_destroy;
}
