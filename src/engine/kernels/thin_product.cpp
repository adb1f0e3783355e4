// The second half of a low-rank adapter: F16 weights with rows too short for a dot product to pay.
#include "engine/kernels/formats.h"
#include "engine/kernels/matrices.h"

namespace pipit::kernels {
namespace {

constexpr int kMostColumns = 16;
constexpr int kLanes = 4;

bool accepts(const ggml_tensor& op) {
  const ggml_tensor& weights = *op.src[0];
  const ggml_tensor& input = *op.src[1];
  return weights.type == GGML_TYPE_F16 && weights.ne[0] <= kMostColumns && weights.ne[1] % kLanes == 0 &&
         ggml_is_matrix(&weights) && weights.nb[0] == sizeof(Half) && WantedRows::of(&weights).empty() &&
         input.type == GGML_TYPE_F32 && ggml_is_contiguous(&input) && op.type == GGML_TYPE_F32 &&
         ggml_is_contiguous(&op);
}

/// A lane is a row of the weights, so that nothing is summed across lanes.
void multiply_four_rows(const Matrices& matrices, int row) {
  Floats columns[kMostColumns];
  for (int lane = 0; lane < kLanes; ++lane) {
    const Half* weights = matrices.row<Half>(row + lane);
    for (int column = 0; column < matrices.columns; ++column) columns[column][lane] = to_float(weights[column]);
  }
  for (int token = 0; token < matrices.tokens; ++token) {
    const float* input = matrices.input_of(token);
    Floats sums{};
    for (int column = 0; column < matrices.columns; ++column) sums += columns[column] * input[column];
    store(matrices.output_of(token) + row, sums);
  }
}

void run(const ggml_compute_params& thread, ggml_tensor& op) {
  Matrices matrices = matrices_of(op);
  // It works four rows at a time, and is too thin to gain from fewer.
  matrices.wanted_rows = {};
  share_rows(thread, matrices, [](const Matrices& part, int first, int last) {
    for (int row = first; row < last; row += kLanes) multiply_four_rows(part, row);
  });
}

}  // namespace

const Kernel kThinProduct{accepts, [](const ggml_tensor& /*op*/, int /*threads*/) -> size_t { return 0; }, run};

}  // namespace pipit::kernels
