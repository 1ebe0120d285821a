// Read before each file that goes into a reproducer. These macros are expanded on the way, in place
// of the harness's own. Those of the other files here stay in the program.
#define T_UNLOCATED
#include <syclit.h>
#include <syclit/notes.h>
#include <syclit/process.h>

#undef T_BEGIN_C
#undef T_END_C
#undef T_PRINTF
#define T_BEGIN_C
#define T_END_C
#define T_PRINTF(index)

#undef T_HERE
#undef T_CHECK
#define T_CHECK(check) check
#undef CASE
#define CASE(name, ...) static void case_##name(void)
#define CALL(name, ...) name(__VA_ARGS__)
#define t_companion_library(name) (t_skip("it loads a library of its own"), "")
#define T_COMPANION_FUNCTION(name) name
#define DEFINE_CALL(type, name, ...) type name(__VA_ARGS__)

#undef ROW_OR
#undef T_ROW_STATE
#define ROW_OR(leave, ...)                                                                         \
  if (!t_enter_row(__VA_ARGS__))                                                                   \
  leave
#define T_ROW_STATE(name) t_row_state name

#undef ASSERT
#undef EXPECT
#undef EXPECT_THAT
#undef T_RELATE
#undef EXPECT_EACH
#undef EXPECT_ARRAY
#define EXPECT(condition) t_check(condition, "expected %s", #condition)
#define EXPECT_THAT t_check
#define ASSERT(condition) t_assert(condition, #condition)
#define T_RELATE(text, a, relation, b) expect_##relation(text, a, b)
#define expect_T_EQ t_expect_equal
#define expect_T_NE t_expect_other
#define expect_T_LT t_expect_less
#define expect_T_LE t_expect_at_most
#define expect_T_GT t_expect_more
#define expect_T_GE t_expect_at_least
#define EXPECT_EACH(mem, type, value) T_EXPECT_ELEMENTS(#mem, mem, type, &(type){(type)(value)}, 0)
#define EXPECT_ARRAY(mem, type, values) T_EXPECT_ELEMENTS(#mem, mem, type, values, 1)

#ifdef SHIM_SYCL
#undef EXPECT_EACH
#undef t_fill
#define EXPECT_EACH(mem, type, value) t_expect_each<type>(#mem, mem, value)
#define t_fill(queue, to, type, value, after) t_fill_with<type>(queue, to, value, after)
#define t_is_sycl(...) true
#else
#define t_is_sycl(...) false
#endif

// What only keeps the harness's books. The device had all that the case needs.
#define t_at(...) T_HERE
#define t_require(...) T_HERE
#define t_deadline(...) T_HERE
#define t_row_left_out(...) T_HERE
#define t_row_end(...) T_HERE
#define t_note_emulated(...) T_HERE
#define t_note_reference(...) T_HERE
#define t_process_open_device() T_HERE
#define hooks_out_of_memory abort
#define t_inapplicable t_skip
#define t_thorough(...) SHIM_THOROUGH
