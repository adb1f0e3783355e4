#pragma once

#include <cstddef>

namespace pipit::kernels {

/// Puts our kernels ahead of ggml's own, for every model from now on. Call it while no graph is being computed.
void install();

/// About what a pass of a model over this many tokens costs, in passes over one.
float pass_cost(size_t tokens);

}  // namespace pipit::kernels
