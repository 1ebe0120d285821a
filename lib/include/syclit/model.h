// A copy on the host of what memory should hold. docs/guide/testing-memory.md is the guide.
#ifndef SYCLIT_MODEL_H
#define SYCLIT_MODEL_H

#include <syclit/kinds.h>

T_BEGIN_C

// Each lasts until its scope ends, and covers the slices of what it returns.
// New memory, full of a pattern of its own.
t_mem t_model_new(t_memory_kind kind, size_t bytes);
// Writes such a pattern to a span. Several spans of one large allocation may be modelled.
t_mem t_model_window(t_mem span);
// Memory that should already hold these bytes.
t_mem t_model_holding(t_mem span, const void *bytes);
// A sub-buffer over a modelled span, which shares its model.
t_mem t_model_sub_buffer(t_mem span);

// What the span should hold. A test that changes the memory by other means changes this too.
uint8_t *t_model_bytes(t_mem span);
// Stores a new pattern at `address`, where the host sees the span, and in the model.
void t_model_store(t_mem span, void *address);

// Commands that the model can follow.
#define COPY(target, source) ((t_command){.kind = T_CMD_COPY, .to = (target), .from = (source)})
#define COPY_RECT(target, source, box)                                                             \
  ((t_command){.kind = T_CMD_COPY_RECT, .to = (target), .from = (source), .rect = (box)})
#define FILL(target, size) t_model_fill(T_CMD_FILL, target, size) // With a new pattern.
#define MEMSET(target) t_model_fill(T_CMD_MEMSET, target, 1)
#define HINT(which, target) ((t_command){.kind = (which), .to = (target)}) // Prefetch or advice.
// A launch of core.affine on the first AFFINE_BYTES.
#define AFFINE(target, source) t_model_affine(target, source)
#define AFFINE_BYTES ((size_t)256)
t_command t_model_fill(t_command_kind kind, t_mem to, size_t pattern_size);
t_command t_model_affine(t_mem to, t_mem from);

// Changes the model as the command should change the memory.
void t_model_apply(t_command command);
// t_submit and t_model_apply. Submit in the order in which the commands must take effect.
t_event t_model_submit(t_queue queue, t_command command, t_after after);

// Reads every modelled byte of the allocation that holds `mem`, so strays show too. Each read
// starts where the model does: an offset that is wrong in both directions cannot hide.
bool t_check_model(const char *text, t_mem mem);
#define EXPECT_MODEL(mem) (T_HERE, t_check_model(#mem, mem))

// These name the row, wait, and check each allocation that took part. They pass over what the
// subject has no operation for, and the first two then give false.
bool t_check_command(t_queue queue, t_command command);
#define EXPECT_COMMAND(queue, command) (T_HERE, t_check_command(queue, command))
// Maps, compares and stores as far as `access` allows, and unmaps.
bool t_check_mapping(t_queue queue, t_mem span, t_access access);
#define EXPECT_MAPPING(queue, span, access) (T_HERE, t_check_mapping(queue, span, access))
// Copies, fills and maps, into and out of the first TRANSFER_BYTES of the span.
void t_check_spans(t_queue queue, t_mem span);
#define EXPECT_SPANS(queue, span) (T_HERE, t_check_spans(queue, span))
// Strided copies between those bytes and new memory of a kind.
void t_check_boxes(t_queue queue, t_mem span, t_memory_kind kind);
#define EXPECT_BOXES(queue, span, kind) (T_HERE, t_check_boxes(queue, span, kind))
// Both: every command but a launch.
void t_check_transfers(t_queue queue, t_mem span);
#define EXPECT_TRANSFERS(queue, span) (T_HERE, t_check_transfers(queue, span))
#define TRANSFER_BYTES ((size_t)1024)
// A kernel reads the start of the span, and another writes it.
void t_check_kernels(t_queue queue, t_mem span);
#define EXPECT_KERNELS(queue, span) (T_HERE, t_check_kernels(queue, span))

T_END_C

#endif
