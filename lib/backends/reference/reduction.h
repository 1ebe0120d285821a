// Reductions for a driver: the host's half of lib/device/reduction.h.
#ifndef SYCLIT_REFERENCE_REDUCTION_H
#define SYCLIT_REFERENCE_REDUCTION_H

#include "reference.h"

bool reference_is_reduction(const t_command *launch);
// As reference_launch, for a launch with reduction arguments.
t_error reference_reduce(struct reference_queue *queue, const t_command *launch, t_handles after,
                         void **event);

#endif
