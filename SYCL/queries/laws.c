// Reference semantics, exceptions and error codes.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "laws.h"

#include <string.h>

CASE(reference_semantics, RULE(sycl_reference_semantics),
     "In each class, copies and moves of an object equal it and have its hash, and others differ") {
#define NAME(name) #name,
  static const char *const classes[] = {CLASSES(NAME)};
  t_queue queue = t_queue_new();
  for (sycl_class each = 0; each < T_COUNT(classes); ++each) {
    ROW("%s", classes[each]);
    verdicts held = CALL(try_laws, each, queue);
#define EXPECT_LAW(name) EXPECT(held.name);
    LAWS(EXPECT_LAW)
  }
}

CASE(exceptions, RULE(sycl_exception_class),
     "A copy of an exception has the code, text and context that the first was made with") {
  static const char *const texts[] = {", string", ", const char *", ""};
  for (int each = 0; each < EXCEPTION_CONSTRUCTORS; ++each)
    for (int foreign = 0; foreign < 2; ++foreign) {
      bool with_context = each / 6;
      ROW("exception(%s%s%s), in %s category", with_context ? "context, " : "",
          each / 3 % 2 ? "int, category" : "error_code", texts[each % 3],
          foreign ? "another" : "SYCL's");
      exception_facts facts = CALL(try_exception, each, foreign);
      EXPECT(facts.has_code);
      EXPECT(facts.has_category);
      EXPECT(facts.has_text);
      EXPECT_EQ(facts.has_context, with_context);
      EXPECT_EQ(facts.gives_context, with_context);
      EXPECT_EQ(facts.refuses_context, !with_context);
    }
}

CASE(error_codes, RULE(sycl_exception_class),
     "Each errc is a code of its own in the category named sycl, and only success is zero") {
  errc_facts all[ERRC_COUNT];
  for (size_t i = 0; i < ERRC_COUNT; ++i) {
    all[i] = CALL(try_errc, i);
    t_row("%s", all[i].name);
    EXPECT(all[i].is_in_sycl_category && all[i].equals_its_errc);
    EXPECT(strcmp(all[i].category, "sycl") == 0);
    EXPECT_EQ(all[i].value == 0, strcmp(all[i].name, "success") == 0);
    for (size_t other = 0; other < i; ++other)
      EXPECT_NE(all[i].value, all[other].value);
  }
}
