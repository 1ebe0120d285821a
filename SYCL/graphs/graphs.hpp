// What the companions of this folder share.
#include "../dpcpp_release.hpp"

using Graph = experimental::command_graph<experimental::graph_state::modifiable>;
using Executable = experimental::command_graph<experimental::graph_state::executable>;
using Node = experimental::node;
#if DPCPP_2025_1
using Choice = experimental::dynamic_command_group;
#endif
namespace node_property = experimental::property::node;

// Stores `value`, or subtracts it if it is negative.
struct Store {
  int *word, value;
  void operator()() const { *word = value < 0 ? *word - value : value; }
};
