// What tests and backends both use. Valid as C and as C++.
#ifndef SYCLIT_COMMON_H
#define SYCLIT_COMMON_H

#include <syclit/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define T_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define T_ANY_ERROR ((t_error)-1) // Any but T_ERR_BUILD.

// The last error on this thread: the API's own code, and the subject's words.
int t_error_code(void);
const char *t_error_text(void);
const char *t_error_name(t_error error);

#ifdef __cplusplus
}
#endif

#endif
