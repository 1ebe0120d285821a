#ifndef SYCLIT_HOOKS_LEVEL_ZERO_TRACER_H
#define SYCLIT_HOOKS_LEVEL_ZERO_TRACER_H

// Registers our callbacks with the tracing layer of a loader that has been initialised.
void hooks_level_zero_trace(void);

#endif
