// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Past some count, parameters no longer fit in registers or in a driver's inline table.
#include <syclit.h>

#define FOUR(X, n) X(n##0) X(n##1) X(n##2) X(n##3)
#define SIXTEEN(X, n) FOUR(X, n##0) FOUR(X, n##1) FOUR(X, n##2) FOUR(X, n##3)
#define SIXTY_FOUR(X) SIXTEEN(X, a) SIXTEEN(X, b) SIXTEEN(X, c) SIXTEEN(X, d)

#ifdef SYCLIT_DEVICE
#define DECLARE(name) uint32_t name,
#define STORE(name) *out++ = name;
SINGLE_TASK(echo, SIXTY_FOUR(DECLARE) GLOBAL uint32_t *out){SIXTY_FOUR(STORE)}
#else
CASE(each_arrives, RULE(value_arguments), "Each of 64 arguments reaches its own parameter") {
  enum { COUNT = 64 };
  uint32_t values[COUNT];
  t_pattern(values, sizeof values, 1, 0);
  t_mem out = t_guarded(t_device_kind(), sizeof values);
  t_arg args[COUNT + 1];
  for (size_t i = 0; i < COUNT; ++i)
    args[i] = ARG(values[i]);
  args[COUNT] = ARG(out);
  t_wait(t_launch(t_queue_new(), "echo", RANGE(1), ARGS_EACH(COUNT + 1, args), NOW));
  EXPECT_ARRAY(out, uint32_t, values);
}
#endif
