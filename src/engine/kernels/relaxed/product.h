#pragma once

// Weights times activations, both as bytes. Activations are rounded in blocks of 32, as ggml rounds them.

#include "engine/kernels/matrices.h"
#include "engine/kernels/relaxed/readers.h"

namespace pipit::kernels::relaxed {

/// The tokens that are multiplied together.
constexpr int kGroupTokens = 4;

/// 32 columns of one token: activation = value * scale.
struct InputBlock {
  int8_t values[kBlockColumns];
  /// What a sum starts from, to cancel the weights' zero: one for each of the weights' scales.
  int32_t starts[2];
  float scale;
  /// The sum of the activations, for weights that have an offset.
  float total;
};

/// Up to four tokens: the first block of each, then the second of each, and so on.
struct Group {
  InputBlock* inputs;
  int first_token;
  int tokens;
};

struct ByteProduct : Matrices {
  InputBlock* inputs;

  int blocks() const { return columns / kBlockColumns; }
  Group group_from(int first_token) const {
    return {inputs + first_token * blocks(), first_token, std::min(kGroupTokens, tokens - first_token)};
  }
};

/// For a few tokens: multiplies rows [first, last) as it reads them.
void multiply_directly(const ByteProduct& product, int first, int last);

/// 32 columns of four rows. A vector holds four columns of each row, so that no sum crosses lanes.
struct Strip {
  v128_t bytes[kBlockColumns / 4];
  Floats scales[2];
  Floats offsets;
};

/// Eight rows.
using StripPair = std::array<Strip, 2>;

/// For many tokens: multiplies rows [first, last), laying each out in `strips` once for all the tokens.
void multiply_by_strips(const ByteProduct& product, int first, int last, StripPair* strips);

}  // namespace pipit::kernels::relaxed
