// RUN: %{build} --generate -o %t.out
// RUN: %{run} %t.out
//
// Kernels from lib/generator/shapes.c, each judged by a run of the same text on the host. A row's
// name is the outline of its kernel. To read one, or to shrink it:
//
//   syclit explore --kernels --outline 'ROW' --output kernel.c
#include <syclit/host_run.h>

#ifdef SYCLIT_DEVICE
// The build puts the kernels in front of this file.
#else
CASE(nests, RULE(barrier_in_control_flow),
     "A barrier inside branches and loops holds, whether a whole group or no item reaches it") {
  t_expect_as_on_host(t_generated_kernels, "nests");
}

CASE(sequences, RULE(barrier_in_control_flow),
     "Barriers hold in branches and loops that follow each other, in switches and in helpers") {
  t_expect_as_on_host(t_generated_kernels, "sequences");
}

CASE(exits, RULE(barrier_in_control_flow),
     "A return, break, continue or goto beside a barrier is taken by just the items that should") {
  t_expect_as_on_host(t_generated_kernels, "exits");
}

CASE(tails, RULE(barrier_in_control_flow),
     "After a barrier that may be skipped, each item takes its own path to the kernel's end") {
  t_expect_as_on_host(t_generated_kernels, "tails");
}

CASE(between, RULE(barrier_in_control_flow),
     "Between two barriers, each item takes its own path through branches and loops") {
  t_expect_as_on_host(t_generated_kernels, "between");
}

CASE(values, RULE(private_values_outlast_barrier),
     "Each item keeps its own arrays, structs, pointers and numbers across barriers") {
  t_expect_as_on_host(t_generated_kernels, "values");
}

CASE(alignment, RULE(private_alignment),
     "Each item's array has the alignment that it asks for, in a kernel with barriers too") {
  t_expect_as_on_host(t_generated_kernels, "alignment");
}

CASE(meetings, RULE(barrier_in_control_flow),
     "Exchanges through memory and group functions work in a loop, after items have parted") {
  t_expect_as_on_host(t_generated_kernels, "meetings");
}
#endif
