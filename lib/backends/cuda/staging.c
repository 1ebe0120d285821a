// The one place where a command does not reach CUDA as written.
//
// CUDA copies pageable memory, and copies from host to host, during the call and not in the
// stream's order. Behind a gate that would block, or read too early. So while a gate is closed such
// a copy goes through a pinned block, and a host function in the stream does the pageable half.
#include "driver.h"

#include <stdlib.h>
#include <string.h>
#include <syclit/notes.h>

typedef struct cuda_stage {
  struct cuda_stage *next;
  void *block; // Kept for reuse, since a free would wait for the gate.
  size_t size;
  atomic_bool busy;
  char *to; // The host function's copy.
  const char *from;
  t_rect box;
} cuda_stage;

static atomic_size_t busy_count;

static bool on_host(t_mem mem) { return mem.kind == T_PLAIN || mem.kind == T_HOST; }

// A staged copy that is still to run holds later ones back as a gate does.
bool cuda_copy_must_be_staged(const t_command *command) {
  t_mem to = command->to, from = command->from;
  bool during_call = to.kind == T_PLAIN || from.kind == T_PLAIN || (on_host(to) && on_host(from));
  return during_call && to.size && cuda_pointer_of(to) && cuda_pointer_of(from) &&
         (cuda_any_gate_is_closed() || busy_count);
}

static t_error take_stage(cuda_context *context, size_t size, cuda_stage **taken) {
  pthread_mutex_lock(&context->lock);
  cuda_stage *stage = context->stages;
  while (stage && (stage->size < size || atomic_exchange(&stage->busy, true)))
    stage = stage->next;
  pthread_mutex_unlock(&context->lock);

  if (!stage) {
    void *block = NULL;
    if (size)
      CUDA_DO(cuMemHostAlloc, &block, size, 0);
    stage = t_backend_calloc(1, sizeof *stage);
    pthread_mutex_lock(&context->lock);
    *stage = (cuda_stage){.next = context->stages, .block = block, .size = size, .busy = true};
    context->stages = stage;
    pthread_mutex_unlock(&context->lock);
  }
  ++busy_count;
  *taken = stage;
  return T_OK;
}

static size_t row_offset(t_layout layout, size_t row, size_t slice) {
  return layout.x + (layout.y + row) * layout.row_pitch + (layout.z + slice) * layout.slice_pitch;
}

static void copy_on_host(void *data) {
  const cuda_stage *stage = data;
  for (size_t slice = 0; slice < stage->box.depth; ++slice)
    for (size_t row = 0; row < stage->box.height; ++row)
      memmove(stage->to + row_offset(stage->box.to, row, slice),
              stage->from + row_offset(stage->box.from, row, slice), stage->box.width);
}

static void give_back(void *data) {
  --busy_count;
  ((cuda_stage *)data)->busy = false;
}

static t_error send_halves(cuda_stage *stage, CUstream stream, const t_command *command) {
  t_mem block = {.kind = T_HOST, .base = stage->block, .size = command->to.size};
  t_layout packed = {.row_pitch = stage->box.width,
                     .slice_pitch = stage->box.width * stage->box.height};
  t_command on_device = *command;
  if (!on_host(command->from)) {
    on_device.to = block;
    on_device.rect.to = stage->box.from = packed;
    stage->from = stage->block;
    PROPAGATE(cuda_copy(stream, &on_device));
  } else if (!on_host(command->to)) {
    on_device.from = block;
    on_device.rect.from = stage->box.to = packed;
    stage->to = stage->block;
    CUDA_DO(cuLaunchHostFunc, stream, copy_on_host, stage);
    return cuda_copy(stream, &on_device);
  }
  return CUDA(cuLaunchHostFunc, stream, copy_on_host, stage);
}

t_error cuda_copy_staged(cuda_context *context, CUstream stream, const t_command *command) {
  t_note_emulated("a copy of host memory behind a gate, by a host function");
  t_note_reference();
  t_rect box = cuda_copy_box(command);
  bool needs_block = !on_host(command->to) || !on_host(command->from);
  cuda_stage *stage = NULL;
  PROPAGATE(take_stage(context, needs_block ? box.width * box.height * box.depth : 0, &stage));
  stage->to = cuda_pointer_of(command->to);
  stage->from = cuda_pointer_of(command->from);
  stage->box = box;
  t_error error = send_halves(stage, stream, command);
  CUDA_DO(cuLaunchHostFunc, stream, give_back, stage);
  return error;
}

t_error cuda_stages_free(cuda_context *context) {
  t_error error = T_OK;
  pthread_mutex_lock(&context->lock);
  for (cuda_stage **link = &context->stages; *link && !error;) {
    cuda_stage *stage = *link;
    if (stage->busy) {
      link = &stage->next;
      continue;
    }
    *link = stage->next;
    if (stage->block)
      error = CUDA(cuMemFreeHost, stage->block);
    free(stage);
  }
  pthread_mutex_unlock(&context->lock);
  return error;
}
