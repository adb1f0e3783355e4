#include "language/vectors.h"

#include <cmath>
#include <cstring>

#include "base/error.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace pipit {
namespace {

using Floats = float __attribute__((vector_size(16)));

Floats load(const float* from) {
  Floats lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

}  // namespace

Direction direction_of(std::span<const float> vector) {
  double squares = 0;
  for (const double value : vector) squares += value * value;
  if (!std::isfinite(squares)) fail("embedder-failed", "The embedder gave a vector with NaN or an infinity in it.");
  const double scale = squares > 0 ? 32767 / std::sqrt(squares) : 0;
  Direction direction(vector.size());
  for (size_t i = 0; i < vector.size(); ++i) direction[i] = static_cast<int16_t>(std::rint(vector[i] * scale));
  return direction;
}

int32_t dot(const int16_t* a, const int16_t* b, size_t size) {
  // Unsigned, so that a vector from a forged store wraps and does not overflow.
  uint32_t sum = 0;
  size_t i = 0;
#ifdef __wasm_simd128__
  const auto product = [&](size_t at) { return wasm_i32x4_dot_i16x8(wasm_v128_load(a + at), wasm_v128_load(b + at)); };
  v128_t sums = wasm_i32x4_splat(0);
  for (; i + 32 <= size; i += 32) {
    const v128_t first = wasm_i32x4_add(product(i), product(i + 8));
    const v128_t second = wasm_i32x4_add(product(i + 16), product(i + 24));
    sums = wasm_i32x4_add(sums, wasm_i32x4_add(first, second));
  }
  sum = wasm_u32x4_extract_lane(sums, 0) + wasm_u32x4_extract_lane(sums, 1) + wasm_u32x4_extract_lane(sums, 2) +
        wasm_u32x4_extract_lane(sums, 3);
#endif
  for (; i < size; ++i) sum += a[i] * b[i];
  return static_cast<int32_t>(sum);
}

double score(DirectionView a, DirectionView b) {
  const double lengths = std::sqrt(static_cast<double>(cosine(a, a)) * cosine(b, b));
  return lengths > 0 ? std::rint(cosine(a, b) / lengths * 1e4) / 1e4 : 0;
}

float dot(const float* a, const float* b, size_t size) {
  Floats first = {};
  Floats second = {};
  size_t i = 0;
  for (; i + 16 <= size; i += 16) {
    first += load(a + i) * load(b + i) + load(a + i + 4) * load(b + i + 4);
    second += load(a + i + 8) * load(b + i + 8) + load(a + i + 12) * load(b + i + 12);
  }
  first += second;
  float sum = first[0] + first[1] + first[2] + first[3];
  for (; i < size; ++i) sum += a[i] * b[i];
  return sum;
}

void add_scaled(float* __restrict sum, const float* __restrict term, float factor, size_t size) {
  for (size_t i = 0; i < size; ++i) sum[i] += factor * term[i];
}

void normalise(std::span<float> vector) {
  const float length = std::sqrt(dot(vector.data(), vector.data(), vector.size()));
  if (length == 0) return;
  for (float& value : vector) value /= length;
}

}  // namespace pipit
