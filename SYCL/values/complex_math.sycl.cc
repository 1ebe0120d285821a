// The application defines the extension's macro before it includes the header, so this file cannot
// share a unit. No macro says that the header is there, but every DPC++ has it.
// FLAGS:
// NEEDS: __LIBSYCL_MAJOR_VERSION
#include "complex_math.h"

#define SYCL_EXT_ONEAPI_COMPLEX 1
#include <cmath>
#include <complex>
#include <sycl/ext/oneapi/experimental/complex/complex.hpp>

template <class Complex> void evaluate(point &at) {
  const Complex z(at.z[0], at.z[1]), w(at.w[0], at.w[1]);
  auto keep = [](float *to, Complex result) {
    to[0] = result.real();
    to[1] = result.imag();
  };
#define KEEP(name, expression) keep(at.results[name], expression);
  COMPLEX_FUNCTIONS(KEEP)
}
using Extension = sycl::ext::oneapi::experimental::complex<float>;

DEFINE_CALL(void, evaluate_points, t_queue queue, library which, point *points, size_t count) {
  if (which == EXTENSION_ON_HOST)
    return (void)std::for_each(points, points + count, evaluate<Extension>);
  sycl::buffer<point> buffer(points, count);
  t_sycl(queue).submit([&](sycl::handler &handler) {
    sycl::accessor all(buffer, handler, sycl::read_write);
    if (which == EXTENSION_IN_KERNEL)
      return handler.single_task([=] {
        for (point &at : all)
          evaluate<Extension>(at);
      });
    handler.single_task([=] {
      for (point &at : all) {
        evaluate<std::complex<float>>(at);
        const float x = at.z[0], y = at.z[1];
#define KEEP_REAL(name, ...) at.cmath[CMATH_##name] = std::name(__VA_ARGS__);
        CMATH_FUNCTIONS(KEEP_REAL)
      }
    });
  });
  t_sycl(queue).wait_and_throw();
}
