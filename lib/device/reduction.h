// Reductions on a driver, in the kernel language itself. reduction_syntax.h says how to write one.
//
// Each work-item combines into a private state, and a group folds its states through local memory.
// A lone group then updates the variables. Several leave partial results in scratch memory, and
// The host launches the same kernel again, as one group of the same size, to merge them: so a
// driver that compiles for each kernel and group size does it once.
#ifndef SYCLIT_DEVICE_REDUCTION_H
#define SYCLIT_DEVICE_REDUCTION_H

#include "reduction_plan.h"
#include "reduction_syntax.h"

#define SYCLIT_APPLY_plus(a, b) ((a) + (b))
#define SYCLIT_APPLY_multiplies(a, b) ((a) * (b))
#define SYCLIT_APPLY_bit_and(a, b) ((a) & (b))
#define SYCLIT_APPLY_bit_or(a, b) ((a) | (b))
#define SYCLIT_APPLY_bit_xor(a, b) ((a) ^ (b))
#define SYCLIT_APPLY_logical_and(a, b) ((a) && (b))
#define SYCLIT_APPLY_logical_or(a, b) ((a) || (b))
#define SYCLIT_APPLY_minimum(a, b) ((b) < (a) ? (b) : (a))
#define SYCLIT_APPLY_maximum(a, b) ((a) < (b) ? (b) : (a))
#define SYCLIT_APPLY_CUSTOM(function) function
#define SYCLIT_APPLY_WITH_IDENTITY(op, value) SYCLIT_APPLY_##op

#define SYCLIT_IS_FLOATING(type) ((type)0.5f * 2 == 1)
#define SYCLIT_IS_SIGNED(type) ((type)-1 < (type)1)
#define SYCLIT_HIGHEST(type) (~(uint64_t)0 >> (64 - 8 * sizeof(type) + SYCLIT_IS_SIGNED(type)))

// Each takes the type, and the value to keep where there is no identity.
#define SYCLIT_IDENTITY_plus(type, old) ((type)0)
#define SYCLIT_IDENTITY_multiplies(type, old) ((type)1)
#define SYCLIT_IDENTITY_bit_and(type, old) ((type)-1)
#define SYCLIT_IDENTITY_bit_or SYCLIT_IDENTITY_plus
#define SYCLIT_IDENTITY_bit_xor SYCLIT_IDENTITY_plus
#define SYCLIT_IDENTITY_logical_and SYCLIT_IDENTITY_multiplies
#define SYCLIT_IDENTITY_logical_or SYCLIT_IDENTITY_plus
#define SYCLIT_IDENTITY_minimum(type, old)                                                         \
  (SYCLIT_IS_FLOATING(type) ? (type)__builtin_inff() : (type)SYCLIT_HIGHEST(type))
#define SYCLIT_IDENTITY_maximum(type, old)                                                         \
  (SYCLIT_IS_FLOATING(type) ? (type)-__builtin_inff()                                              \
                            : (type)(SYCLIT_IS_SIGNED(type) ? ~SYCLIT_HIGHEST(type) : 0))
#define SYCLIT_NO_IDENTITY(type, old) (old)
#define SYCLIT_IDENTITY_CUSTOM(function) SYCLIT_NO_IDENTITY
#define SYCLIT_IDENTITY_WITH_IDENTITY(op, value) (value) SYCLIT_NOTHING

// A state marks the values it holds, so it needs no identity. The host counts on its being at
// most twice the variable's size, rounded up to 8 bytes. The reducer's type selects the operator.
#define SYCLIT_DEFINE_VARIABLE(kernel, index, type, name, op, count, storage)                      \
  typedef struct {                                                                                 \
    type values[count];                                                                            \
    uint8_t held[count];                                                                           \
  } kernel##_##name##_state;                                                                       \
  typedef struct {                                                                                 \
    kernel##_##name##_state *state;                                                                \
  } kernel##_##name##_reducer;                                                                     \
  FUNCTION __attribute__((overloadable)) void syclit_combine(kernel##_##name##_reducer to,         \
                                                             size_t at, type value) {              \
    if (to.state->held[at])                                                                        \
      value = SYCLIT_APPLY_##op(to.state->values[at], value);                                      \
    to.state->values[at] = value;                                                                  \
    to.state->held[at] = 1;                                                                        \
  }
#define SYCLIT_DEFINE_PLAIN SYCLIT_NOTHING

#define SYCLIT_FIELD_VARIABLE(kernel, index, type, name, ...) kernel##_##name##_state name;
#define SYCLIT_FIELD_PLAIN SYCLIT_NOTHING

#define SYCLIT_IN_KERNEL_VARIABLE(kernel, index, type, name, ...)                                  \
  GLOBAL type *syclit_##name##_result,
#define SYCLIT_IN_KERNEL_PLAIN(kernel, index, type, name) type name,
#define SYCLIT_IN_BODY_VARIABLE(kernel, index, type, name, ...) kernel##_##name##_reducer name,
#define SYCLIT_IN_BODY_PLAIN SYCLIT_IN_KERNEL_PLAIN
#define SYCLIT_PASS_VARIABLE(kernel, index, type, name, ...) name,
#define SYCLIT_PASS_PLAIN(kernel, index, type, name) name,

#define SYCLIT_FOR_ELEMENTS(count) for (size_t syclit_k = 0; syclit_k < (count); ++syclit_k)

#define SYCLIT_START_VARIABLE(kernel, index, type, name, op, count, storage)                       \
  kernel##_##name##_reducer name = {&syclit_own.name};                                             \
  SYCLIT_FOR_ELEMENTS(count) syclit_own.name.held[syclit_k] = 0;
#define SYCLIT_START_PLAIN SYCLIT_NOTHING

// `other` stands where the other steps take the kernel's name.
#define SYCLIT_MERGE_VARIABLE(other, index, type, name, op, count, storage)                        \
  SYCLIT_FOR_ELEMENTS(count) {                                                                     \
    if (other.name.held[syclit_k])                                                                 \
      syclit_combine(name, syclit_k, other.name.values[syclit_k]);                                 \
  }
#define SYCLIT_MERGE_PLAIN SYCLIT_NOTHING

#define SYCLIT_FINISH_VARIABLE(kernel, index, type, name, op, count, storage)                      \
  SYCLIT_FOR_ELEMENTS(count) {                                                                     \
    type syclit_first = syclit_##name##_result[syclit_k];                                          \
    if ((syclit_todo.fresh >> index) & 1)                                                          \
      syclit_first = SYCLIT_IDENTITY_##op(type, syclit_##name##_result[syclit_k]);                 \
    syclit_combine(name, syclit_k, syclit_first);                                                  \
    syclit_##name##_result[syclit_k] = syclit_own.name.values[syclit_k];                           \
  }
#define SYCLIT_FINISH_PLAIN SYCLIT_NOTHING

typedef struct {
  size_t id[3], range[3], linear_id;
} syclit_place;

FUNCTION syclit_place syclit_place_at(int dims, syclit_plan plan, size_t linear_id) {
  // `id` is not all zeros: that crashes rusticl 22.3, and would hide each reduction there.
  syclit_place item = {{linear_id, 0, 0}, {plan.range[0], plan.range[1], plan.range[2]}, linear_id};
  for (int d = dims - 1; d > 0; --d) {
    item.id[d] = linear_id % item.range[d];
    linear_id /= item.range[d];
  }
  item.id[0] = linear_id;
  return item;
}

#define item_id(d) (syclit_this.id[d])
#define item_range(d) (syclit_this.range[d])
#define item_linear_id() (syclit_this.linear_id)
#define COMBINE(name, value) syclit_combine(name, 0, value)
#define COMBINE_AT(name, index, value) syclit_combine(name, index, value)

// `last` is the end of the body's parameters, in parentheses. `run_body` is a statement.
#define SYCLIT_REDUCTION(dims, kernel, last, run_body, ...)                                        \
  SYCLIT_ENTRIES(SYCLIT_DEFINE, kernel, __VA_ARGS__)                                               \
  typedef struct {                                                                                 \
    SYCLIT_ENTRIES(SYCLIT_FIELD, kernel, __VA_ARGS__)                                              \
  } kernel##_state;                                                                                \
  FUNCTION void kernel##_body(SYCLIT_ENTRIES(SYCLIT_IN_BODY, kernel, __VA_ARGS__)                  \
                                  SYCLIT_CONTENTS last);                                           \
  ND_KERNEL(dims, kernel,                                                                          \
            SYCLIT_ENTRIES(SYCLIT_IN_KERNEL, kernel, __VA_ARGS__)                                  \
                GLOBAL kernel##_state *syclit_partials,                                            \
            LOCAL_PTR(kernel##_state) syclit_slots, syclit_plan syclit_todo) {                     \
    kernel##_state syclit_own;                                                                     \
    SYCLIT_ENTRIES(SYCLIT_START, kernel, __VA_ARGS__)                                              \
    run_body;                                                                                      \
    size_t syclit_lanes = driver_local_size(0) * driver_local_size(1) * driver_local_size(2);      \
    for (size_t syclit_i = local_linear_id(); syclit_i < syclit_todo.partials;                     \
         syclit_i += syclit_lanes) {                                                               \
      SYCLIT_ENTRIES(SYCLIT_MERGE, syclit_partials[syclit_i], __VA_ARGS__)                         \
    }                                                                                              \
    syclit_slots[local_linear_id()] = syclit_own;                                                  \
    group_barrier();                                                                               \
    if (local_linear_id() == 0) {                                                                  \
      for (size_t syclit_i = 1; syclit_i < syclit_lanes; ++syclit_i) {                             \
        SYCLIT_ENTRIES(SYCLIT_MERGE, syclit_slots[syclit_i], __VA_ARGS__)                          \
      }                                                                                            \
      if (syclit_todo.finishes) {                                                                  \
        SYCLIT_ENTRIES(SYCLIT_FINISH, kernel, __VA_ARGS__)                                         \
      } else {                                                                                     \
        syclit_partials[group_linear_id()] = syclit_own;                                           \
      }                                                                                            \
    }                                                                                              \
  }                                                                                                \
  FUNCTION void kernel##_body(SYCLIT_ENTRIES(SYCLIT_IN_BODY, kernel, __VA_ARGS__)                  \
                                  SYCLIT_CONTENTS last)

#define RANGE_REDUCTION(dims, kernel, ...)                                                         \
  SYCLIT_REDUCTION(1, kernel, (syclit_place syclit_this),                                          \
                   for (size_t syclit_i = global_id(0); syclit_i < syclit_todo.items;              \
                        syclit_i += global_size(0))                                                \
                       kernel##_body(SYCLIT_ENTRIES(SYCLIT_PASS, kernel, __VA_ARGS__)              \
                                         syclit_place_at(dims, syclit_todo, syclit_i)),            \
                   __VA_ARGS__)

#define ND_REDUCTION(dims, kernel, ...)                                                            \
  SYCLIT_REDUCTION(dims, kernel, (syclit_place syclit_this, syclit_dims_##dims syclit_dims),       \
                   if (syclit_todo.items > 0)                                                      \
                       kernel##_body(SYCLIT_ENTRIES(SYCLIT_PASS, kernel, __VA_ARGS__)              \
                                         syclit_place_at(dims, syclit_todo, global_linear_id()),   \
                                     syclit_dims),                                                 \
                   __VA_ARGS__)

#endif
