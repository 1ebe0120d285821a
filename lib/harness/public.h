// The tests' API as the harness implements it: without the macros that note a caller's line.
#ifndef SYCLIT_HARNESS_PUBLIC_H
#define SYCLIT_HARNESS_PUBLIC_H

#define T_UNLOCATED
#include <syclit.h>

#endif
