#include "engine/kernels/product.h"

#include <cmath>

namespace pipit::kernels {
namespace {

/// From this many tokens, weights that only ggml's scalar code can read are worth unpacking.
constexpr int kForeignTokens = 8;

bool has_direct_product(ggml_type type) {
  return type == GGML_TYPE_F16 || with_format(type, [](auto) {});
}

/// The most tokens for which it is faster not to unpack. The less it costs to read a format, the more.
int direct_tokens(ggml_type type) {
  if (type == GGML_TYPE_Q8_0) return 6;
  if (type == GGML_TYPE_F16) return 2;
  return has_direct_product(type) ? 3 : 0;
}

bool accepts(const ggml_tensor& op) {
  const ggml_tensor& weights = *op.src[0];
  const ggml_tensor& input = *op.src[1];
  const bool readable = has_direct_product(weights.type) ||
                        (ggml_get_type_traits(weights.type)->to_float && ggml_nrows(&input) >= kForeignTokens);
  return readable && weights.ne[0] > 0 && weights.ne[0] % kBlockColumns == 0 && ggml_is_matrix(&weights) &&
         weights.nb[0] == ggml_type_size(weights.type) && input.type == GGML_TYPE_F32 && ggml_is_contiguous(&input) &&
         op.type == GGML_TYPE_F32 && ggml_is_contiguous(&op);
}

Product product_of(const ggml_tensor& op, Scratch& scratch) {
  Product product{matrices_of(op)};
  product.segments = scratch.take<Segment>(product.tokens * product.segment_count());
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

void quantise_token(const Product& product, int token, bool with_sums) {
  const float* row = product.input_of(token);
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
  const bool direct = product.tokens <= direct_tokens(product.type);
  for (int token = thread.ith; token < product.tokens; token += thread.nth) {
    quantise_token(product, token, direct);
  }
  share_rows(thread, product, [&](const Product& part, int first, int last) {
    if (direct) {
      multiply_directly(part, first, last);
    } else {
      multiply_by_panel(part, first, last, panel);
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
  const float length = std::sqrt(sum_of(squares[0] + squares[1] + squares[2] + squares[3]) + kTiny);
  round_to_integers(from, count, kActivationLength / length, to, stride);
  return length / kActivationLength;
}

const Kernel kProduct{accepts, scratch_bytes, run};

}  // namespace pipit::kernels
