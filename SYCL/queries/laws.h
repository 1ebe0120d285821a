// What SYCL demands of each class with reference semantics, and of its exceptions.
#include <syclit/companion.h>

// `a` and `b` are different objects.
#define LAWS(X)                                                                                    \
  X(an_object_equals_itself)                                                                       \
  X(a_copy_equals_it)                                                                              \
  X(an_assigned_copy_equals_it)                                                                    \
  X(assigning_to_itself_changes_nothing)                                                           \
  X(a_moved_copy_equals_it)                                                                        \
  X(a_move_assigned_copy_equals_it)                                                                \
  X(another_differs)                                                                               \
  X(copies_have_its_hash)                                                                          \
  X(a_set_holds_it_once)                                                                           \
  X(a_weak_object_gives_it_back)

typedef struct verdicts {
#define LAW_FIELD(name) bool name;
  LAWS(LAW_FIELD)
} verdicts;

#define CLASSES(X)                                                                                 \
  X(platform)                                                                                      \
  X(device)                                                                                        \
  X(context)                                                                                       \
  X(queue)                                                                                         \
  X(event)                                                                                         \
  X(default_event)                                                                                 \
  X(buffer)                                                                                        \
  X(sub_buffer)                                                                                    \
  X(accessor)                                                                                      \
  X(placeholder_accessor)                                                                          \
  X(local_accessor)                                                                                \
  X(host_accessor)                                                                                 \
  X(stream)                                                                                        \
  X(kernel_id) X(kernel) X(kernel_bundle) X(device_image) X(unsampled_image) X(sampled_image)
#define CLASS_ENUMERATOR(name) CLASS_##name,
typedef enum sycl_class { CLASSES(CLASS_ENUMERATOR) } sycl_class;

verdicts try_laws(sycl_class of, t_queue queue);

enum { EXCEPTION_CONSTRUCTORS = 12, ERRC_COUNT = 15 };

// Constructor 6 * context + 3 * category + text: with or without a context; from an error_code or a
// value and a category; with a std::string, a C string or no text.
typedef struct exception_facts {
  bool has_code, has_category, has_text, has_context, gives_context, refuses_context;
} exception_facts;
// Of a copy that is thrown and caught as a std::exception, when the first is gone.
exception_facts try_exception(int constructor, bool foreign_category);

typedef struct errc_facts {
  char name[32], category[32];
  int value;
  bool is_in_sycl_category, equals_its_errc;
} errc_facts;
errc_facts try_errc(size_t index);
