// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// clEnqueueMigrateMemObjects moves stores, and discards contents only when it is told to.
#include "opencl_memory.h"

static void migrate(t_queue queue, const t_mem *buffers, cl_uint count,
                    cl_mem_migration_flags flags) {
  cl_mem *natives = T_SCRATCH(cl_mem, count);
  for (cl_uint i = 0; i < count; ++i)
    natives[i] = t_native_buffer(buffers[i]);
  CL_OK(CL->clEnqueueMigrateMemObjects(t_native_queue(queue), count, natives, flags, UNORDERED));
  t_finish(queue);
}

CASE(there_and_back, RULE(opencl_migration),
     "Several buffers keep their contents on the way to the host and back") {
  t_queue queue = t_queue_new();
  t_mem buffers[] = {t_model_new(T_BUFFER, 100), t_model_new(T_BUFFER, 70001),
                     t_model_window(buffer_with(CL_MEM_ALLOC_HOST_PTR, 5000, NULL))};
  for (size_t trip = 0; trip < 4; ++trip) {
    migrate(queue, buffers, T_COUNT(buffers), trip % 2 ? 0 : CL_MIGRATE_MEM_OBJECT_HOST);
    for (size_t i = 0; i < T_COUNT(buffers); ++i)
      EXPECT_COMMAND(queue, MEMSET(t_slice(buffers[i], 10 * trip, 9)));
  }
}

CASE(contents_undefined, RULE(opencl_migration),
     "A buffer whose contents were discarded takes new ones") {
  t_queue queue = t_queue_new();
  t_mem buffer = t_model_new(T_BUFFER, 5000);
  for (cl_mem_migration_flags host = 0; host <= CL_MIGRATE_MEM_OBJECT_HOST; ++host) {
    migrate(queue, &buffer, 1, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED | host);
    EXPECT_COMMAND(queue, FILL(buffer, 8));
  }
}

CASE(sub_buffer, RULE(opencl_migration),
     "Moving a sub-buffer keeps both its contents and the rest of its parent") {
  size_t unit = t_device()->buffer_alignment;
  t_queue queue = t_queue_new();
  t_mem part = t_model_sub_buffer(t_slice(t_model_new(T_BUFFER, 4 * unit), unit, unit));
  migrate(queue, &part, 1, CL_MIGRATE_MEM_OBJECT_HOST);
  EXPECT_COMMAND(queue, MEMSET(t_slice(part, 1, 9)));
  migrate(queue, &part, 1, 0);
  EXPECT_MODEL(part);
}

CASE(list_may_be_reused, RULE(opencl_migration_list_copied),
     "A migration that is held does not read its list of buffers again") {
  t_queue queue = t_queue_new();
  t_mem buffer = t_model_new(T_BUFFER, 100);
  cl_mem *list = T_SCRATCH(cl_mem, 1);
  *list = t_native_buffer(buffer);
  t_gate gate = t_gate_closed();
  cl_event closed = t_native_event(gate.event);
  CL_OK(CL->clEnqueueMigrateMemObjects(t_native_queue(queue), 1, list, 0, 1, &closed, NULL));
  *list = NULL;
  t_gate_open(gate);
  t_finish(queue);
  EXPECT_MODEL(buffer);
}

CASE(invalid, RULE(opencl_migration), "An empty list, or a flag that is not defined, is refused") {
  cl_mem buffer = t_native_buffer(t_model_new(T_BUFFER, 64));
  cl_command_queue queue = in_order_queue();
  EXPECT_CL(CL_INVALID_VALUE, CL->clEnqueueMigrateMemObjects(queue, 0, &buffer, 0, UNORDERED));
  EXPECT_CL(CL_INVALID_VALUE, CL->clEnqueueMigrateMemObjects(queue, 1, NULL, 0, UNORDERED));
  EXPECT_CL(CL_INVALID_VALUE,
            CL->clEnqueueMigrateMemObjects(queue, 1, &buffer, 1 << 20, UNORDERED));
}
