// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include <syclit.h>
CASE(passes, RULE(depends_on), "A fixture") { EXPECT(1); }
CASE(known, RULE(depends_on), "A fixture") {
  t_row("big");
  EXPECT_EQ(1, 2);
}
CASE(fails, RULE(depends_on), "A fixture") { EXPECT_EQ(1, 3); }
CASE(crashes, RULE(depends_on), "A fixture") { __builtin_trap(); }
CASE(skips, RULE(depends_on), "A fixture") { t_skip("no"); }
