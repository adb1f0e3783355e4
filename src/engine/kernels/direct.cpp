#include "engine/kernels/product.h"

namespace pipit::kernels {
namespace {

constexpr int kGroupTokens = 4;

[[gnu::always_inline]] inline Floats dot(const Block& block, const int16_t* values) {
  v128_t sum{};
  PIPIT_UNROLL
  for (int i = 0; i < 4; ++i) sum += wasm_i32x4_dot_i16x8(block.values[i], wasm_v128_load(values + 8 * i));
  return to_floats(sum) * block.scale;
}

/// Adds one segment of a row, times that segment of each token, to `totals`.
template <class Format, int Tokens>
void add_segment(const typename Format::Stored* stored, int columns, const Segment* segments, Floats* totals) {
  Floats sums[Tokens]{};
  const int16_t* values = segments->values;
  const float* block_sums = segments->block_sums;
  PIPIT_NO_UNROLL
  for (const auto* end = stored + columns / Format::kColumns; stored != end; ++stored) {
    Format::read(*stored, [&](const Block& block) __attribute__((always_inline)) {
      PIPIT_UNROLL
      for (int token = 0; token < Tokens; ++token) {
        Floats term = dot(block, values + token * (sizeof(Segment) / sizeof(int16_t)));
        if constexpr (Format::kOffset) {
          term += block.offset * Floats(wasm_v128_load32_zero(block_sums + token * (sizeof(Segment) / sizeof(float))));
        }
        sums[token] += term;
      }
      values += kBlockColumns;
      ++block_sums;
    });
  }
  PIPIT_UNROLL
  for (int token = 0; token < Tokens; ++token) totals[token] += sums[token] * segments[token].scale;
}

template <class Format, int Tokens>
[[gnu::noinline]] void multiply_row(const Product& product, int row, int first_token) {
  const auto* stored = row_of<typename Format::Stored>(product.weights, row);
  Floats totals[Tokens]{};
  for (int index = 0; index < product.segment_count(); ++index, stored += kSegmentColumns / Format::kColumns) {
    add_segment<Format, Tokens>(stored, product.columns_in(index), &product.segment_of(first_token, index), totals);
  }
  PIPIT_UNROLL
  for (int token = 0; token < Tokens; ++token) product.output_of(first_token + token)[row] = sum_of(totals[token]);
}

template <class Format>
void multiply_rows(const Product& product, int first, int last) {
  for (int row = first; row < last; ++row) {
    for (int token = 0; token < product.tokens; token += kGroupTokens) {
      switch (product.tokens - token) {
        case 1: multiply_row<Format, 1>(product, row, token); break;
        case 2: multiply_row<Format, 2>(product, row, token); break;
        case 3: multiply_row<Format, 3>(product, row, token); break;
        default: multiply_row<Format, kGroupTokens>(product, row, token);
      }
    }
  }
}

}  // namespace

void multiply_directly(const Product& product, int first, int last) {
  with_format(product.weights.type, [&]<class Format>(Format) { multiply_rows<Format>(product, first, last); });
}

}  // namespace pipit::kernels
