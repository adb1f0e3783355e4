#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pipit::importing {

/// Room for about 9,000 tensors in one file.
inline constexpr uint64_t kMaxHeaderBytes = 1 << 20;

struct StoredTensor {
  std::string name;
  std::string type;
  /// Outermost first, as PyTorch counts.
  std::vector<int64_t> shape;
  /// From the start of the file.
  uint64_t offset = 0;
  uint64_t bytes = 0;
};

/// The tensors of a safetensors file, in the order stored. They lie end to end, and the last one ends the file.
std::vector<StoredTensor> read_safetensors(const std::string& name, std::string_view start, uint64_t file_size);

}  // namespace pipit::importing
