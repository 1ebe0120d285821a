#include <syclit/companion.h>

// Each kernel is one group of ROWS by COLUMNS items. Every pointer is to shared USM.
enum { ROWS = 3, COLUMNS = 8, ITEMS = ROWS * COLUMNS, LONGEST = 100, INIT = 1000 };

typedef struct joint_work {
  int count;
  bool by_sub_group; // Only the first sub-group works.
  bool in_place;     // Each scan's output starts as its input.
  int input[LONGEST];
  int exclusive[LONGEST + 1], inclusive[LONGEST + 1], lowest_so_far[LONGEST + 1];
  long long wide_sums[LONGEST + 1]; // Inclusive, from INIT, of another type than the input.
  struct {
    int sum, highest, any_negative, all_negative, none_negative, scanned;
  } items[ITEMS]; // What each item was given. The sum starts from INIT, and the highest from 0.
} joint_work;
void run_joint(t_queue queue, joint_work *work);

typedef struct parcel {
  int8_t tag;
  int64_t wide;
  int16_t last;
} parcel;

// Item i brings 7 * i + 1 in each type and element.
typedef struct exchange {
  int sub_group, place, size; // Of its sub-group.
  int64_t left;               // By 2.
  parcel right;               // By 1.
  int permuted[3];            // With mask 5.
  int8_t selected;            // From the item whose place mirrors its own.
  parcel broadcast;           // From the group's item (1, 2).
  int scanned;                // Exclusive, from INIT, over the group.
  float highest_before;       // Exclusive, over the group.
  int sums[2];                // Of a vec, over the group.
} exchange;
void run_exchanges(t_queue queue, exchange *items);
