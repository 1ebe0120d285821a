#include <syclit/companion.h>

typedef enum moment { SUBMITTED_AT, STARTED_AT, ENDED_AT } moment;
// One query, where t_event_times makes all three.
uint64_t time_of(t_event event, moment which);
