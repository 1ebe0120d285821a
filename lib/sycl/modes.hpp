// The other ways to submit a command, one for each mode. Each tells the harness whether it took the
// command or left it to the plain way.
#ifndef SYCLIT_SYCL_MODES_HPP
#define SYCLIT_SYCL_MODES_HPP

#include "bridge.hpp"

#include <syclit/mode_backend.h>

namespace syclit {

struct Submission {
  sycl::queue &queue;
  unsigned flags; // The queue's, with its modes.
  const t_command &command;
  const Events &after;
};

// commands.cpp. Both keep to the modes in `flags`, other than the graph.
void add_command(sycl::handler &handler, const Submission &submission);
sycl::event submit_directly(const Submission &submission);

// modes.cpp
bool is_default_context(const sycl::context &context);
bool has_argument(const t_command &launch, t_arg_kind kind);
// Why a launch can be made only inside a command group, as a phrase for t_mode_declined, or null.
const char *need_for_group(const t_command &launch);
// "a strided copy" and so on.
std::string a_command(t_command_kind kind);

// shortcuts.cpp and graphs.cpp. These give nothing for a command that they cannot express.
std::optional<sycl::event> submit_by_shortcut(const Submission &submission);
std::optional<sycl::event> submit_as_graph(const Submission &submission);
void require_graphs(const sycl::device &device);
void release_finished_graphs();

// free_functions.cpp
sycl::event submit_by_free_functions(const Submission &submission);

// typed.cpp. These give false for a command that they leave alone.
bool add_typed(sycl::handler &handler, const t_command &command);
bool map_typed(const t_command &command);

} // namespace syclit

#endif
