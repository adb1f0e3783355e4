#include "engine/kernels/product.h"

#include <cmath>

namespace pipit::kernels {
namespace {

/// From this many tokens, unpacking the weights pays for itself.
constexpr int kPanelTokens = 9;
/// From this many, so does unpacking them with ggml's scalar code.
constexpr int kForeignTokens = 8;

bool has_reader(ggml_type type) {
  return with_format(type, [](auto) {});
}

bool is_direct(const ggml_tensor& op) { return ggml_nrows(&op) < kPanelTokens && has_reader(op.src[0]->type); }

bool accepts(const ggml_tensor& op) {
  const ggml_tensor& weights = *op.src[0];
  const ggml_tensor& input = *op.src[1];
  const bool readable = has_reader(weights.type) || weights.type == GGML_TYPE_F16 ||
                        (ggml_get_type_traits(weights.type)->to_float && ggml_nrows(&input) >= kForeignTokens);
  return readable && weights.ne[0] > 0 && weights.ne[0] % kBlockColumns == 0 && ggml_is_matrix(&weights) &&
         weights.nb[0] == ggml_type_size(weights.type) && input.type == GGML_TYPE_F32 && input.nb[0] == sizeof(float) &&
         op.type == GGML_TYPE_F32 && ggml_is_contiguous(&op);
}

Product product_of(const ggml_tensor& op, Scratch& scratch) {
  Product product{*op.src[0], static_cast<int>(op.src[0]->ne[0]), static_cast<int>(ggml_nrows(&op))};
  product.segments = scratch.take<Segment>(product.tokens * product.segment_count());
  product.output = static_cast<float*>(op.data);
  return product;
}

size_t scratch_bytes(const ggml_tensor& op, int threads) {
  Scratch scratch;
  product_of(op, scratch);
  scratch.take<Panel>(threads);
  return scratch.used();
}

void sum_blocks(Segment& segment, int columns) {
  for (int block = 0; block < columns / kBlockColumns; ++block) {
    v128_t sum{};
    for (int i = 0; i < kBlockColumns; i += 8) {
      sum += wasm_i32x4_extadd_pairwise_i16x8(wasm_v128_load(segment.values + block * kBlockColumns + i));
    }
    segment.block_sums[block] = sum_of(to_floats(sum));
  }
}

void quantise_token(const Product& product, const ggml_tensor& input, int token, bool with_sums) {
  const auto* row =
      row_of<float>(input, token % input.ne[1], token / input.ne[1] % input.ne[2], token / (input.ne[1] * input.ne[2]));
  for (int index = 0; index < product.segment_count(); ++index) {
    Segment& segment = product.segment_of(token, index);
    segment.scale = quantise(row + index * kSegmentColumns, product.columns_in(index), segment.values, 8);
    if (with_sums) sum_blocks(segment, product.columns_in(index));
  }
}

void run(const ggml_compute_params& thread, ggml_tensor& op) {
  Scratch scratch(thread.wdata);
  const Product product = product_of(op, scratch);
  Panel& panel = scratch.take<Panel>(thread.nth)[thread.ith];
  const bool direct = is_direct(op);
  for (int token = thread.ith; token < product.tokens; token += thread.nth) {
    quantise_token(product, *op.src[1], token, direct);
  }
  // A direct product waits on memory, which is fastest in long runs.
  const int tasks_wanted = thread.nth == 1 ? 1 : 2 * thread.nth;
  const int task_rows = direct ? round_up(divide_up(product.rows(), tasks_wanted), 16) : kPanelRows;
  share_tasks(thread, divide_up(product.rows(), task_rows), [&](int task) {
    const int first = task * task_rows;
    const int last = std::min(first + task_rows, product.rows());
    if (direct) {
      multiply_directly(product, first, last);
    } else {
      multiply_by_panel(product, first, last, panel);
    }
  });
}

}  // namespace

float quantise(const float* from, int count, int16_t* to, int stride) {
  Floats squares[4]{};
  for (int column = 0; column < count; column += 16) {
    PIPIT_UNROLL
    for (int i = 0; i < 4; ++i) squares[i] += load(from + column + 4 * i) * load(from + column + 4 * i);
  }
  // The small term keeps the scale of a row of zeros finite.
  const float length = std::sqrt(sum_of(squares[0] + squares[1] + squares[2] + squares[3]) + 1e-30F);
  const float factor = kActivationLength / length;
  for (const float* end = from + count; from != end; from += 8, to += stride) {
    wasm_v128_store(to,
                    wasm_i16x8_narrow_i32x4(to_integers(load(from) * factor), to_integers(load(from + 4) * factor)));
  }
  return length / kActivationLength;
}

const Kernel kProduct{accepts, scratch_bytes, run};

}  // namespace pipit::kernels
