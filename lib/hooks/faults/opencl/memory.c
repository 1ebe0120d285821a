// Allocation, sub-buffers and mapping.
#include "faults.h"

#define HAS(flag) ((call->flags & (flag)) != 0)

FAULT(buffer_size_rounded_down, memory, "A buffer's size is rounded down to whole words",
      BUFFER_ALLOCATIONS) {
  WHEN(call->size > 4 && call->size % 4);
  call->size -= call->size % 4;
}

FAULT(initial_data_cut, memory, "Only the first page of a buffer's initial data is copied",
      BUFFER_ALLOCATIONS) {
  WHEN(HAS(CL_MEM_COPY_HOST_PTR) && call->host && call->size > 4 * KIB);
  void *cut = memcpy(calloc(1, call->size), call->host, 4 * KIB);
  call->host = cut;
  pass_on(call);
  free(cut);
}

FAULT(initial_data_aliased, memory, "A buffer keeps using the host memory that it should copy",
      BUFFER_ALLOCATIONS) {
  WHEN(HAS(CL_MEM_COPY_HOST_PTR) && !HAS(CL_MEM_ALLOC_HOST_PTR | CL_MEM_USE_HOST_PTR));
  call->flags ^= CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR;
}

FAULT(host_memory_copied, memory, "A buffer copies the host memory that it should use",
      BUFFER_ALLOCATIONS) {
  WHEN(HAS(CL_MEM_USE_HOST_PTR) && !HAS(CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR));
  call->flags ^= CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR;
}

FAULT(host_access_flags_ignored, memory, "A buffer's limits on host access are ignored",
      BUFFER_ALLOCATIONS) {
  const cl_mem_flags limits =
      CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY;
  WHEN(HAS(limits));
  call->flags &= ~limits;
}

FAULT(alignment_ignored, memory, "An allocation's alignment is ignored", POINTER_ALLOCATIONS,
      POINTER_FREES) {
  // Drivers align to 128 bytes at least, so the skew marks the pointers that this fault gave out.
  if ((uintptr_t)call->pointer % 128 == 16 && hooks_fault_chosen(row))
    call->pointer = (char *)call->pointer - 16;
  WHEN(call->alignment > 16 && call->size && call->size < MIB);
  call->size += 16;
  pass_on(call);
  if (call->made)
    call->made = (char *)call->made + 16;
}

FAULT(allocation_size_is_32_bits, memory, "An allocation's size is kept in 32 bits",
      BUFFER_ALLOCATIONS, POINTER_ALLOCATIONS) {
  WHEN(call->size > UINT32_MAX && (uint32_t)call->size);
  call->size = (uint32_t)call->size;
}

FAULT(odd_allocation_short, memory, "A small allocation's size is rounded down to a power of two",
      POINTER_ALLOCATIONS) {
  WHEN(call->size > 256 && call->size < 64 * KIB && (call->size & (call->size - 1)));
  while (call->size & (call->size - 1))
    call->size &= call->size - 1;
}

FAULT(sub_buffer_origin_in_pages, memory, "A sub-buffer's origin is rounded down to a page",
      ON(clCreateSubBuffer)) {
  const cl_buffer_region *given = call->value;
  WHEN(given && given->origin % (4 * KIB));
  static _Thread_local cl_buffer_region region;
  region = (cl_buffer_region){given->origin - given->origin % (4 * KIB), given->size};
  call->value = &region;
}

static void use_parent(hooks_fault_row *row, cl_mem *mem) {
  WHEN(*mem && origin_of(*mem));
  *mem = parent_of(*mem);
}

FAULT(fill_ignores_sub_buffer_origin, memory,
      "A fill of a sub-buffer starts from its parent's origin", ON(clEnqueueFillBuffer)) {
  use_parent(row, &call->to_mem);
}

FAULT(copy_ignores_sub_buffer_origin, memory,
      "A copy from a sub-buffer starts from its parent's origin", ON(clEnqueueCopyBuffer)) {
  use_parent(row, &call->from_mem);
}

FAULT(rect_ignores_sub_buffer_origin, memory,
      "A strided copy to a sub-buffer starts from its parent's origin", RECT_COPIES) {
  use_parent(row, &call->to_mem);
}

FAULT(map_offset_in_pages, map, "A map's offset is rounded down to a page",
      ON(clEnqueueMapBuffer)) {
  WHEN(call->offset % (4 * KIB));
  call->offset -= call->offset % (4 * KIB);
}

AFTER_SUCCESS(write_map_starts_blank, map, "A map for writing does not bring the buffer's contents",
              ON(clEnqueueMapBuffer)) {
  WHEN(call->flags == CL_MAP_WRITE && call->blocking && call->made);
  memset(call->made, 0, call->size);
}

FAULT(migration_discards, memory, "Migrating a buffer discards its contents",
      ON(clEnqueueMigrateMemObjects)) {
  WHEN(call->count && call->mems && !HAS(CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED));
  answer(call,
         driver->clEnqueueFillBuffer(call->queue, call->mems[0], "", 1, 0, size_of(call->mems[0]),
                                     call->waits, call->wait_list, call->event_out));
}
