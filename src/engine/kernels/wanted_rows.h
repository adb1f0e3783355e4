#pragma once

#include <cstdint>
#include <span>

struct ggml_tensor;  // NOLINT(readability-identifier-naming): ggml's name.

namespace pipit::kernels {

/// While this lives, a product with `weights` need only compute `rows`, which ascend, and gives minus infinity for the
/// rest. An empty list means every row.
class WantedRows {
 public:
  WantedRows(const ggml_tensor* weights, std::span<const int32_t> rows) : weights_(weights), rows_(rows) {
    current = this;
  }
  WantedRows(const WantedRows&) = delete;
  ~WantedRows() { current = nullptr; }

  static std::span<const int32_t> of(const ggml_tensor* weights) {
    return current != nullptr && current->weights_ == weights ? current->rows_ : std::span<const int32_t>();
  }

 private:
  static inline const WantedRows* current = nullptr;
  const ggml_tensor* weights_;
  std::span<const int32_t> rows_;
};

}  // namespace pipit::kernels
