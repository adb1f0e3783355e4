#pragma once

namespace pipit::kernels {

/// Puts our kernels ahead of ggml's own. Call it after `llama_backend_init`, before loading a model.
void install();

}  // namespace pipit::kernels
