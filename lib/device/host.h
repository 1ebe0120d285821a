// The kernel language for the host's C compiler, which is independent of every subject. The result
// is a program that prints each kernel's signature, as docs/internals/protocol.md describes. The
// bodies are checked and never run, so each name below need only have the right type.
#ifndef SYCLIT_DEVICE_HOST_H
#define SYCLIT_DEVICE_HOST_H

#include "reduction_syntax.h"

// No header is included, since its names could clash with a kernel's.
typedef __INT8_TYPE__ int8_t;
typedef __UINT8_TYPE__ uint8_t;
typedef __INT16_TYPE__ int16_t;
typedef __UINT16_TYPE__ uint16_t;
typedef __INT32_TYPE__ int32_t;
typedef __UINT32_TYPE__ uint32_t;
typedef __INT64_TYPE__ int64_t;
typedef __UINT64_TYPE__ uint64_t;
typedef __SIZE_TYPE__ size_t;
typedef __UINTPTR_TYPE__ uintptr_t;
#define bool _Bool
#define true 1
#define false 0

#define GLOBAL
#define LOCAL __attribute__(()) // Means nothing, but shows in a parameter's text.
#define LOCAL_PTR(type) LOCAL type *
#define FUNCTION static inline

typedef struct {
  size_t any_kernel;
} syclit_range_item;
typedef struct {
  size_t any_kernel, only_in_an_nd_kernel;
} syclit_nd_item;
#define SYCLIT_OF_ITEM(d) (syclit_item.any_kernel + (size_t)(d))
#define SYCLIT_OF_GROUP(d) (syclit_item.only_in_an_nd_kernel + (size_t)(d))
#define SYCLIT_IN_GROUP(x) ((void)SYCLIT_OF_GROUP(0), (x))

#define global_id(d) SYCLIT_OF_ITEM(d)
#define global_size(d) SYCLIT_OF_ITEM(d)
#define global_offset(d) SYCLIT_OF_ITEM(d)
#define global_linear_id() SYCLIT_OF_ITEM(0)
#define local_id(d) SYCLIT_OF_GROUP(d)
#define local_size(d) SYCLIT_OF_GROUP(d)
#define local_linear_id() SYCLIT_OF_GROUP(0)
#define group_id(d) SYCLIT_OF_GROUP(d)
#define group_count(d) SYCLIT_OF_GROUP(d)
#define group_linear_id() SYCLIT_OF_GROUP(0)
#define group_barrier() ((void)SYCLIT_OF_GROUP(0))

#define fetch_set(at, value) (*(at) = (value))
#define fetch_add(at, value) (*(at) += (value))
#define fetch_sub fetch_add
#define fetch_min fetch_set
#define fetch_max fetch_set
#define fetch_and(at, value) (*(at) &= (value))
#define fetch_or fetch_and
#define fetch_xor fetch_and
#define compare_swap(at, expected, desired) (fetch_set(at, expected), fetch_set(at, desired))

enum { syclit_group_plus, syclit_group_minimum, syclit_group_maximum };
#define group_reduce(op, x) ((void)syclit_group_##op, SYCLIT_IN_GROUP(x))
#define group_scan_inclusive group_reduce
#define group_scan_exclusive group_reduce
#define group_broadcast(x, id) ((void)SYCLIT_OF_GROUP(id), (x))
#define group_any(condition) SYCLIT_IN_GROUP(!!(condition))
#define group_all group_any

#define sub_group_id() ((uint32_t)SYCLIT_OF_GROUP(0))
#define sub_group_count sub_group_id
#define sub_group_local_id sub_group_id
#define sub_group_size sub_group_id
#define sub_group_max_size sub_group_id
#define sub_group_sync group_barrier
#define sub_group_pick group_broadcast
#define sub_group_reduce group_reduce
#define sub_group_scan_inclusive group_reduce
#define sub_group_scan_exclusive group_reduce

#define exp_f(x) ((float)(x))

#define item_id global_id
#define item_range global_size
#define item_linear_id global_linear_id
#define COMBINE(name, value) COMBINE_AT(name, 0, value)
#define COMBINE_AT(name, index, value) ((void)((name).reducer[index] = (value)))

static inline void syclit_print_parameter(const char *kind, size_t size, const char *text) {
  if (__builtin_strpbrk(text, "*["))
    kind = __builtin_strstr(text, "__attribute__(())") ? "local" : "memory";
  __builtin_printf("parameter %s %zu %s\n", kind, size, text);
}

// A declaration has no type that C can name, but a function that takes it and a struct that holds
// it do. The struct's first byte is there for a parameter such as `int data[]`.
#define SYCLIT_EITHER_SIGN(type) void (*)(signed type) : "integer", void(*)(unsigned type)
#define SYCLIT_PRINT(declaration)                                                                  \
  {                                                                                                \
    struct __attribute__((packed)) syclit_holder {                                                 \
      char syclit_first;                                                                           \
      declaration;                                                                                 \
    };                                                                                             \
    syclit_print_parameter(SYCLIT_KIND((void (*)(declaration))0),                                  \
                           sizeof(struct syclit_holder) - 1, #declaration);                        \
  }
// clang-format off
#define SYCLIT_KIND(function)                                                                      \
  _Generic(function, void (*)(float): "floating", void (*)(double): "floating",                    \
           void (*)(bool): "integer", void (*)(char): "integer",                                   \
           SYCLIT_EITHER_SIGN(char): "integer", SYCLIT_EITHER_SIGN(short): "integer",              \
           SYCLIT_EITHER_SIGN(int): "integer", SYCLIT_EITHER_SIGN(long): "integer",                \
           SYCLIT_EITHER_SIGN(long long): "integer", default: "value")

// Turns up to 341 parameters into (a)(b)(c), one for each scan of the text. Then two macros take
// turns to print them.
#define SYCLIT_PRINT_ALL(...) SYCLIT_PRINT_LIST(SYCLIT_SCAN_5(SYCLIT_WRAP(__VA_ARGS__)))
#define SYCLIT_PRINT_LIST(list) SYCLIT_END(SYCLIT_PRINT_ODD list)
#define SYCLIT_PRINT_ODD(declaration) SYCLIT_PRINT(declaration) SYCLIT_PRINT_EVEN
#define SYCLIT_PRINT_EVEN(declaration) SYCLIT_PRINT(declaration) SYCLIT_PRINT_ODD
#define SYCLIT_END(...) SYCLIT_PASTE_END(__VA_ARGS__)
#define SYCLIT_PASTE_END(...) __VA_ARGS__##_END
#define SYCLIT_PRINT_ODD_END
#define SYCLIT_PRINT_EVEN_END
#define SYCLIT_WRAP(first, ...) (first) __VA_OPT__(SYCLIT_WRAP_REST SYCLIT_LATER (__VA_ARGS__))
#define SYCLIT_WRAP_REST() SYCLIT_WRAP
#define SYCLIT_LATER ()
#define SYCLIT_SCAN_5(...) SYCLIT_SCAN_4(SYCLIT_SCAN_4(SYCLIT_SCAN_4(SYCLIT_SCAN_4(__VA_ARGS__))))
#define SYCLIT_SCAN_4(...) SYCLIT_SCAN_3(SYCLIT_SCAN_3(SYCLIT_SCAN_3(SYCLIT_SCAN_3(__VA_ARGS__))))
#define SYCLIT_SCAN_3(...) SYCLIT_SCAN_2(SYCLIT_SCAN_2(SYCLIT_SCAN_2(SYCLIT_SCAN_2(__VA_ARGS__))))
#define SYCLIT_SCAN_2(...) SYCLIT_SCAN_1(SYCLIT_SCAN_1(SYCLIT_SCAN_1(SYCLIT_SCAN_1(__VA_ARGS__))))
#define SYCLIT_SCAN_1(...) __VA_ARGS__
// clang-format on

#define SYCLIT_DESCRIBE(form, dims, name, print_parameters)                                        \
  __attribute__((constructor)) static void syclit_describe_##name(void) {                          \
    _Static_assert((dims) >= 1 && (dims) <= 3, "a kernel has 1, 2 or 3 dimensions");               \
    __builtin_printf("kernel %s %s %d\n", #name, #form, dims);                                     \
    print_parameters                                                                               \
  }
#define SYCLIT_KERNEL(form, item, dims, name, ...)                                                 \
  SYCLIT_DESCRIBE(form, dims, name, SYCLIT_PRINT_ALL(__VA_ARGS__))                                 \
  static inline void syclit_body_##name(syclit_##item##_item syclit_item, __VA_ARGS__)

#define SINGLE_TASK(name, ...) SYCLIT_KERNEL(single_task, range, 1, name, __VA_ARGS__)
#define RANGE_KERNEL(dims, name, ...) SYCLIT_KERNEL(range, range, dims, name, __VA_ARGS__)
#define ND_KERNEL(dims, name, ...) SYCLIT_KERNEL(nd_range, nd, dims, name, __VA_ARGS__)
#define SIZED_KERNEL(dims, name, group, ...) ND_KERNEL(dims, name, __VA_ARGS__)
#define SUB_GROUP_KERNEL(dims, name, size, ...) ND_KERNEL(dims, name, __VA_ARGS__)

enum {
  syclit_operator_plus,
  syclit_operator_multiplies,
  syclit_operator_bit_and,
  syclit_operator_bit_or,
  syclit_operator_bit_xor,
  syclit_operator_logical_and,
  syclit_operator_logical_or,
  syclit_operator_minimum,
  syclit_operator_maximum,
};
#define syclit_operator_CUSTOM(function) sizeof(&(function))
#define syclit_operator_WITH_IDENTITY(op, ...) syclit_operator_##op

#define SYCLIT_LIST_VARIABLE(kernel, index, type, name, op, count, storage)                        \
  (void)syclit_operator_##op;                                                                      \
  syclit_print_parameter("reduction", sizeof(type) * (count), #type " " #name);
#define SYCLIT_LIST_PLAIN(kernel, index, type, name) SYCLIT_PRINT(type name)
#define SYCLIT_REDUCER_VARIABLE(kernel, index, type, name, ...)                                    \
  typedef struct {                                                                                 \
    type *reducer;                                                                                 \
  } kernel##_##name##_reducer;
#define SYCLIT_REDUCER_PLAIN SYCLIT_NOTHING
#define SYCLIT_IN_BODY_VARIABLE(kernel, index, type, name, ...) , kernel##_##name##_reducer name
#define SYCLIT_IN_BODY_PLAIN(kernel, index, type, name) , type name

#define SYCLIT_REDUCTION(form, item, dims, name, ...)                                              \
  SYCLIT_DESCRIBE(form, dims, name, SYCLIT_ENTRIES(SYCLIT_LIST, name, __VA_ARGS__))                \
  SYCLIT_ENTRIES(SYCLIT_REDUCER, name, __VA_ARGS__)                                                \
  static inline void syclit_body_##name(                                                           \
      syclit_##item##_item syclit_item SYCLIT_ENTRIES(SYCLIT_IN_BODY, name, __VA_ARGS__))
#define RANGE_REDUCTION(dims, name, ...) SYCLIT_REDUCTION(range, range, dims, name, __VA_ARGS__)
#define ND_REDUCTION(dims, name, ...) SYCLIT_REDUCTION(nd_range, nd, dims, name, __VA_ARGS__)

int main(void) { return 0; }

#endif
