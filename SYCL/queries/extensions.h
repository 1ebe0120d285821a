// Requests, as in replies.h, for what extensions add to platforms, devices and kernels.
#include "core.h"

__typeof__(core_reply) extension_reply;

#define TRY_EXTENSION(...) (EXCHANGE(extension_reply, __VA_ARGS__).reply)
#define EXPECT_EXTENSION(expected, ...)                                                            \
  T_CHECK(check_reply(expected, EXCHANGE(extension_reply, __VA_ARGS__)))
// Leaves out the rest of the row if the implementation has no such member.
#define IS_ABSENT(reply)                                                                           \
  (same(reply, "absent") && (t_row_left_out("the implementation lacks it"), true))
