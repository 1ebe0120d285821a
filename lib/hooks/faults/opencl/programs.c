// Programs that are built from other text than the driver was given.
#include "faults.h"

FAULT(build_options_dropped, program, "Definitions in build options are ignored",
      ON(clBuildProgram)) {
  WHEN(call->options && strstr(call->options, "-D"));
  call->options = "";
}

FAULT(source_lengths_ignored, program, "The lengths of source strings are ignored",
      ON(clCreateProgramWithSource)) {
  WHEN(call->count && call->texts && call->texts[0] && call->sizes && call->sizes[0] &&
       call->texts[0][call->sizes[0]]);
  call->sizes = NULL;
}

// The call goes on with the first `word` of its options blanked out.
static void pass_on_without(opencl_call *call, const char *word) {
  const char *given = call->options;
  char *options = strdup(given);
  if (!options)
    return;
  memset(strstr(options, word), ' ', strlen(word));
  call->options = options;
  pass_on(call);
  call->options = given;
  free(options);
}

#define IGNORES_OPTION(name, word)                                                                 \
  FAULT(name, program, "The option " word " is ignored", ON(clBuildProgram, clCompileProgram)) {   \
    WHEN(call->options &&strstr(call->options, word));                                             \
    pass_on_without(call, word);                                                                   \
  }
IGNORES_OPTION(werror_ignored, "-Werror")
IGNORES_OPTION(old_language_ignored, "-cl-std=CL1.1")

FAULT(long_options_refused, program, "Options longer than 4096 letters are refused",
      ON(clCompileProgram)) {
  WHEN(call->options && strlen(call->options) > 4096);
  answer(call, CL_INVALID_COMPILER_OPTIONS);
}

FAULT(only_first_folder_searched, program, "Options end at the second -I",
      ON(clBuildProgram, clCompileProgram)) {
  const char *first = call->options ? strstr(call->options, "-I ") : NULL;
  const char *second = first ? strstr(first, " -I ") : NULL;
  WHEN(second);
  pass_on_without(call, second);
}

FAULT(build_for_first_device_only, program, "A build for all devices builds for the first",
      ON(clBuildProgram)) {
  cl_device_id devices[2];
  size_t size = 0;
  WHEN(call->program && !call->device_count && !call->devices &&
       driver->clGetProgramInfo(call->program, CL_PROGRAM_DEVICES, sizeof devices, devices,
                                &size) == CL_SUCCESS &&
       size == sizeof devices);
  call->device_count = 1;
  call->devices = devices;
  pass_on(call);
  call->devices = NULL;
}

FAULT(long_kernel_name_refused, program, "A kernel whose name has over 255 letters is not found",
      ON(clCreateKernel)) {
  WHEN(call->name && strlen(call->name) > 255);
  answer(call, CL_INVALID_KERNEL_NAME);
}

FAULT(wide_constant_ignored, program, "A specialization constant of 64 bits keeps its default",
      ON(clSetProgramSpecializationConstant)) {
  WHEN(call->size == sizeof(cl_ulong));
  answer(call, CL_SUCCESS);
}
