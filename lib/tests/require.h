// The one check of the library's own tests. Unlike assert, it is the same in every build type.
#ifndef SYCLIT_TESTS_REQUIRE_H
#define SYCLIT_TESTS_REQUIRE_H

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition)                                                                         \
  ((condition) ? (void)0                                                                           \
               : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

#endif
