// What SYCL says alike of a device and of its context or platform.
#ifndef SYCLIT_SYCL_QUERIES_COMMON_CHECKS_H
#define SYCLIT_SYCL_QUERIES_COMMON_CHECKS_H

#include "each_device.h"

#define ATOMIC_DESCRIPTORS                                                                         \
  "atomic_memory_order_capabilities atomic_fence_order_capabilities "                              \
  "atomic_memory_scope_capabilities atomic_fence_scope_capabilities"

// A stronger order or a wider scope brings all the lesser ones, so few sets are possible.
static inline void check_atomics(object owner) {
  static const char *const orders[] = {"relaxed", "relaxed acquire release acq_rel",
                                       "relaxed acquire release acq_rel seq_cst"};
  static const char *const scopes[] = {"work_item sub_group work_group",
                                       "work_item sub_group work_group device",
                                       "work_item sub_group work_group device system"};
  FOR_EACH_WORD (descriptor, ATOMIC_DESCRIPTORS) {
    ROW("%s", descriptor);
    const char *const *sets = strstr(descriptor, "order") ? orders : scopes;
    const char *reply = TRY_REPLY("%s %s", owner, descriptor);
    size_t level = strstr(descriptor, "fence_order") != NULL;
    while (level < 2 && !holds_all(sets[level], reply))
      ++level;
    EXPECT_WORDS(reply, sets[level]);
  }
}

static inline void check_extension_names(object owner) {
  const char *names = REPLY("%s extensions", owner);
  IN_ROW ("has_extension") {
    FOR_EACH_WORD (name, names)
      EXPECT_REPLY("1", "%s has_extension %s", owner, name);
    EXPECT_REPLY("0", "%s has_extension cl_no_such_extension", owner);
  }
  IN_ROW ("has_extension of part of a name")
    FOR_EACH_WORD (part, "cl_khr cl_khr_fp khr_icd")
      EXPECT_REPLY("0", "%s has_extension %s", owner, part);
}

#endif
