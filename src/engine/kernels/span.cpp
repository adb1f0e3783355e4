#include "engine/kernels/span.h"

#include <bit>

#include "engine/kernels/tile.h"

namespace pipit::kernels {
namespace {

/// Turns halves to multiples of the smallest power of two that lets all of these rows fit in 16 bits.
class FixedPoint {
 public:
  FixedPoint(const CacheRows& rows, int size) {
    v128_t largest{};
    for (int row = 0; row < rows.count; ++row) {
      PIPIT_NO_UNROLL
      for (const Half *from = rows[row], *end = from + size; from != end; from += 16) {
        const v128_t first = wasm_v128_load(from) & lanes<0x7C007C00>;
        largest = wasm_i16x8_max(largest, wasm_i16x8_max(first, wasm_v128_load(from + 8) & lanes<0x7C007C00>));
      }
    }
    const v128_t exponents = wasm_i32x4_max(largest >> 26, (largest & 0xFFFF) >> 10);
    const auto exponent = static_cast<int>(largest_of(to_floats(exponents)));
    step_ = std::bit_cast<float>((127 + exponent - 29) << 23);
    rounder_ = splat(step_ * kRounder / kHalfBias);
  }

  float step() const { return step_; }

  v128_t convert(v128_t halves) const {
    const auto upper = [&](v128_t pairs) { return v128_t(Floats(pairs >> 3 & lanes<kHalfBits>) + rounder_); };
    return wasm_i16x8_shuffle(upper(halves << 16), opaque(upper(halves) << 16), 0, 9, 2, 11, 4, 13, 6, 15);
  }

 private:
  float step_;
  Floats rounder_;
};

}  // namespace

void pack_keys(const CacheRows& rows, PackedSpan& keys) {
  const int size = keys.size;
  const FixedPoint fixed(rows, size);
  for (int key = 0; key < round_up(rows.count, kTileRows); ++key) {
    int16_t* to = keys.tiles + key / kTileRows * kTileRows * size + key % kTileRows * 8;
    PIPIT_NO_UNROLL
    for (const Half *from = rows[key], *end = from + size; from != end; from += 16, to += 2 * kTileStride) {
      wasm_v128_store(to, fixed.convert(wasm_v128_load(from)));
      wasm_v128_store(to + kTileStride, fixed.convert(wasm_v128_load(from + 8)));
    }
  }
  keys.count = rows.count;
  keys.scale = fixed.step();
}

void pack_values(const CacheRows& rows, PackedSpan& values) {
  const int size = values.size;
  const FixedPoint fixed(rows, size);
  for (int key = 0; key < rows.count; key += 2) {
    const Half* first = rows[key];
    const Half* second = rows[key + 1];
    int16_t* to = values.tiles + key / 2 * kTileStride;
    PIPIT_NO_UNROLL
    for (const Half* end = first + size; first != end; first += 16, second += 16, to += 16 * kSpanKeys) {
      PIPIT_UNROLL
      for (int i = 0; i < 16; i += 8) {
        const v128_t a = wasm_v128_load(first + i);
        const v128_t b = wasm_v128_load(second + i);
        wasm_v128_store(to + 2 * i, fixed.convert(opaque(wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11))));
        wasm_v128_store(to + 2 * i + 8, fixed.convert(opaque(wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15))));
      }
    }
  }
  values.count = rows.count;
  values.scale = fixed.step();
}

float quantise_query(const float* from, int size, int16_t* to) {
  Floats lane_sums = splat(kTiny);
  Floats largest{};
  for (int i = 0; i < size; i += 8) {
    const Floats low = magnitude(load(from + i));
    const Floats high = magnitude(load(from + i + 4));
    lane_sums += Floats(wasm_i32x4_shuffle(low, high, 0, 2, 4, 6)) + Floats(wasm_i32x4_shuffle(low, high, 1, 3, 5, 7));
    largest = larger(largest, larger(low, high));
  }
  // Adding zero times the sums passes on a NaN, which `larger` may drop.
  const float scale = largest_of(larger(lane_sums / 2, largest)) / kFullScale + 0 * sum_of(lane_sums);
  round_to_integers(from, size, 1 / scale, to);
  return scale;
}

template <int Queries>
void score(const PackedSpan& keys, const int16_t* queries, const float* scales, float* scores) {
  const int size = keys.size;
  const auto read = [=](const int16_t* place, int query) { return wasm_v128_load(place + query * size); };
  for (int key = 0; key < keys.count; key += kTileRows) {
    const auto sums = multiply_tile<Queries>(keys.tiles + key * size, queries, size, 8, read);
    PIPIT_UNROLL
    for (int i = 0; i < Queries; ++i) store(scores + i * kSpanKeys + key, row_sums(sums[i]) * (scales[i] * keys.scale));
  }
}

template <int Queries>
void add_values(const PackedSpan& values, const Weights* weights, float* totals) {
  const auto read = [](const int16_t* place, int query) {
    return wasm_v128_load32_splat(place + query * (sizeof(Weights) / sizeof(int16_t)));
  };
  for (int column = 0; column < values.size; column += 16) {
    const auto sums =
        multiply_tile<Queries>(values.tiles + column * kSpanKeys, weights->values, round_up(values.count, 2), 2, read);
    PIPIT_UNROLL
    for (int query = 0; query < Queries; ++query) {
      float* total = totals + query * values.size + column;
      const float fade = weights[query].fade;
      const float scale = weights[query].scale * values.scale;
      PIPIT_UNROLL
      for (int i = 0; i < kTileRows; ++i) store(total + 4 * i, load(total + 4 * i) * fade + sums[query][i] * scale);
    }
  }
}

template void score<1>(const PackedSpan&, const int16_t*, const float*, float*);
template void score<2>(const PackedSpan&, const int16_t*, const float*, float*);
template void add_values<1>(const PackedSpan&, const Weights*, float*);
template void add_values<2>(const PackedSpan&, const Weights*, float*);

}  // namespace pipit::kernels
