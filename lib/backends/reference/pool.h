// Device scratch memory for reductions, kept for reuse. Any thread may make any call.
#ifndef SYCLIT_REFERENCE_POOL_H
#define SYCLIT_REFERENCE_POOL_H

#include "public.h"

#define POOL_IDLE_BYTES ((size_t)32 << 20)
#define POOL_GRAIN ((size_t)256) // Sizes are rounded up to a multiple of this.

struct pool;

// A pool in the driver's `context` that keeps up to `idle_bytes` unused; with 0 it reuses nothing.
struct pool *pool_new(const t_backend *driver, void *context, size_t idle_bytes);
// Waits for the blocks in flight, and frees all.
void pool_free(struct pool *pool);

// Lends the smallest idle block that fits, or a new one. Waits for no event.
t_error pool_take(struct pool *pool, size_t bytes, t_mem *memory);
// Takes a block back. It is in flight until `last_use` ends, an event that the pool now owns. NULL
// says that nothing uses the block.
void pool_give(struct pool *pool, t_mem memory, void *last_use);
// Frees every idle block.
void pool_trim(struct pool *pool);

// A free may wait for the whole device, so from the first call to the second no pool in the process
// frees an idle block. Call them before a gate is made and after it has opened.
void pool_gate_closing(void);
void pool_gate_opened(void);

#endif
