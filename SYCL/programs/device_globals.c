// device_global: each kind of variable, each form of copy, and who shares a variable.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "device_globals.h"

#include <syclit/sycl.h>

static const char *const variables[] = {"array",
                                        "scalar",
                                        "matrix",
                                        "aligned struct",
                                        "static member",
                                        "namesake",
                                        "host_access_read",
                                        "host_access_write",
                                        "device_image_scope",
                                        "unused variable"};
static const char *const forms[] = {"handler::memcpy", "queue::memcpy",       "handler::copy",
                                    "queue::copy",     "whole queue::memcpy", "whole queue::copy"};

// Gives the variable's words as a kernel sees them, before it adds `amount` to each.
static uint32_t *visit(t_queue queue, variable which, visitor by, uint32_t amount) {
  t_mem to = t_array(T_DEVICE, uint32_t, MOST_WORDS + 1);
  t_wait(CALL(visit_global, queue, which, by, t_pointer(to), amount, NOW));
  return t_download(to);
}

// Gives them as a copy sees them, or NULL if the host may not read them.
static uint32_t *fetch(t_queue queue, variable which) {
  uint32_t *words = T_SCRATCH(uint32_t, MOST_WORDS);
  t_pattern(words, MOST_WORDS * sizeof *words, 99, 0);
  transfer copy = {which, false, WHOLE_MEMCPY, .words = words};
  t_event event = CALL(copy_global, queue, copy, NOW);
  if (event)
    t_wait(event);
  return event ? words : NULL;
}

static void store(t_queue queue, variable which, uint32_t *words) {
  t_wait(CALL(copy_global, queue, (transfer){which, true, WHOLE_MEMCPY, .words = words}, NOW));
}

static t_mem plain(const uint32_t *words, size_t count) {
  return t_plain(words, count * sizeof *words);
}

// `model` is what the variable holds. Copies into part of it, or all, and then out of that part.
static void expect_copies(t_queue queue, transfer copy, t_memory_kind kind, uint32_t *model) {
  size_t words = CALL(words_of, copy.variable);
  t_mem source = t_array(kind, uint32_t, copy.count), copied = t_guarded(kind, source.size);
  t_write_pattern(source, 1 + copy.form + 8 * kind + 64 * copy.first);
  copy.inward = true, copy.words = t_pointer(source);
  t_event event = CALL(copy_global, queue, copy, NOW);
  if (event) {
    t_wait(event);
    t_read(source, model + copy.first);
  }
  if (copy.variable != UNUSED) {
    uint32_t *kernel_sees = visit(queue, copy.variable, FIRST_KERNEL, 1);
    EXPECT_ARRAY(plain(kernel_sees, words), uint32_t, model);
    for (size_t i = 0; i < words; ++i)
      model[i] = kernel_sees[i] + 1;
  }
  copy.inward = false, copy.words = t_pointer(copied);
  if ((event = CALL(copy_global, queue, copy, NOW))) {
    t_wait(event);
    EXPECT_ARRAY(copied, uint32_t, model + copy.first);
  }
}

static void expect_each_copy(variable which) {
  t_queue queue = t_queue_new();
  size_t words = CALL(words_of, which);
  uint32_t *model = which == UNUSED ? fetch(queue, which) : visit(queue, which, FIRST_KERNEL, 0);
  const size_t parts[][2] = {{0, words}, {words - 1, 1}, {0, 1}, {words / 4, (words + 1) / 2}};
  const t_memory_kind kinds[] = {T_PLAIN, T_DEVICE};
  for (copy_form form = 0; form < COPY_FORM_COUNT; ++form) {
    t_row("%s", forms[form]);
    for (size_t p = 0; p < (form < WHOLE_MEMCPY ? T_COUNT(parts) : 1); ++p) {
      transfer copy = {which, .form = form, .first = parts[p][0], .count = parts[p][1]};
      expect_copies(queue, copy, kinds[(form + p) % T_COUNT(kinds)], model);
    }
  }
}

CASE(copies, RULE(sycl_device_global_copy),
     "Each form of copy moves just the words that it names, and kernels see the same variable") {
  for (variable which = 0; which <= UNUSED; ++which)
    if (which != IMAGE_SCOPE)
      IN_ROW ("%s", variables[which])
        expect_each_copy(which);
}

CASE(copies_keep_order, RULE(sycl_device_global_copy),
     "A copy to or from a variable waits for its events or its in-order queue") {
  t_mem seen = t_array(T_DEVICE, uint32_t, MOST_WORDS + 1);
  visit(t_queue_new(), SCALAR, FIRST_KERNEL, 0);
  for (copy_form form = 0; form < WHOLE_MEMCPY; ++form) {
    for (size_t events = 0; events <= 2; ++events) {
      ROW("%s, %zu events", forms[form], events);
      t_queue queue = t_queue_with(events ? 0 : T_IN_ORDER);
      uint32_t *words = T_SCRATCH(uint32_t, 2);
      words[0] = 100 * form + 10 * events;
      t_gate gate = t_gate_closed();
      t_event held = t_memset(queue, seen, 0, AFTER(gate.event));
      t_event last =
          CALL(visit_global, queue, SCALAR, FIRST_KERNEL, t_pointer(seen), 1, AFTER(held));
      transfer copy = {SCALAR, true, form, words, 0, 1};
      t_event in = CALL(copy_global, queue, copy, AFTER_EACH(events, ((t_event[]){last, last})));
      last = CALL(visit_global, queue, SCALAR, FIRST_KERNEL, t_pointer(seen), 3, AFTER(in));
      copy.inward = false, copy.words = words + 1;
      t_event out = CALL(copy_global, queue, copy, AFTER_EACH(events, ((t_event[]){last, in})));
      EXPECT_HELD(in);
      EXPECT_HELD(out);
      t_gate_open(gate);
      t_wait(out);
      t_finish(queue);
      EXPECT_EQ(words[1], words[0] + 3);
    }
  }
}

CASE(shared_by_kernels, RULE(sycl_device_global),
     "Kernels of other images, bundles and specialization constants share a variable") {
  t_queue queue = t_queue_new();
  store(queue, SCALAR, &(uint32_t){5});
  EXPECT_EQ(*visit(queue, SCALAR, OTHER_KERNEL, 10), 5);
  EXPECT_EQ(*visit(queue, SCALAR, OTHER_KERNEL, 100), 15);
  EXPECT_EQ(*visit(queue, SCALAR, FIRST_KERNEL, 1), 115);
  IN_ROW ("a linked bundle") {
    EXPECT_EQ(*visit(queue, SCALAR, OTHER_KERNEL_IN_BUNDLE, 1000), 116);
    EXPECT_EQ(*fetch(queue, SCALAR), 1116);
  }
}

CASE(one_for_each_context, RULE(sycl_device_global),
     "Each context has its own variables, which start as zeros, also after another has gone") {
  t_queue outer = t_queue_new();
  store(outer, SCALAR, &(uint32_t){5});
  for (int copy_first = 0; copy_first < 2; ++copy_first) {
    ROW("%s first", copy_first ? "a copy" : "a kernel");
    t_scope scope = t_scope_begin();
    t_context_new();
    t_queue queue = t_queue_new();
    for (variable which = 0; which < IMAGE_SCOPE && copy_first; ++which)
      if (which != HOST_WRITES)
        EXPECT_EACH(plain(fetch(queue, which), CALL(words_of, which)), uint32_t, 0);
    for (variable which = 0; which <= IMAGE_SCOPE; ++which)
      EXPECT_EACH(plain(visit(queue, which, FIRST_KERNEL, 7), CALL(words_of, which)), uint32_t, 0);
    t_scope_end(scope);
    EXPECT_EQ(*fetch(outer, SCALAR), 5);
  }
}

CASE(one_for_each_device, RULE(sycl_device_global),
     "Each device of a context has its own variables") {
  t_context first = t_context_derived(t_context_current(), T_CONTEXT_OF_PARTS);
  t_queue queue = t_queue_new();
  store(queue, SCALAR, &(uint32_t){5});
  t_context_derived(first, T_SAME_CONTEXT_LAST_DEVICE);
  t_queue other = t_queue_new();
  IN_ROW ("copies")
    EXPECT_EQ(*fetch(other, SCALAR), 0);
  IN_ROW ("kernels") {
    EXPECT_EQ(*visit(other, SCALAR, FIRST_KERNEL, 7), 0);
    t_context_use(first);
    EXPECT_EQ(*visit(queue, SCALAR, FIRST_KERNEL, 1), 5);
    EXPECT_EQ(*fetch(other, SCALAR), 7);
  }
  IN_ROW ("a bundle for both devices") {
    store(queue, SCALAR, &(uint32_t){20});
    store(other, SCALAR, &(uint32_t){30});
    EXPECT_EQ(*visit(other, SCALAR, OTHER_KERNEL_IN_BUNDLE, 1), 30);
    EXPECT_EQ(*visit(queue, SCALAR, OTHER_KERNEL_IN_BUNDLE, 1), 20);
    EXPECT_EQ(*fetch(other, SCALAR), 31);
  }
}

CASE(aligned, RULE(sycl_device_global), "A variable lies at an address that suits its type") {
  EXPECT_EQ(visit(t_queue_new(), ALIGNED_STRUCT, FIRST_KERNEL, 0)[MOST_WORDS], 0);
}

CASE(image_scope, RULE(sycl_device_global_copy),
     "Copies and the kernel see the same variable with device_image_scope, whichever comes first") {
  IN_ROW ("a copy first") {
    t_scope scope = t_scope_begin();
    t_context_new();
    t_queue queue = t_queue_new();
    store(queue, IMAGE_SCOPE, (uint32_t[16]){7});
    EXPECT_EQ(*visit(queue, IMAGE_SCOPE, FIRST_KERNEL, 1), 7);
    EXPECT_EQ(*fetch(queue, IMAGE_SCOPE), 8);
    t_scope_end(scope);
  }
  IN_ROW ("the kernel first")
    expect_each_copy(IMAGE_SCOPE);
}

CASE(refused_copies, RULE(sycl_device_global_copy),
     "A copy past a variable's end, or of an image's variable that no kernel uses, is refused") {
  t_queue queue = t_queue_new();
  uint32_t *words = T_SCRATCH(uint32_t, MOST_WORDS);
  const size_t spans[][2] = {{0, 17}, {1, 16}, {16, 1}};
  for (int inward = 0; inward < 2; ++inward) {
    for (copy_form form = 0; form < WHOLE_MEMCPY; ++form) {
      ROW("%s %s", forms[form], inward ? "to it" : "from it");
      for (size_t s = 0; s < T_COUNT(spans); ++s) {
        transfer copy = {
            s % 2 ? IMAGE_SCOPE : ARRAY, inward, form, words, spans[s][0], spans[s][1]};
        t_row("%zu words from word %zu", copy.count, copy.first);
        EXPECT_ERROR(T_ERR_INVALID, CALL(copy_global, queue, copy, NOW));
      }
      t_row("no kernel uses it");
      transfer copy = {UNUSED_IMAGE_SCOPE, inward, form, words, 0, 1};
      EXPECT_ERROR(T_ERR_KERNEL_NOT_SUPPORTED, CALL(copy_global, queue, copy, NOW));
    }
  }
}

CASE(external_linkage, RULE(sycl_device_global_copy),
     "Copies reach a kernel's variables with device_image_scope whose linkage is external") {
  t_mem read = t_array(T_DEVICE, uint32_t, 1), written = t_array(T_DEVICE, uint32_t, 1);
  CALL(pass_through_externals, t_queue_new(), 7, t_pointer(read), t_pointer(written));
  EXPECT_EACH(read, uint32_t, 7);
  EXPECT_EACH(written, uint32_t, 8);
}
