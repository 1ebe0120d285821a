// device_global variables of each kind, each of which is some words.
#include <syclit/companion.h>

typedef enum variable {
  ARRAY,
  SCALAR,
  MATRIX,
  ALIGNED_STRUCT,
  STATIC_MEMBER,
  SAME_NAME, // As ARRAY, in another namespace.
  HOST_READS,
  HOST_WRITES,
  IMAGE_SCOPE,
  UNUSED, // By any kernel; and so is the next.
  UNUSED_IMAGE_SCOPE,
} variable;
enum { MOST_WORDS = 64 };

typedef enum copy_form {
  MEMCPY_BY_HANDLER,
  MEMCPY_BY_SHORTCUT,
  COPY_BY_HANDLER,
  COPY_BY_SHORTCUT,
  WHOLE_MEMCPY, // By the default arguments, and so with no wait list.
  WHOLE_COPY,
  COPY_FORM_COUNT
} copy_form;

typedef struct transfer {
  variable variable;
  bool inward;
  copy_form form;
  uint32_t *words; // What it copies from or to.
  size_t first, count;
} transfer;

typedef enum visitor {
  FIRST_KERNEL,
  // These name only the variables up to MATRIX. Their amount is a specialization constant.
  OTHER_KERNEL,
  OTHER_KERNEL_IN_BUNDLE,
} visitor;

size_t words_of(variable which);
// Null where the variable's type or properties leave out that copy.
t_event copy_global(t_queue queue, transfer copy, t_after after);
// A kernel stores the variable's words in `to`, and then adds `amount` to each of the variable's.
// It stores one more word: the distance of the variable from an address that suits its type.
t_event visit_global(t_queue queue, variable which, visitor by, uint32_t *to, uint32_t amount,
                     t_after after);

// Copies `value` to one variable, which a kernel stores in `*read`. The kernel stores `value + 1`
// in another, which is then copied to `*written`.
void pass_through_externals(t_queue queue, uint32_t value, uint32_t *read, uint32_t *written);
