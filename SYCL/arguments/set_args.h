// One kernel with a parameter of each kind, launched as a sycl::kernel with handler::set_arg.
#include <syclit/companion.h>

enum { ECHO_GROUP = 4, ECHO_INPUTS = 8 };

typedef struct record {
  int8_t tag;
  int64_t wide;
  int16_t taps[3];
} record;

// What the kernel stores.
typedef struct echo {
  int64_t memory_sum, local_errors, small, wide, doubled_ratio, record_sum;
} echo;

typedef enum memory_argument {
  USM_POINTER,
  NO_POINTER,
  BOUND_ACCESSOR,
  PLACEHOLDER,
  DEFAULT_ACCESSOR,
  MEMORY_ARGUMENT_COUNT
} memory_argument;

typedef enum local_argument { LOCAL_1D, LOCAL_2D, LOCAL_3D, LOCAL_ARGUMENT_COUNT } local_argument;

// When each argument's object dies: always after the call that set it, and before the launch.
typedef enum setting {
  ALL_AT_ONCE, // By set_args, from objects that last.
  ALL_TEMPORARY,
  ONE_BY_ONE,
  LAST_FIRST,
  RAW_VALUES,
  ENQUEUE_FUNCTION,
  SETTING_COUNT
} setting;

typedef struct echo_launch {
  // A cl_kernel, whose memory may be of any kind. If null, a free function kernel.
  void *opencl_kernel;
  setting setting;
  memory_argument memory;
  local_argument local;
  t_mem input; // A buffer for an accessor, and else USM. Read unless the argument is empty.
  echo *to;
  int8_t small;
  int64_t wide;
  float ratio;
  record record;
} echo_launch;

t_event launch_echo(t_queue queue, echo_launch launch, t_after after);
