#include <syclit/companion.h>

// A kernel of two dimensions. A size of {0, 0} is left to the runtime, or to the group.
typedef struct hierarchy {
  size_t groups[2], physical[2], logical[2];
} hierarchy;

enum { MOST_GROUPS = 6, MOST_ITEMS = 64 };

// What one group saw. Its items are in the order of their logical ids.
typedef struct group_record {
  int runs; // Of the code at group scope.
  int sum;  // Of the items' tokens, taken at group scope between the two loops.
  size_t physical[2];
  struct {
    int visits;
    int neighbour; // The token that the next item wrote in the first loop.
    int kept;      // Whether private_memory still held the physical item's id in a second loop.
    size_t global[2], physical[2], logical_range[2];
  } items[MOST_ITEMS];
} group_record;

// An item's token is 100 times its group's linear id, plus its own, plus 1.
void run_hierarchy(t_queue queue, hierarchy shape, group_record records[MOST_GROUPS]);
