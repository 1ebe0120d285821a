// An OpenCL call as data, on its way from the layer's entry points to the driver.
#ifndef SYCLIT_HOOKS_OPENCL_CALL_H
#define SYCLIT_HOOKS_OPENCL_CALL_H

#include "hooks/core.h"
#include "signatures.h"

#include <CL/cl_layer.h>

#define OPENCL_ID(form, name, ...) ID_##name,
typedef enum opencl_id { OPENCL_SIGNATURES(OPENCL_ID) } opencl_id;

// Parameters that a call does not have are zero.
typedef struct opencl_call {
  opencl_id id;
  const char *entry_name;
  void (*target)(void);                     // The driver's function...
  void (*invoke)(struct opencl_call *call); // ...and what passes it the parameters.
  cl_int code;
  void *made;
  bool answered; // By a fault, so the driver is not asked.
#define OPENCL_MEMBER(type, name, shown) type name;
  OPENCL_PARAMETERS(OPENCL_MEMBER)
} opencl_call;

// The next layer down. Calls made through it are not counted or traced.
extern const cl_icd_dispatch *hooks_opencl_next;

// Passes a call to the driver, counting it.
void hooks_opencl_forward(opencl_call *call);
// True if hooks_fail_calls has made this call fail. It then has its code.
bool hooks_opencl_fails(opencl_call *call);
// For the ledger of handles: before the driver gets a call, and after it has answered.
void hooks_opencl_note_release(const opencl_call *call);
void hooks_opencl_note_handles(const opencl_call *call);
// Completes the answer of a clGetPlatformIDs that has succeeded.
void hooks_opencl_list_added_platforms(opencl_call *call);
// Gives our entry point in place of the driver's, if this extension call is one that we wrap.
void *hooks_opencl_wrap_extension(const char *name, void *target);

#define OPENCL_PARAMETER_ID(type, name, shown) PARAMETER_##name,
typedef enum opencl_parameter { OPENCL_PARAMETERS(OPENCL_PARAMETER_ID) } opencl_parameter;
// Adds one parameter to the call's details.
void hooks_opencl_describe(char *details, const opencl_call *call, opencl_parameter which);
// Adds the objects that the call is given; and, once it has returned, what it gave.
void hooks_opencl_name_objects(char *details, const opencl_call *call);
void hooks_opencl_name_outcome(char *details, const opencl_call *call);
void hooks_opencl_name_kernel(cl_kernel kernel, const char *name);
const char *hooks_opencl_result(const opencl_call *call);

#endif
