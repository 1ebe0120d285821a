// NEEDS: __LIBSYCL_MAJOR_VERSION, aspect-fp64
#include "print.h"

#include "../../Interop/builtins/print_formats.h"

#define PRINT_LITERALS(format, ...)                                                                \
  case __COUNTER__ - first:                                                                        \
    sycl::ext::oneapi::experimental::printf("<" format ">\n", __VA_ARGS__);                        \
    break;
#define PRINT_VALUE(kind, format) PRINT_LITERALS(format, PRINTED_##kind(given[i]))

DEFINE_CALL(void, print_in_kernel, t_queue queue, int which, const void *values, size_t count) {
  sycl::buffer<printed_value> buffer{static_cast<const printed_value *>(values),
                                     sycl::range<1>{count}};
  t_sycl(queue).submit([&](sycl::handler &handler) {
    sycl::accessor given{buffer, handler, sycl::read_only};
    handler.single_task([=] {
      constexpr int first = __COUNTER__ + 1;
      for (size_t i = 0; i < count; ++i)
        switch (which) {
          PRINT_FORMATS(PRINT_VALUE, PRINT_LITERALS)
        default:
          break;
        }
    });
  });
  t_sycl(queue).wait_and_throw();
}
