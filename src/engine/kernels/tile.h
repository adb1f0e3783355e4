#pragma once

#include <array>

#include "engine/kernels/simd.h"

namespace pipit::kernels {

constexpr int kTileRows = 4;
/// The 16-bit values in one step of a tile: a vector for each row.
constexpr int kTileStride = kTileRows * 8;

using TileSums = std::array<Floats, kTileRows>;

/// The loop in which a long prompt spends nearly all its time. Each step multiplies the tile's next four vectors by one
/// vector of each input, `read(place, input)`, and moves `place` on by `advance`. Four by two is as many sums as V8
/// keeps in registers.
template <int Inputs>
PIPIT_INLINE inline std::array<TileSums, Inputs> multiply_tile(const int16_t* tile, const int16_t* place, int count,
                                                               int advance, auto read) {
  v128_t sums[Inputs][kTileRows]{};
  PIPIT_NO_UNROLL
  for (const int16_t* end = place + count; place != end; place += advance, tile += kTileStride) {
    v128_t inputs[Inputs];
    PIPIT_UNROLL
    for (int input = 0; input < Inputs; ++input) inputs[input] = read(place, input);
    PIPIT_UNROLL
    for (int row = 0; row < kTileRows; ++row) {
      const v128_t values = wasm_v128_load(tile + 8 * row);
      PIPIT_UNROLL
      for (int input = 0; input < Inputs; ++input) sums[input][row] += wasm_i32x4_dot_i16x8(values, inputs[input]);
    }
  }
  std::array<TileSums, Inputs> result;
  PIPIT_UNROLL
  for (int i = 0; i < Inputs * kTileRows; ++i) {
    result[i / kTileRows][i % kTileRows] = to_floats(sums[i / kTileRows][i % kTileRows]);
  }
  return result;
}

/// Lane i of the result is the sum of the lanes of row i.
inline Floats row_sums(const TileSums& sums) {
  const auto [a, b, c, d] = sums;
  const Floats ab = Floats(wasm_i32x4_shuffle(a, b, 0, 4, 1, 5)) + Floats(wasm_i32x4_shuffle(a, b, 2, 6, 3, 7));
  const Floats cd = Floats(wasm_i32x4_shuffle(c, d, 0, 4, 1, 5)) + Floats(wasm_i32x4_shuffle(c, d, 2, 6, 3, 7));
  return Floats(wasm_i64x2_shuffle(ab, cd, 0, 2)) + Floats(wasm_i64x2_shuffle(ab, cd, 1, 3));
}

}  // namespace pipit::kernels
