#include <syclit/companion.h>

// The last two count in elements of this many bytes, and the others in bytes.
enum { ELEMENT = 12 };
typedef enum call_2d { MEMCPY_2D, MEMSET_2D, COPY_2D, FILL_2D } call_2d;

typedef struct rectangle {
  call_2d call;
  void *to;
  const void *from; // Or the pattern.
  size_t to_pitch, from_pitch, width, height;
  bool by_shortcut;
} rectangle;

t_event submit_2d(t_queue queue, rectangle what, t_after after);
