#include "memory/propose/ridge.h"

#include <algorithm>
#include <cmath>

namespace pipit::memory {

float Kernel::operator()(const Point& a, const Point& b) const {
  constexpr float kWordShare = 0.6F;
  const float near = std::max(cosine(a.direction, b.direction) - baseline, 0.0F) / (1 - baseline);
  if (!compares_words) return near * (1 - kWordShare + kWordShare * near * near);
  const float shared = static_cast<float>((a.terms & b.terms).count()) / (a.length * b.length);
  return near * (1 - kWordShare + kWordShare * shared);
}

// Solves (K + noise) votes = k by Cholesky's method. The forward substitution rides along as one more row.
std::vector<float> ridge_votes(std::span<const Point> points, const Point& query, const Kernel& kernel) {
  const size_t size = points.size();
  std::vector<float> factor((size + 1) * size);
  const auto row = [&](size_t i) { return factor.data() + i * size; };
  for (size_t i = 0; i <= size; ++i) {
    const Point& point = i < size ? points[i] : query;
    for (size_t j = 0; j < i; ++j) row(i)[j] = (kernel(point, points[j]) - dot(row(i), row(j), j)) / row(j)[j];
    if (i < size) row(i)[i] = std::sqrt(std::max(1 - dot(row(i), row(i), i), 0.0F) + point.noise);
  }
  std::vector<float> votes(row(size), row(size) + size);
  for (size_t i = size; i-- > 0;) {
    votes[i] /= row(i)[i];
    add_scaled(votes.data(), row(i), -votes[i], i);
  }
  return votes;
}

}  // namespace pipit::memory
