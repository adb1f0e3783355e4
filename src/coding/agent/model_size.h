#pragma once

#include <cstddef>
#include <string_view>

namespace pipit::coding {

/// The whole billions of parameters that a model's name states, as in "Qwen3-Coder-30B-A3B" or "llama3.1:8b". Zero if
/// none.
size_t billions_named(std::string_view name);

}  // namespace pipit::coding
