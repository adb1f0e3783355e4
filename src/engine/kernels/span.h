#pragma once

// A span of the attention cache as 16-bit integers, and the two products that attention takes with it.
// Each product is at most 32,767 times the sum of the other side's sizes, which is what limits that side's scale.

#include <algorithm>

#include "engine/kernels/kernel.h"
#include "engine/kernels/simd.h"

namespace pipit::kernels {

constexpr int kSpanKeys = 64;

/// `count` rows of halves, `stride` bytes apart.
struct CacheRows {
  const Half* first;
  size_t stride;
  int count;

  /// Tiles are filled out with the last row.
  const Half* operator[](int row) const { return first + std::min(row, count - 1) * (stride / sizeof(Half)); }
};

/// Keys or values in tiles: half = value * scale.
struct PackedSpan {
  /// The size of a head.
  int size;
  int16_t* tiles;
  int count;
  float scale;
};

/// A tile is four keys.
void pack_keys(const CacheRows& rows, PackedSpan& keys);

/// A tile is 16 columns of every value, and a step is two values, interleaved.
void pack_values(const CacheRows& rows, PackedSpan& values);

/// Returns the scale that turns the integers back.
float quantise_query(const float* from, int size, int16_t* to);

/// Writes kSpanKeys scores for each of one or two queries. Those past the last key are unspecified.
template <int Queries>
void score(const PackedSpan& keys, const int16_t* queries, const float* scales, float* scores);

/// A query's weight for each key of a span: weight = value * scale.
struct Weights {
  /// Their sum is under 2^16.
  int16_t values[kSpanKeys];
  float scale;
  /// What the query's earlier total is multiplied by.
  float fade;
};

/// Adds the values, by weight, to the totals of one or two queries.
template <int Queries>
void add_values(const PackedSpan& values, const Weights* weights, float* totals);

}  // namespace pipit::kernels
