#include <syclit/companion.h>

enum { SORTING_ITEMS = 12 };
// A radix sorter takes the keys as floats, a half of each. The last two sort SORTING_ITEMS keys.
typedef enum sorter { JOINT_DESCENDING, JOINT_RADIX, OVER_GROUP, KEYS_AND_VALUES } sorter;

// One group sorts the keys, which are in shared USM like the values. values[count] grows by the
// bytes that the sort changed past the scratch memory that it asked for.
void sort_keys(t_queue queue, sorter how, int *keys, int *values, size_t count);
