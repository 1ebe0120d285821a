// Free function kernels, work-group memory and root groups.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "functions.h"

static const struct {
  const char *name;
  size_t parameters;
} functions[] = {
    {"a single task", 2},    {"three dimensions", 2},        {"a template", 2},
    {"another instance", 2}, {"an overload on a struct", 1}, {"an overload on an enum", 2},
    {"a required group", 2}, {"scratch memory", 2},          {"work_group_memory", 3}};
static const char *const routes[] = {"set_args", "its kernel object on a queue",
                                     "its address on a queue", "its address on a handler"};

static bool has_route(function which, function_route by) {
  return which != BY_WORK_GROUP_MEMORY || by == SET_ARGS_AND_KERNEL || by == FUNCTION_ON_HANDLER;
}

CASE(free_functions, RULE(sycl_free_function),
     "Each kind of free function kernel runs, by each way to launch one") {
  t_queue queue = t_queue_new();
  for (function which = 0; which < FUNCTION_COUNT; ++which) {
    for (function_route by = 0; by < FUNCTION_ROUTE_COUNT; ++by) {
      if (!has_route(which, by))
        continue;
      ROW("%s, by %s", functions[which].name, routes[by]);
      t_mem to = t_guarded(T_DEVICE, FUNCTION_ITEMS * sizeof(int));
      int value = 100 * which + 10 * by, expected[FUNCTION_ITEMS];
      CALL(launch_function, queue, which, by, 8, t_pointer(to), value);
      t_finish(queue);
      for (int i = 0; i < FUNCTION_ITEMS; ++i)
        expected[i] = (value + i) * (which == TEMPLATE_OF_2 ? 2 : which == TEMPLATE_OF_3 ? 3 : 1);
      EXPECT_ARRAY(to, int, expected);
      if (which == IN_GROUPS_OF_8)
        EXPECT_ERROR(T_ERR_ND_RANGE, CALL(launch_function, queue, which, by, 4, t_pointer(to), 0));
    }
  }
}

CASE(
    local_parts, RULE(sycl_work_group_memory),
    "Local memory from each extension lies apart and aligned, at each size that a launch asks for") {
  t_queue queue = t_queue_new();
  // A launch that the runtime holds must keep its sizes, as must one that it passes straight on.
  const size_t counts[] = {1, 257, 3, 1024};
  for (size_t c = 0; c < T_COUNT(counts); ++c) {
    ROW("%zu elements", counts[c]);
    t_mem to = t_upload(&(local_errors){0}, sizeof(local_errors));
    t_gate gate = t_gate_of(T_GATE_HOST);
    CALL(use_local_parts, queue, counts[c], t_pointer(to), AFTER(gate.event));
    CALL(use_local_parts, queue, counts[c] / 2 + 1, t_pointer(to), NOW);
    t_gate_open(gate);
    t_finish(queue);
    local_errors errors = t_element(to, local_errors, 0);
#define EXPECT_NONE(part) EXPECT_EQ(errors.part, 0);
    LOCAL_PARTS(EXPECT_NONE)
  }
}

CASE(root_group, RULE(sycl_root_group),
     "A root group's barrier spans as many work-groups as the kernel is said to allow") {
  t_queue queue = t_queue_new();
  size_t most = CALL(most_synchronized_groups, queue);
  ASSERT(EXPECT_GE(most, 1));
  for (int all = 0; all < 2; ++all) {
    ROW("%s", all ? "the most groups" : "one group");
    size_t groups = all ? most : 1, items = groups * ROOT_LOCAL;
    t_mem through = t_array(T_DEVICE, int, items), to = t_array(T_DEVICE, int, items);
    t_wait(t_memset(queue, through, 0xff, NOW));
    CALL(reverse_in_root_group, queue, groups, t_pointer(through), t_pointer(to));
    t_finish(queue);
    int *expected = T_SCRATCH(int, items);
    for (size_t i = 0; i < items; ++i)
      expected[i] = (int)(items - 1 - i);
    EXPECT_ARRAY(to, int, expected);
  }
}

CASE(free_function_queries, RULE(sycl_free_function),
     "A free function kernel has an id and a bundle, and tells how many parameters it has") {
  for (function which = 0; which < FUNCTION_COUNT; ++which) {
    ROW("%s", functions[which].name);
    function_facts facts = CALL(facts_of, which);
    EXPECT(facts.listed && facts.compatible);
    EXPECT(facts.has_bundle && facts.in_bundle);
    EXPECT_EQ(facts.parameters, functions[which].parameters);
    EXPECT_EQ(facts.parameters_by_shortcut, functions[which].parameters);
  }
}
