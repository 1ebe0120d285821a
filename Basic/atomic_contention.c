// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Enough groups add to one cell that several compute units do so at once.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
// Each item takes a ticket from the counter, and marks that ticket as taken.
#define TICKETS(type)                                                                              \
  ND_KERNEL(1, tickets_##type, GLOBAL type *counter, GLOBAL uint8_t *taken, type first) {          \
    uint64_t ticket = (uint64_t)(fetch_add(counter, (type)1) - first);                             \
    if (ticket < global_size(0))                                                                   \
      taken[ticket] = 1;                                                                           \
  }
TICKETS(uint32_t)
TICKETS(float)
#if HAS_ATOMIC64
TICKETS(uint64_t)
#if HAS_FP64
TICKETS(double)
#endif
#endif
#else
// A floating add may be a loop that retries, so fewer items contend for one.
enum { MANY = 1 << 18, FEWER = 1 << 13 };

static void take_tickets(const char *kernel, t_mem counter, t_arg first, size_t items) {
  t_write(counter, &first.small);
  t_mem taken = t_upload(t_scratch(items), items);
  t_wait(t_launch(t_queue_new(), kernel, ND_RANGE(RANGE(items), RANGE(64)),
                  ARGS(counter, taken, first), NOW));
  EXPECT_EACH(taken, uint8_t, 1);
}

#define EXPECT_TICKETS(kind, type, first, items)                                                   \
  do {                                                                                             \
    t_mem counter = t_guarded(kind, sizeof(type));                                                 \
    take_tickets("tickets_" #type, counter, ARG((type)(first)), items);                            \
    EXPECT_EACH(counter, type, (type)(first) + (items));                                           \
  } while (0)

CASE(counter_32, RULE(atomics), "A contended counter gives out each value once, as it wraps") {
  EXPECT_TICKETS(t_device_kind(), uint32_t, UINT32_MAX - MANY / 2, MANY);
}

CASE(counter_in_buffer, RULE(atomics), "A counter in a buffer gives out each value once") {
  EXPECT_TICKETS(T_BUFFER, uint32_t, 7, MANY);
}

CASE(counter_64, RULE(atomics64), "A contended 64-bit counter carries into its upper half",
     NEEDS(T_ATOMIC64)) {
  EXPECT_TICKETS(t_device_kind(), uint64_t, (3ULL << 32) - MANY / 2, MANY);
}

CASE(float_sum, RULE(atomics), "No contended add to a float is lost") {
  EXPECT_TICKETS(t_device_kind(), float, -100.5, FEWER);
}

CASE(double_sum, RULE(atomics64), "No contended add to a double is lost or rounded to a float",
     NEEDS(T_ATOMIC64, T_FP64)) {
  EXPECT_TICKETS(t_device_kind(), double, 0x1p40, FEWER);
}
#endif
