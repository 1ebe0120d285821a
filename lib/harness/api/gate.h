// Gates, as the rest of the harness needs them.
#ifndef SYCLIT_HARNESS_API_GATE_H
#define SYCLIT_HARNESS_API_GATE_H

#include "harness/public.h"

t_gate_kind gate_usual_kind(void); // What t_gate_closed makes.
void gate_open_all(void);
void gate_start_watchdog(void);

#endif
