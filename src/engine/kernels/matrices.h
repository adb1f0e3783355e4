#pragma once

// What every way of multiplying weights by activations has in common.

#include <algorithm>
#include <cmath>

#include "engine/kernels/kernel.h"
#include "engine/kernels/wanted_rows.h"

namespace pipit::kernels {

struct Matrices {
  ggml_type type;
  const char* weights;
  size_t row_bytes;
  int rows;
  int columns;
  int tokens;
  /// For each token, a value for each column.
  const float* input;
  /// For each token, a value for each row of weights.
  float* output;
  /// Empty unless only some rows matter.
  std::span<const int32_t> wanted_rows;

  template <class T>
  const T* row(int index) const {
    return reinterpret_cast<const T*>(weights + index * row_bytes);
  }
  const float* input_of(int token) const { return input + static_cast<size_t>(token) * columns; }
  float* output_of(int token) const { return output + static_cast<size_t>(token) * rows; }
};

inline Matrices matrices_of(const ggml_tensor& op) {
  const ggml_tensor& weights = *op.src[0];
  return {.type = weights.type,
          .weights = static_cast<const char*>(weights.data),
          .row_bytes = weights.nb[1],
          .rows = static_cast<int>(weights.ne[1]),
          .columns = static_cast<int>(weights.ne[0]),
          .tokens = static_cast<int>(ggml_nrows(&op)),
          .input = static_cast<const float*>(op.src[1]->data),
          .output = static_cast<float*>(op.data),
          .wanted_rows = WantedRows::of(&weights)};
}

/// Calls `multiply(first, last)` for runs of rows, which the threads share between them.
void share_rows(const ggml_compute_params& thread, const Matrices& matrices, auto multiply) {
  if (const std::span<const int32_t> wanted = matrices.wanted_rows; !wanted.empty()) {
    if (thread.ith == 0) std::fill(matrices.output, matrices.output_of(matrices.tokens), -INFINITY);
    return share_tasks(thread, static_cast<int>(wanted.size()), [&](int i) { multiply(wanted[i], wanted[i] + 1); });
  }
  // Memory is fastest in long runs, so tasks are small only where there is arithmetic enough to even out.
  const int thread_tasks = std::clamp(matrices.tokens / 4, 1, 8);
  const int tasks = thread.nth == 1 ? 1 : thread.nth * thread_tasks;
  const int task_rows = round_up(divide_up(matrices.rows, tasks), 16);
  share_tasks(thread, divide_up(matrices.rows, task_rows),
              [&](int task) { multiply(task * task_rows, std::min((task + 1) * task_rows, matrices.rows)); });
}

/// Calls `multiply(row, gap)` for each `Rows` rows, `gap` apart. They lie far apart because a core draws several times
/// as much from memory in several long streams as it does in one. A row that is left over comes with no gap.
template <int Rows>
void in_streams(int first, int last, auto multiply) {
  const int gap = (last - first) / Rows;
  for (int row = first; row < first + gap; ++row) multiply(row, gap);
  for (int row = first + Rows * gap; row < last; ++row) multiply(row, 0);
}

}  // namespace pipit::kernels
