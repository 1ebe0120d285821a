#include "../facts.h"

void note_usm_allocator(facts *found, t_queue queue, t_memory_kind kind);
void note_properties(facts *found, t_queue queue);

// What a buffer's allocator has been asked for.
typedef struct ledger {
  size_t allocations, live, mismatches; // A mismatch is a deallocation with another count.
  bool refuses;                         // It throws std::bad_alloc.
} ledger;
typedef enum origin { OF_RANGE, OF_POINTER, OF_CONST_POINTER, OF_ITERATORS } origin;
// Makes a buffer of `values` with that allocator. The host adds 1 to each element, a command copies
// the result to `copied` and fills the buffer with 7, and the buffer is destroyed.
void use_allocator(t_queue queue, ledger *log, origin from, int *values, int *copied, size_t count);

// A host task writes to a buffer with use_mutex, and gives whether another thread then found the
// mutex locked.
bool mutex_is_locked_in_use(t_queue queue, int *value);
