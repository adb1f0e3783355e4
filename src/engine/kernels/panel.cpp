#include <bit>
#include <cmath>

#include "engine/kernels/product.h"

namespace pipit::kernels {
namespace {

/// The distance in a tile from eight columns of a row to the next eight.
constexpr int kTileStride = kTileRows * 8;

/// Multiplies each block's own scale into its values, so that the segment has one scale, which is returned.
template <class Format>
[[gnu::noinline]] float unpack(const void* from, int columns, int16_t* to) {
  const auto* first = static_cast<const typename Format::Stored*>(from);
  const auto* last = first + columns / Format::kColumns;
  Floats squares = splat(1e-30F);
  for (const auto* stored = first; stored != last; ++stored) {
    Format::read(*stored, [&](const Block& block) __attribute__((always_inline)) {
      Floats largest = block.scale;
      if constexpr (Format::kOffset) {
        largest = Floats(wasm_f32x4_abs(largest)) + Floats(wasm_f32x4_abs(block.offset)) * (1.0F / Format::kRange);
      }
      squares += largest * largest;
    });
  }
  // A lane sums 8 weights of each block.
  const float scale = std::sqrt(8 * squares[0]) * (Format::kRange / kWeightLength);
  const float inverse = 1 / scale;
  constexpr int kShift = std::countr_zero(unsigned{32768 / Format::kRange});
  const auto rounded = [](Floats same) { return wasm_i16x8_narrow_i32x4(to_integers(same), to_integers(same)); };
  PIPIT_NO_UNROLL
  for (const auto* stored = first; stored != last; ++stored) {
    Format::read(*stored, [&](const Block& block) __attribute__((always_inline)) {
      const v128_t factor = rounded(block.scale * (inverse * Format::kRange));
      const v128_t offset = Format::kOffset ? rounded(block.offset * inverse) : v128_t{};
      PIPIT_UNROLL
      for (int i = 0; i < 4; ++i) {
        const v128_t scaled = wasm_i16x8_q15mulr_sat(wasm_i16x8_shl(block.values[i], kShift), factor);
        wasm_v128_store(to + i * kTileStride, wasm_i16x8_add(scaled, offset));
      }
      to += 4 * kTileStride;
    });
  }
  return scale;
}

float unpack_through_floats(ggml_type type, const void* from, int columns, int16_t* to) {
  float weights[kSegmentColumns];
  if (type == GGML_TYPE_F16) {
    widen(static_cast<const Half*>(from), weights, columns);
  } else {
    ggml_get_type_traits(type)->to_float(from, weights, columns);
  }
  return quantise(weights, columns, to, kTileStride);
}

void fill_panel(const Product& product, int first, int rows, int segment, Panel& panel) {
  const ggml_type type = product.weights.type;
  const size_t skipped = ggml_row_size(type, segment * kSegmentColumns);
  const int columns = product.columns_in(segment);
  for (int row = 0; row < rows; ++row) {
    const char* from = row_of<char>(product.weights, first + row) + skipped;
    Tile& tile = panel.tiles[row / kTileRows];
    int16_t* to = tile.values[0][row % kTileRows];
    float& scale = tile.scales[row % kTileRows];
    if (!with_format(type, [&]<class Format>(Format) { scale = unpack<Format>(from, columns, to); })) {
      scale = unpack_through_floats(type, from, columns, to);
    }
  }
}

/// Adds a tile times each token to that token's `totals`. Nearly all of a long prompt's time is spent in this loop.
template <int Tokens>
[[gnu::always_inline]] inline void add_tile(const Tile& tile, const Segment* segments, int columns, float* totals) {
  v128_t sums[Tokens][kTileRows]{};
  const int16_t* weights = tile.values[0][0];
  const int16_t* values = segments->values;
  PIPIT_NO_UNROLL
  for (const int16_t* end = values + columns; values != end; values += 8, weights += kTileStride) {
    v128_t inputs[Tokens];
    PIPIT_UNROLL
    for (int token = 0; token < Tokens; ++token) {
      inputs[token] = wasm_v128_load(values + token * (sizeof(Segment) / sizeof(int16_t)));
    }
    PIPIT_UNROLL
    for (int row = 0; row < kTileRows; ++row) {
      const v128_t weight = wasm_v128_load(weights + 8 * row);
      PIPIT_UNROLL
      for (int token = 0; token < Tokens; ++token) sums[token][row] += wasm_i32x4_dot_i16x8(weight, inputs[token]);
    }
  }
  PIPIT_UNROLL
  for (int token = 0; token < Tokens; ++token, totals += kPanelRows) {
    const v128_t* sum = sums[token];
    const Floats dots = sums_of(to_floats(sum[0]), to_floats(sum[1]), to_floats(sum[2]), to_floats(sum[3]));
    store(totals, load(totals) + dots * load(tile.scales) * segments[token].scale);
  }
}

template <int Tokens>
[[gnu::noinline]] void add_panel(const Product& product, const Panel& panel, int first, int rows, int token,
                                 int segment) {
  float totals[Tokens][kPanelRows]{};
  for (int row = 0; row < rows; row += kTileRows) {
    add_tile<Tokens>(panel.tiles[row / kTileRows], &product.segment_of(token, segment), product.columns_in(segment),
                     totals[0] + row);
  }
  for (int i = 0; i < Tokens; ++i) {
    float* output = product.output_of(token + i) + first;
    for (int row = 0; row < rows; ++row) output[row] = segment == 0 ? totals[i][row] : output[row] + totals[i][row];
  }
}

}  // namespace

void multiply_by_panel(const Product& product, int first, int last, Panel& panel) {
  const int rows = last - first;
  for (int segment = 0; segment < product.segment_count(); ++segment) {
    fill_panel(product, first, rows, segment, panel);
    int token = 0;
    for (; token + 2 <= product.tokens; token += 2) add_panel<2>(product, panel, first, rows, token, segment);
    if (token < product.tokens) add_panel<1>(product, panel, first, rows, token, segment);
  }
}

}  // namespace pipit::kernels
