// Checks and rows for a reproducer, which ends at its first failure. Valid as C and as C++.
#define T_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define T_SCRATCH(type, count) ((type *)calloc((count) + 1, sizeof(type)))
#define IN_ROW(...) for (bool once = t_enter_row(__VA_ARGS__); once; once = false)
#define FORMAT_INTO(text, format)                                                                  \
  char text[4096];                                                                                 \
  va_list values;                                                                                  \
  va_start(values, format), vsnprintf(text, sizeof text, format, values), va_end(values)

static void *t_scratch(size_t bytes) { return calloc(bytes + 1, 1); }
static void *t_backend_calloc(size_t count, size_t size) { return calloc(count + 1, size); }

static __thread bool in_other_row;
static bool t_check(bool holds, const char *format, ...) {
  FORMAT_INTO(message, format);
  if (!(holds || in_other_row SHIM_IS_SILENT))
    fprintf(stderr, "FAIL: %s\n", message), _Exit(1);
  return holds;
}

static void t_skip(const char *format, ...) {
  FORMAT_INTO(message, format);
  printf("SKIP: %s\n", message), fflush(stdout), _Exit(0);
}

static void t_stop(void) { puts("an earlier check failed"), fflush(stdout), _Exit(3); }

static void t_cannot_test(const char *format, ...) {
  FORMAT_INTO(message, format);
  puts(message), fflush(stdout), _Exit(3);
}

static void t_assert(bool holds, const char *text) {
  if (!t_check(holds, "expected %s", text))
    t_stop();
}

static bool is_failing_row(const char *name) {
  char part[4200];
  return sprintf(part, "/ %s /", name), strstr(SHIM_ROW, part);
}

static bool t_enter_row(const char *format, ...) {
  FORMAT_INTO(name, format);
  return SHIM_RUNS_ROW && !(in_other_row = false);
}

static void t_row(const char *format, ...) {
  FORMAT_INTO(name, format);
  in_other_row = name[0] && !is_failing_row(name);
}

static t_row_state t_row_begin(const char *format, ...) {
  FORMAT_INTO(name, format);
  return (t_row_state){t_enter_row("%s", name)};
}

static t_row_state rows_begin_preparation(const char *name) {
  return (t_row_state){SHIM_EVERY_ROW || strstr(SHIM_ROW, name) != NULL};
}

static bool t_kind_row_next(t_kind_row *row) {
  row->queue = row->queue ? (t_scope_end(row->scope), row->queue) : t_queue_new();
  for (row->scope = t_scope_begin(); row->next < 25;) {
    row->kind = (t_memory_kind)(row->next / 5), row->from = (t_memory_kind)(row->next++ % 5);
    const char *to = t_kind_name(row->kind), *from = t_kind_name(row->from);
    bool mixed = (1 << row->kind | 1 << row->from) == (1 << T_BUFFER | 1 << T_DEVICE);
    if (row->kinds >> row->kind & 1 &&
        (row->from_kinds
             ? row->from_kinds >> row->from & 1 && !mixed && t_enter_row("%s to %s", from, to)
             : row->from == row->kind && t_enter_row("%s", to)))
      return true;
  }
  return false;
}
static void t_kind_row_leave(t_kind_row *row) {}

static bool t_expect_equal(const char *text, long double a, long double b) {
  return t_check(a == b, "%s: expected %.20Lg, actual %.20Lg", text, b, a);
}
static bool t_expect_other(const char *text, long double a, long double b) {
  return t_check(a != b, "%s: expected anything but %.20Lg, actual %.20Lg", text, b, a);
}
static bool t_expect_less(const char *text, long double a, long double b) {
  return t_check(a < b, "%s: expected less than %.20Lg, actual %.20Lg", text, b, a);
}
static bool t_expect_at_most(const char *text, long double a, long double b) {
  return t_check(a <= b, "%s: expected at most %.20Lg, actual %.20Lg", text, b, a);
}
static bool t_expect_more(const char *text, long double a, long double b) {
  return t_check(a > b, "%s: expected more than %.20Lg, actual %.20Lg", text, b, a);
}
static bool t_expect_at_least(const char *text, long double a, long double b) {
  return t_check(a >= b, "%s: expected at least %.20Lg, actual %.20Lg", text, b, a);
}

#ifdef SHIM_SYCL
#define T_EXPECT_ELEMENTS(text, mem, type, ...) expect_elements<type>(text, mem, __VA_ARGS__)
template <class T> bool expect_elements(const char *text, t_mem mem, const void *all, size_t step) {
  const T *actual = (T *)t_download(mem), *right = (const T *)all;
  for (size_t i = 0; i < mem.size / sizeof(T); ++i, right += step)
    if (actual[i] != *right && memcmp(actual + i, right, sizeof(T)))
      return t_expect_equal((text + ("[" + std::to_string(i) + "]")).c_str(), actual[i], *right);
  return true;
}
template <class T> bool t_expect_each(const char *text, t_mem mem, T value) {
  return expect_elements<T>(text, mem, &value, 0);
}
#else
#define T_EXPECT_ELEMENTS(text, mem, type, all, step)                                              \
  ({                                                                                               \
    const t_mem whole_ = mem;                                                                      \
    const type *actual_ = t_download(whole_), *right_ = (const void *)(all);                       \
    size_t i_ = 0, end_ = whole_.size / sizeof(type);                                              \
    while (i_ < end_ && (actual_[i_] == *right_ || !memcmp(actual_ + i_, right_, sizeof(type))))   \
      ++i_, right_ += step;                                                                        \
    i_ == end_ || t_check(false, "%s[%zu]: expected %.20Lg, actual %.20Lg", text, i_,              \
                          (long double)*right_, (long double)actual_[i_]);                         \
  })
#endif

static bool t_check_pattern(const char *text, t_mem mem, unsigned seed, size_t first) {
  void *expected = t_scratch(mem.size);
  t_pattern(expected, mem.size, seed, first);
  return T_EXPECT_ELEMENTS(text, mem, uint8_t, expected, 1);
}

static bool t_check_error(const char *text, t_error actual, t_error expected) {
  return t_check((int)expected == -1 ? actual != T_OK : actual == expected,
                 "%s: expected %s, actual %s: %s", text, t_error_name(expected),
                 t_error_name(actual), t_error_text());
}

static bool t_supported(t_error error) {
  return error != T_UNSUPPORTED && t_check(!error, "a call failed: %s", t_error_text());
}

static bool t_check_opencl(const char *text, cl_int actual, cl_int expected) {
  return t_check(actual == expected, "%s: expected %s (%d), actual %s (%d)", text,
                 t_opencl_error_name(expected), expected, t_opencl_error_name(actual), actual);
}

static void t_opencl_ok(const char *text, cl_int code) {
  if (code != CL_SUCCESS)
    printf("FAIL: %s failed with %s (%d)\n", text, t_opencl_error_name(code), code), exit(1);
}
