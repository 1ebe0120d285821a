// Each of OpenCL's clEnqueue calls that takes a wait list, as a small command on scratch memory.
// The wait list reaches the driver as it is given, valid or not.
#ifndef SYCLIT_OPENCL_COMMANDS_H
#define SYCLIT_OPENCL_COMMANDS_H

#include <syclit.h>
#include <syclit/opencl.h>

#ifdef __cplusplus
#include <atomic>
#define T_ATOMIC(type) std::atomic<type>
#else
#include <stdatomic.h>
#define T_ATOMIC(type) _Atomic(type)
#endif

T_BEGIN_C

typedef struct t_cl_command {
  const char *name;
  cl_command_type type;
  bool can_block;
  const struct t_cl_bench *bench;
} t_cl_command;

typedef struct t_cl_order {
  cl_uint count;
  const cl_event *list;
  cl_event *event;
  cl_bool blocking;
} t_cl_order;

// Those that the device has, in the current context. Kernels need a build, so they are optional.
const t_cl_command *t_cl_commands(bool with_kernels);
#define FOR_EACH_CL_COMMAND(command, commands)                                                     \
  for (const t_cl_command *command = (commands); command->name && (t_row("%s", command->name), 1); \
       ++command)
// The same where no command needs another, so that each is a ROW.
#define FOR_EACH_CL_ROW(command, commands)                                                         \
  for (const t_cl_command *command = (commands); command->name; ++command)                         \
    IN_ROW ("%s", command->name)
// What it maps is unmapped when the scope ends, so give each call a scope.
cl_int t_cl_enqueue(const t_cl_command *command, t_queue queue, t_cl_order order);

// Hands the test's reference to the harness.
t_event t_cl_keep(cl_event event);
// A user event that the test must set.
cl_event t_cl_user_event(void);
cl_int t_cl_status(cl_event event);
// The device's version of OpenCL: 12, 30 and so on.
int t_cl_device_version(void);

// What a callback was called with. Pass t_cl_note_call with one of these from t_scratch.
typedef struct t_cl_calls {
  T_ATOMIC(int) count, status;
  T_ATOMIC(cl_event) event;
} t_cl_calls;
void CL_CALLBACK t_cl_note_call(cl_event event, cl_int status, void *calls);
// Polls until the first call, or until the driver has gone idle. Gives the number of calls.
int t_cl_await_call(t_cl_calls *calls);

T_END_C

#endif
