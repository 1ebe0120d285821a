// Kernel bundles: each kind of program by each route, for one device and for several, and each
// error that their functions list.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out --own-process
//
// Any case here that compiles may leave the fault that object_is_dropped looks for in its context.
#include "routes.h"

#include <string.h>
#include <syclit/sycl.h>

static const char *const states[] = {"input", "object", "executable"};
enum { ALL = ONLY(PROGRAM_COUNT) - 1 };

static void expect_holds(bundle any, devices on, unsigned programs) {
  bundle_facts facts = CALL(describe_bundle, any);
  EXPECT(!facts.empty && facts.images > 0);
  EXPECT(facts.right_context && facts.right_backend);
  EXPECT_THAT(strcmp(facts.devices, on) == 0, "its devices are '%s', not '%s'", facts.devices, on);
  EXPECT_EQ(facts.held & programs, programs);
  EXPECT_EQ(facts.held_for_each_device, facts.held);
  EXPECT_EQ(facts.listed, facts.held);
  EXPECT_EQ(facts.in_images, facts.held);
}

// Makes a context of the device's two halves current, and gives a queue of each.
static void use_halves(t_context halves[2], t_queue queues[2]) {
  halves[0] = t_context_derived(t_context_current(), T_CONTEXT_OF_PARTS);
  queues[0] = t_queue_new();
  halves[1] = t_context_derived(halves[0], T_SAME_CONTEXT_LAST_DEVICE);
  queues[1] = t_queue_new();
}

CASE(each_state, RULE(sycl_bundle_queries),
     "A bundle of each state, and its join with itself, tell what they hold and where") {
  for (t_bundle_state state = T_INPUT; state <= T_EXECUTABLE; ++state) {
    ROW("%s", states[state]);
    if (state != T_EXECUTABLE && !CALL(has_bundle, state, NULL, ONLY(PLAIN)))
      t_skip("the device has no online compiler for this kernel");
    bundle one = CALL(get_bundle, state, "aa", ONLY(PLAIN));
    expect_holds(one, "a", ONLY(PLAIN));
    bundle twice = CALL(join_bundles, one, one);
    expect_holds(twice, "a", ONLY(PLAIN));
    EXPECT_EQ(CALL(describe_bundle, twice).images, CALL(describe_bundle, one).images);
    if (state == T_EXECUTABLE)
      EXPECT(CALL(kernel_knows_its_bundle, twice, PLAIN));
    EXPECT(!CALL(has_bundle, state, NULL, ONLY(PLAIN) | ONLY(INCOMPATIBLE)));
    EXPECT_ERROR(T_ERR_INVALID, CALL(get_bundle, state, NULL, ONLY(PLAIN) | ONLY(INCOMPATIBLE)));
  }
}

// Only the input state: for another, a runtime may build every kernel before it asks the selector.
CASE(selected, RULE(sycl_get_kernel_bundle),
     "A selector gives a bundle of just the images that it accepts, which may be none") {
  input_of(NULL, ONLY(PLAIN), 0);
  bundle chosen = CALL(select_bundle, T_INPUT, NULL, ONLY(PLAIN) | ONLY(INCOMPATIBLE));
  expect_holds(chosen, "a", ONLY(PLAIN));
  EXPECT_EQ(CALL(describe_bundle, chosen).held & ONLY(INCOMPATIBLE), 0);
  bundle none = CALL(select_bundle, T_INPUT, "a", 0);
  bundle_facts facts = CALL(describe_bundle, none);
  EXPECT(facts.empty && facts.images == 0 && facts.held == 0 && facts.listed == 0);
  bundle joined = CALL(join_bundles, none, chosen);
  expect_result(t_queue_new(), CALL(advance_bundle, T_BUILD, NULL, joined, NULL), PLAIN, 3);
}

// https://github.com/intel/llvm/pull/4398
CASE(each_route, RULE(sycl_bundle_build),
     "Each kind of program runs from a bundle that holds them all, however that was made") {
  for (route by = BUILT; by < ROUTE_COUNT; ++by) {
    ROW("%s", route_names[by]);
    bundle all = bundle_by(by, NULL, ALL, 3);
    expect_holds(all, "a", ALL);
    for (program kind = 0; kind < PROGRAM_COUNT; ++kind)
      IN_ROW ("%s", program_names[kind])
        expect_result(t_queue_new(), all, kind, kind == CONSTANT && by == EXECUTABLE ? -1 : 3);
  }
}

CASE(linked_together, RULE(sycl_bundle_build),
     "Objects link though they repeat an image or share a device library") {
  const unsigned pairs[][2] = {{ONLY(PLAIN), ONLY(PLAIN)},
                               {ONLY(PLAIN) | ONLY(BFLOAT16), ONLY(BFLOAT16) | ONLY(CONSTANT)}};
  for (size_t p = 0; p < T_COUNT(pairs); ++p) {
    ROW("%s", p ? "overlapping bundles" : "the same image twice");
    bundle objects[2];
    for (int i = 0; i < 2; ++i)
      objects[i] = CALL(advance_bundle, T_COMPILE, NULL, input_of(NULL, pairs[p][i], 4), NULL);
    bundle linked = CALL(advance_bundle, T_LINK, "aa", objects[0], objects[1]);
    expect_holds(linked, "a", pairs[p][0] | pairs[p][1]);
    for (program kind = 0; kind < PROGRAM_COUNT; ++kind)
      if (ONLY(kind) & (pairs[p][0] | pairs[p][1]))
        expect_result(t_queue_new(), linked, kind, 4);
  }
}

// https://github.com/intel/llvm/pull/15546
CASE(several_devices, RULE(sycl_bundle_build),
     "A bundle for some of a context's devices runs on each, whichever were built for before") {
  t_context halves[2];
  t_queue queues[2];
  use_halves(halves, queues);
  const devices sets[] = {"b", "ab", "a"};
  for (route by = BUILT; by < (t_thorough() ? ROUTE_COUNT : EXECUTABLE); ++by) {
    for (size_t s = 0; s < (t_thorough() || by == BUILT ? T_COUNT(sets) : 2); ++s) {
      ROW("%s for %s", route_names[by], sets[s]);
      bundle made = bundle_by(by, sets[s], ONLY(PLAIN), 3);
      expect_holds(made, sets[s], ONLY(PLAIN));
      for (const char *letter = sets[s]; *letter; ++letter) {
        t_context_use(halves[*letter - 'a']);
        expect_result(queues[*letter - 'a'], made, PLAIN, 3);
      }
    }
  }
}

CASE(wrong_devices, RULE(sycl_bundle_devices),
     "Each function of bundles refuses no devices, and one that the context or bundle lacks") {
  t_context halves[2];
  t_queue queues[2];
  use_halves(halves, queues);
  const devices wrong[] = {"", "w", "aw"};
  for (size_t w = 0; w < T_COUNT(wrong); ++w) {
    for (t_bundle_state state = T_INPUT; state <= T_EXECUTABLE; ++state) {
      ROW("%s for '%s'", states[state], wrong[w]);
      EXPECT_ERROR(T_ERR_INVALID, CALL(get_bundle, state, wrong[w], ONLY(PLAIN)));
      EXPECT_ERROR(T_ERR_INVALID, CALL(select_bundle, state, wrong[w], ONLY(PLAIN)));
      EXPECT_ERROR(T_ERR_INVALID, CALL(has_bundle, state, wrong[w], ONLY(PLAIN)));
    }
  }
  bundle input = input_of("a", ONLY(PLAIN), 0), other_input = input_of("b", ONLY(PLAIN), 0);
  bundle object = CALL(advance_bundle, T_COMPILE, NULL, input, NULL);
  const devices outside[] = {"", "b", "ab", "w"};
  for (size_t o = 0; o < T_COUNT(outside); ++o) {
    ROW("a bundle for 'a', advanced for '%s'", outside[o]);
    EXPECT_ERROR(T_ERR_INVALID, CALL(advance_bundle, T_COMPILE, outside[o], input, NULL));
    EXPECT_ERROR(T_ERR_INVALID, CALL(advance_bundle, T_BUILD, outside[o], input, NULL));
    EXPECT_ERROR(T_ERR_INVALID, CALL(advance_bundle, T_LINK, outside[o], object, NULL));
  }
  IN_ROW ("bundles with no device in common") {
    EXPECT_ERROR(T_ERR_INVALID, CALL(join_bundles, input, other_input));
    bundle other = CALL(advance_bundle, T_COMPILE, NULL, other_input, NULL);
    EXPECT_ERROR(T_ERR_INVALID, CALL(advance_bundle, T_LINK, NULL, object, other));
  }
}

CASE(linked_across_contexts, RULE(sycl_bundle_devices), "Objects of two contexts do not link") {
  bundle first = CALL(advance_bundle, T_COMPILE, NULL, input_of(NULL, ONLY(PLAIN), 0), NULL);
  t_context_new();
  bundle second = CALL(advance_bundle, T_COMPILE, NULL, input_of(NULL, ONLY(CONSTANT), 0), NULL);
  EXPECT_ERROR(T_ERR_INVALID, CALL(advance_bundle, T_LINK, NULL, first, second));
}

// A new program may get the handle of one that has been freed, and the more there were, the
// likelier.
CASE(object_is_dropped, RULE(sycl_bundle_build),
     "Other kernels run after objects with a device_global were compiled and then destroyed") {
  const char *const kernels[] = {"core.set", "core.add"};
  const int objects = t_device()->api == T_CUDA ? 24 : 2; // There a compile takes no time.
  t_context_new();
  t_queue queue = t_queue_new();
  t_mem data = t_device_array(int, 1);
  for (size_t k = 0; k < T_COUNT(kernels); ++k) {
    t_scope scope = t_scope_begin();
    for (int i = 0; i < objects; ++i)
      CALL(advance_bundle, T_COMPILE, NULL, input_of(NULL, ONLY(DEVICE_GLOBAL), 0), NULL);
    t_scope_end(scope);
    t_wait(t_launch(queue, kernels[k], RANGE(1), ARGS(data, 7), NOW));
  }
  EXPECT_EACH(data, int, 14);
}
