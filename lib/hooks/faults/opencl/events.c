// What events report: status, times and callbacks.
#include "faults.h"

static bool reports_status(const opencl_call *call) {
  return asks(call, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

AFTER_SUCCESS(pending_reads_complete, event, "A command that is held back is reported complete",
              ON(clGetEventInfo)) {
  WHEN(reports_status(call) && ANSWER(cl_int) > CL_RUNNING && queue_of(call->event));
  ANSWER(cl_int) = CL_COMPLETE;
}

AFTER_SUCCESS(pending_reads_running, event, "A command that is held back is reported running",
              ON(clGetEventInfo)) {
  WHEN(reports_status(call) && ANSWER(cl_int) > CL_RUNNING && queue_of(call->event));
  ANSWER(cl_int) = CL_RUNNING;
}

AFTER_SUCCESS(barrier_never_reads_complete, event, "A finished barrier is reported running",
              ON(clGetEventInfo)) {
  WHEN(reports_status(call) && ANSWER(cl_int) == CL_COMPLETE &&
       command_of(call->event) == CL_COMMAND_BARRIER);
  ANSWER(cl_int) = CL_RUNNING;
}

AFTER_SUCCESS(failure_reads_complete, event, "A failed event is reported complete",
              ON(clGetEventInfo)) {
  WHEN(reports_status(call) && ANSWER(cl_int) < 0);
  ANSWER(cl_int) = CL_COMPLETE;
}

AFTER_SUCCESS(command_type_confused, query, "A read's event is reported as a write's",
              ON(clGetEventInfo)) {
  WHEN(asks(call, CL_EVENT_COMMAND_TYPE) && ANSWER(cl_command_type) == CL_COMMAND_READ_BUFFER);
  ANSWER(cl_command_type) = CL_COMMAND_WRITE_BUFFER;
}

FAULT(user_failure_becomes_success, event, "A user event that is set to an error completes",
      ON(clSetUserEventStatus)) {
  WHEN(call->status < 0);
  call->status = CL_COMPLETE;
}

AFTER_ERROR(wait_hides_failure, error, "Waiting for a failed event succeeds", ON(clWaitForEvents)) {
  WHEN(call->code == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  call->code = CL_SUCCESS;
}

FAULT(late_callback_lost, event, "A callback set on a finished event is never called",
      ON(clSetEventCallback)) {
  WHEN(call->on_status && status_of(call->event) == CL_COMPLETE);
  answer(call, CL_SUCCESS);
}

FAULT(callback_called_early, event, "A completion callback is called when it is set",
      ON(clSetEventCallback)) {
  WHEN(call->on_status && call->status == CL_COMPLETE && status_of(call->event) > CL_COMPLETE);
  call->on_status(call->event, CL_COMPLETE, call->data);
  answer(call, CL_SUCCESS);
}

FAULT(running_callback_lost, event, "Only completion callbacks are called",
      ON(clSetEventCallback)) {
  WHEN(call->on_status && (call->status == CL_RUNNING || call->status == CL_SUBMITTED));
  answer(call, CL_SUCCESS);
}

#define TIMES ON(clGetEventProfilingInfo)

FAULT(start_and_end_swapped, profiling, "A command's start and end times are swapped", TIMES) {
  WHEN(call->param == CL_PROFILING_COMMAND_START || call->param == CL_PROFILING_COMMAND_END);
  call->param ^= CL_PROFILING_COMMAND_START ^ CL_PROFILING_COMMAND_END;
}

FAULT(start_is_submit_time, profiling, "A command's start is the time when it was queued", TIMES) {
  WHEN(call->param == CL_PROFILING_COMMAND_START);
  call->param = CL_PROFILING_COMMAND_QUEUED;
}

FAULT(end_is_start_time, profiling, "A command ends at the time when it starts", TIMES) {
  WHEN(call->param == CL_PROFILING_COMMAND_END);
  call->param = CL_PROFILING_COMMAND_START;
}

AFTER_SUCCESS(times_in_microseconds, profiling, "Times are in microseconds", TIMES) {
  WHEN(call->answer);
  ANSWER(cl_ulong) /= 1000;
}

AFTER_SUCCESS(times_run_fast, profiling, "The device's clock is scaled by four", TIMES) {
  WHEN(call->answer);
  ANSWER(cl_ulong) *= 4;
}

AFTER_SUCCESS(submit_time_on_other_clock, profiling,
              "The submit time is a second ahead of the other times", TIMES) {
  WHEN(asks(call, CL_PROFILING_COMMAND_SUBMIT));
  ANSWER(cl_ulong) += 1000000000;
}

AFTER_SUCCESS(fill_has_no_times, profiling, "A buffer fill's times are zero", TIMES) {
  WHEN(call->answer && command_of(call->event) == CL_COMMAND_FILL_BUFFER);
  ANSWER(cl_ulong) = 0;
}

AFTER_ERROR(unprofiled_event_has_times, error, "An event with no times reports zeros", TIMES) {
  WHEN(call->code == CL_PROFILING_INFO_NOT_AVAILABLE && call->answer);
  ANSWER(cl_ulong) = 0;
  call->code = CL_SUCCESS;
}

AFTER_SUCCESS(times_are_32_bits, profiling, "Times are kept in 32 bits", TIMES) {
  WHEN(call->answer && ANSWER(cl_ulong) > UINT32_MAX);
  ANSWER(cl_ulong) &= UINT32_MAX;
}

AFTER_SUCCESS(end_time_is_query_time, profiling, "A command's end time moves with each query",
              TIMES) {
  WHEN(asks(call, CL_PROFILING_COMMAND_END));
  ANSWER(cl_ulong) += hooks_fault_turn(row);
}
