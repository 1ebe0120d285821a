#include <syclit/companion.h>

// clang-format off
// X(name, what is streamed), of a token's `number` and `real`.
#define TOKENS(X)                                                                                  \
  X(BOOL, bool(number)) X(CHAR, char(number)) X(SCHAR, (signed char)number)                        \
  X(UCHAR, (unsigned char)number) X(SHORT, short(number)) X(USHORT, (unsigned short)number)        \
  X(INT, int(number)) X(UINT, unsigned(number)) X(LONG, long(number))                              \
  X(ULONG, (unsigned long)number) X(LLONG, (long long)number)                                      \
  X(ULLONG, (unsigned long long)number) X(FLOAT, real) X(STRING, "two words")                      \
  X(POINTER, (const int *)number) X(VEC, sycl::int3(number, 20, 30))                               \
  X(ID, sycl::id<3>(number, 20, 30)) X(RANGE_2, sycl::range<2>(number, 20))                        \
  X(ND_RANGE_1, sycl::nd_range<1>(20 * number, 20))                                                \
  X(MULTI_PTR, multi_ptr_at(number)) X(FLUSH, sycl::flush) X(ENDL, sycl::endl)                     \
  X(DEC, sycl::dec) X(HEX, sycl::hex) X(OCT, sycl::oct) X(SHOWBASE, sycl::showbase)                \
  X(NOSHOWBASE, sycl::noshowbase) X(SHOWPOS, sycl::showpos) X(NOSHOWPOS, sycl::noshowpos)          \
  X(SETW, sycl::setw(number)) X(SETPRECISION, sycl::setprecision(number)) X(FIXED, sycl::fixed)    \
  X(SCIENTIFIC, sycl::scientific) X(HEXFLOAT, sycl::hexfloat) X(DEFAULTFLOAT, sycl::defaultfloat)
// clang-format on
// OWN_ID is the work-item's, and OTHER_STREAM sends the rest to a second stream.
typedef enum token_kind { END, TOKENS(T_FIRST_ENUMERATOR) OWN_ID, OTHER_STREAM } token_kind;

typedef struct token {
  token_kind kind;
  long long number;
  float real;
} token;

typedef struct printing {
  token tokens[24]; // Each item streams them, up to the first END.
  size_t items, total_bytes, item_bytes;
} printing;

t_event print_tokens(t_queue queue, printing what, t_after after);
// Streams the value as a half, a space, and the value as a double. The device must have both.
void print_optional_types(t_queue queue, double value);

// The last of 6 by 10 work-items, in groups of 2 by 5 where it has any, streams this object.
typedef enum index_type { ITEM, ND_ITEM, GROUP, H_ITEM } index_type;
void print_index(t_queue queue, index_type type);
