#pragma once

namespace pipit::kernels {

/// Puts our kernels ahead of ggml's own, for every model from now on. Call it while no graph is being computed.
void install();

}  // namespace pipit::kernels
