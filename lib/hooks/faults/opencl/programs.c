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
