// A library of built-in functions that is wrong at an edge. Each fault turns the calls of one
// function, in a test's own OpenCL C, into a macro that serves for every type.
#include "device_code.h"

#include <ctype.h>

typedef struct wrong_function {
  const char *call, *macro; // "name(", and the definition of wrong_name.
} wrong_function;

static bool write_changed(const void *data, const opencl_call *call, FILE *to) {
  const wrong_function *fault = data;
  const char *end = NULL, *text = hooks_own_text(call, 0, &end), *copied = text;
  if (text != call->texts[0])
    return false;
  size_t length = strlen(fault->call);
  fputs(fault->macro, to);
  for (const char *at = text; (at = memmem(at, end - at, fault->call, length)); at += length)
    if (at > text && !isalnum((unsigned char)at[-1]) && at[-1] != '_') {
      fprintf(to, "%.*swrong_", (int)(at - copied), copied);
      copied = at;
    }
  fwrite(copied, 1, end - copied, to);
  return copied != text;
}

#define GETS_WRONG(name, sentence, function, definition)                                           \
  FAULT(name, builtin, sentence, ON(clCreateProgramWithSource), LAUNCHES) {                        \
    static const wrong_function fault = {                                                          \
        function "(", "#define LIKE(x) (__typeof__(x))\n#define wrong_" function definition "\n"}; \
    static affected_programs programs;                                                             \
    hooks_rewrite(call, row, &programs, write_changed, &fault);                                    \
  }

// clang-format off
GETS_WRONG(hadd_overflows, "The integer function hadd overflows on the way",
           "hadd", "(x, y) (LIKE(x)((x) + (y)) >> 1)")
GETS_WRONG(clz_of_zero_is_short, "The integer function clz gives for 0 what it gives for 1",
           "clz", "(x) min(clz(x), clz(LIKE(x)1))")
GETS_WRONG(fma_rounds_twice, "The math function fma rounds its product",
           "fma", "(x, y, z) ({ volatile __typeof__(x) product = (x) * (y); product + (z); })")
GETS_WRONG(cbrt_passes_its_bound, "The math function cbrt is 3 ulp off, past its bound",
           "cbrt", "(x) (isnormal(x) ? nextafter(nextafter(nextafter(cbrt(x), LIKE(x)0), LIKE(x)0), LIKE(x)0) : cbrt(x))")
GETS_WRONG(hypot_overflows, "The math function hypot overflows on the way",
           "hypot", "(x, y) (isfinite(x) && isfinite(y) ? sqrt((x) * (x) + (y) * (y)) : hypot(x, y))")
GETS_WRONG(nan_saturates_to_lowest, "A saturated conversion of NaN to an integer is not 0",
           "convert_int_sat", "(x) ((x) != (x) ? INT_MIN : convert_int_sat(x))")
GETS_WRONG(stored_half_ignores_mode, "A half that is stored toward zero is rounded to even",
           "vstore_half_rtz", " vstore_half_rte")
GETS_WRONG(select_tests_whole_lane, "select tests a whole lane, and not its top bit",
           "select", "(x, y, z) ((z) != LIKE(z)0 ? (y) : (x))")
GETS_WRONG(vload3_steps_by_four, "A vector of three is loaded as if it had the room of four",
           "vload3", "(offset, from) vload3(0, (from) + 4 * (offset))")
GETS_WRONG(async_copy_ignores_stride, "A group's asynchronous copy ignores its stride",
           "async_work_group_strided_copy",
           "(to, from, count, stride, event) async_work_group_copy(to, from, count, event)")
GETS_WRONG(printf_returns_one, "printf returns 1 when its output is there",
           "printf", "(...) (printf(__VA_ARGS__) + 1)")
GETS_WRONG(image_write_wraps, "A kernel's write to an image does not saturate to a signed format",
           "write_imagei", "(image, at, colour) write_imagei(image, at, convert_int4(convert_short4(colour)))")
// clang-format on
