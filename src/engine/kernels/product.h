#pragma once

// Weights times activations. The fastest multiplication in WebAssembly is `i32x4.dot_i16x8_s`, so both sides become
// 16-bit integers. A dot product is at most the product of its vectors' lengths, so limiting the lengths rules out
// overflow, and 1,024 columns can be summed with no scaling in between.

#include <algorithm>

#include "engine/kernels/formats.h"
#include "engine/kernels/matrices.h"
#include "engine/kernels/tile.h"

namespace pipit::kernels {

/// The columns of a row that share one scale.
constexpr int kSegmentColumns = 1024;

/// The greatest length of a segment of activations, and of the weights that meet in one lane of a sum.
/// With room for rounding, their product is under 2^31.
constexpr float kActivationLength = kFullScale;
constexpr float kWeightLength = 2 * kFullScale;

/// One segment of one token: activation = value * scale.
struct Segment {
  int16_t values[kSegmentColumns];
  /// The sum of each block's values, for weights that have an offset.
  float block_sums[kSegmentColumns / kBlockColumns];
  alignas(64) float scale;
};

/// The same place as `place`, in the segment of a later token.
template <class T>
const T* for_token(const T* place, int token) {
  return place + token * (sizeof(Segment) / sizeof(T));
}

struct Product : Matrices {
  /// Every token's first segment, then every token's second, and so on.
  Segment* segments;

  int segment_count() const { return divide_up(columns, kSegmentColumns); }
  int columns_in(int segment) const { return std::min(kSegmentColumns, columns - segment * kSegmentColumns); }
  Segment& segment_of(int token, int segment) const { return segments[segment * tokens + token]; }
};

/// Scales `count` floats to the length kActivationLength and rounds them. Returns the scale that undoes this.
/// Each group of eight goes `stride` values after the last.
float quantise(const float* from, int count, int16_t* to, int stride);

/// For a few tokens: multiplies rows [first, last) as it reads them. The weights are F16 or have a reader.
void multiply_directly(const Product& product, int first, int last);

constexpr int kPanelTiles = 8;

/// One segment of four rows of weights: weight = value * scale.
struct Tile {
  int16_t values[kSegmentColumns / 8][kTileRows][8];
  alignas(64) float scales[kTileRows];
};

struct Panel {
  Tile tiles[kPanelTiles];
};

/// The rows in a panel. Row `r` of tile `t` is row `first + t + r * gap` of the weights.
struct Stripe {
  int first;
  int tiles;
  int gap;
};

void unpack(const Product& product, Stripe stripe, int segment, Panel& panel);

/// For many tokens: multiplies rows [first, last), unpacking each once for all the tokens.
void multiply_by_panel(const Product& product, int first, int last, Panel& panel);

}  // namespace pipit::kernels
