// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// When both sides of a strided copy have one layout, a single linear copy looks as if it would do.
#include <syclit.h>
#include <syclit/model.h>

CASE(gaps_are_kept, RULE(copy_strided),
     "A strided copy between like layouts leaves the gaps alone") {
  const unsigned kinds = T_ONLY(T_BUFFER) | T_ONLY(T_PLAIN);
  const t_layout layouts[] = {{0, 0, 0, 32, 32 * 8}, {0, 2, 1, 32, 32 * 8}, {4, 2, 1, 32, 32 * 8}};
  FOR_EACH_PAIR (row, kinds, kinds) {
    for (size_t i = 0; i < T_COUNT(layouts) && (row.kind != T_PLAIN || row.from != T_PLAIN); ++i)
      for (size_t depth = 1; depth <= 2; ++depth) {
        t_rect box = {20, 5, depth, layouts[i], layouts[i]};
        EXPECT_COMMAND(row.queue,
                       COPY_RECT(t_model_new(row.kind, 1024), t_model_new(row.from, 1024), box));
      }
  }
}
