// The scalar types of kernels. Each signed integer is followed by the unsigned one of its size.
#ifndef SYCLIT_BUILTINS_NUMBER_TYPES_H
#define SYCLIT_BUILTINS_NUMBER_TYPES_H

// clang-format off
typedef enum number_type {
  CHAR, UCHAR, SHORT, USHORT, INT, UINT, LONG, ULONG, HALF, FLOAT, DOUBLE, TYPE_COUNT
} number_type;
// clang-format on

#endif
