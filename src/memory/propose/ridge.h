#pragma once

#include <bitset>
#include <span>
#include <vector>

#include "language/vectors.h"

namespace pipit::memory {

/// A text, as kernel regression sees it.
struct Point {
  DirectionView direction;
  /// The hashes of its terms.
  std::bitset<1024> terms;
  float noise;
  /// The square root of how many terms it has.
  float length;
};

/// Two texts are alike when their vectors are, and more so when they share words.
struct Kernel {
  float operator()(const Point& a, const Point& b) const;

  /// The cosine that counts as nothing in common.
  float baseline;
  bool compares_words;
};

/// The weight of each point's label in what ridge regression predicts for `query`. Points that say the same share
/// their weight, so a tool does not win by having many examples.
std::vector<float> ridge_votes(std::span<const Point> points, const Point& query, const Kernel& kernel);

}  // namespace pipit::memory
