// What a case needs, as its last argument:
//
//   CASE(name, RULE(rule), "What a user may rely on", NEEDS(T_SYCL, T_USM_SHARED)) { ... }
//
// A need is a t_path, a t_api or a t_feature. On another path or API the case is not for the
// device. Without a feature, it skips. Valid as C and as C++.
#ifndef SYCLIT_NEEDS_H
#define SYCLIT_NEEDS_H

#include <syclit/types.h>

// Whether a SYCL runtime lies between the case and the driver.
typedef enum t_path { T_DIRECT, T_SYCL } t_path;

// The three kinds overlap as numbers, so a case keeps their names.
#define T_NEEDS_TEXT(...) #__VA_ARGS__
#ifdef SYCLIT_LIST_CASES
#define NEEDS(...) T_NEEDS_TEXT(__VA_ARGS__)
#else
int t_needs_exist(int, ...); // Never called: it makes a misspelt need an error of the build.
#define NEEDS(...) (&T_NEEDS_TEXT(__VA_ARGS__)[0 * sizeof t_needs_exist(0, __VA_ARGS__)])
#endif

#endif
