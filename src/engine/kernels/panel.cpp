#include <cmath>

#include "engine/kernels/product.h"

namespace pipit::kernels {
namespace {

/// A 16-bit number twice over, so that one plain load fills a vector with it.
using Twice = int32_t;

inline void store_twice(Twice* to, v128_t numbers) { wasm_v128_store(to, (numbers & lanes<0xFFFF>) | numbers << 16); }

/// Turns each block of a segment to the segment's one scale:
/// value * whole + value * fraction / 256 + offset
template <int Blocks>
struct Rescaling {
  Twice wholes[Blocks];
  Twice fractions[Blocks];
  Twice offsets[Blocks];
};

/// Multiplies each block's own scale into its values, so that the segment has one scale, which is returned.
template <class Format>
[[gnu::noinline]] float unpack(const void* from, int columns, int16_t* to) {
  constexpr int kBlocks = kSegmentColumns / Format::kColumns * Format::kBlocks;
  // Fewer than five bits leave room for a factor so large that its fraction does not matter.
  constexpr bool kFine = Format::kRange > 16;
  const auto* stored = static_cast<const typename Format::Stored*>(from);
  const int blocks = columns / Format::kColumns * Format::kBlocks;
  float scales[kBlocks + 4];
  float offsets[kBlocks + 4];
  store(scales + blocks, Floats{});
  store(offsets + blocks, Floats{});
  for (int i = 0; i < blocks; i += Format::kBlocks) {
    Format::read_scales(stored[i / Format::kBlocks], scales + i, offsets + i);
  }

  Floats squares = splat(1e-30F);
  PIPIT_NO_UNROLL
  for (int i = 0; i < blocks; i += 4) {
    Floats largest = magnitude(load(scales + i)) * float{Format::kRange};
    if constexpr (Format::kOffset) largest += magnitude(load(offsets + i));
    squares += largest * largest;
  }
  // A lane sums two weights of each vector.
  const float scale = std::sqrt(2 * Format::kVectors * sum_of(squares)) / kWeightLength;
  const float inverse = 1 / scale;

  Rescaling<kBlocks> rescaling;
  PIPIT_NO_UNROLL
  for (int i = 0; i < blocks; i += 4) {
    const Floats exact = load(scales + i) * (kFine ? 256 * inverse : inverse);
    const v128_t factors = to_integers(exact);
    store_twice(rescaling.wholes + i, kFine ? factors >> 8 : factors);
    if constexpr (kFine) store_twice(rescaling.fractions + i, factors & lanes<255>);
    if constexpr (Format::kOffset) {
      // The offset makes up for what rounding the factor does to a value in the middle of the range.
      const Floats lost = (exact - to_floats(factors)) * (Format::kMiddle / (kFine ? 256 : 1));
      store_twice(rescaling.offsets + i, to_integers(load(offsets + i) * inverse + lost));
    }
  }

  PIPIT_NO_UNROLL
  for (int first = 0; first < blocks; first += Format::kBlocks, ++stored, to += Format::kColumns * kTileRows) {
    Format::read_values(*stored, [&](int block, const typename Format::Values& values) PIPIT_INLINE {
      const auto of_block = [&](const Twice* numbers) { return wasm_v128_load32_splat(numbers + first + block); };
      const v128_t whole = of_block(rescaling.wholes);
      const v128_t fraction = kFine ? of_block(rescaling.fractions) : v128_t{};
      const v128_t offset = Format::kOffset ? of_block(rescaling.offsets) : v128_t{};
      PIPIT_UNROLL
      for (int i = 0; i < Format::kVectors; ++i) {
        const v128_t rest = wasm_i16x8_add(wasm_i16x8_shr(wasm_i16x8_mul(values[i], fraction), 8), offset);
        wasm_v128_store(to + (block * Format::kVectors + i) * kTileStride,
                        wasm_i16x8_add(wasm_i16x8_mul(values[i], whole), rest));
      }
    });
  }
  return scale;
}

float unpack_through_floats(ggml_type type, const void* from, int columns, int16_t* to) {
  float weights[kSegmentColumns];
  if (type == GGML_TYPE_F16) {
    for (int i = 0; i < columns; i += 4) store(weights + i, widen(static_cast<const Half*>(from) + i));
  } else {
    ggml_get_type_traits(type)->to_float(from, weights, columns);
  }
  return quantise(weights, columns, to, kTileStride);
}

void fill_panel(const Product& product, int first, int rows, int segment, Panel& panel) {
  const size_t skipped = ggml_row_size(product.type, segment * kSegmentColumns);
  const int columns = product.columns_in(segment);
  for (int row = 0; row < rows; ++row) {
    const char* from = product.row<char>(first + row) + skipped;
    Tile& tile = panel.tiles[row / kTileRows];
    int16_t* to = tile.values[0][row % kTileRows];
    float& scale = tile.scales[row % kTileRows];
    if (!with_format(product.type, [&]<class Format>(Format) { scale = unpack<Format>(from, columns, to); })) {
      scale = unpack_through_floats(product.type, from, columns, to);
    }
  }
}

template <int Tokens>
[[gnu::noinline]] void add_panel(const Product& product, const Panel& panel, int first, int rows, int first_token,
                                 int segment) {
  const Segment* segments = &product.segment_of(first_token, segment);
  const int columns = product.columns_in(segment);
  const auto read = [](const int16_t* place, int token) { return wasm_v128_load(for_token(place, token)); };
  for (int row = 0; row < rows; row += kTileRows) {
    const Tile& tile = panel.tiles[row / kTileRows];
    const auto sums = multiply_tile<Tokens>(tile.values[0][0], segments->values, columns, 8, read);
    PIPIT_UNROLL
    for (int token = 0; token < Tokens; ++token) {
      const Floats products = row_sums(sums[token]) * load(tile.scales) * segments[token].scale;
      float* output = product.output_of(first_token + token) + first + row;
      if (row + kTileRows <= rows) {
        store(output, segment == 0 ? products : products + load(output));
      } else {
        PIPIT_UNROLL
        for (int i = 0; i < kTileRows - 1; ++i) {
          if (row + i < rows) output[i] = products[i] + (segment == 0 ? 0 : output[i]);
        }
      }
    }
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
