// The values of sycl.h. Valid as C and as C++.
#ifndef SYCLIT_SYCL_TYPES_H
#define SYCLIT_SYCL_TYPES_H

#include <syclit/types.h>

// Which constructor makes a buffer.
typedef enum t_source {
  T_FROM_RANGE,
  T_FROM_POINTER,
  T_FROM_POINTER_IN_PLACE, // With use_host_ptr.
  T_FROM_CONST_POINTER,
  T_FROM_CONTAINER,
  T_FROM_ITERATORS,
  T_FROM_SHARED_PTR,    // The application keeps its own until the buffer is gone.
  T_FROM_ABANDONED_PTR, // A shared_ptr to a copy, dropped at once. Its deleter spoils the bytes.
} t_source;

// What set_final_data is given.
typedef enum t_destination {
  T_TO_NULLPTR,
  T_TO_POINTER,
  T_TO_REVERSE_ITERATOR, // The buffer's first byte goes to the destination's last.
  T_TO_WEAK_PTR,
  T_TO_EXPIRED_WEAK_PTR,
} t_destination;

// An accessor to a whole buffer's ints. Each shape is a RANGE, and may be left out.
typedef struct t_accessor {
  t_mem buffer;
  t_access mode; // T_READ, T_WRITE or T_READ_WRITE.
  bool no_init;
  int required;          // If not 0, a placeholder that handler::require is given this many times.
  t_shape extent;        // What the buffer is reinterpreted as; by default one dimension.
  t_shape range, offset; // A ranged accessor's.
} t_accessor;

// How code reaches an accessor's elements.
typedef enum t_walk {
  T_BY_ID,
  T_BY_SUBSCRIPTS,
  T_BY_ITERATOR,
  T_BY_REVERSE_ITERATOR,
  T_BY_POINTER, // From get_multi_ptr or get_pointer, with get_offset added.
} t_walk;

// To *visit* a T_READ accessor is to store its element i in host[i]. Otherwise that element becomes
// value + i, plus three times its old value if the mode is T_READ_WRITE and there is no no_init.
typedef enum t_action {
  T_DO_NOTHING,     // A command group with requirements only.
  T_DO_KERNEL,      // Visits `to`, which must be writable.
  T_DO_HOST_TASK,   // Visits `to`.
  T_DO_COPY,        // `host` stands in for whichever of `to` and `from` is left out.
  T_DO_FILL,        // With `value`.
  T_DO_UPDATE_HOST, // Of `to`.
  T_DO_THROW,       // A host task throws a sycl::exception that carries `value`...
  T_DO_THROW_INT,   // ...or the int itself.
} t_action;

// What a command group function does after its command.
typedef enum t_ending { T_THEN_RETURN, T_THEN_THROW, T_THEN_SECOND_COMMAND } t_ending;

typedef struct t_group {
  t_action action;
  t_accessor to, from;
  t_accessor unused; // Constructed first, and used by no command.
  t_walk walk;
  int value;
  int *host;
  t_ending ending;
  int *calls; // Counts the calls of the command group function.
} t_group;

typedef enum t_kernel_form { T_SINGLE_TASK, T_OVER_RANGE, T_OVER_ND_RANGE } t_kernel_form;

// What an async_handler has been given: each exception's `value`, or -1 for another exception.
typedef struct t_async_log {
  size_t count;
  int values[16];
} t_async_log;

// A context and a device, derived from others. The *parts* are the device's two halves.
typedef enum t_derivation {
  T_SAME_CONTEXT_FIRST_PART,
  T_CONTEXT_OF_PARTS,         // On the first part.
  T_SAME_CONTEXT_LAST_DEVICE, // Of the context's own.
  T_WHOLE_DEVICE_IN_CONTEXT,  // The parent of the device, which the context does not hold.
} t_derivation;

// A built-in selector, or the type of device to list.
typedef enum t_selector {
  T_SELECT_CPU = T_CPU, // The first three are in the order of t_device_type.
  T_SELECT_GPU,
  T_SELECT_ACCELERATOR,
  T_SELECT_ANY,     // default_selector_v; device_type::all.
  T_SELECT_FP64,    // aspect_selector.
  T_SELECT_NO_FP64, // aspect_selector with a deny list.
  T_SELECT_BY_SCORE,
} t_selector;

#define T_MAX_ROOT_DEVICES 256
typedef struct t_root_devices {
  size_t count;
  struct {
    size_t index; // In device::get_devices().
    t_device_type type;
    bool fp64;
  } items[T_MAX_ROOT_DEVICES];
} t_root_devices;

// For T_SELECT_BY_SCORE: each root device's score, and how often it was asked for.
typedef struct t_scores {
  int of[T_MAX_ROOT_DEVICES], asked[T_MAX_ROOT_DEVICES];
} t_scores;

typedef struct t_bundle_object *t_bundle;
typedef enum t_bundle_state { T_INPUT, T_OBJECT, T_EXECUTABLE } t_bundle_state;
typedef enum t_bundle_step { T_COMPILE, T_LINK, T_BUILD } t_bundle_step;

// Each field is a specialization constant, and the library has a kernel that reads them all.
typedef struct t_padded {
  int8_t tag;
  int64_t wide;
  int16_t taps[3];
} t_padded;
#define T_CONSTANTS(X)                                                                             \
  X(bool, flag, true)                                                                              \
  X(int32_t, number, 7)                                                                            \
  X(t_padded, padded, {1, 2, {3, 4, 5}})                                                           \
  X(float, ratio, 0.5F)                                                                            \
  X(uint64_t, wide, 0x100000008)
#define T_CONSTANT_FIELD(type, name, ...) type name;
#define T_CONSTANT_CHOICE(type, name, ...) bool name;
typedef struct t_constants {
  T_CONSTANTS(T_CONSTANT_FIELD)
} t_constants;

// Sets the constants named in `sets`, each first to zero and then to its value.
typedef struct t_setting {
  struct {
    T_CONSTANTS(T_CONSTANT_CHOICE)
  } sets;
  t_constants values;
} t_setting;

// A launch of that kernel. The handler is given each of these that is not left out, in this order.
typedef struct t_constants_launch {
  t_setting setting;
  t_bundle bundle;
  t_setting later_setting;
  t_constants *handler_says; // From handler::get_specialization_constant.
} t_constants_launch;

#endif
