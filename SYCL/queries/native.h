// Requests, as in replies.h, for SYCL's interoperability with OpenCL.
#include "core.h"

__typeof__(core_reply) native_reply;

#define NATIVE(...) reply_or_stop(EXCHANGE(native_reply, __VA_ARGS__))
#define EXPECT_NATIVE(expected, ...)                                                               \
  T_CHECK(check_reply(expected, EXCHANGE(native_reply, __VA_ARGS__)))
