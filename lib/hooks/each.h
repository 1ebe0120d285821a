// HOOKS_EACH(F, a, b, c) is F(a), F(b), F(c), for up to 14 arguments.
#ifndef SYCLIT_HOOKS_EACH_H
#define SYCLIT_HOOKS_EACH_H

#define HOOKS_EACH_1(F, a) F(a)
#define HOOKS_EACH_2(F, a, ...) F(a), HOOKS_EACH_1(F, __VA_ARGS__)
#define HOOKS_EACH_3(F, a, ...) F(a), HOOKS_EACH_2(F, __VA_ARGS__)
#define HOOKS_EACH_4(F, a, ...) F(a), HOOKS_EACH_3(F, __VA_ARGS__)
#define HOOKS_EACH_5(F, a, ...) F(a), HOOKS_EACH_4(F, __VA_ARGS__)
#define HOOKS_EACH_6(F, a, ...) F(a), HOOKS_EACH_5(F, __VA_ARGS__)
#define HOOKS_EACH_7(F, a, ...) F(a), HOOKS_EACH_6(F, __VA_ARGS__)
#define HOOKS_EACH_8(F, a, ...) F(a), HOOKS_EACH_7(F, __VA_ARGS__)
#define HOOKS_EACH_9(F, a, ...) F(a), HOOKS_EACH_8(F, __VA_ARGS__)
#define HOOKS_EACH_10(F, a, ...) F(a), HOOKS_EACH_9(F, __VA_ARGS__)
#define HOOKS_EACH_11(F, a, ...) F(a), HOOKS_EACH_10(F, __VA_ARGS__)
#define HOOKS_EACH_12(F, a, ...) F(a), HOOKS_EACH_11(F, __VA_ARGS__)
#define HOOKS_EACH_13(F, a, ...) F(a), HOOKS_EACH_12(F, __VA_ARGS__)
#define HOOKS_EACH_14(F, a, ...) F(a), HOOKS_EACH_13(F, __VA_ARGS__)
#define HOOKS_EACH_PICK(a, b, c, d, e, f, g, h, i, j, k, l, m, n, count, ...) HOOKS_EACH_##count
#define HOOKS_EACH(F, ...)                                                                         \
  HOOKS_EACH_PICK(__VA_ARGS__, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)(F, __VA_ARGS__)

#endif
