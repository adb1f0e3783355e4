#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace pipit {

/// A unit vector in 16-bit fixed point. It takes half the memory of floats, and WebAssembly multiplies eight at once.
using Direction = std::vector<int16_t>;
using DirectionView = std::span<const int16_t>;

/// What `dot` gives for a direction with itself, within rounding.
inline constexpr float kUnitDot = 32767.0F * 32767.0F;

/// A zero vector stays zero. Throws "embedder-failed" when a number is not finite.
Direction direction_of(std::span<const float> vector);

int32_t dot(const int16_t* a, const int16_t* b, size_t size);
/// Right to about four decimals.
inline float cosine(DirectionView a, DirectionView b) { return dot(a.data(), b.data(), a.size()) / kUnitDot; }
/// The cosine that users see: rounded to four decimals, and exactly 1 for equal directions.
double score(DirectionView a, DirectionView b);

float dot(const float* a, const float* b, size_t size);
/// `sum += factor * term`
void add_scaled(float* sum, const float* term, float factor, size_t size);
void normalise(std::span<float> vector);

}  // namespace pipit
