// What a case owns.
#ifndef SYCLIT_HARNESS_API_OBJECTS_H
#define SYCLIT_HARNESS_API_OBJECTS_H

#include "harness/public.h"

#include <stdatomic.h>

// Each kind of object starts with this.
struct t_object {
  const struct object_class *class;
  void *handle;
  t_scope serial;
  atomic_bool released;
  struct t_object *older;
};

// A scope ends in these steps, each over its objects from the newest on.
typedef enum scope_step {
  OPEN_GATES,
  JOIN_THREADS,
  DRAIN_QUEUES,
  CHECK_GUARDS,
  STEP_COUNT
} scope_step;

struct object_class {
  scope_step step;
  void (*settle)(struct t_object *object); // At that step, if not NULL.
  void (*release)(struct t_object *object);
};

// Makes a zeroed object of `size` bytes. It is the case's once object_keep has been called.
void *object_new(size_t size, const struct object_class *class, void *handle);
void *object_keep(void *object);
// False for an object that a failed TRY did not make. Any other null or released one is an error.
bool usable(const void *object, const char *what);
// The backend's handle for a usable object, else NULL.
void *handle_of(const void *object, const char *what);
// Visits the unreleased objects of a class, from the newest on. `visit` may not skip the case.
void object_each(const struct object_class *class, void (*visit)(struct t_object *object));

#endif
