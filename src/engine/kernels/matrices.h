#pragma once

// What every way of multiplying weights by activations has in common.

#include <algorithm>
#include <cmath>
#include <memory>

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

/// Multiplies these rows, which are in order. The kernels need neighbours, so scattered rows are copied together first.
template <class Product>
void multiply_listed(const Product& product, std::span<const int32_t> rows, auto multiply) {
  const auto count = static_cast<int>(rows.size());
  if (rows.back() - rows.front() + 1 == count) return multiply(product, rows.front(), rows.back() + 1);
  const auto weights = std::make_unique_for_overwrite<char[]>(count * product.row_bytes);
  for (int i = 0; i < count; ++i) {
    std::copy_n(product.template row<char>(rows[i]), product.row_bytes, &weights[i * product.row_bytes]);
  }
  const auto output = std::make_unique_for_overwrite<float[]>(static_cast<size_t>(count) * product.tokens);
  Product gathered = product;
  gathered.weights = weights.get();
  gathered.rows = count;
  gathered.output = output.get();
  multiply(gathered, 0, count);
  for (int token = 0; token < product.tokens; ++token) {
    for (int i = 0; i < count; ++i) product.output_of(token)[rows[i]] = gathered.output_of(token)[i];
  }
}

/// Calls `multiply(matrices, first, last)` for runs of rows, which the threads share between them.
void share_rows(const ggml_compute_params& thread, const auto& matrices, auto multiply) {
  if (const std::span<const int32_t> wanted = matrices.wanted_rows; !wanted.empty()) {
    if (thread.ith == 0) std::fill(matrices.output, matrices.output_of(matrices.tokens), -INFINITY);
    // So many rows stay in a core's cache once they are copied.
    constexpr size_t kTaskRows = 256;
    return share_tasks(thread, divide_up(static_cast<int>(wanted.size()), kTaskRows), [&](int task) {
      const std::span<const int32_t> rest = wanted.subspan(task * kTaskRows);
      multiply_listed(matrices, rest.first(std::min(rest.size(), kTaskRows)), multiply);
    });
  }
  // Memory is fastest in long runs, so tasks are small only where there is arithmetic enough to even out.
  const int thread_tasks = std::clamp(matrices.tokens / 4, 1, 8);
  const int tasks = thread.nth == 1 ? 1 : thread.nth * thread_tasks;
  const int task_rows = round_up(divide_up(matrices.rows, tasks), 16);
  share_tasks(thread, divide_up(matrices.rows, task_rows),
              [&](int task) { multiply(matrices, task * task_rows, std::min((task + 1) * task_rows, matrices.rows)); });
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
