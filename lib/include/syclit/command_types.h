// A command as data, with its memory and arguments. Valid as C and as C++.
//
// SYCL kernels include this header and no other of the harness's, so a change here recompiles every
// one of them. What a kernel need not see belongs in types.h.
#ifndef SYCLIT_COMMAND_TYPES_H
#define SYCLIT_COMMAND_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define T_FIRST_ENUMERATOR(name, ...) name,

typedef enum t_memory_kind {
  T_PLAIN, // Ordinary host memory that the subject did not allocate.
  T_DEVICE,
  T_HOST,
  T_SHARED,
  T_BUFFER, // Where a driver has only pointers, device memory whose address tests do not use.
} t_memory_kind;

// A span of memory: an allocation, an offset into it and a size, both in bytes.
typedef struct t_mem {
  t_memory_kind kind;
  void *handle; // The backend's. NULL for T_PLAIN.
  char *base;   // The allocation's address. NULL for T_BUFFER, unless the driver has only pointers.
  size_t offset, size;
  struct t_object *object; // The harness's.
} t_mem;

// The size of a launch. Above the drivers the last index is the fastest, as in SYCL.
typedef struct t_shape {
  int dims;
  size_t global[3];
  bool grouped; // An nd_range: `local` holds the group's size.
  size_t local[3];
  size_t offset[3];
} t_shape;

typedef enum t_arg_kind { T_ARG_VALUE, T_ARG_MEMORY, T_ARG_LOCAL, T_ARG_REDUCTION } t_arg_kind;

typedef enum t_reduction_option {
  T_INITIALIZE_TO_IDENTITY = 1 << 0, // The variable's old value takes no part.
} t_reduction_option;

typedef struct t_arg {
  t_arg_kind kind;
  size_t size;       // Of a value or of local memory, in bytes.
  uint64_t small;    // A value of up to 8 bytes, in its first bytes...
  const void *large; // ...unless this points to the value.
  t_mem mem;         // Memory, or a reduction's result. All zero binds a null pointer.
  unsigned options;  // A reduction's: a set of t_reduction_option.
} t_arg;

typedef struct t_args {
  size_t count;
  const t_arg *items;
} t_args;

// One side of a strided copy: where the box starts (bytes, rows, slices), and the pitches in bytes.
typedef struct t_layout {
  size_t x, y, z;
  size_t row_pitch, slice_pitch;
} t_layout;

typedef struct t_rect {
  size_t width, height, depth; // Bytes, rows, slices.
  t_layout to, from;
} t_rect;

typedef enum t_access { T_READ, T_WRITE, T_READ_WRITE, T_OVERWRITE } t_access;

// The driver's own handles, as a native task sees them.
typedef struct t_interop {
  void *device, *context, *queue;
  void *const *memory; // One for each argument: a cl_mem, or an address with the offset applied.
} t_interop;

#define T_COMMAND_KINDS(X)                                                                         \
  X(T_CMD_COPY, "copy")                                                                            \
  X(T_CMD_COPY_RECT, "strided copy")                                                               \
  X(T_CMD_FILL, "fill")                                                                            \
  X(T_CMD_MEMSET, "memset")                                                                        \
  X(T_CMD_PREFETCH, "prefetch")                                                                    \
  X(T_CMD_ADVISE, "advice")                                                                        \
  X(T_CMD_MAP, "map")                                                                              \
  X(T_CMD_UNMAP, "unmap")                                                                          \
  X(T_CMD_LAUNCH, "launch")                                                                        \
  X(T_CMD_HOST_TASK, "host task")                                                                  \
  X(T_CMD_MARKER, "marker")                                                                        \
  X(T_CMD_BARRIER, "barrier")

typedef enum t_command_kind { T_COMMAND_KINDS(T_FIRST_ENUMERATOR) } t_command_kind;

// A command as data. Each kind reads the fields named beside it; command.h says what it does.
typedef struct t_command {
  t_command_kind kind;
  t_mem to;            // All that touch memory. `to.size` is the number of bytes, unless strided.
  t_mem from;          // Copies.
  t_rect rect;         // A strided copy, within `to` and `from`.
  const void *pattern; // Fill; memset, whose pattern is one byte.
  size_t pattern_size;
  bool blocking;            // Copies and map: the submission returns when the command has finished.
  t_access access;          // Map.
  void **mapped;            // Map stores the address here; unmap reads it.
  const char *name;         // Launch: the kernel.
  void *kernel;             // Launch: the backend's handle. The harness sets it from `name`.
  t_shape shape;            // Launch.
  t_args args;              // Launch; the memory of a native task.
  void (*task)(void *data); // Host task: this...
  void (*native_task)(void *data, const t_interop *interop); // ...or this.
  void *data;
} t_command;

static inline const void *t_arg_bytes(const t_arg *arg) {
  return arg->large ? arg->large : &arg->small;
}

static inline void *t_address(t_mem mem) { return mem.base ? mem.base + mem.offset : NULL; }

#endif
